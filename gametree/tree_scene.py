"""The scene for a tree: which nodes fit, what each says, and which branches stand out."""

from collections.abc import Callable

from .labelling import label, strategist
from .limits import MAX_DRAWN
from .position import CHANCE, MAX, Player, side
from .recording import Visit, pruning_rule, record
from .scene import GAP, READABLE_WIDTH, Link, Node, Scene, add_headings, board_of, shorten, show_value
from .tree import Tree
from .values import Value, plural

READABLE_DEPTH = 12


class TreeScene(Scene):
    """A tree, down to the last iteration that can be read, or to `depth` if that is given.

    `shown[i]` is the tree's node behind `nodes[i]`, and `below[i]` holds the links to its children.
    """

    def __init__(self, tree: Tree, depth: int | None = None, *, blank: bool = False) -> None:
        super().__init__()
        self.tree, self.blank = tree, blank
        self.shown: list[Tree] = [tree]
        self.below: list[list[Link]] = [[]]
        self.nodes.append(self._node(tree, 0))
        self._unfold(depth)
        add_headings(self, tree)
        value = "" if blank or tree.value is None else f" The root is labelled {self.show(tree.value)}."
        self.summary = (
            f"A tree of {plural(tree.nodes, 'node')} and {plural(tree.depth, 'iteration')}, "
            f"with {side(tree, tree.first)} moving first.{value}"
        )

    def show(self, value: Value) -> str:
        """A value as this picture prints it."""
        tree = self.tree
        return show_value(value, tree.sides if tree.winners else None, signed=tree.position is not None)

    def mark_best_line(self) -> None:
        """Thicken the line that best play follows, unless every first move is as good as any other."""
        if 1 < len(self.tree.best_moves) == len(self.tree.moves()):
            return
        self._follow(lambda node: [node.move])
        if any(link.role == "best" for link in self.links):
            self.caption.append("Thick: best play by both sides.")

    def mark_strategy(self, player: str | None = None) -> None:
        """Thicken one move at each of a player's turns and every reply to it, and fade the rest."""
        tree, owner = self.tree, strategist(self.tree, player)
        for link in self.links:
            link.role, self.nodes[link.child].faded = "faded", True
        self._follow(lambda node: [node.move] if node.turn is owner else list(node.moves()))
        assert tree.value is not None
        wins = (tree.winners or tree.position is not None) and tree.value != 0
        kind = "best" if not wins else "winning" if (tree.value > 0) == (owner is MAX) else "best, but losing,"
        name = side(tree, owner)
        self.caption.append(f"Thick: {name}'s {kind} strategy. One move where {name} chooses, and every reply.")

    def mark_pruning(self, run: Visit, strict: bool) -> None:
        """Show only what alpha-beta learnt: values, bounds, and the branches that it cut."""
        visits = {0: run}
        for number, node in enumerate(self.nodes[: len(self.shown)]):
            visit = visits.get(number)
            calls = visit.children if visit else []
            for order, link in enumerate(self.below[number]):
                if order < len(calls):
                    visits[link.child] = calls[order]
                else:
                    link.role, self.nodes[link.child].faded = "cut" if visit else "faded", True
            if visit and visit.low != visit.high:
                node.text, node.color = (("≥ " if visit.value == visit.low else "≤ ") + self.show(visit.value), "")
            elif not visit and self.shown[number].moves():
                node.text, node.color = "", ""
        self.mark_best_line()
        self.caption.append(
            f"Alpha-beta, left to right, cutting {pruning_rule(strict)}: "
            f"{run.nodes:,} of {plural(self.tree.nodes, 'node')} examined."
        )

    def _follow(self, choose: Callable[[Tree], list[object]]) -> None:
        reached = [0]
        for number in reached:
            chosen = choose(self.shown[number])
            for move, link in zip(self.shown[number].moves(), self.below[number], strict=False):
                if move in chosen:
                    link.role, self.nodes[link.child].faded = "best", False
                    reached.append(link.child)

    def _unfold(self, depth: int | None) -> None:
        """Add whole iterations while they fit. If even the root's children do not, add the first few."""
        row, ended = [0], 0.0  # `ended` is the width taken by branches that have stopped
        most = READABLE_DEPTH if depth is None else depth
        for iteration, count in enumerate(self.tree.nodes_by_iteration[1 : most + 1], 1):
            if iteration > 1 and len(self.nodes) + count > MAX_DRAWN:
                break
            width = ended = ended + sum(self.nodes[n].room + GAP for n in row if not self.shown[n].moves())
            found: list[tuple[int, object, Tree, Node]] = []
            for parent, move in ((n, m) for n in row for m in self.shown[n].moves()):
                child = self.shown[parent].play(move)
                node = self._node(child, iteration, self.nodes[parent])
                width += node.room + GAP
                if len(found) == MAX_DRAWN or (depth is None and width > READABLE_WIDTH):
                    break
                found.append((parent, move, child, node))
            if len(found) == count or iteration == 1:
                row = [self._add(*entry) for entry in found]
            if len(found) < count:
                break
        self._note_folds(row)

    def _add(self, parent: int, move: object, child: Tree, node: Node) -> int:
        above = self.shown[parent]
        odds = above.odds(move) if above.turn is CHANCE else None
        named = child.position is not None and node.board is None
        link = Link(parent, len(self.nodes), show_value(odds) if odds is not None else shorten(move) if named else "")
        self.links.append(link)
        self.below[parent].append(link)
        self.below.append([])
        self.shown.append(child)
        self.nodes.append(node)
        return link.child

    def _note_folds(self, last_row: list[int]) -> None:
        for number in last_row:
            if hidden := self.shown[number].nodes - 1:
                self.nodes[number].note = f"({hidden:,})"
        if self.below[0] and (others := len(self.tree.moves()) - len(self.below[0])):
            self.links.append(Link(0, len(self.nodes)))
            self.nodes.append(Node(1, "more", text=f"{others:,} more"))
        if folded := self.tree.nodes - len(self.shown):
            each = " In brackets: how many lie below each node." if any(node.note for node in self.nodes) else ""
            self.caption.append(f"{plural(folded, 'node')} folded away, of {self.tree.nodes:,}.{each}")

    def _node(self, tree: Tree, iteration: int, parent: Node | None = None) -> Node:
        shape = tree.turn if tree.moves() else "horizon" if tree.at_horizon else "end"
        turn = None if shape == "end" else tree.turn
        node = Node(iteration, shape, turn, name=shorten(tree.name), board=board_of(tree.position))  # type: ignore[arg-type]
        if parent and parent.board and node.board:
            squares = zip("".join(parent.board), "".join(node.board), strict=False)
            node.marked = frozenset(index for index, (old, new) in enumerate(squares) if old != new)
        if tree.value is not None and not (self.blank and isinstance(shape, Player)):
            node.text = self.show(tree.value)
            if tree.winners and tree.value:
                node.color = "white" if tree.value > 0 else "black"
        return node


def tree_scene(
    tree: Tree,
    depth: int | None = None,
    *,
    blank: bool = False,
    prune: bool = False,
    strict: bool = False,
    strategy: bool | str = False,
) -> TreeScene:
    """The scene for `draw`, which explains the options."""
    guessed = (prune or strategy) and None in tree.rows[-1].values
    if (prune or strategy) and tree.value is None:
        tree = label(tree)
    scene = TreeScene(tree, depth, blank=blank)
    if blank and prune:
        scene.caption.append(f"Alpha-beta, left to right, cutting {pruning_rule(strict)}.")
    elif prune:
        scene.mark_pruning(record(tree, strict=strict), strict)
    elif strategy and not blank:
        scene.mark_strategy(strategy if isinstance(strategy, str) else None)
    elif not blank and not tree.winners:
        scene.mark_best_line()
    if guessed:
        scene.caption.append("Unfinished games at the search horizon count as 0.")
    return scene
