"""The tuned search: negamax alpha-beta with a transposition table, iterative deepening and quiescence search."""
