"""A puzzle to solve by hand."""

from html import escape
from typing import Any

from ...core.grow import child_of
from ...core.pathfinding import breadth_first
from ...core.puzzle import PuzzleExtras
from ...games.puzzles import Missionaries
from ...render.picture import draw
from ...render.scenes.model import shorten
from ...support.guards import check_state
from ...support.text import plural
from ..base.controls import box, button, group, note, say
from ..base.panel import Panel
from ..base.widget import action


class Attempt(Panel):
    """A state, with a button for each move. `path` holds the states so far."""

    staged = ("pick",)

    def __init__(self, puzzle: Any) -> None:
        check_state(puzzle)
        super().__init__()
        self.path = [puzzle]
        self._earlier = [puzzle]  # the path that was given up, which Undo brings back
        self.refresh()

    @action
    def pick(self, place: int) -> None:
        """Make the move that stands at this place among the state's moves."""
        self.path.append(child_of(self.path[-1], list(self.path[-1].moves())[place]))
        self.stage += 1
        start = self.path[0]
        if self.path[-1].is_goal() and start == Missionaries() and len(self.path) == len(breadth_first(start).path):
            self.earn("eleven-crossings")
        self.refresh()

    @action
    def back_to(self, moves: int) -> None:
        """Keep only the first so many moves."""
        if moves == 0 and len(self.path) > 1:
            self._earlier = self.path
        self.path = self.path[: moves + 1]
        self.stage += 1
        self.refresh()

    @action
    def undo(self) -> None:
        """Take back a move or, at the start, go back to the moves that were given up."""
        self.path, self._earlier = (
            (self.path[:-1], self._earlier) if len(self.path) > 1 else (self._earlier, self.path[:1])
        )
        self.stage += 1
        self.refresh()

    def view(self) -> str:
        """The state, the moves, and how it is going."""
        state, made = self.path[-1], len(self.path) - 1
        lines = own() if (own := PuzzleExtras(state).lines) else [str(state)]
        moves = [] if state.is_goal() else [button(shorten(move), "pick", i) for i, move in enumerate(state.moves())]
        undo = button("Undo", "undo", enabled=made > 0 or len(self._earlier) > 1), button("Start again", "back_to", 0)
        shown = f'<pre class="gt-position gt-state">{escape(chr(10).join(lines))}</pre>'
        beside = box("wide", say(self._news()), box("bar", group(*moves, label="The moves"), group(*undo)))
        return box("sides", shown, beside) + note(PuzzleExtras(state).key) + self.alert()

    def _news(self) -> str:
        state, made = self.path[-1], plural(len(self.path) - 1, "move")
        if state.is_goal():
            return f"Solved, in {made}."
        again = f" You were here after {plural(self.path.index(state), 'move')}." if state in self.path[:-1] else ""
        return f"{made} so far.{again} {'Choose the next.' if state.moves() else 'This is a dead end.'}"

    def still(self) -> str:
        """The state."""
        return draw(self.path[-1], 0).html

    def __repr__(self) -> str:
        return f"<Attempt: {self._news()}>"
