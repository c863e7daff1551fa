"""The questions on a game tree, be it drawn by the dice or the instructor's own."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from string import ascii_uppercase
from typing import Any, Self

from ...errors import GameTreeError, TooLarge
from ...games import TicTacToe
from ...growing import grow
from ...labelling import label
from ...limits import MAX_SHEET_DEPTH, MAX_SHEET_LEAVES
from ...notation import read_tree, write_tree
from ...position import MAX, MIN, Player, side
from ...recording import Visit, closes, pruning_rule, record
from ...scene import Scene, shorten, show_value
from ...tree import Tree
from ...tree_scene import TreeScene
from .. import faults
from .question import Answer, Dice, Options, Question

Shape = tuple[int, ...]  # the branching at each iteration

DEEP = 4  # the least depth that has room for a deep cut-off
SHAPES = "White moves at a node that points up, and Black at one that points down."
VALUES = f"{SHAPES} Values are from White's side: White takes the highest, and Black the lowest."
BEST = "Best move (1 is leftmost)"
FITS = f"A page has room for {MAX_SHEET_LEAVES} leaves and {MAX_SHEET_DEPTH} iterations"


class OnTree(Question):
    """A tree to label. Unless a kind says otherwise, the telling answer is the root's value."""

    telling = "Value of the root"
    usual: Shape = (3, 3, 3)  # empty if the kind takes no other
    room = 58, 34  # pixels to write in

    def __init__(self, tree: Tree, options: Options) -> None:
        self.tree, self.strict = label(tree), options.strict
        self.first = side(tree, tree.first)
        best = self.tree.best_moves
        self.choice = list(tree.moves()).index(best[0]) if len(best) == 1 else None

    @staticmethod
    def fits(tree: Tree) -> bool:
        """Whether this can be asked about an instructor's tree."""
        return not tree.has_chance and tree.position is None

    @classmethod
    def shape(cls, options: Options) -> Shape:
        """The branching and the depth that were asked for, or what goes well with them."""
        depth, branching = options.depth, options.branching
        if branching is None and depth in (None, len(cls.usual)):
            return cls.usual
        if depth is None:
            depth = {2: 4, 3: 3}.get(branching or 0, 2)
        if branching is None:
            branching = 3 if depth < 4 else 2
        if depth < 2 or branching < 2:
            raise GameTreeError("A question needs a depth and a branching of 2 or more, so that both players choose.")
        if depth > MAX_SHEET_DEPTH or branching**depth > MAX_SHEET_LEAVES:
            raise TooLarge(f"{FITS}, which is too few for a depth of {depth} with a branching of {branching}.")
        return (branching,) * depth

    @classmethod
    def random(cls, dice: Dice, options: Options) -> Self:
        values = range(-9, dice.pick(range(3, 21)))  # or the root's value would always be much the same
        return cls(cls.filled(options, lambda: dice.pick(values)), options)

    @classmethod
    def filled(cls, options: Options, leaf: Callable[[], int]) -> Tree:
        """A tree of the right shape, with a call for each leaf."""
        *upper, last = _frame(cls.shape(options), options.first).rows
        return Tree([*upper, replace(last, values=[leaf() for _ in last.values])])

    @property
    def difficulty(self) -> Hashable:
        return 0

    @property
    def causes(self) -> dict[str, str]:
        """With two iterations, to move twice running is to have the opponent cooperate."""
        return {fault: cause for fault, cause in faults.OF_MINIMAX.items() if fault != "twice" or self.tree.depth > 2}

    @cached_property
    def right(self) -> Answer:
        return (show_value(self.tree.value or 0),)

    def answer(self, fault: str) -> Answer:
        return (show_value(faults.minimax(fault, self.tree)),)

    def lines(self) -> dict[str, str]:
        best = " or ".join(str(move + 1) for move in self.tree.best_moves)
        return {OnTree.telling: show_value(self.tree.value or 0)} | ({BEST: best} if best else {})

    def scene(self, blank: bool) -> Scene:
        scene = TreeScene(self.tree, self.tree.depth, blank=blank)
        scene.make_room(*self.room)
        self.mark(scene)
        scene.caption = [" ".join(scene.caption)] * bool(scene.caption)
        return scene

    def mark(self, scene: TreeScene) -> None:
        """Add to the picture what this kind needs."""
        if not scene.blank:
            scene.mark_best_line()

    def __str__(self) -> str:
        return f"A tree with {self.first} moving first: {write_tree(self.tree)}"


class Minimax(OnTree):
    """Numbers at the leaves."""

    title = "Minimax"

    @property
    def task(self) -> str:
        return f"Label every node with its minimax value, from the bottom up. {self.first} moves first. {VALUES}"


class Winners(OnTree):
    """W and B at the leaves. The root alone could be guessed, so the telling answer is all the labels."""

    title, telling = "Who wins?", "Labels, row by row from the root"
    typing = "Type the letters that you wrote, row by row from the root, with a space between rows."

    def __init__(self, tree: Tree, options: Options) -> None:
        super().__init__(tree, options)
        self.choice = self.tree.value

    @staticmethod
    def fits(tree: Tree) -> bool:
        return OnTree.fits(tree) and tree.winners

    @classmethod
    def random(cls, dice: Dice, options: Options) -> Self:
        shape = cls.shape(options)
        last = 1 if (options.first is MAX) == len(shape) % 2 else -1  # who moves last would win too often with half
        tree = cls.filled(options, lambda: last if dice.fraction() < 0.8 / shape[-1] else -last)
        return cls(Tree(tree.rows, winners=True), options)

    @property
    def task(self) -> str:
        draws = ", or D if best play gives a draw" * (0 in self.tree.leaves())
        return (
            "Each leaf shows who has won: W for White, or B for Black. From the bottom up, label every other node "
            f"with the player who can force a win from there{draws}. {self.first} moves first. {SHAPES}"
        )

    @property
    def difficulty(self) -> Hashable:
        """At how many nodes the choice matters."""
        return sum(len({child.value for child in node.children()}) > 1 for row in self._rows for node in row)

    @property
    def causes(self) -> dict[str, str]:
        swapped = "You may have swapped the players' turns. Look at which way each node points."
        return {fault: cause for fault, cause in super().causes.items() if fault != "zero"} | {"swapped": swapped}

    @cached_property
    def right(self) -> Answer:
        return tuple("".join(show_value(node.value or 0, node.sides) for node in row) for row in self._rows)

    def answer(self, fault: str) -> Answer:
        return tuple("".join(show_value(_slip(fault, n, self.tree), n.sides) for n in row) for row in self._rows)

    def lines(self) -> dict[str, str]:
        return {"Who can force a win?": self.tree.winner or "Neither"}

    def mark(self, scene: TreeScene) -> None:
        """The labels are all that is asked."""

    @cached_property
    def _rows(self) -> list[list[Tree]]:
        rows = [[self.tree]]
        while row := [child for node in rows[-1] for child in node.children() if child.moves()]:
            rows.append(row)
        return rows


class Leaf(int):
    """A value that remembers where it stands, so that the values a search examined show which leaves it did."""

    place: int


class AlphaBeta(OnTree):
    """The telling answer is which leaves are never examined."""

    title, telling = "Alpha-beta pruning", "Leaves that are cut"
    usual = 3, 2, 2, 2  # with two moves at the root, nearly everyone would have the same cuts
    typing = "Type the names of the leaves that are never examined, from left to right with spaces, or else: none."

    @classmethod
    def shape(cls, options: Options) -> Shape:
        if options.deep_cut and options.depth is not None and options.depth < DEEP:
            raise GameTreeError(
                f"A deep cut-off cannot happen in a tree of depth {options.depth}. It uses a bound from three "
                f"iterations further up, so it needs a depth of {DEEP} or more."
            )
        return super().shape(replace(options, depth=DEEP) if options.deep_cut and options.depth is None else options)

    @classmethod
    def random(cls, dice: Dice, options: Options) -> Self:
        least = dice.pick(range(1, 12))
        return cls(cls.filled(options, lambda: least + dice.pick(range(9))), options)  # few, so that ties test the rule

    def __init__(self, tree: Tree, options: Options) -> None:
        super().__init__(Tree(tree.rows, tree.sides), options)

    @property
    def task(self) -> str:
        return (
            f"Run alpha-beta from left to right, cutting {pruning_rule(self.strict)}. Start with α = −∞ and β = ∞, "
            "and pass both all the way down. Cross each branch that is cut. In each node that is examined, write the "
            f"best of its examined children, with ≤ or ≥ if that is only a bound. {self.first} moves first. {VALUES}"
        )

    @property
    def difficulty(self) -> Hashable:
        """How many leaves are cut, and how many of the cut-offs are deep."""
        cut = len(self._names) - len(self._run.leaves)
        return (cut, self.deep_cuts) if self.deep_cuts or self.tree.depth < DEEP else None

    @cached_property
    def deep_cuts(self) -> int:
        """How many cut-offs need a bound from further up than the node's parent."""

        def count(visit: Visit, elder: Sequence[Visit]) -> int:
            is_cut, turn = len(visit.children) < len(visit.moves), visit.node.turn
            deep = is_cut and not any(closes(other.value, visit.value, turn, self.strict) for other in elder)
            return deep + sum(count(child, visit.children[:n]) for n, child in enumerate(visit.children))

        return count(self._run, ())

    @property
    def causes(self) -> dict[str, str]:
        """A shallow tree leaves no room for some."""
        causes = dict(faults.OF_PRUNING)
        if self.strict:
            causes["strict"] = "You may have cut on equality. This sheet cuts only when α > β."
        if self.tree.first is MIN:
            causes["root"] = causes["root"].replace("raised α", "lowered β")
        needs = {"shallow": DEEP, "own bound": 3}
        return {fault: cause for fault, cause in causes.items() if self.tree.depth >= needs.get(fault, 0)}

    @cached_property
    def right(self) -> Answer:
        return self._skipped(self._run.leaves)

    def answer(self, fault: str) -> Answer:
        return self._skipped(faults.alphabeta(fault, self._placed, self.strict).leaves)

    def lines(self) -> dict[str, str]:
        return {self.telling: " ".join(self.right)} | super().lines()

    def mark(self, scene: TreeScene) -> None:
        names = dict(zip(_leaves(self.tree), self._names, strict=True))
        for node, shown in zip(scene.nodes, scene.shown, strict=True):
            node.name = names.get(shown, node.name)
        if not scene.blank:
            scene.mark_pruning(record(self.tree, strict=self.strict), self.strict)

    def __str__(self) -> str:
        return f"{super().__str__()}. From the left, its leaves are called {', '.join(self._names)}"

    def _skipped(self, examined: Sequence[Any]) -> Answer:
        seen = {leaf.place for leaf in examined}
        return tuple(name for place, name in enumerate(self._names) if place not in seen) or ("none",)

    @cached_property
    def _names(self) -> list[str]:
        """The leaves' own names, or else letters. Where those run out, it is A1, A2, B1..."""
        leaves = list(_leaves(self.tree))
        if len(own := {shorten(leaf.name): 0 for leaf in leaves if leaf.name}) == len(leaves):
            return list(own)
        if len(leaves) <= len(ascii_uppercase):
            return list(ascii_uppercase[: len(leaves)])
        family = max(2, len(self.tree.moves()))
        return [f"{ascii_uppercase[place // family]}{place % family + 1}" for place in range(len(leaves))]

    @cached_property
    def _placed(self) -> Tree:
        """The same tree with ranks for values, which alpha-beta treats alike."""
        rows, order = [replace(row, values=list(row.values)) for row in self.tree.rows], sorted(self.tree.leaves())
        waiting, place = [(0, 0)], 0
        while waiting:
            iteration, index = waiting.pop()
            start, stop = rows[iteration].starts[index : index + 2]
            waiting += [(iteration + 1, child) for child in reversed(range(start, stop))]
            if start == stop:
                leaf = rows[iteration].values[index] = Leaf(order.index(rows[iteration].values[index]))
                leaf.place, place = place, place + 1
        return Tree(rows)

    @cached_property
    def _run(self) -> Visit:
        return record(self._placed, strict=self.strict)


class Chance(OnTree):
    """A move, a throw of chance, and a reply."""

    title, usual, room = "Chance", (), (58, 28)

    @staticmethod
    def fits(tree: Tree) -> bool:
        return tree.has_chance

    def __init__(self, tree: Tree, options: Options) -> None:
        super().__init__(Tree(tree.rows, tree.sides), options)

    @classmethod
    def random(cls, dice: Dice, options: Options) -> Self:
        leaves = iter(dice.shuffled(range(1, 21)))
        throws = [(tenths, 10 - tenths) for tenths in dice.shuffled((1, 2, 3, 4, 6, 7, 8, 9))[:3]]
        moves = [{"chance": [[tenths / 10, [next(leaves), next(leaves)]] for tenths in throw]} for throw in throws]
        return cls(read_tree(moves, first=options.first), options)

    @property
    def task(self) -> str:
        return (
            "Label every node with its expected value, from the bottom up. Chance moves at a node that points both "
            f"ways, with the odds that its branches show, and uses up nobody's turn. {self.first} moves first. {VALUES}"
        )

    @property
    def causes(self) -> dict[str, str]:
        return faults.OF_CHANCE

    def answer(self, fault: str) -> Answer:
        return (show_value(faults.expectiminimax(fault, self.tree)),)


class Endgame(OnTree):
    """Tic-tac-toe with three squares left."""

    title, telling, usual, room = "A tic-tac-toe endgame", "Values of the moves, then the best square", (), (0, 24)
    typing = "Type the values of iteration 1 from the left and then the first best square, as in 0 -1 1 9."
    is_scarce = True
    NODES = 14  # of the commonest tree in which no move wins at once

    @staticmethod
    def fits(tree: Tree) -> bool:
        return isinstance(tree.position, TicTacToe)

    @classmethod
    def random(cls, dice: Dice, options: Options) -> Self:
        return cls(dice.pick(_endgames()), options)

    @property
    def task(self) -> str:
        return (
            f"{self.first} is to move. Label every board with its value under perfect play, from the bottom up: +1 "
            "if X wins, 0 for a draw, and −1 if O wins. X takes the highest, and O the lowest. The squares are 1 to 9 "
            "in reading order, and the latest move is shaded."
        )

    @property
    def causes(self) -> dict[str, str]:
        """More would leave too few boards."""
        own_side = "You may have scored each board for the player to move. Values are always from X's side."
        return {fault: faults.OF_MINIMAX[fault] for fault in ("swapped", "cooperate")} | {"own side": own_side}

    @cached_property
    def right(self) -> Answer:
        return self._words([child.value for child in self.tree.children()], self.tree.best_moves[0])

    def answer(self, fault: str) -> Answer:
        values = [faults.minimax(fault, child, first=self.tree.turn) for child in self.tree.children()]
        best = (max if (self.tree.turn is MAX) != (fault == "swapped") else min)(values)
        square = self.tree.moves()[values.index(best)]
        flipped = fault == "own side" and self.tree.turn is MAX  # since O moves at these boards
        return self._words([-value if flipped else value for value in values], square)

    def lines(self) -> dict[str, str]:
        return {
            "Values of the moves, from the left": " ".join(self.right[:-1]),
            "Best square": " or ".join(map(str, self.tree.best_moves)),
        }

    def mark(self, scene: TreeScene) -> None:
        super().mark(scene)
        for node in scene.nodes:
            node.square = 18

    def __str__(self) -> str:
        return f"The tree below this board, in reading order: {' / '.join(self.tree.position.squares())}"  # type: ignore[union-attr]

    def _words(self, values: list[Any], square: object) -> Answer:
        return (*(show_value(value, signed=True) for value in values), str(square))


@cache
def _endgames() -> list[Tree]:
    boards = {TicTacToe()}
    for _ in range(6):
        boards = {after for board in boards for after in map(board.play, board.moves()) if after.outcome() is None}
    trees = map(grow, sorted(boards, key=TicTacToe.squares))
    return [tree for tree in trees if tree.nodes == Endgame.NODES]


@cache
def _frame(shape: Shape, first: Player) -> Tree:
    nested: object = 0
    for branching in reversed(shape):
        nested = [nested] * branching
    return read_tree(nested, first=first)


def _leaves(tree: Tree) -> Iterator[Tree]:
    if not (children := tree.children()):
        yield tree
    for child in children:
        yield from _leaves(child)


def _slip(fault: str, node: Tree, root: Tree) -> Any:
    """The label that a fault puts on one node."""
    return faults.minimax(fault, node, first=None if node is root else root.turn)
