"""Stepping through a game of chess, to see where a search of each depth would have played differently."""

from dataclasses import dataclass
from typing import Any

import chess

from ...core.position import MAX, Heuristic, Move
from ...core.values import Value
from ...engine.deepening import IterativeDeepening, Result
from ...engine.search_state import Options
from ...games.chess import Chess, Game, read_games
from ...render.scenes.model import shorten
from ...support.errors import GameTreeError
from ...support.html import html_table
from ...support.progress import ProgressReporter
from ..base.controls import attributes, box, button, group, note, say
from ..base.panel import Panel
from ..base.widget import action
from .figures import figure, score

DEEPEST = 6


@dataclass(frozen=True)
class Opinion:
    """What one depth thinks best, and what it makes of the move that was played."""

    best: Result
    played: Value | None

    @property
    def differs(self) -> bool:
        """Whether it rates the move that was played below its own. A tie is no difference."""
        return self.played is not None and self.played != self.best.value


class Review(Panel):
    """A game in PGN, or a FEN, judged at each depth up to `depth`. Another can be pasted in.

    `opinions[ply]` has one Opinion for each depth.
    """

    def __init__(self, source: Any = chess.STARTING_FEN, depth: int = 4, heuristic: Heuristic | None = None) -> None:
        if not isinstance(depth, int) or not 1 <= depth <= DEEPEST:
            raise GameTreeError(f"The depth of a review is a whole number from 1 to {DEEPEST}, not {depth!r}.")
        self._depth, self._options, self._flipped = depth, Options(heuristic), False
        super().__init__()
        self._open(read_games(source.board if isinstance(source, Chess) else source), 0, report=None)

    @action
    def paste(self) -> None:
        """Open what is in the text box."""
        self._open(read_games(self.typed.get("game", "")), 0, self.report)

    @action
    def other_game(self, step: int) -> None:
        """Go to a later game of those that could be read, or an earlier one."""
        readable = [number for number, game in enumerate(self._games) if not game.problem]
        self._open(self._games, readable[(readable.index(self._number) + step) % len(readable)], self.report)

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
        """Go on to the next move that some depth would not have played."""
        later = (ply for ply in range(self.ply + 1, len(self.moves)) if any(o.differs for o in self.opinions[ply]))
        self.go(next(later, len(self.moves)))

    @action
    def flip(self) -> None:
        """Turn the board round."""
        self._flipped = not self._flipped

    def _open(self, games: list[Game], number: int, report: Any) -> None:
        """Judge a whole game. If that fails or is interrupted, the last one stays."""
        moves: list[Move] = list(games[number].board.move_stack)
        positions = [Chess(games[number].board.root())]
        opinions: list[list[Opinion]] = []
        for move in moves:
            positions.append(positions[-1].after(move).as_root())
        with ProgressReporter(report) as reporter:
            for position, move in zip(positions, [*moves, None], strict=True):
                reporter.tick(f"Judging position {len(opinions) + 1} of {len(positions)}")
                depths = () if position.verdict else range(1, self._depth + 1)
                opinions.append([self._opinion(position, move, depth) for depth in depths])
        self._games, self._number, self._positions, self.moves, self.opinions = (
            games,
            number,
            positions,
            moves,
            opinions,
        )
        self.go(0)

    def _opinion(self, position: Chess, move: Move, depth: int) -> Opinion:
        best = IterativeDeepening(position, depth, self._options, None, lambda _: None).deepen()
        if move is None or move == best.move:
            return Opinion(best, move and best.value)
        return Opinion(
            best,
            IterativeDeepening(position.after(move), depth - 1, self._options, None, lambda _: None, inside=True)
            .deepen()
            .value,
        )

    def view(self) -> str:
        """The board and the opinions, the moves of the game, and the box to paste in."""
        last = len(self.moves)
        steps = group(
            button("|‹", "go", 0, enabled=self.ply > 0, aria_label="To the start"),
            button("‹ Back", "step", -1, enabled=self.ply > 0, aria_label="Back one move", data_arrow="ArrowLeft"),
            button("On ›", "step", 1, enabled=self.ply < last, aria_label="On one move", data_arrow="ArrowRight"),
            button("›|", "go", last, enabled=self.ply < last, aria_label="To the end"),
        )
        bar = [steps, button("Next difference", "next_difference", enabled=self.ply < last), button("Flip", "flip")]
        if len(self._games) > 1:
            bar.append(group(button("Previous game", "other_game", -1), button("Next game", "other_game", 1)))
            bar.append(f"<span>Game {self._number + 1} of {len(self._games):,}</span>")
        field = attributes(
            name="game", rows=3, spellcheck=False, aria_label="A FEN or a PGN", placeholder="Paste a FEN or a PGN here"
        )
        pasting = box("bar", f"<textarea{field}></textarea>", button("Open it", "paste"))
        return box("bar", *bar) + self.still() + self._score_sheet() + pasting + self.alert()

    def _score_sheet(self) -> str:
        buttons = []
        for ply, move in enumerate(self.moves):
            position, against = self._positions[ply], [str(o.best.depth) for o in self.opinions[ply] if o.differs]
            name = position.line_name([move]) if position.turn is MAX or not ply else position.move_name(move)
            about = position.line_name([move]) + (f". Depths that differ: {', '.join(against)}" if against else "")
            text = name + (f" ≠{','.join(against)}" if against else "")
            buttons.append(
                button(
                    text,
                    "go",
                    ply,
                    aria_pressed=ply == self.ply,
                    aria_label=about,
                    class_="gt-differs" * (str(self._depth) in against),
                )
            )
        key = note("After ≠ come the depths that rate another move higher. Click a move to go to it.")
        return key + box("bar", group(*buttons, label="The moves of the game", class_="gt-moves")) if buttons else ""

    def still(self) -> str:
        """The position on show, with the move that was played and what each depth thinks."""
        position, opinions, played = (
            self._positions[self.ply],
            self.opinions[self.ply],
            self.moves[self.ply : self.ply + 1],
        )
        rows = [["Depth", "Its choice", "Worth", *(f"{position.move_name(move)} is worth" for move in played)]]
        for opinion in opinions:
            best = opinion.best
            choice = "agrees" if played and not opinion.differs else position.move_name(best.move)
            rows.append([str(best.depth), choice, score(best.value)])
            rows[-1] += [] if opinion.played is None else [score(opinion.played)]
        board = figure(shorten(self._games[self._number].title, 44), position, played, self._flipped)
        return box("sides", board, box("wide", say(self._verdict()), html_table(rows) if opinions else ""))

    def _verdict(self) -> str:
        position, opinions = self._positions[self.ply], self.opinions[self.ply]
        if self.ply == len(self.moves):
            return (
                position.verdict
                or ("The moves end here. " if self.moves else "") + "This is what each depth would play."
            )
        played = f"The game went {position.line_name([self.moves[self.ply]])}."
        if position.verdict:
            return f"{played} Either player could have ended it here. {position.verdict}"
        against = [opinion for opinion in opinions if opinion.differs]
        if not against:
            return f"{played} No depth sees anything better."
        return f"{played} Depth {against[-1].best.depth} prefers {against[-1].best.text}."

    def __repr__(self) -> str:
        return f"<Review: {len(self.moves)} plies>"
