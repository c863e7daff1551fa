"""Judging an answer, and naming the mistake in it."""
