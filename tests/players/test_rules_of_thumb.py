"""Rules of thumb for tic-tac-toe, against brute force."""

import oracles
import pytest
from tictactoe_oracle import POSITIONS, children, text

import gametree as gt
from gametree.players.rules_of_thumb import RULES, read_rule


def test_the_eight_rules_lose_and_can_be_mended():
    trial = gt.try_rules(gt.EIGHT_RULES)
    assert (" ".join(map(str, trial.game)), str(trial.mistake)) == ("X1 O5 X9 O3 X7 O4 X8", "O3")
    assert not gt.try_rules(gt.EIGHT_RULES, "X").losses
    for cure in ("Safe_Threat", "x*./.o./..x"):
        assert not gt.try_rules([*gt.EIGHT_RULES[:3], cure, *gt.EIGHT_RULES[3:]]).losses


def test_no_rules_play_every_game():
    trial = gt.try_rules([])
    assert (trial.wins, trial.draws, trial.losses, len(trial.game)) == (77904, 46080, 131184, 5)


@pytest.mark.slow
def test_the_rules_for_wins_and_forks_mean_what_they_say():
    def wins(board, mark):
        placed = {i + 1: board[:i] + mark + board[i + 1 :] for i in range(9) if board[i] == "."}
        return {square for square in placed if oracles.outcome(placed[square], 3, 3) == (1 if mark == "X" else -1)}

    for position in POSITIONS[::7]:
        board, (ours, theirs) = text(position), "XO" if position.turn is gt.MAX else "OX"
        assert set(RULES["win"].squares(position)) == wins(board, ours)
        assert set(RULES["block"].squares(position)) == wins(board, theirs)
        if not wins(board, ours):
            assert RULES["fork"].squares(position) == [s for s, b in children(board).items() if len(wins(b, ours)) > 1]


def test_a_pattern_fits_every_turn_and_flip():
    rule = read_rule("X*? ??? ???")
    assert [sorted(set(rule.squares(gt.TicTacToe().play(s)))) for s in (1, 3, 5, 7, 9)] == [
        [2, 4],
        [2, 6],
        [],
        [4, 8],
        [6, 8],
    ]


@pytest.mark.parametrize("answer", [0, 10, "5", True, [1, 1.5]])
def test_a_rule_that_gives_no_square_is_told_so(answer):
    with pytest.raises(gt.GameTreeError, match="one of the empty squares"):
        gt.try_rules([lambda position: answer])
