"""The searches that need more room on Python's stack give it back."""

import sys

import pytest

import gametree as gt


class Countdown:
    """A game with one move at each turn, which ends when the count reaches 0."""

    turn = gt.MAX

    def __init__(self, left):
        self.left = left

    def moves(self):
        return [1]

    def play(self, move):
        return Countdown(self.left - move)

    def outcome(self):
        return None if self.left else 1


@pytest.mark.parametrize("search", [gt.solve, gt.record])
def test_the_limit_is_put_back_after_a_long_game_and_after_an_endless_one(search):
    usual = sys.getrecursionlimit()
    assert search(Countdown(700)).value == 1
    assert sys.getrecursionlimit() == usual
    with pytest.raises(gt.TooLarge, match="iterations deep"):
        search(Countdown(-1))
    assert sys.getrecursionlimit() == usual
