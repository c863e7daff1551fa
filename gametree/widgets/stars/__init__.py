"""The stars that a student earns, and their summary."""
