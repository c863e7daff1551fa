"""Playing at random."""

from collections.abc import Iterator
from random import Random, getrandbits
from typing import Any

from ..core.extras import SearchHints
from ..core.grow import branches, child_of
from ..core.position import CHANCE, Move, Position
from ..core.values import Value
from ..support.exact import exact_odds
from ..support.guards import one_number
from ..support.limits import MAX_PLIES, too_deep


def random_move(position: Any, rng: Random) -> Move:
    """Any move, each as likely as the next or, for chance, by its odds. A game may rule out the silliest."""
    if own := SearchHints(position).random_move:
        return own(rng)
    moves = branches(position)
    if position.turn is CHANCE:
        return rng.choices(moves, list(map(float, exact_odds(list(map(position.odds, moves))))))[0]
    return rng.choice(moves)


def random_game(position: Position, rng: Random) -> Iterator[tuple[Position, Move]]:
    """Each position of a random game, with the move that was made there. That is None at the end."""
    for _ in range(MAX_PLIES):
        if (outcome := position.outcome()) is not None:
            one_number(outcome)
            yield position, None
            return
        yield position, (move := random_move(position, rng))
        position = child_of(position, move)
    raise too_deep()


def playout(position: Position, rng: Random) -> tuple[Value, list[Move]]:
    """The outcome and the moves of a random game, by the four members. A game may have a quicker way of its own."""
    *played, (end, _) = random_game(position, rng)
    return end.outcome() or 0, [move for _, move in played]


def random_player(position: Position) -> Move:
    """A player who moves at random. In a match, the seed decides how."""
    return random_move(position, Random(getrandbits(64)))
