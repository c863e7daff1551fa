"""k in a row: tic-tac-toe, connect four and their kin."""
