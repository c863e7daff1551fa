"""Go: its positions, and the groups of stones on a board."""
