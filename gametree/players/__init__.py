"""Robo and the other agents, and how well they play."""
