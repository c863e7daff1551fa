"""A search, one step at a time."""
