"""The tree puzzle: pick the best of three empty squares, and then see the whole tree."""

import random
from functools import cache
from itertools import islice, zip_longest

from ..analysis.checked import label
from ..analysis.graphs import layers
from ..games import MNK, TicTacToe
from ..notation.names import result
from ..render.picture import Picture, draw
from ..render.scenes.model import show_value
from ..render.scenes.trees import BEST_PLAY, TreeScene
from .base.controls import box, button, folded_answer, note, say
from .base.panel import Panel
from .base.widget import action
from .board.board_html import board_html, clicks

FOR_A_STAR = 3


@cache
def puzzles() -> list[MNK]:
    """Each board with three empty squares of which at least one is a mistake, once up to symmetry."""
    row = next(islice(layers(TicTacToe(), symmetry=True), 6, None))
    return sorted((p for p in row if p.outcome() is None and len(label(p).best_moves) < 3), key=str)


def _dealt(seed: int | None) -> list[MNK]:
    """The puzzles in a random order, with those that need lookahead and those that are won at once taking turns."""
    rng = random.Random(seed)
    shuffled = rng.sample(puzzles(), len(puzzles()))
    easy = [p for p in shuffled if any(p.play(move).outcome() for move in p.moves())]
    hard = [p for p in shuffled if p not in easy]
    return [puzzle for pair in zip_longest(hard, easy) for puzzle in pair if puzzle]


class Puzzle(Panel):
    """Tic-tac-toe endgames, with X to move. A `seed` repeats their order."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._deck, self._number = _dealt(seed), 0
        self._picked: int | None = None
        self._solved: set[MNK] = set()
        self.refresh()

    @property
    def position(self) -> MNK:
        """The puzzle on show."""
        return self._deck[self._number % len(self._deck)]

    @action
    def click(self, square: int) -> None:
        """Answer with a square. Only the first answer to a puzzle counts."""
        if self._picked is None:
            self.position.play(square)
            self._picked = square
            if square in label(self.position).best_moves:
                self._solved.add(self.position)
            if len(self._solved) >= FOR_A_STAR:
                self.earn("three-puzzles")
        self.refresh()

    @action
    def next(self) -> None:
        """Go on to another puzzle."""
        self._number, self._picked = self._number + 1, None
        self.refresh()

    def view(self) -> str:
        """The board and, once a square is picked, the verdict and the tree."""
        tree, picked = label(self.position), self._picked
        if picked is None:
            board, picture = board_html(self.position, moves=clicks(self.position)), ""
        else:
            values = {move: show_value(tree.play(move).value or 0, signed=True) for move in tree.moves()}
            board = board_html(self.position, last=[picked], labels=values)
            scene = TreeScene(tree)
            scene.mark_move(picked if picked in tree.best_moves else tree.move)
            scene.nodes[scene.children(0, [picked])[0]].name = "yours"
            scene.caption.append(BEST_PLAY)
            picture = Picture(scene, zoom=1.1).html
        score = note(f"Puzzle {self._number + 1}. Right so far: {len(self._solved)}.")
        onward = box("bar", button("Next puzzle", "next", class_=None if picked is None else "gt-main"))
        return box("sides", board, box("wide", say(self._verdict()), score, onward)) + self.alert() + picture

    def _verdict(self) -> str:
        if self._picked is None:
            return "X is to move. Which square is best? Think it through to the end, then click."
        tree = label(self.position)
        after, best = tree.play(self._picked), tree.best_moves
        yours = f"With best play, square {self._picked} ends in {result(tree, after.value or 0)}"
        if self._picked in best:
            others = [square for square in best if square != self._picked]
            return f"✓ Right. {yours}, and no square does better." + (
                f" Square {others[0]} is worth the same." if others else ""
            )
        return (
            f"✗ Not the best. {yours}: O answers with {after.move}. "
            f"Square {' or '.join(map(str, best))} ends in {result(tree, tree.value or 0)}."
        )

    def still(self) -> str:
        """The puzzle, with its tree folded away."""
        question = say("X is to move. Which square is best?") + draw(self.position, 0).html
        return question + folded_answer(draw(label(self.position)).html)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.position}, X to move>"
