"""Matches and tournaments: who plays whom, in which process, and what the results say."""

from .standings import Match, Standings
from .tournament import match, tournament

__all__ = ["Match", "Standings", "match", "tournament"]
