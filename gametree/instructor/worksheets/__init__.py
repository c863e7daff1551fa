"""Worksheets: `kinds` of question, a variant of each for every student, and `writing` them out in four formats."""
