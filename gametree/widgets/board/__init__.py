"""A game to play against an agent."""
