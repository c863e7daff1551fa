"""`check_game`: play a game of someone's own at random, and explain what is wrong with its rules."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from math import isnan
from numbers import Real
from random import Random
from typing import Any

from ..core.extras import side
from ..core.position import CHANCE, MAX, MIN, Move, Player, is_position
from ..support.errors import GameTreeError, describe, quote
from ..support.guards import can_hash, check_not_a_class
from ..support.html import html_notice, html_words
from ..support.limits import MAX_PLIES, check_count
from ..support.text import plural
from .check_clicks import check_clicks
from .check_extras import Referee, misfits, wrong_kinds
from .playouts import random_move

ENOUGH = 6_000  # positions, after which no new game is begun
CLICKED = 2_000  # moves whose clicks are tried
SAMPLED = 600  # the first positions, in which the extras are looked at, as they are at each game's end
ALIKE = 12  # positions with the same moves that are kept, to compare later ones with
FROZEN = "Put @dataclass(frozen=True) above the class, and keep the board in a tuple or a string."
NEW = "Copy what changes, and return a new position. A list that the old and the new one share changes for both."


@dataclass(frozen=True, repr=False)
class Findings:
    """The `problems` that were found, by kind, and a summary of the games. It counts as true if there are none."""

    problems: dict[str, str]
    summary: str

    def __bool__(self) -> bool:
        return not self.problems

    def _lines(self) -> list[str]:
        return [f"✗ {text}" for text in self.problems.values()] or [f"✓ {self.summary}"]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return "".join(html_notice(html_words(line), bool(self)) for line in self._lines())


class Fault(Exception):
    """Something wrong that ends the game being played: its kind, and what to say."""


def check_game(position: Any, games: int = 200, *, seed: int = 0) -> Findings:
    """Play up to so many random games from a position, and say what is wrong with its rules or its extras."""
    check_count("games", games)
    check_not_a_class(position)
    if missing := [name for name in ("turn", "moves", "play", "outcome") if name not in dir(position)]:
        needs = "A position needs turn, moves(), play(move) and outcome()."
        return Findings({"members": f"{needs} This one has no {' and no '.join(missing)}."}, "")
    inspector, rng = Inspector(), Random(seed)
    for _ in range(games):
        if inspector.positions > ENOUGH or not inspector.play_game(position, rng):
            break
    for problem in misfits(position):
        inspector.note(*problem)
    if not inspector.problems:  # the clicks are judged by what the moves do
        try:
            check_clicks(_copy(position), seed, CLICKED)
        except GameTreeError as slip:
            inspector.note("clicks", str(slip))
    return inspector.findings(position)


class Inspector:
    """What random games have shown so far. Of each kind of problem it keeps the example with the fewest moves."""

    def __init__(self) -> None:
        self.problems: dict[str, tuple[int, str]] = {}
        self.positions = 0
        self.lengths: list[int] = []
        self.endings: Counter[tuple[int, Player]] = Counter()  # who won, and whose turn it was
        self.movers: set[Player] = set()
        self.known: dict[Any, tuple[Any, ...]] = {}
        self.alike: dict[str, list[Any]] = defaultdict(list)
        self.line: list[Move] = []
        self.referee = Referee()

    def play_game(self, start: Any, rng: Random) -> bool:
        """Play one game, and say whether there is any point in another."""
        self.line = []
        try:
            position = _copy(start)
            earlier: dict[Any, int] = {}
            while (facts := self.examine(position))[2] is None:
                if can_hash(position) and earlier.setdefault(position, len(self.line)) != len(self.line):
                    raise Fault(
                        "endless", ENDLESS.format(f"the position is the same as {self.where(earlier[position])}")
                    )
                if len(self.line) == MAX_PLIES:
                    self.note("endless", ENDLESS.format(f"it has gone on for {MAX_PLIES:,} moves"))
                    return False
                if "random_move" in self.problems:
                    return False
                self.movers.add(position.turn)
                position = self.try_move(position, random_move(position, rng), facts)
            self.endings[1 if facts[2] > 0 else -1 if facts[2] else 0, position.turn] += 1
            self.lengths.append(len(self.line))
            for problem in () if self.problems else self.referee.false_hints([*earlier, position]):
                self.note(*problem)
        except Fault as fault:
            self.note(*fault.args)
        except Exception as error:
            self.note("error", f"{{where}}, the game raised {describe(error)}.")
        return "changed" not in self.problems

    def examine(self, position: Any) -> tuple[Any, ...]:
        """Check one position alone, and against those that came before. Give what it says of itself."""
        self.positions += 1
        snapshot = _snapshot(position)
        turn, moves, outcome = facts = _facts(position)
        if _facts(position) != facts or (snapshot is not None and position != snapshot):
            raise Fault(
                "changed", "{where}, merely asking for moves() or outcome() changed the position or its answers."
            )
        if outcome is None and not moves:
            raise Fault(
                "stuck", "{where}, there are no moves, and yet outcome() is None, which says that play goes on."
            )
        if outcome is None and turn is CHANCE and not callable(getattr(position, "odds", None)):
            raise Fault("odds", "{where}, it is chance's turn, so the position needs a method odds(move).")
        for problem in wrong_kinds(position) if self.positions <= SAMPLED or outcome is not None else ():
            self.note(*problem)
        if not can_hash(position):
            self.note("hash", f"The position cannot be hashed, so it cannot be looked up in a table. {FROZEN}")
            return facts
        others = self.alike[repr(moves)]
        for other in (other for other in others if other == position):
            if hash(other) != hash(position):
                self.note("hash", f"{{where}}, {HASH}")
        others += [position] * (len(others) < ALIKE)
        if self.known.setdefault(position, facts) != facts:
            self.note("equal", f"{{where}}, {UNLIKE}")
        return facts

    def try_move(self, position: Any, move: Move, facts: tuple[Any, ...]) -> Any:
        """Make a move, and check that the old position is left as it was."""
        snapshot, text = _snapshot(position), repr(position)
        child = position.play(move)
        changed = (snapshot is not None and position != snapshot) or repr(position) != text or _facts(position) != facts
        if changed or child is position:
            raise Fault("changed", f"{{where}}, play({move!r:.40}) changed the position in place. {SEARCH} {NEW}")
        if not is_position(child):
            raise Fault("play", f"{{where}}, play({move!r:.40}) returned {quote(child)}, and not the next position.")
        twin = position.play(move)
        self.line.append(move)
        if _facts(twin) != _facts(child):
            raise Fault("random", f"{{where}}, {RANDOM}")
        if twin != child:
            self.note("equal", f"The same move, made twice, gives positions that are not equal (==). {FROZEN}")
        elif can_hash(child) and hash(twin) != hash(child):
            self.note("hash", f"{{where}}, {HASH}")
        return child

    def where(self, moves: int) -> str:
        """How to reach a position of this game."""
        shown = [f"{move!r:.30}" for move in self.line[:moves]]
        shown[10:] = [f"… ({moves:,} in all)"] if moves > 12 else shown[10:]
        return f"after the move{'s' * (moves > 1)} {', '.join(shown)}" if moves else "at the start"

    def note(self, kind: str, text: str) -> None:
        """Keep a problem, unless a shorter example of it is known."""
        where = self.where(len(self.line))
        found = len(self.line), text.replace("{where}", where[0].upper() + where[1:], 1)
        self.problems[kind] = min(self.problems.get(kind, found), found, key=lambda entry: entry[0])

    def findings(self, start: Any) -> Findings:
        """The problems, with those that show only in all the games together."""
        problems = {kind: text for kind, (_, text) in self.problems.items()}
        results = Counter(result for result, _ in self.endings.elements())
        if stuck := problems.pop("stuck", ""):
            problems |= {"draw": f"{stuck} {DRAW}"} if results and not results[0] else {"stuck": f"{stuck} {STUCK}"}
        if self.lengths and not max(self.lengths):
            problems["over"] = f"The game is over before it starts: outcome() is {start.outcome()!r}. {OVER}"
        elif len(self.movers - {CHANCE}) == 1 and max(self.lengths, default=0) > 2:
            problems["turn"] = "Only one player ever moves. play() must hand the turn to the other."
        if problems:
            return Findings(problems, "")
        shortest, longest = min(self.lengths), max(self.lengths)
        summary = (
            f"No fault was found in {plural(len(self.lengths), 'random game')}, of "
            f"{f'{shortest} to ' * (shortest < longest)}{plural(longest, 'move')}. "
            f"{side(start, MAX)} won {results[1]}, "
            f"{side(start, MIN)} won {results[-1]}, and {results[0]} were drawn."
        )
        one_sided = len(results.keys() - {0}) == 1 and len({turn for result, turn in self.endings if result}) > 1
        return Findings({}, summary + f" {SIDE}" * one_sided)


ENDLESS = "The game may never end. {{where}}, {}. Add a rule that stops it, such as a draw after so many moves."
SEARCH = "A search comes back to it to try the other moves, and must find it as it was."
HASH = "two positions are equal (==) but hash differently. __hash__ may use only what __eq__ compares."
UNLIKE = "the position equals (==) another that has a different turn, moves or outcome. __eq__ must compare all of it."
RANDOM = "making the last move again gave a different position. For luck, use a turn of gt.CHANCE, with odds(move)."
DRAW = "No game was drawn, so this may be a draw returned as None: return 0 for a draw. If someone has lost, say who."
STUCK = "Return the score there (0 for a draw) or, if the player is only to miss a turn, offer a move such as 'pass'."
OVER = "While play goes on it must return None, since 0 is a draw."
SIDE = "One side never won, whoever moved last. Is outcome() always the score for MAX, and not for the mover?"


def _facts(position: Any) -> tuple[Player, list[Move], Any]:
    """The turn, the moves and the outcome, if they are the right kinds of thing."""
    if callable(turn := position.turn):
        raise Fault("turn", "turn must be a value and not a method. Make it a field, or put @property above it.")
    if not isinstance(turn, Player):
        raise Fault("turn", f"{{where}}, turn is {turn!r:.40}. It must be gt.MAX, gt.MIN or gt.CHANCE.")
    for name in ("moves", "play", "outcome"):
        if not callable(getattr(position, name)):
            raise Fault("members", f"{name} must be a method, so that it can be called: position.{name}(...).")
    outcome = position.outcome()
    if outcome is not None and (not isinstance(outcome, Real) or isinstance(outcome, bool) or isnan(outcome)):
        kinds = "a number once the game is over (1 if MAX has won, -1 if MIN has, 0 for a draw), and None until then"
        raise Fault("outcome", f"{{where}}, outcome() returned {outcome!r:.40}. It must return {kinds}.")
    moves = position.moves() if outcome is None else []
    if not isinstance(moves, Sequence):
        raise Fault("moves", f"{{where}}, moves() returned {quote(moves)}. It must return a list.")
    if not all(map(can_hash, moves)):
        raise Fault("moves", f"{{where}}, a move cannot be hashed. Use tuples, not lists, in {quote(moves)}.")
    if len(set(moves)) < len(moves):
        raise Fault("moves", f"{{where}}, moves() lists the same move twice: {quote(moves)}.")
    return turn, sorted(moves, key=repr), outcome


def _copy(position: Any) -> Any:
    """A copy to play on, so that a fault cannot spoil the caller's own."""
    with suppress(TypeError):
        return deepcopy(position)
    return position


def _snapshot(position: Any) -> Any:
    """A copy to compare with later, or None if copies are not equal in the first place."""
    return copy if (copy := _copy(position)) == position else None
