"""From a placed scene to polygons, rings and words."""
