"""The small package."""
