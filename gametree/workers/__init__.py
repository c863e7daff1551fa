"""Running other people's code in processes that can be stopped: for matches, for checks and for grading."""
