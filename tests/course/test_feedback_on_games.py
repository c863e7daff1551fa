"""Wrong answers to the exercises of chapters 1, 9 and 10 are told their likely mistake."""

import math
import re
from dataclasses import dataclass

import pytest

import gametree as gt


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("1.1", "s, a, b, c, d, e, f, g, h, i"),
        ("1.2", "A -> D -> E -> I"),
        ("1.3", "S then B then F, stuck"),
        ("9.1", "512 seconds"),
        ("9.2", "6 years"),
        ("9.3", "90.9%"),
        ("9.3", 0.91),
        ("10.1", (5, 4, 1)),
        ("10.5", "20%"),
        ("10.5", "1/5"),
        ("10.5", "1 in 5"),
        ("9.3", "91 percent"),
        ("9.2", "six years"),
        ("9.4", "about 640"),
        ("10.3", "6 discs."),
        ("10.4", "three"),
    ],
)
def test_right_answers_in_any_spelling(exercise, answer):
    assert gt.check(exercise, answer)


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("1.1", "S A D E I", "depth-first"),
        ("1.1", "S A B C D E F G H I J", "too long"),
        ("1.1", "S A B C D E", "Right so far"),
        ("1.2", "S A E I", "the route"),
        ("1.2", "S C H J", "right to left"),
        ("1.3", "S B F G C H J", "forgotten"),
        ("1.4", "S B F", "hill climbing"),
        ("1.4", "S B A", "as far as S B"),
        ("1.5", 121, "whole tree"),
        ("1.6", 6, "counted the states"),
        ("9.1", 24, "multiplies"),
        ("9.2", 3, "doublings"),
        ("9.3", 90, "eleven"),
        ("9.4", 160, "only halves"),
        ("9.6", 7, "Black's stones"),
        ("9.6", 13, "both colours"),
        ("10.1", "1 3 5", "one row only"),
        ("10.1", "0 4 5", "leaves you 0, 4, 4"),
        ("10.2", "1 1 0", "if the last match won"),
        ("10.4", 6, "equally likely"),
        ("10.4", 7, "move twice"),
        ("10.5", 0.8, "chance of the 1"),
    ],
)
def test_a_mistake_is_named(exercise, answer, words):
    feedback = gt.check(exercise, answer)
    assert feedback.right is False and words in feedback.message


@pytest.mark.parametrize("answer", ["6 million", "six hundred", "6 k", "6 factorial", "6 or 7"])
def test_words_that_change_a_number_are_not_dropped(answer):
    assert not gt.check("10.3", answer)


def searcher(take=0, remember=True, extra=0):
    def fewest_moves(start):
        frontier, seen = [(start, extra)], {start}
        while frontier:
            state, moves = frontier.pop(take)
            if state.is_goal():
                return moves
            fresh = [child for child in map(state.play, state.moves()) if child not in seen or not remember]
            seen.update(fresh)
            frontier += [(child, moves + 1) for child in fresh]
        return -1

    return fewest_moves


def strip(sign=1, room=1, dead_end=False):
    @dataclass(frozen=True)
    class Strip:
        row: str
        turn: str = gt.MAX

        def moves(self):
            return [(i, i + 1) for i in range(len(self.row) - room) if self.row[i] == self.row[i + 1] == "."]

        def play(self, move):
            return Strip("".join("=" if i in move else c for i, c in enumerate(self.row)), gt.OPPONENT[self.turn])

        def outcome(self):
            return None if self.moves() or dead_end else -sign if self.turn is gt.MAX else sign

    return Strip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "code", "words"),
    [
        ("1.7", searcher(), "passed all"),
        ("1.7", searcher(take=-1), "depth-first"),
        ("1.7", searcher(remember=False), "keep track"),
        ("1.7", searcher(extra=1), "counted the start"),
        ("9.7", lambda score: -400 * math.log10(1 / score - 1), "passed all"),
        ("9.7", lambda score: 400 * math.log(score / (1 - score)), "natural logarithm"),
        ("10.7", strip(), "passed all"),
        ("10.7", strip(sign=-1), "wrong sign"),
        ("10.7", strip(room=2), "right-hand end"),
        ("10.7", strip(dead_end=True), "no moves, and yet"),
    ],
)
def test_code_is_judged_by_what_it_does(exercise, code, words):
    feedback = gt.check(exercise, code)
    assert words in feedback.message and bool(feedback) == (words == "passed all")
    assert "<div" in feedback._repr_html_()


def test_the_star_for_a_machine_that_is_fast_enough():
    growth = gt.Growth(8, 30, speed=10**9)
    assert "39,227,952,673 years" in growth.still()
    for speed, stars in ((19, 0), (21, 0), (20, 1)):
        growth.speed.value = speed
        assert repr(gt.stars(9)) == f"{stars} of 3 stars"


@pytest.mark.parametrize("exercise", ["7.2a", "7.2b"])
def test_no_feedback_on_a_move_tells_the_value_that_is_asked_for_next(exercise):
    position = gt.Chess("4k3/8/2p5/3r4/p7/8/8/3QK3 w")
    assert gt.check("7.2c", 3)
    for move in position.moves():
        assert not re.search(r"\b3\b", gt.check(exercise, move).message)
