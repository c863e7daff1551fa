"""Games as a student would write them, with the four members and little else."""

import random
from dataclasses import dataclass

from hypothesis import strategies as st

import gametree as gt


@dataclass(frozen=True)
class Race:
    """Walk one step, or roll a die and go that far. The first to the line wins."""

    to_go: tuple = (7, 7)
    mover: int = 0
    rolling: bool = False

    @property
    def turn(self):
        return gt.CHANCE if self.rolling else (gt.MAX, gt.MIN)[self.mover]

    def moves(self):
        return range(1, 7) if self.rolling else ["walk", "roll"]

    def odds(self, move):
        return 1 / 6

    def play(self, move):
        if move == "roll":
            return Race(self.to_go, self.mover, True)
        steps = 3 if move == "walk" else move
        return Race(tuple(left - steps * (n == self.mover) for n, left in enumerate(self.to_go)), 1 - self.mover)

    def outcome(self):
        return 1 if self.to_go[0] <= 0 else -1 if self.to_go[1] <= 0 else None


@dataclass(frozen=True)
class Row:
    """Fill a row of five. Two of yours side by side win."""

    marks: tuple = (".",) * 5
    turn: str = gt.MAX

    def moves(self):
        return [place for place, mark in enumerate(self.marks) if mark == "."]

    def play(self, move):
        marks = (*self.marks[:move], "X" if self.turn is gt.MAX else "O", *self.marks[move + 1 :])
        return type(self)(marks, gt.OPPONENT[self.turn])

    def outcome(self):
        text = "".join(self.marks)
        return 1 if "XX" in text else -1 if "OO" in text else None if "." in text else 0


def variant(**members):
    return type("Variant", (Row,), members)()


@dataclass(frozen=True)
class Pawns:
    """Hexapawn: a game whose moves take two clicks."""

    board: str = "ppp...PPP"
    turn: str = gt.MAX

    def moves(self):
        ours, theirs, ahead = ("P", "p", -3) if self.turn is gt.MAX else ("p", "P", 3)
        steps = (
            (i, i + ahead + side)
            for i in range(9)
            for side in (-1, 0, 1)
            if self.board[i] == ours and 0 <= i % 3 + side < 3
        )
        return [(a, b) for a, b in steps if 0 <= b < 9 and self.board[b] == ("." if b - a == ahead else theirs)]

    def play(self, move):
        cells = list(self.board)
        cells[move[1]], cells[move[0]] = cells[move[0]], "."
        return Pawns("".join(cells), gt.MIN if self.turn is gt.MAX else gt.MAX)

    def outcome(self):
        lost = "P" in self.board[:3] or "p" in self.board[6:] or not self.moves()
        return (-1 if self.turn is gt.MAX else 1) if lost else None

    def squares(self):
        return [self.board[:3], self.board[3:6], self.board[6:]]

    def clicks(self, move):
        return move[0] + 1, move[1] + 1


SIDES, SEEDS = st.integers(1, 6), st.integers(0, 10**6)


def wander(position, seed, plies=200):
    dice, positions = random.Random(seed), [position]
    while position.outcome() is None and len(positions) <= plies:
        positions.append(position := position.play(dice.choice(position.moves())))
    return positions
