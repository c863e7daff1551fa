"""From a scene to a picture: Graphviz places the nodes, `shapes` paints them, and a writer saves them."""
