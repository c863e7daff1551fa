"""The exercises of chapters 4 to 6. The wrong answers here were worked on paper, or are written out as programs."""

import pytest

import gametree as gt
from gametree.widgets.stars import store


@pytest.mark.parametrize(
    ("exercise", "answer", "named"),
    [
        ("4.1", "0 1 1", "cooperate"),
        ("4.1", "1 0 -1", "signs are reversed"),
        ("4.1", "0 1", "needs 3 numbers"),
        ("4.2", "3", "something better"),
        ("4.3", "3", "loses immediately"),
        ("4.4", "9", "off by one"),
        ("4.5", "1 2 3", "Square 2 is not free"),
        ("4.5", "1 5", "not over yet"),
        ("4.6", "win, block, centre, corner, edge", "A shortest is X1 O5"),
        ("4.6", "win, block, fork, safe threat, centre, corner", "there are 6"),
        ("4.6", "win, blok", "neither a pattern nor"),
        ("5.1a", "-3 -2 -7 -8 -4 -6 -9 -1 -4", "swapped"),
        ("5.1a", "6 8 5 0 9 7 4 3 8", "the best value at 0"),
        ("5.1b", "8 9 8", "cooperate"),
        ("5.1b", "-7 -8 -9", "twice running"),
        ("4.5", "1 5 4", "one move from winning"),
        ("6.5", "5 6 10 3 7 8 2 4 9", "brackets"),
        ("5.1b", "5 7 3", "node 2 from the left"),
        ("5.1c", "5", "swapped"),
        ("5.2", "I E I I", "number 4"),
        ("5.3", "-0.3", "wrong side"),
        ("5.3", "3", "a tenth"),
        ("5.4", "-1", "one iteration too far"),
        ("5.5", "4", "tie"),
        ("6.1", "none", "pruned nothing"),
        ("6.2", "1, 2 and 3", "bound is taken for a tie"),
        ("6.3", "6", "on equality"),
        ("6.4", "5 13 14", "deep cut-offs"),
        ("6.4", "5 13", "raised α at the root"),
        ("6.5", "[[9, 4, 2], [8, 7, 3], [10, 6, 5]]", "should come first"),
        ("6.5", "[[5, 6, 10], [2, 3, 4], [7, 8, 9]]", "another game"),
        ("6.6", "25", "no more"),
    ],
)
def test_wrong_answers_are_explained(exercise, answer, named):
    feedback = gt.check(exercise, answer)
    assert not feedback and named in feedback.message and feedback._repr_html_()


@pytest.mark.parametrize(
    ("exercise", "answers"),
    [
        ("4.1", ["−1, 0, +1", [-1, 0, 1], " -1;0;1. ", "- 1 0 + 1"]),
        ("4.2", ["square 6", 6, "6."]),
        ("4.5", ["5, 9, 3, 6", [1, 5, 4, 7], "1 -> 5 -> 7 -> 4"]),
        ("4.6", ["Win; Block; Center; Safe-threat; Corner", ["win", "block", "safe threat", "centre", "corner"]]),
        ("5.2", ["ieie", "internal, external, internal, external", "1. I 2. E 3. I 4. E"]),
        ("5.3", ["0,3", "+.3", "3/10", 0.3, 0.1 * 3]),
        ("6.1", ["2, 7 and 10", {7, 10, 2}]),
        ("6.3", ["x = 7"]),
        ("6.5", ["10 6 5 | 4 9 2 | 3 8 7", [[6, 5, 10], [3, 8, 7], [2, 9, 4]]]),
    ],
)
def test_right_answers_as_people_type_them(exercise, answers):
    assert [answer for answer in answers if not gt.check(exercise, answer)] == []


def test_the_exercises_without_code_earn_a_star():
    answers = {"6.1": "2 7 10", "6.2": "1 3", "6.3": 7, "6.4": "5 12 13 14", "6.5": "5 6 10 | 2 4 9 | 3 7 8"}
    answers |= {"6.8a": "3 4 1 2 7 8 5 6", "6.8b": "1 9 12"}
    assert all(gt.check(*pair) for pair in answers.items()) and not store.earned()
    assert "★" in gt.check("6.6", 49).message and store.saved() == {"exercises-6"}


def lookahead(position, depth, heuristic, over=lambda outcome: outcome is not None):
    if over(position.outcome()):
        return position.outcome()
    if depth == 0:
        return heuristic(position)
    values = [lookahead(position.play(move), depth - 1, heuristic, over) for move in position.moves()]
    return (max if position.turn is gt.MAX else min)(values)


@pytest.mark.slow
def test_a_missed_draw_and_an_ignored_heuristic_are_caught():
    assert gt.check("5.6", lookahead)
    assert not gt.check("5.6", lambda *case: lookahead(*case, over=bool))
    assert "square_points)" in gt.check("5.6", lambda p, depth, _: lookahead(p, depth, gt.open_lines)).message
