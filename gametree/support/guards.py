"""The slips that people make in a game or a puzzle of their own, and the plain words that refuse them."""

from typing import TypeVar

from .errors import GameTreeError, payoffs, quote

T = TypeVar("T")
CHECK_IT = "check_game(position) explains what is wrong with a game."


def can_hash(thing: object) -> bool:
    """Whether it may be a key. A frozen dataclass that holds a list may not, though it has a __hash__."""
    try:
        hash(thing)
    except TypeError:
        return False
    return True


def check_not_a_class(thing: object, kind: str = "position") -> None:
    """Refuse TicTacToe where TicTacToe() was meant."""
    if isinstance(thing, type):
        raise GameTreeError(f"{thing.__name__} needs brackets after it to make a {kind}: {thing.__name__}().")


def one_number(outcome: T) -> T:
    """What outcome() returned, unless that is a payoff for each player."""
    if type(outcome) is not int and hasattr(outcome, "__len__") and not isinstance(outcome, str):
        raise payoffs(f"outcome() returned {outcome!r:.40}")
    return outcome


def stuck(position: object) -> GameTreeError:
    """The error for a game that neither ends nor goes on."""
    return GameTreeError(f"The position {position!r:.80} has no moves, and yet no outcome. {CHECK_IT}")


def unchanged(position: object) -> GameTreeError:
    """The error for a game whose `play` gives back nothing, or the very position that it was asked about."""
    advice = f" {CHECK_IT}" if callable(getattr(position, "outcome", None)) else ""
    return GameTreeError(f"{type(position).__name__}.play must return a new one, and leave the old one be.{advice}")


def check_state(state: object) -> None:
    """Refuse, in plain words, something that is not the state of a puzzle."""
    check_not_a_class(state, "state")
    if not all(callable(getattr(state, member, None)) for member in ("moves", "play", "is_goal")):
        raise GameTreeError(
            f"{quote(state)} is not a puzzle, which has moves(), play() and is_goal(). "
            "Try Missionaries(), Tiles(...), or Walk(...) for a map or a tree of your own."
        )
    if not can_hash(state) or type(state).__eq__ is object.__eq__:
        raise GameTreeError(
            f"Two equal states of a {type(state).__name__} cannot be recognised, so a search would go round in "
            "circles. Use @dataclass(frozen=True), with tuples in place of lists."
        )
