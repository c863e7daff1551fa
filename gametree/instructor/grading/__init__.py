"""Grading a class: find the notebooks, run each afresh, check its answers, and write the marks and the feedback."""

from .grade import grade

__all__ = ["grade"]
