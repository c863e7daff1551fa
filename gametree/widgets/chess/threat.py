"""The threat view: what a chess move would lead to if it were ignored, beside what it does lead to."""

from typing import Any

import chess

from ...core.extras import side
from ...core.position import MIN, Heuristic, Move
from ...engine.deepening import IterativeDeepening, search
from ...engine.search_state import Options
from ...games.chess import Chess
from ...support.errors import GameTreeError
from ..base.controls import box, note, say
from ..base.panel import Panel
from ..base.widget import action
from .figures import figure, move_buttons, score, tactics_note


class Threat(Panel):
    """The threat that a `move` makes, by default the best one, and every reply to it. The depth counts the move."""

    def __init__(self, position: Any, move: Move = None, depth: int = 3, heuristic: Heuristic | None = None) -> None:
        self.position = position = Chess(position)
        if not isinstance(depth, int) or depth < 3:
            raise GameTreeError("A threat needs a depth of 3 or more: the move, the reply, and what is threatened.")
        if position.verdict:
            raise GameTreeError(f"The game is over. {position.verdict}")
        self.move = search(position, depth, heuristic).move if move is None else position.read_move(move)
        self._after = after = position.play(self.move)
        self.replies = IterativeDeepening(after, depth - 1, Options(heuristic), inside=True).rank()
        self.ignored = None  # a check cannot be ignored
        if self.replies and not after.board.is_check():
            self.ignored = IterativeDeepening(
                after.after(chess.Move.null()), depth - 2, Options(heuristic), inside=True
            ).deepen()
        self._picked = next(iter(self.replies), None)
        super().__init__()
        self.refresh()

    @action
    def pick(self, move: Move) -> None:
        """Show what follows a reply."""
        reply = self._after.read_move(move)
        self._picked = next(found for found in self.replies if found.move == reply)
        self.refresh()

    def view(self) -> str:
        """The boards, and the replies to click."""
        if not self._picked:
            return self.still()
        key = note("Every reply, best first, with its value from White's side. Click one to see how it is met.")
        return self.still() + self.alert() + key + move_buttons(self.replies, self._picked, "The replies")

    def still(self) -> str:
        """The move, its threat, and what really follows."""
        position, after, picked, ignored = self.position, self._after, self._picked, self.ignored
        name, rival, flipped = position.move_name(self.move), side(after, after.turn), position.turn is MIN
        boards = figure(f"The move, {name}", position, [self.move], flipped)
        if not picked:
            return say(f"{name} ends the game. {after.verdict}") + boards
        if ignored and ignored.line:
            words = (
                f"If {rival} did nothing about {name}, then {ignored.text} would follow, worth {score(ignored.value)}."
            )
            boards += figure(f"If {rival} ignored it", ignored.position, ignored.line, flipped)  # type: ignore[arg-type]
        else:
            words = f"{name} is check, which the rules do not let {rival} ignore." if after.board.is_check() else ""
        best = picked.value == self.replies[0].value
        words += f" {'What does happen is' if best else 'A worse reply is'} {picked.text}, worth {score(picked.value)}."
        boards += figure("What does happen" if best else "How a worse reply is met", after, picked.line, flipped)
        return say(words.strip()) + box("sides gt-figures", boards) + tactics_note(position, [self.move])

    def __repr__(self) -> str:
        return f"<Threat: ignored, {self.ignored}; answered, {next(iter(self.replies), None)}>"
