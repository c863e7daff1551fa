"""The endgame quiz, the horizon, the rule challenge and the sliders, from Python."""

import pytest
from tictactoe_oracle import POSITIONS, best_squares, text

import gametree as gt
from gametree.widgets.endgame_quiz import puzzles
from gametree.widgets.stars import store


@pytest.mark.slow
def test_every_puzzle_has_a_wrong_square_and_accepts_every_right_one():
    expected = {p.canonical() for p in POSITIONS if len(p.moves()) == 3 and len(best_squares(text(p))) < 3}
    assert set(puzzles()) == expected
    for choice in range(3):
        puzzle = gt.Puzzle(seed=0)
        for _ in expected:
            square = puzzle.position.moves()[choice]
            puzzle.click(square)
            assert ("✓ Right" in puzzle.html) == (square in best_squares(text(puzzle.position)))
            puzzle.next()


def test_a_good_heuristic_earns_a_star():
    start = gt.TicTacToe("X...O...X")
    gt.Horizon(start, gt.square_values())
    assert not store.earned()
    horizon = gt.Horizon(start, {"<b>$mine": gt.square_values(3, 2, 4)})
    assert store.earned() == {"good-heuristic"} and "<b>$" not in horizon.still()


def test_a_faulty_rule_is_reported_in_the_widget():
    challenge = gt.RuleChallenge([lambda position: 5])
    assert "<img" in challenge.still()
    challenge.press("run", [])
    assert "one of the empty squares" in challenge.html


def test_the_sliders_stretch_to_what_is_asked():
    assert "250<sup>150</sup>" in gt.Growth(250, 150).still()
