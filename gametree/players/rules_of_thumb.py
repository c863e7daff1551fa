"""Rules of thumb for tic-tac-toe, and trying a list of them against every opponent."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from numbers import Integral
from typing import Any

from ..core.extras import side
from ..core.position import MAX, OPPONENT, Player
from ..engine.solver import solve
from ..games import MNK, TicTacToe
from ..notation.names import read_player
from ..support.errors import GameTreeError, quote
from ..support.text import plural

CORNERS, EDGES, CENTRE = (1, 3, 7, 9), (2, 4, 6, 8), 5
LINES = tuple(TicTacToe().lines())


@dataclass(frozen=True)
class Rule:
    """A rule in words, and the function that applies it."""

    text: str
    squares: Callable[[MNK], Any]

    def __repr__(self) -> str:
        return self.text


def _view(position: MNK) -> tuple[str, str, str]:
    """The board with square s at index s, the mark of the player to move, and the other mark."""
    return " " + "".join(position.squares()), side(position, position.turn), side(position, OPPONENT[position.turn])


def _after(board: str, square: int, mark: str) -> str:
    return board[:square] + mark + board[square + 1 :]


@cache
def _wins(board: str, mark: str) -> frozenset[int]:
    """The squares on which this player would complete a line."""
    nearly = (line for line in LINES if [board[square] for square in line].count(mark) == 2)
    return frozenset(square for line in nearly for square in line if board[square] == ".")


def _making(threats: int, board: str, mark: str) -> list[int]:
    """The squares that would leave this player with at least so many ways to win. Two are a fork."""
    return [s for s, held in enumerate(board) if held == "." and len(_wins(_after(board, s, mark), mark)) >= threats]


def _block_fork(board: str, ours: str, theirs: str) -> list[int]:
    forks, threats = _making(2, board, theirs), _making(1, board, ours)
    return [square for square in forks if square in threats] or forks


def _safe_threat(board: str, ours: str, theirs: str) -> Iterable[int]:
    for square in _making(1, board, ours):
        threatened = _after(board, square, ours)
        if _wins(threatened, ours).isdisjoint(_making(2, threatened, theirs)):
            yield square


def _rule(text: str, squares: Callable[[str, str, str], Iterable[int]]) -> Rule:
    return Rule(text, lambda position: [s for s in squares(*_view(position)) if s in position.moves()])


RULES = {
    "win": _rule("Complete a line of your own", lambda board, ours, _: _wins(board, ours)),
    "block": _rule("Stop their line of two", lambda board, _, theirs: _wins(board, theirs)),
    "fork": _rule("Make a fork", lambda board, ours, _: _making(2, board, ours)),
    "block fork": _rule("Take a square where they could fork, with a threat if possible", _block_fork),
    "centre": _rule("Play in the centre", lambda *_: [CENTRE]),
    "opposite corner": _rule(
        "Play in the corner opposite one of theirs",
        lambda board, _, theirs: [10 - s for s in CORNERS if board[s] == theirs],
    ),
    "corner": _rule("Play in a corner", lambda *_: CORNERS),
    "edge": _rule("Play on an edge", lambda *_: EDGES),
    "threat": _rule("Make a threat", lambda board, ours, _: _making(1, board, ours)),
    "safe threat": _rule("Make a threat whose forced reply is not a fork", _safe_threat),
}
EIGHT_RULES = tuple(RULES)[:8]


def read_rule(rule: object) -> Rule:
    """A rule from its name in RULES, from a pattern such as 'X*. .O. ..X', or from a function."""
    if isinstance(rule, Rule):
        return rule
    if callable(rule):
        name = getattr(rule, "__name__", "<lambda>").replace("<lambda>", "your rule").replace("_", " ")
        return Rule(((rule.__doc__ or "").strip() or name.capitalize()).splitlines()[0].rstrip("."), rule)
    name = " ".join(re.split(r"[-_\s]+", str(rule).strip().casefold()))
    name = {"center": "centre", "side": "edge"}.get(name, name)
    if re.search("[a-np-wyz]", name) or name in RULES:
        if name not in RULES:
            raise GameTreeError(f"{quote(rule)} is neither a pattern nor one of the rules: {', '.join(RULES)}.")
        return RULES[name]
    return _pattern(str(rule))


def _pattern(text: str) -> Rule:
    """On a board that looks like this, however it is turned or flipped, play on a star."""
    cells = re.sub(r"[\s|/,;]", "", text).upper().translate(str.maketrans("_-·", "..."))
    if not re.fullmatch(r"[XO.?*]{9}", cells) or "*" not in cells:
        raise GameTreeError(
            f"{quote(text)} is not a pattern. Write nine squares, row by row: X, O, a dot for an empty square, "
            "? for any square, and at least one * for where to play."
        )
    views = [cells, cells[6:] + cells[3:6] + cells[:3]]
    for _ in range(6):
        views.append("".join(views[-2][start::-3] for start in (6, 7, 8)))  # a quarter turn

    def squares(board: str, *_: str) -> list[int]:
        fitting = [view for view in views if re.fullmatch(re.sub(r"[.*]", "[.]", view).replace("?", "."), board[1:])]
        return [square for view in fitting for square, cell in enumerate(view, 1) if cell == "*"]

    return _rule(f"On the board {cells[:3]} / {cells[3:6]} / {cells[6:]}, play at *", squares)


@dataclass(frozen=True)
class Turn:
    """One move of a game, and the position after it. `rule` is the rule's place in the list, from 1, or 0 for none."""

    player: Player
    move: int
    rule: int
    position: MNK

    def __str__(self) -> str:
        return f"{side(self.position, self.player)}{self.move}"


@dataclass(frozen=True, repr=False)
class Trial:
    """How a list of rules did in all its games, and the shortest `game` that it lost, if there is one."""

    player: Player
    wins: int
    draws: int
    losses: int
    game: tuple[Turn, ...]

    @property
    def games(self) -> int:
        """How many different games the rules can be led into."""
        return self.wins + self.draws + self.losses

    @property
    def mistake(self) -> Turn | None:
        """The move of that game after which nothing could save it."""
        lost = -1 if self.player is MAX else 1
        return next((turn for turn in self.game if solve(turn.position).value == lost), None)

    def __repr__(self) -> str:
        games = plural(self.games, "possible game")
        if not self.losses:
            return f"These rules never lose. Of {games}, they win {self.wins:,} and draw {self.draws:,}."
        return f"These rules lose {self.losses:,} of {games}. A shortest is {' '.join(map(str, self.game))}."


def try_rules(rules: Iterable[object] | str, player: str = "O") -> Trial:
    """Play the rules at tic-tac-toe against every move that an opponent could make.

    The first rule that allows a square decides. If it allows several, each is tried. If no rule applies, all are.
    """
    book, owner = read_rules(rules), read_player(player)
    endings: Counter[int] = Counter()
    lost: tuple[Turn, ...] = ()
    # As in the census, an iteration holds each position once: with its number of paths, and the first of them.
    row: dict[MNK, tuple[int, tuple[Turn, ...]]] = {TicTacToe(): (1, ())}
    while row:
        below: dict[MNK, tuple[int, tuple[Turn, ...]]] = {}
        for position, (paths, game) in row.items():
            if (outcome := position.outcome()) is not None:
                endings[result := outcome if owner is MAX else -outcome] += paths
                lost = lost or (game if result < 0 else ())
                continue
            rule, squares = (0, position.moves()) if position.turn is OPPONENT[owner] else apply_rules(book, position)
            for square in squares:
                child = position.play(square)
                count, first = below.get(child) or (0, (*game, Turn(position.turn, square, rule, child)))
                below[child] = count + paths, first
        row = below
    return Trial(owner, endings[1], endings[0], endings[-1], lost)


def read_rules(rules: Iterable[object] | str) -> list[Rule]:
    """A list of rules, or their names with commas between."""
    if isinstance(rules, str):
        rules = [name for name in re.split(r"[,;\n]", rules) if name.strip()]
    return [read_rule(rule) for rule in (rules if isinstance(rules, Iterable) else [rules])]


def apply_rules(rules: list[Rule], position: MNK) -> tuple[int, list[int]]:
    """The place of the first rule that applies, and the squares that it allows."""
    for place, rule in enumerate(rules, 1):
        answer = rule.squares(position)
        several = isinstance(answer, Iterable) and not isinstance(answer, str)
        squares = list(answer) if several else [] if answer is None else [answer]
        for square in squares:
            if isinstance(square, bool) or not isinstance(square, Integral) or square not in position.moves():
                raise GameTreeError(
                    f"The rule {quote(rule)} gave {square!r:.40} on the board {position}. It must give one of the "
                    f"empty squares {position.moves()}, a list of them, or None if it does not apply."
                )
        if squares:
            return place, sorted(set(map(int, squares)))
    return 0, position.moves()
