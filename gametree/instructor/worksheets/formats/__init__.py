"""A sheet as PDF, as LaTeX and as a question bank."""
