"""Naming the mistake behind a wrong label, a cut that was missed, or a cut that should not be there."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from math import inf, isinf
from typing import NamedTuple

from ...analysis.trace import closes, pruning_rule
from ...core.extras import side
from ...core.position import CHANCE, MAX, OPPONENT, Player
from ...core.values import Value, average
from ...render.scenes.model import show_odds
from ...render.scenes.trees import UNEVEN, TreeScene, who_moves
from ..stepper.narration import HIGHEST, LETTER


class Entry(NamedTuple):
    """What a student wrote in a node. The sign is ≥, ≤ or nothing."""

    sign: str
    value: Value


@dataclass
class Work:
    """A node as the student has worked it so far."""

    scene: TreeScene
    strict: bool
    number: int
    above: "Work | None"
    seen: list[Value] = field(default_factory=list)  # the children's values, by the student's own labels
    skipped: list[Value] = field(default_factory=list)  # those of children that the student crossed
    extra: list[Value] = field(default_factory=list)  # those of children that should have been crossed

    def __post_init__(self) -> None:
        self.node = self.scene.shown[self.number]
        self.turn, self.other = self.node.turn, OPPONENT[self.node.turn]
        self.choose = max if self.turn is MAX else min
        self.mover, self.rival = side(self.node, self.turn), side(self.node, self.other)
        self.place = self.scene.place(self.number)

    @property
    def best(self) -> Value:
        """The best child so far, for the player who moves here."""
        return self.worth(self.seen)

    @property
    def odds(self) -> list[Value]:
        """Those of a chance node's branches."""
        return [self.node.odds(move) or 0 for move in self.node.moves()]

    def worth(self, children: list[Value]) -> Value:
        """What the node is worth if its children have these values."""
        if self.turn is CHANCE:
            return average(children, self.odds)
        return self.choose(children, default=-inf if self.turn is MAX else inf)

    def ancestors(self, turn: Player) -> Iterator["Work"]:
        """The nodes above at which this player moves and has seen something, nearest first."""
        above = self.above
        while above:
            if above.turn is turn and above.seen:
                yield above
            above = above.above

    @property
    def elsewhere(self) -> Value:
        """What the other player can already get: α at Black's nodes, and β at White's."""
        found = [above.best for above in self.ancestors(self.other)]
        return min(found, default=inf) if self.turn is MAX else max(found, default=-inf)


def wrong_value(work: Work, entry: Entry, swapped: bool) -> str:
    """What is wrong with a label that does not follow from the children."""
    show, seen, value, mover, rival = work.scene.show, work.seen, entry.value, work.mover, work.rival
    worst = (min if work.turn is MAX else max)(seen)
    tree = work.scene.tree
    if not tree.alternates:
        backwards = UNEVEN.removesuffix(".")
    elif work.turn is tree.first:
        backwards = f"It is as if {rival} moved twice running"
    else:
        backwards = f"It is as if {mover} would cooperate with {rival}"
    below = [leaf for child in work.node.children() if child.moves() for leaf in child.leaves()]
    causes = [
        (swapped, f"The maximiser and the minimiser are swapped throughout: here {who_moves(tree)}"),
        (
            value in work.skipped and value not in seen,
            "That comes from a branch that is cut, so the search never sees it.",
        ),
        (
            value == 0 and 0 not in seen and work.choose(0, *seen) == 0,
            "No child is worth 0. The best so far does not start at 0.",
        ),
        (
            value == worst and max(seen) < 0,
            f"{backwards}. Or did you drop the minus signs? {show(min(seen))} is lower than {show(max(seen))}.",
        ),
        (value == worst, f"That is the child which {rival} would like. {backwards}."),
        (
            value == work.elsewhere and value not in seen,
            f"That is {LETTER[work.other]}, which was found elsewhere. "
            "Some books hand it up, but here a node takes its own best child.",
        ),
        (
            value in seen and value == work.choose(seen, key=lambda child: max(child, -child)) and min(seen) < 0,
            "A minus sign counts: the further below 0, the lower.",
        ),
        (value == seen[0], "That is only the first child. Each later one might be better."),
        (value == seen[-1], "That is only the last child. An earlier one was better."),
        (value in seen, f"That is one of the children, but not the best for {mover}."),
        (
            value == -work.best,
            f"The sign is reversed. Values are always from {side(work.node, MAX)}'s side, whoever moves.",
        ),
        (value in below, "That is a leaf from further down. A player chooses only among the node's own children."),
        (value in (sum(seen), sum(seen) / len(seen)), "Values are not added or averaged: only one move gets played."),
        (True, "A node always takes the value of one of its children."),
    ]
    cause = next(words for fits, words in causes if fits)
    options = ", ".join(map(show, seen))
    rule = f"{mover} moves there, and takes the {HIGHEST[work.turn]} of {options}."
    return f"You wrote {show(value)} at {work.place}. {cause} {rule}"


def wrong_average(work: Work, entry: Entry, means: Callable[[Value, Value], bool]) -> str:
    """What is wrong with the label of a chance node. `means(written, value)` allows for rounding."""
    show, seen, odds = work.scene.show, work.seen, work.odds
    causes = [
        (average(seen, [1 / len(seen)] * len(seen)), "That is a plain average, but the odds are not equal."),
        (average(seen, odds[::-1]), "You may have multiplied each child by the odds of another."),
        (sum(seen), "That is the sum of the children, without their odds."),
        *((value, "That is only one of the children. Nobody chooses here, so they all count.") for value in seen),
    ]
    cause = next((f" {words}" for value, words in causes if means(entry.value, value)), "")
    terms = (f"{show_odds(p)} × {f'({show(v)})' if v < 0 else show(v)}" for p, v in zip(odds, seen, strict=True))
    rule = f"Chance moves there, so each child is weighted by its odds: {' + '.join(terms)}."
    return f"You wrote {show(entry.value)} at {work.place}.{cause} {rule}"


def wrong_sign(work: Work, entry: Entry, sign: str) -> str:
    """What is wrong with the ≤ or ≥ on a right value."""
    wrote = f"You wrote {entry.sign} {work.scene.show(entry.value)} at {work.place}."
    if not sign:
        return f"{wrote} The number is right, but it is exact: nothing that was skipped could change it."
    way = "higher" if sign == "≥" else "lower"
    return f"{wrote} The bound points the wrong way: what was skipped could only make it {way}."


def missed_cut(work: Work, child: int, cuts: Collection[int]) -> str:
    """Why a branch that was left should have been crossed."""
    scene, show = work.scene, work.scene.show
    target = scene.shown[child]
    name = f"the leaf {show(target.value or 0)} ({scene.place(child)})" if not target.moves() else scene.place(child)
    reasons = [above for above in work.ancestors(work.other) if closes(above.best, work.best, work.turn, work.strict)]
    if work.skipped:
        cause = "Once a node cuts, all of its remaining branches go."
    elif work.best == work.elsewhere:
        cause = f"A tie is enough here, because this tree is cut {pruning_rule(work.strict)}."
    elif reasons[0] is not work.above:
        cause = f"This is a deep cut-off: {LETTER[work.other]} is passed all the way down from {reasons[0].place}."
    elif not cuts:
        cause = "Nothing is pruned, so this is plain minimax."
    elif reasons[0].number == 0:
        cause = (
            f"The root {'raises α' if work.other is MAX else 'lowers β'} too, and passes it down to its later children."
        )
    else:
        cause = f"Compare with {LETTER[work.other]} after every child."
    return f"The branch to {name} should be cut. {cause} {_standing(work)}, so the rest cannot matter."


def needless_cut(work: Work, child: int, finished: list[Work]) -> str:
    """Why a branch that was crossed has to be examined."""
    start = f"The branch to {work.scene.place(child)} cannot be cut."
    if not work.seen:
        return f"{start} A node's first child is always examined: until then, nothing is known about the node."
    letter, best = LETTER[work.other], work.best
    shared = [
        done
        for done in finished
        if done.turn is work.other and done.seen and closes(done.best, best, work.turn, work.strict)
    ]
    own_side = [above for above in work.ancestors(work.turn) if closes(above.best, best, work.turn, False)]
    if best == work.elsewhere:
        cause = f"A tie is not enough here, because this tree is cut {pruning_rule(work.strict)}."
    elif shared:
        cause = (
            f"You may have carried {work.scene.show(shared[-1].best)} over from {shared[-1].place}. "
            f"Branches do not share {letter}: only the nodes directly above this one count."
        )
    elif own_side:
        cause = f"You may have used the wrong bound. {work.mover}'s nodes are cut by {letter}, which is {work.rival}'s."
    elif not isinf(work.elsewhere):
        cause = "The comparison may be the wrong way round."
    else:
        cause = "The search goes from left to right, and cannot know that it is safe to skip."
    return f"{start} {cause} {_standing(work)}, so the rest may still matter."


def _standing(work: Work) -> str:
    show = work.scene.show
    elsewhere = "is sure of nothing yet" if isinf(work.elsewhere) else f"can get {show(work.elsewhere)}"
    return f"At {work.place} {work.mover} can get {show(work.best)}, and further up {work.rival} {elsewhere}"
