"""The marks that a review gives to the moves of a game, and how its widget fills them in."""

import random

import chess
import pytest

import gametree as gt
from gametree.games.chess.positional import evaluate
from gametree.players.chess_review import Annotator, finish

TRAP = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3#"
OPENING = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#"
BACK_RANK = "3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1\n1. Ra1 h6 2. Rd1 Rxd1#"


def request(review):
    """The stage at which the browser would ask for more work, or None."""
    return review.stage if "data-work" in review.html else None


@pytest.mark.slow
def test_the_moves_that_walk_into_a_trap_are_marked_and_the_sound_ones_are_not():
    """By Stockfish 15.1, 3...Nd4 loses 0.9 of a pawn, 4. Nxe5 1.7, 5. Nxf7 4.6 and 6. Rf1 1.4."""
    review = gt.Review(TRAP)
    marks = {each.played.position.move_name(each.played.move): each.mark for each in review.judgements if each.mark}
    assert marks.keys() == {"Nd4", "Nxe5", "Nxf7", "Rf1"} and marks["Nxf7"] == "blunder"
    assert review.judgements[8].best.text.startswith("5. Bxf7+")
    review.go(12)
    assert "Black mates in 1" in review.still() and "matters less" in review.still()


@pytest.mark.slow
def test_sound_sacrifices_get_no_mark():
    """Morphy's opera game. By Stockfish 15.1 none of White's moves loses a pawn."""
    opera = """1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
    10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#"""
    annotator = Annotator(gt.read_games(opera)[0].board)
    assert [finish(annotator.judge(ply)).mark for ply in range(0, 33, 2)] == [""] * 17


def test_the_evaluation_is_the_same_for_either_colour():
    rng, board = random.Random(1), chess.Board()
    while board.ply() < 200 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
        assert evaluate(board) == evaluate(board.mirror())


def test_repeating_a_won_position_until_it_is_drawn_is_a_blunder():
    game = "6k1/8/8/8/8/8/PP6/KR6 b\n1... Kf8 2. Rc1 Kg8 3. Rb1 Kf8 4. Rc1 Kg8 5. Rb1"
    assert finish(Annotator(gt.read_games(game)[0].board).judge(7)).mark == "blunder"


def test_a_loss_counts_for_little_once_the_game_is_decided():
    level, won = (gt.Review(f"4k3/pp6/2p2n2/8/8/2N5/PPP5/{army} w\n1. Nd5") for army in ("4K3", "R2QK2R"))
    (level,), (won,) = level.judgements, won.judgements
    assert won.best.value - won.played.value > 1.5 and (level.mark, won.mark) == ("blunder", "")


def test_missing_a_mate_and_allowing_one_are_blunders():
    judgements = gt.Review(BACK_RANK).judgements
    assert [each.mark for each in judgements] == ["blunder", "", "blunder", ""]
    assert [judgements[0].best.value, judgements[2].played.value, judgements[3].played.value] == [999, -998, -999]


def test_going_back_to_an_earlier_position_is_not_taken_for_a_draw():
    review = gt.Review("6k1/8/8/8/8/8/PP6/KR6 w\n1. Rc1 Kf8 2. Rb1 Kf7")
    assert not any(each.mark for each in review.judgements)


def test_a_game_may_hold_a_forced_move_and_go_on_after_a_draw_but_holds_no_pass():
    board = chess.Board("k7/8/8/8/8/8/8/KR6 b - - 98 70")
    for move in ("Ka7", "Rb2", "Ka6"):
        board.push_san(move)
    review = gt.Review(board, depth=1)
    assert len(review.judgements) == 3
    for ply in range(4):
        review.go(ply)
        assert ("fifty-move" in review.still()) == (ply > 1)
    board.push(chess.Move.null())
    with pytest.raises(gt.GameTreeError, match="passes"):
        gt.Review(board)


def test_the_order_of_judging_and_the_pauses_change_nothing():
    review, annotator = gt.Review(OPENING), Annotator(gt.read_games(OPENING)[0].board)
    review.go(4)
    while asked := request(review):
        review.press("work", [], stage=asked)
    assert "3...Nf6, blunder" in review.html
    assert review.judgements[::-1] == [finish(annotator.judge(ply)) for ply in reversed(range(7))]


def test_work_in_the_background_neither_multiplies_nor_hides_a_problem():
    review = gt.Review(TRAP)
    asked = request(review)
    review.press("work", [], stage=asked)
    html = review.html
    review.press("work", [], stage=asked)
    assert review.html == html
    asked = request(review)
    review.press("paste", [], {"game": "1. e4 e5 2. Ke3"})
    review.press("work", [], stage=asked)
    assert "is illegal" in review.html and len(review.moves) == 14 and not request(review)
    review.press("go", [0])
    assert request(review)


def test_the_depths_mark_only_moves_that_they_rate_lower():
    review = gt.Review(OPENING, depth=2, show="depths")
    differ = [[opinion.differs for opinion in review.opinions[ply]] for ply in (0, 5, 6)]
    assert differ == [[False, False], [False, True], [False, False]]
    review.go(5)
    assert "Depth 2 prefers" in review.still()
    with pytest.raises(gt.GameTreeError, match='"mistakes" or "depths"'):
        gt.Review(show="depth")
