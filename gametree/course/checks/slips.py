"""The slips that are made in writing a search: what to say of each, and the ways in which buggy_search makes it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any

from .wrong_answers import OF_HORIZON, OF_MINIMAX, OF_PRUNING, SLIPS

Catalogue = Mapping[str, Iterable[str]]


def _sided(*ways: str) -> list[str]:
    """Each way, as made at every node or at only one player's."""
    return [", ".join(slip + side for slip in way.split(", ")) for way in ways for side in ("", ":max", ":min")]


def below(slips: str) -> str:
    """The same slips, made everywhere but at the root."""
    return ", ".join(slip + ("+below" if ":" in slip else ":below") for slip in slips.split(", "))


def mixes(*choices: Iterable[str]) -> list[str]:
    """Every way to take one of each."""
    return [", ".join(chosen) for chosen in product(*choices)]


def programs(catalogue: Catalogue, styles: Iterable[str], run: Callable[..., Any]) -> dict[Callable[..., Any], str]:
    """A wrong program for each slip in each style, with what to say. `run` is given the slips, and then a case."""
    return {partial(run, slips): message for message, ways in catalogue.items() for slips in mixes(ways, styles)}


MOVERS_VALUE = "That is the value for the player to move, as in negamax. Turn it back to the maximiser's."
UNPRUNED = "You have pruned nothing"
CACHED = "A bound is being cached as if it were exact."
NEGAMAX = ["", "negated:min"]  # its result may or may not be turned back

OF_TURNS = {
    OF_MINIMAX["swapped"]: ["swapped"],
    f"{OF_MINIMAX['cooperate']} It takes the highest at every node: does it compare `turn` with gt.MAX?": [
        "swapped:min"
    ],
    f"{OF_MINIMAX['cooperate']} It takes the lowest at every node: does it compare `turn` with gt.MAX?": [
        "swapped:max"
    ],
    "The turn never passes, so one player moves twice and the opponent seems to cooperate. Each child is the other "
    "player's.": [SLIPS["cooperate"]],
    OF_MINIMAX["twice"]: [SLIPS["twice"], "swapped:below"],
    "Below the root it chooses in the same way at every node, as if one player moved twice or the opponent would "
    "cooperate.": ["swapped:min+below", "swapped:max+below"],
    "The search of each move starts with the same player, whoever made the move. Ask whose turn it is.": [
        "swapped:for black+below",
        "swapped:for white+below",
    ],
    "You may have assumed that the maximiser moves first. Ask whose turn it is.": ["swapped:for black"],
    "You may have assumed that the minimiser moves first. Ask whose turn it is.": ["swapped:for white"],
    "At the root it picks the highest for Black (O) too. That player wants it low.": ["swapped:min+root"],
    "At the root it picks the lowest for White (X) too. That player wants it high.": ["swapped:max+root"],
    "You may have swapped the maximiser and the minimiser at the root.": ["swapped:root"],
}
OF_LOOPS = {
    f"{OF_MINIMAX['first']} Is a return inside the loop?": [*_sided("first"), "first:root", "first:below"],
    f"{OF_MINIMAX['last']} Is the best so far being overwritten?": [*_sided("last"), "last:root", "last:below"],
    "The loop leaves out the first move.": ["skip first"],
    "The loop leaves out the last move.": ["skip last"],
    "It looks at only two children. A node may have any number, so go through them all.": ["two children", "ends"],
}
OF_STARTS = {
    OF_MINIMAX["zero"]: [*_sided("zero"), "zero:root", "zero:below"],
    "You may have started the best value at 1 or 2, or minus that. Values can be any number, so start at infinity.": (
        _sided("one", "two")
    ),
    "The best value starts at the wrong infinity, so nothing beats it. White's starts at −∞, and Black's at ∞.": (
        _sided("wrong start")
    ),
    "A comparison is the wrong way round, so nothing beats the starting value. White takes the higher, and Black the "
    "lower.": [*_sided("swapped, wrong start"), "swapped:min+root, wrong start:min+root"],
    "A best value of 0 is taken for none yet, since `if` treats 0 as false. Ask whether it `is None`.": ["falsy best"],
}
OF_ENDS = {
    "A draw is taken for an unfinished game. `if` treats 0 as false: ask whether the outcome `is not None`.": [
        "truthy"
    ],
    "Only 1, 0 and −1 are taken for the end of a game. An outcome can be any number.": ["only ones"],
    "It does not look for the end of the game. A finished game is worth its outcome, wherever it is met.": ["no end"],
    "The outcome has the wrong sign. It is the maximiser's score already.": ["wrong end"],
}
OF_SIGNS = {
    MOVERS_VALUE: ["negated:min", "wrong end:for black, wrong side:for black, swapped:for black"],
    "The outcome is taken from the wrong side at one player's turns. It is always the maximiser's score, so negamax "
    "must turn it to the mover's, and minimax must leave it be.": mixes(
        ["wrong end:min", "wrong end:max", "wrong end:other"], NEGAMAX
    )
    + mixes([f"wrong end:{side}, wrong side:{side}" for side in ("min", "max", "other")], NEGAMAX),
    "A child's value has the wrong sign. Negamax needs a minus before each call, and minimax needs none.": mixes(
        ["no minus"], NEGAMAX
    ),
}
OF_VALUES = OF_TURNS | OF_LOOPS | OF_STARTS | OF_ENDS | OF_SIGNS
OF_CHOICES = {  # for a function that gives moves, so that it has no result of its own to negate
    cause: [way for way in ways if "negated" not in way] for cause, ways in OF_VALUES.items() if cause != MOVERS_VALUE
} | {"It compares values for the player to move, as in negamax. Turn them to one side first.": ["no minus:root+max"]}
OF_DEPTHS = {
    OF_HORIZON["deeper"]: ["deeper"],
    OF_HORIZON["shallower"]: ["shallower"],
    "The depth never runs out, so it searches to the end of the game. Pass on `depth - 1`, and stop at 0.": [
        "unlimited",
        "unlimited, deeper",
    ],
    "The depth goes down at only one player's turns. Each move is an iteration.": ["unlimited:max", "unlimited:min"],
    "The depth goes down by two with each move. Is 1 taken off twice?": ["two down"],
    "The depth goes down for each move in the loop, as with `depth -= 1`. Give every child the same `depth - 1`.": [
        "countdown",
        "countdown:max",
        "countdown:min",
    ],
    OF_HORIZON["wrong side"]: ["wrong side", "wrong side:for black"],
    "You may have taken the heuristic from the wrong side at one player's turns. It is always from X's.": mixes(
        ["wrong side:min", "wrong side:max", "wrong side:other"], NEGAMAX
    ),
    OF_HORIZON["guess first"]: ["guess first"],
    "The heuristic judges finished games too. A finished game is worth its outcome.": ["guess always"],
    "The heuristic judges drawn games. A draw's outcome is 0, which `if` and `or` treat as false.": ["guess draws"],
    "The heuristic judges the position that the search began with. Give it the one at the horizon.": ["guess root"],
    "It tells whose turn it is from the depth. Either player may start, so ask `turn`.": [
        "even depth",
        "even depth, swapped",
    ],
    "The heuristic is never used: an unfinished game at depth 0 counts as 0.": ["no guess"],
}
OF_PASSING = {  # these spoil the value, so they show wherever a student chooses to prune
    OF_PRUNING["shared"]: mixes([SLIPS["shared"], "shared alpha", "shared beta"], ["prune"]),
    "α and β are passed down in the wrong order or with the wrong signs. Minimax passes `alpha, beta`, and negamax "
    "`-beta, -alpha`.": mixes([*_sided("crossed"), "minus window", "minus window, crossed"], ["prune"]),
}
OF_WINDOWS = OF_PASSING | {
    f"{UNPRUNED}: it looks at every leaf, as plain minimax does. Does it leave the loop once α ≥ β?": ["none"],
    f"{UNPRUNED}, because α and β are not passed down. Each child starts again from −∞ and ∞.": ["no alpha, no beta"],
    f"{UNPRUNED}, because α and β never change. After each child, White raises α and Black lowers β.": ["no update"],
    "One player's bound is never updated. After each child, White raises α and Black lowers β.": [
        "no update:max",
        "no update:min",
    ],
    "Only one of α and β is passed down, or one player passes neither. Every child needs both.": [
        *_sided("no alpha", "no beta"),
        *_sided("no alpha, no beta")[1:],
    ],
    OF_PRUNING["own bound"]: ["none:max", "none:min"],
    OF_PRUNING["strict"]: _sided("strict"),
    OF_PRUNING["root"]: [SLIPS["root"], "no update:root+max", "no update:root+min"],
    OF_PRUNING["shallow"]: _sided("shallow"),
    OF_PRUNING["wrong bound"]: _sided("other bound", "other bound, other way"),
    "A bound is moved the wrong way. α takes the `max`, and β takes the `min`.": _sided("other way"),
    "A bound is overwritten, even by a worse value. α may only rise, and β may only fall.": _sided("overwritten"),
    "It cuts one child late. Update α or β first, and then test for a cut.": _sided("late cut"),
    "It leaves the loop before it has counted the child that caused the cut.": _sided("cut first"),
    "It cuts only when α equals β. It must cut when α is greater too.": ["equal only"],
    "The test for a cut is the wrong way round. Cut when α ≥ β.": _sided("reversed cut", "reversed cut, strict"),
    "It returns the wrong bound. White's result is α, and Black's is β.": mixes(_sided("other result"), ["hard"]),
    "At a cut it returns the wrong bound. Return the value that caused the cut.": _sided("old bound"),
    "The test for a cut uses the wrong bound. White cuts on reaching β, and Black on reaching α.": _sided("own cut"),
    "It tries the moves from last to first. Keep the order that they are given in.": ["backwards"],
}
OF_TABLES = {
    f"{CACHED} A result at or below α, or at or above β, is only a bound, whether or not there was a cut. A later call "
    "may have a wider window.": [
        *("no upper, no lower", "no upper, no lower, uncut only", "no upper", "no lower"),
        *("no upper:max, no lower:min", "no lower:max, no upper:min"),
    ],
    f"{CACHED} The key must hold both α and β, as they were when the call began.": mixes(
        ["no upper, no lower"],
        ["key alpha", "key beta", "key alpha:max, key beta:min", "key alpha, key beta, moved key"],
    ),
    f"{CACHED} A result that equals α or β is only a bound too.": [
        "tie at alpha",
        "tie at beta",
        "tie at alpha, tie at beta",
    ],
    "The upper and lower bounds are swapped in the table. A result at or below α is an upper bound, and one at or "
    "above β is a lower bound.": _sided("flags swapped"),
    "The kind of bound is decided after the loop has changed α or β. Compare with those that the call was given.": (
        mixes(_sided("moved window"), ["", *_sided("lower first")])
    ),
}

PLAIN = ["", "list", "prune"]
PRUNING = mixes(["prune"], ["", "list", "hard", "hard, clamp"], ["", "by best"], ["", "by value"], ["", "by turn"])
