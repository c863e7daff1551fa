"""A board on which to play any game against Robo."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import solve
from ..errors import GameTreeError, quote
from ..games import TicTacToe
from ..growing import check_position, grow
from ..labelling import label
from ..limits import MAX_STEPPED
from ..players import Robo, Thought, opponents_for
from ..position import CHANCE, MAX, MIN, Move, Player, Position, read_player, result, side
from ..render.picture import Picture, draw
from ..render.tables import html_table
from ..scene import shorten, show_value
from ..textbook import NO_CHANCE
from ..tree_scene import HORIZON_IS_ZERO, TreeScene
from ..values import plural
from .controls import box, button, choice, group, note, say
from .live import action
from .panel import Panel
from .squares import board_html, changed_squares, clicks

LOGGED = 6  # of Robo's moves, in the table
SCALED = "Guesses that could outrank a win are divided by a power of ten."
WHOLE, UNFOLDED = 20, 3  # a tree of more nodes shows only Robo's line, for so many iterations


@dataclass(frozen=True)
class Moment:
    """A position of the game so far, with Robo's thought if it was Robo who moved there."""

    position: Position
    thought: Thought | None = None


class Board(Panel):
    """Play a game, by default tic-tac-toe, against one of `robos`. `you` is your side, by default the one to move."""

    def __init__(
        self, game: Position | None = None, robos: Robo | Sequence[Robo] | None = None, *, you: str | None = None
    ) -> None:
        self._start = start = TicTacToe() if game is None else game
        check_position(start)
        usual = opponents_for(start)
        self._robos = usual if robos is None else list(robos) if isinstance(robos, Sequence) else [robos]
        if not self._robos or not all(isinstance(robo, Robo) for robo in self._robos):
            raise GameTreeError(f"An opponent is a Robo, such as Robo() or Robo(depth=2), not {quote(robos)}.")
        self._adviser = usual[0]  # whose values the squares show
        super().__init__()
        self.robo: Robo = self._robos[0]
        self.you = start.turn if you is None else _read_side(start, you)
        self._clicked: tuple[int, ...] = ()
        self._shown = {"values": False, "tree": False}
        self.new_game()

    @property
    def position(self) -> Position:
        """The position on the board."""
        return self._game[-1].position

    @property
    def thoughts(self) -> list[Thought]:
        """Robo's moves in this game, with its counters."""
        return [moment.thought for moment in self._game if moment.thought]

    def play(self, move: Move) -> None:
        """Make your move, and get Robo's reply."""
        if self.position.outcome() is not None or move not in self.position.moves():
            raise GameTreeError(f"{quote(move)} is not a move that can be made now.")
        self._helped |= any(self._shown.values())
        self._go_on([*self._game, Moment(self.position.play(move))], self.robo, self.you)
        if self._start == TicTacToe() and not self._helped and (outcome := self.position.outcome()) is not None:
            if self.robo == Robo() and self.you is MIN and outcome == 0:
                self.earn("hold-perfect")
            if self.robo == Robo(2) and outcome == (1 if self.you is MAX else -1):
                self.earn("beat-shallow")

    @action
    def click(self, square: int) -> None:
        """Click a square, from 1 in reading order. A move is made once the clicks fit it and no other."""
        moves = clicks(self.position)
        for path in ((*self._clicked, square), (square,) * (square not in self._clicked), ()):
            if fitting := [move for move, squares in moves.items() if squares[: len(path)] == path]:
                if path and len(fitting) == 1 and moves[fitting[0]] == path:
                    return self.play(fitting[0])
                self._clicked = path
                break
        return self.refresh()

    @action
    def pick(self, place: int) -> None:
        """Make the move that stands at this place among the position's moves."""
        self.play(list(self.position.moves())[place])

    @action
    def undo(self) -> None:
        """Take back your last move, and Robo's reply."""
        if yours := self._your_moves():
            self._helped = True
            self._go_on(self._game[: yours[-1]], self.robo, self.you)

    @action
    def new_game(self, robo: int | None = None, you: str | None = None) -> None:
        """Start again, perhaps against another of the opponents or on the other side."""
        self._go_on([Moment(self._start)], self.robo if robo is None else self._robos[robo], Player(you or self.you))
        self._helped = False

    @action
    def change_side(self, you: str) -> None:
        """Start again on this side."""
        self.new_game(you=you)

    @action
    def toggle(self, what: str) -> None:
        """Show or hide the "values" or the "tree"."""
        self._shown[what] = not self._shown[what]
        self._helped |= self._shown[what] and len(self._game) > 2
        self.refresh()

    def _go_on(self, game: list[Moment], robo: Robo, you: Player) -> None:
        """Let Robo move for as long as it is Robo's turn. If that fails, nothing changes."""
        while (position := game[-1].position).outcome() is None and position.turn is not you:
            if position.turn is CHANCE:
                raise GameTreeError(NO_CHANCE)
            thought = robo.think(position)
            game.append(Moment(position.play(thought.move), thought))
        self._game, self.robo, self.you = game, robo, you
        self._clicked = ()
        self.refresh()

    def _your_moves(self) -> list[int]:
        return [number for number, moment in enumerate(self._game) if number and not moment.thought]

    def view(self) -> str:
        """The controls, the board beside the counters, and the tree if it is wanted."""
        position, over = self.position, self.position.outcome() is not None
        sides: dict[object, str] = {player.value: f"Play as {side(position, player)}" for player in (MAX, MIN)}
        toggles = {"values": "Show the values", "tree": "Show Robo's tree"}
        bar = box(
            "bar",
            choice(
                "Your opponent", dict(enumerate(r.name for r in self._robos)), self._robos.index(self.robo), "new_game"
            ),
            choice("Your side", sides, self.you.value, "change_side"),
            group(button("Undo", "undo", enabled=bool(self._your_moves())), button("New game", "new_game")),
            group(*(button(text, "toggle", key, aria_pressed=self._shown[key]) for key, text in toggles.items())),
        )
        values = self._adviser.values(position) if self._shown["values"] and not over else {}
        board = board_html(
            position,
            moves=clicks(position),
            clicked=self._clicked,
            last=changed_squares(self._game[-2].position, position) if len(self._game) > 1 else (),
            labels={move: show_value(value, signed=True) for move, value in values.items()},
        )
        depth = self._adviser.depth
        sight = "with perfect play" if depth is None else f"as far as can be seen in {plural(depth, 'iteration')}"
        key = f"Each move shows its value {sight}: "
        key += f"above 0 is good for {side(position, MAX)}, and below 0 for {side(position, MIN)}."
        beside = box("wide", say(self._news()), self._counters(), note(key if values else ""))
        return bar + box("sides", board, beside) + self.alert() + (self._tree() if self._shown["tree"] else "")

    def _news(self) -> str:
        position, thought, words = self.position, self._game[-1].thought, []
        if thought:
            saved = thought.needed < thought.examined
            pruning = f"with pruning it needed only {thought.needed:,}" if saved else "none could be pruned"
            words.append(f"{self.robo.name} played {shorten(thought.move)}.")
            words.append(f"It examined {thought.examined:,} futures, and {pruning}.")
        if (outcome := position.outcome()) is None:
            words.append(f"Your move, as {side(position, self.you)}.")
        else:
            cheer = " You won!" if outcome and (outcome > 0) == (self.you is MAX) else ""
            words.append(f"The game is over, and it is {result(position, outcome)}.{cheer}")
        return " ".join(words)

    def _counters(self) -> str:
        rows = [
            [
                shorten(thought.move),
                show_value(thought.value, signed=True),
                f"{thought.examined:,}",
                f"{thought.needed:,}",
            ]
            for thought in self.thoughts[-LOGGED:]
        ]
        header = ["Robo's move", "Its value", "Futures examined", "Needed with pruning"]
        return f"<div>{html_table([header, *rows]) if rows else ''}</div>" + note(
            SCALED if rows and self.robo.heuristic else ""
        )

    def _tree(self) -> str:
        turns = [number for number, moment in enumerate(self._game) if moment.thought]
        if not turns:
            return note("Robo has not moved yet, so it has no tree to show.")
        thought = self._game[turns[-1]].thought
        assert thought
        position = self._game[turns[-1] - 1].position
        if self.robo.depth is None and thought.examined > MAX_STEPPED:  # too large to grow for a look at its top
            tree = label(grow(position, UNFOLDED), heuristic=lambda below: solve(below).value)
            scene = TreeScene(tree, UNFOLDED, along=thought.move)
            for node in scene.nodes:
                node.note = ""
            scene.caption = [f"The top of a tree of {thought.examined:,} nodes, with the values that Robo found."]
        else:
            tree = self.robo.tree(position)
            scene = TreeScene(tree) if tree.nodes <= WHOLE else TreeScene(tree, UNFOLDED, along=thought.move)
        scene.mark_move(thought.move)
        scene.caption.append("Thick: Robo's last move, and what it expects to follow.")
        scene.caption += [HORIZON_IS_ZERO] if self.robo.depth and not self.robo.heuristic else []
        return Picture(scene, zoom=1.1).html

    def still(self) -> str:
        """The board, and the counters so far."""
        return draw(self.position).html + say(self._news()) + self._counters()

    def __repr__(self) -> str:
        return f"<Board: {self._news()}>"


def _read_side(game: Position, name: str) -> Player:
    named = (player for player in (MAX, MIN) if side(game, player).casefold() == str(name).strip().casefold())
    return next(named, None) or read_player(name)
