"""The course round the package: checking answers, making the exercises, and setting a student up."""
