"""Chess positions that several tests use."""

from random import Random

import chess

GREED, FORK = "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"


TRAPPED, MATE_IN_3 = "N7/1b6/2k1p3/8/3P4/4K3/8/8 w - - 0 1", "r5k1/5Npp/8/8/2Q5/8/8/7K w - - 0 1"


DISCOVERY = "r3r1k1/pp3ppp/2p3q1/5b2/1B2n3/P7/1PQ2PPP/RNK2B1R b - - 0 1"


def middlegame(seed):
    dice, board = Random(seed), chess.Board()
    for _ in range(dice.randint(10, 90)):
        if not board.is_game_over(claim_draw=True):
            board.push(dice.choice(list(board.legal_moves)))
    return board
