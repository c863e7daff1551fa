"""A call that cannot be meant is refused in words."""

import pytest

import gametree as gt


@pytest.mark.parametrize(
    "call",
    [
        lambda: gt.count_pieces(gt.Chess()),
        lambda: gt.Growth(1, 0),
        lambda: gt.gallery(gt.TicTacToe()),
        lambda: gt.plot_lines({"a": [1, 2]}, "x", "y"),
        lambda: gt.read_tree("White moves first, or Black moves first\n[1, 2]"),
    ],
)
def test_what_cannot_be_meant_is_refused(call):
    with pytest.raises(gt.GameTreeError):
        call()
