"""The widgets for chess alone."""
