"""A tree to label by hand, with the marking."""
