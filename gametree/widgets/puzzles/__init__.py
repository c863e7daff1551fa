"""The widgets for one-player search."""
