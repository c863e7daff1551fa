"""Grading, worksheets, slides and the site."""
