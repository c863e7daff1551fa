"""What every kind of question offers to the formats, and the dice that its variants are drawn with."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from random import Random
from typing import ClassVar, Self, TypeVar

from ....core.position import MAX, Player
from ....course.checks.wrong_answers import answers
from ....render.paint.primitives import Drawing
from ....render.picture import Picture
from ....render.scenes.model import Scene

T = TypeVar("T")
Answer = tuple[str, ...]  # as words, to be written with spaces between them


class Dice:
    """Throws that depend only on a key. Of `random`, only `random()` is the same in every version of Python."""

    def __init__(self, *key: int | str) -> None:
        self.fraction = Random(int.from_bytes(sha256(json.dumps(key).encode()).digest())).random

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[int(self.fraction() * len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        """The options in a random order."""
        return sorted(options, key=lambda _: self.fraction())


@dataclass(frozen=True)
class Options:
    """What the instructor asked of the questions."""

    depth: int | None = None
    branching: int | None = None
    first: Player = MAX
    strict: bool = False
    deep_cut: bool = False


class Question(ABC):
    """One question, with its right answer and those that the usual mistakes give."""

    title: ClassVar[str]
    is_scarce = False  # if so, no variant is passed over merely because two mistakes give the same answer
    telling: str  # names the answer that tells understanding from luck
    typing: str = ""  # how to type that answer, unless it is a number
    choice: Hashable = 0  # what a student might guess, to be spread evenly over the class; None if it is not clear

    @classmethod
    @abstractmethod
    def random(cls, rng: Dice, options: Options) -> Self:
        """A candidate, which may be too easy, too hard, or open to luck."""

    @property
    @abstractmethod
    def task(self) -> str:
        """What to do, and the conventions."""

    @property
    @abstractmethod
    def causes(self) -> dict[str, str]:
        """The faults that matter here, and what to say about each."""

    @property
    @abstractmethod
    def right(self) -> Answer:
        """The telling answer, by the package's own search."""

    @property
    @abstractmethod
    def difficulty(self) -> Hashable:
        """What all the variants must have in common, besides their shape. None rules this one out."""

    @abstractmethod
    def answer(self, fault: str) -> Answer:
        """What a student would get with this fault."""

    @abstractmethod
    def lines(self) -> dict[str, str]:
        """What is asked under the picture, and the right answers."""

    @abstractmethod
    def scene(self, blank: bool) -> Scene:
        """The picture, for the sheet or for the key."""

    @abstractmethod
    def __str__(self) -> str:
        """All that the blank picture shows, in words."""

    @cached_property
    def wrong(self) -> dict[Answer, str]:
        """Each answer that a mistake gives, with its causes. If luck can help, the right answer is among them."""
        return answers(self.causes, self.answer, most=None)

    @property
    def slips(self) -> dict[Answer, str]:
        """The wrong answers that mistakes give, with their causes."""
        return {answer: cause for answer, cause in self.wrong.items() if answer != self.right}

    @property
    def lead(self) -> str:
        """The heading of `mistakes`."""
        return f"{self.telling}: {' '.join(self.right)}. The usual mistakes give:"

    def mistakes(self) -> list[tuple[str, str]]:
        """The wrong answers and their causes, for a key."""
        rows = [(" ".join(answer), cause) for answer, cause in self.slips.items()]
        if lucky := self.wrong.get(self.right):
            rows.append(("the right answer", f"This tree cannot tell these mistakes from understanding. {lucky}"))
        return rows

    @cached_property
    def blank(self) -> Drawing:
        """The picture on the sheet."""
        return Picture(self.scene(blank=True)).drawing

    @cached_property
    def key(self) -> Drawing:
        """The picture on the key."""
        return Picture(self.scene(blank=False)).drawing
