"""Stepping through a game of chess, to see its mistakes and what a search of each depth would have played."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, Generic, Literal, TypeVar

import chess

from ...core.position import MAX, Heuristic, check_heuristic
from ...engine.deepening import Result
from ...games.chess import Chess, Game, read_games
from ...players.chess_review import Annotator, Judgement, Opinion, Work
from ...render.scenes.model import shorten
from ...support.errors import GameTreeError, quote
from ...support.html import html_table
from ..base.controls import box, button, choice, group, note, say
from ..base.panel import Panel
from ..base.widget import action
from .figures import figure, paste_box, score

T = TypeVar("T")
DEEPEST = 6
ROUND = 0.08  # seconds of work after which the browser gets an answer. No result depends on it
SHOWN = 5  # plies of a line
VIEWS: dict[object, str] = {"mistakes": "Mistakes", "depths": "Each depth"}
SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??", "": ""}
KEYS = {
    "mistakes": "?! is an inaccuracy, or small error. ? is a mistake. ?? is a blunder, or very bad move.",
    "depths": "After ≠ come the depths that rate another move higher. The player may still be right.",
}
ABOUT_VALUES = "Values are in pawns. Above 0, White is ahead. Below 0, Black is."


class Backlog(Generic[T]):
    """One result for each ply, worked out a little at a time."""

    def __init__(self, start: Callable[[int], Work[T]], size: int) -> None:
        self._start, self.size = start, size
        self.done: dict[int, T] = {}
        self._job: tuple[int, Work[T]] | None = None

    def advance(self, first: int) -> None:
        """Work on the next result that is missing, from this ply on, until that work pauses."""
        missing = (ply for ply in (*range(first, self.size), *range(self.size)) if ply not in self.done)
        if (ply := next(missing, None)) is None:
            return
        work = self._job[1] if self._job and self._job[0] == ply else self._start(ply)
        self._job = None  # work that raises cannot be resumed
        try:
            next(work)
            self._job = ply, work
        except StopIteration as finished:
            self.done[ply] = finished.value

    def get(self, ply: int) -> T:
        """A result, however long it takes."""
        while ply not in self.done:
            self.advance(ply)
        return self.done[ply]


class Review(Panel):
    """A game in PGN, or a FEN, with its mistakes marked. Another can be pasted in.

    The second view, `show="depths"`, has what each depth up to `depth` would have played, using `heuristic`.
    """

    staged = ("work",)

    def __init__(
        self,
        source: Any = chess.STARTING_FEN,
        depth: int = 4,
        heuristic: Heuristic | None = None,
        *,
        show: Literal["mistakes", "depths"] = "mistakes",
    ) -> None:
        if not isinstance(depth, int) or not 1 <= depth <= DEEPEST:
            raise GameTreeError(f"The depth of a review is a whole number from 1 to {DEEPEST}, not {depth!r}.")
        if show not in list(VIEWS):
            raise GameTreeError(f'A review can show "mistakes" or "depths", not {quote(show)}.')
        check_heuristic(heuristic)
        self._depth, self._heuristic, self._flipped = depth, heuristic, False
        self._showing: str = show
        super().__init__()
        self._open(read_games(source.board if isinstance(source, Chess) else source), 0)

    @property
    def judgements(self) -> list[Judgement]:
        """For each move, its `mark`, its `loss`, and the `played` and `best` lines. This judges the whole game."""
        return [self._judgements.get(ply) for ply in range(len(self.moves))]

    @property
    def opinions(self) -> list[list[Opinion]]:
        """For each position, what each depth thinks."""
        return [self._opinions.get(ply) for ply in range(len(self._positions))]

    @action
    def paste(self) -> None:
        """Open what is in the text box."""
        self._open(read_games(self.typed.get("game", "")), 0)

    @action
    def other_game(self, step: int) -> None:
        """Go to a later game of those that could be read, or an earlier one."""
        readable = [number for number, game in enumerate(self._games) if not game.problem]
        self._open(self._games, readable[(readable.index(self._number) + step) % len(readable)])

    @action
    def go(self, ply: int) -> None:
        """Go to the position after so many plies."""
        self.ply = max(0, min(ply, len(self.moves)))
        self.refresh()

    @action
    def step(self, plies: int) -> None:
        """Go forward, or back."""
        self.go(self.ply + plies)

    @action
    def next_difference(self) -> None:
        """Go on to the next move that has a mark, in this view."""
        self.go(next(iter(self._marks_ahead()), self.ply))

    @action
    def flip(self) -> None:
        """Turn the board round."""
        self._flipped = not self._flipped

    @action
    def switch(self, view: str) -> None:
        """Show the mistakes, or the depths."""
        self._showing = view
        self.refresh()

    @action
    def work(self) -> None:
        """Judge a little more. The browser asks for this again and again, so clicks are answered in between."""
        self.stage += 1
        until = perf_counter() + ROUND
        while (backlog := self._unfinished()) and perf_counter() < until:
            backlog.advance(self.ply)
        self.refresh()

    def after_press(self) -> None:
        """Show the result. A problem halts the work, so that a request already on its way does not wipe it out."""
        if self.problem:
            self.stage += 1
        super().after_press()

    def _open(self, games: list[Game], number: int) -> None:
        annotator = Annotator(games[number].board)
        self._games, self._number, self._positions, self.moves = games, number, annotator.positions, annotator.moves
        self._names = [at.line_name([move]) for at, move in zip(self._positions, self.moves, strict=False)]
        self._judgements = Backlog(annotator.judge, len(self.moves))
        self._opinions = Backlog(lambda ply: annotator.opinions(ply, self._depth, self._heuristic), len(self.moves) + 1)
        self.ply = 0
        self.work()

    def _backlog(self, ply: int) -> Backlog[Any]:
        """What is on show at a ply. After the last move there is nothing to judge, so the depths have their say."""
        return self._judgements if self._showing == "mistakes" and ply < len(self.moves) else self._opinions

    def _unfinished(self) -> Backlog[Any] | None:
        """Where there is work to do: first on the position on show, and then on the rest of the game."""
        here, rest = self._backlog(self.ply), self._backlog(0)
        return here if self.ply not in here.done else rest if len(rest.done) < rest.size else None

    def _mark(self, ply: int) -> tuple[str, str, str]:
        """A move's sign, its meaning in words, and its style."""
        if self._showing == "mistakes":
            mark = self._judgements.done[ply].mark if ply in self._judgements.done else ""
            return SIGNS[mark], mark and f", {mark}", mark and f"gt-{mark}"
        against = ", ".join(str(opinion.best.depth) for opinion in self._opinions.done.get(ply, ()) if opinion.differs)
        return (f" ≠{against.replace(' ', '')}", f". Depths that differ: {against}", "") if against else ("", "", "")

    def _marks_ahead(self) -> list[int]:
        return [ply for ply in range(self.ply + 1, len(self.moves)) if self._mark(ply)[0]]

    def view(self) -> str:
        """The board and the verdict, the moves of the game, and the box to paste in."""
        last = len(self.moves)
        steps = group(
            button("|‹", "go", 0, enabled=self.ply > 0, aria_label="To the start"),
            button("‹ Back", "step", -1, enabled=self.ply > 0, aria_label="Back one move", data_arrow="ArrowLeft"),
            button("On ›", "step", 1, enabled=self.ply < last, aria_label="On one move", data_arrow="ArrowRight"),
            button("›|", "go", last, enabled=self.ply < last, aria_label="To the end"),
        )
        bar = [
            steps,
            button("Next mark", "next_difference", enabled=bool(self._marks_ahead())),
            button("Flip", "flip"),
            choice("What to show", VIEWS, self._showing, "switch"),
        ]
        if len(self._games) > 1:
            bar.append(group(button("Previous game", "other_game", -1), button("Next game", "other_game", 1)))
            bar.append(f"<span>Game {self._number + 1} of {len(self._games):,}</span>")
        pasting = paste_box("A FEN or a PGN")
        return box("bar", *bar) + self._position_on_show() + self._score_sheet() + pasting + self.alert()

    def _score_sheet(self) -> str:
        backlog, buttons = self._backlog(0), []
        for ply, name in enumerate(self._names):
            sign, meaning, style = self._mark(ply)
            text = name if self._positions[ply].turn is MAX or not ply else name.rpartition(".")[2]
            look = {"aria_label": name + meaning, "class_": style if ply in backlog.done else "gt-waiting"}
            buttons.append(button(text + sign, "go", ply, aria_pressed=ply == self.ply, **look))  # type: ignore[arg-type]
        key = note(f"{KEYS[self._showing]} Click a move to go to it.") if buttons else ""
        return key + box("bar", group(*buttons, label="The moves of the game", class_="gt-moves")) + self._progress()

    def _progress(self) -> str:
        backlog = self._backlog(0)
        if not self._unfinished():
            return box("bar")
        if self.problem:
            return box("bar", button("Go on judging", "go", self.ply))
        # The page asks for work whenever it is drawn with this in it.
        return box("bar", f'<span data-work="{self.stage}">Judging… {len(backlog.done)} of {backlog.size} done.</span>')

    def still(self) -> str:
        """The position on show, with the verdict on the move that was played."""
        self._backlog(self.ply).get(self.ply)
        return self._position_on_show()

    def _position_on_show(self) -> str:
        position, played = self._positions[self.ply], self.moves[self.ply : self.ply + 1]
        if played:
            start = f"The game went {self._names[self.ply]}. "
            start += position.verdict and f"Either player could have ended it here. {position.verdict} "
        else:
            start = (
                position.verdict or "The moves end here. " * bool(self.moves) + "This is what each depth would play."
            )
        found = self._backlog(self.ply).done.get(self.ply)
        if found is None:
            verdict, details = "" if position.verdict else " Thinking…", ""
        else:
            verdict, details = _about_mistake(found) if isinstance(found, Judgement) else self._about_depths(found)
        board = figure(shorten(self._games[self._number].title, 44), position, played, self._flipped)
        return box("sides", board, box("wide gt-verdict", say(start + verdict), details))

    def _about_depths(self, opinions: list[Opinion]) -> tuple[str, str]:
        if not opinions:
            return "", ""
        position, played = self._positions[self.ply], self.moves[self.ply : self.ply + 1]
        rows = [["Depth", "Its choice", "Worth", *(f"{position.move_name(move)} is worth" for move in played)]]
        for opinion in opinions:
            best = opinion.best
            its_choice = "agrees" if played and not opinion.differs else position.move_name(best.move)
            rows.append([str(best.depth), its_choice, score(best.value)])
            rows[-1] += [] if opinion.played is None else [score(opinion.played)]
        against = [opinion.best for opinion in opinions if opinion.differs]
        verdict = (
            f"Depth {against[-1].depth} prefers {against[-1].text}." if against else "No depth sees anything better."
        )
        return verdict if played else "", html_table(rows)

    def __repr__(self) -> str:
        return f"<Review: {len(self.moves)} plies>"


def _about_mistake(judgement: Judgement) -> tuple[str, str]:
    """The verdict on a move, and the lines that bear it out."""
    played, best, mark = judgement.played, judgement.best, judgement.mark

    def line(title: str, found: Result) -> str:
        return note(f"{title}: {Chess(found.position).line_name(found.line[:SHOWN])}. Value: {score(found.value)}.")  # type: ignore[arg-type]

    details = line("The engine expects", played) + (line("Better was", best) if mark else "")
    if mark:
        verdict = f"That is {'an' if mark == 'inaccuracy' else 'a'} {mark}."
    elif abs(float(best.value) - float(played.value)) >= 1:
        verdict = "Another move is worth more, but one side is already ahead, so that matters less."
        details += line("The best line", best)
    else:
        verdict = "The engine finds no mistake in it."
    return verdict, details + note(ABOUT_VALUES)
