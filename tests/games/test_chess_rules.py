"""The rules of chess, how it is read, and the detector."""

import io

import chess
import chess.pgn
import pytest
from chess_positions import DISCOVERY, FORK, GREED, middlegame
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt

SCHOLAR = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4"


def test_published_counts():
    census = gt.census(gt.Chess(), 3)
    assert (census.nodes_by_iteration, census.positions_by_iteration) == ([1, 20, 400, 8902], [1, 20, 400, 5362])


@pytest.mark.parametrize(
    ("source", "outcome", "verdict"),
    [
        (SCHOLAR, 1000, "White has won"),
        ("7k/5Q2/8/8/8/8/8/K7 b", 0, "stalemate"),
        ("7k/8/8/8/8/8/8/KB6 w", 0, "insufficient material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 100 80", 0, "fifty-move"),
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 80", 1000, "Checkmate"),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", 0, "threefold repetition"),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", None, ""),
    ],
)
def test_endings(source, outcome, verdict):
    position = gt.Chess(source)
    assert position.outcome() == outcome and verdict in position.verdict and bool(position.moves()) == (outcome is None)
    assert outcome is None or (gt.search(position, 3).value, gt.search(position, seconds=1).move) == (outcome, None)


def test_the_features():
    position = gt.Chess("4k3/8/2n5/4P3/8/8/P7/3QK3 w")
    assert (gt.material(position), gt.center(position), gt.advancement(position)) == (8, 1, 3)
    assert gt.weighted(1, 0.1, 0.2, queen=10)(position) == 9.7


@pytest.mark.parametrize(
    "text",
    [
        "4k3/8/4p3/3p4/8/8/8/3QK3 w - -",
        "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 0",
        '4k3/8/4p3/3p4/8/8/8/3QK3 w - - bm Qxd5; id "Greed, 1. move";',
        "\ufeffGreed\r\n\r\n  FEN: 4k3/8/4p3/3p4/8/8/8/3QK3  W  –  –  0  1 \r\n",
        '"4k3/8/4p3/3p4/8/8/8/3QK3 w KQkq - 0 1"',
        "4k3/8/4p3/3p4/8/8/8/3QK3_w_-_-_0_1",
        '[FEN "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1"]',
        "https://lichess.org/analysis/4k3/8/4p3/3p4/8/8/8/3QK3_w_-_-_0_1?color=white",
        "1. 4k3/8/4p3/3p4/8/8/8/3QK3 white",
    ],
)
def test_a_fen_as_people_write_it(text):
    assert gt.Chess(text).fen == GREED


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6?? 4.Qxf7# 1-0",
        "Game 1: 1. e4 e5\n2. Bc4 Nc6∞ 3. Qh5 Nf6 4. Qxf7",
        "e4 e5\n2. Bc4 Nc6 3 Qh5 Nf6 4 Qxf7",
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w\nKQkq - 0 2\nWhite wins\nBc4 Nc6 Qh5 Nf6 Qxf7",
        "e4 e5 bc4 nc6 qh5 nf6 qf7",
        "e2e4, e7e5, f1c4, b8c6, d1h5, g8f6, h5f7",
        "1. e2-e4 e7-e5 2. ♗c4 ♞c6 3. Qd1-h5 3… Nf6 4. Q:f7++",
        'A short game\r\n[White "A ] B"]\r\n\r\n1. e4 {best (by test} e5 $1 '
        "2. Bc4 (2. f4 exf4 (2... d5) {)}) 2... Nc6 ; hm\r\n"
        "3. Qh5 !? Nf6 +- 4. Qxf7#",
    ],
)
def test_a_game_as_people_write_it(text):
    assert gt.Chess(text).fen == SCHOLAR


def test_castling_promotion_and_en_passant_as_people_write_them():
    position = gt.Chess("4k3/P7/8/3pP3/8/8/8/R3K2R w KQ d6")
    texts = {"0-0": "e1g1", "o-o-o": "e1c1", "a8Q+": "a7a8q", "a8=n": "a7a8n", "exd6 e.p.": "e5d6", "E6": "e5e6"}
    assert {text: position.read_move(text).uci() for text in texts} == texts


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w", "Black has no king"),
        ("k7/8/8/8/8/8/8/KK6 w", "too many kings"),
        ("k6R/8/8/8/8/8/8/K7 w", "not to move is in check"),
        ("k6P/8/8/8/8/8/8/K7 w", "first or the last rank"),
        ("k7/8/8/8/8/8/K7 w", "7 ranks"),
        ("k7/8/8/7/8/8/8/K7 w", "Rank 5"),
        ("k7/8/8/3x4/8/8/8/K7 w", "'x' in the FEN"),
        ("k7/8/8/8/8/8/8/KQ6", "whose move"),
        ("k7/8/8/8/8/8/8/KQ6 w XY - 0 1", "cannot be read"),
        ("1. e4 e5 2. Ke3 Nc6", "White's move 2, 'Ke3', is illegal"),
        ("1. e4 e5 2. Zf3", "not a chess move"),
        ("1. e4 e5 2. Nf9 Nc6", "not a chess move"),
        ("1. d4 d5 2. Nf3 e6 3. Nd2", "more than one piece"),
        ("1. e4 * 1. d4 d4 *", "Game 2: Black's move 1"),
        ("1. e4 * 1. d4 *", "holds 2 games"),
        ("1. e4 e5\n\n1. d4 d5", "holds 2 games"),
        ("1. e4 e5 2. Nf3 Nc6 4. Bc4", "Is a move missing"),
        ("1. e4, e5; 2. Nf3, Nc6", "starts a comment"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkqx - bm O-O;", "cannot be read"),
        ("1. e4 {oops e5", "never closed"),
        ("1. e4 (1. d4 e5", "never closed"),
        ("1. e4 -- 2. d4", "null move"),
        ('[Variant "Crazyhouse"] 1. e4', "standard chess"),
        ("", "no position"),
    ],
)
def test_bad_input_is_told_its_cause(text, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        gt.Chess(text)


@given(
    st.text('rnbqkRNBQKPp12345678/ wb-abcdefghx.O0=+#(){}[]"\n;$*', max_size=60),
    st.sampled_from(["", "1. e4 ", GREED[:25]]),
)
def test_any_text_gives_games_or_our_own_error(text, start):
    try:
        assert all(game.board.king(color) is not None for game in gt.read_games(start + text) for color in chess.COLORS)
    except gt.GameTreeError as problem:
        assert str(problem)


@pytest.mark.parametrize("seed", range(20))
def test_pgn_goes_both_ways_with_python_chess(seed):
    board = middlegame(seed)
    assert gt.read_games(str(chess.pgn.Game.from_board(board)))[0].board.move_stack == board.move_stack
    assert chess.pgn.read_game(io.StringIO(gt.Chess().pgn(board.move_stack))).end().board() == board


@pytest.mark.parametrize(
    ("fen", "line", "kinds"),
    [
        (FORK, "Nc7+ Kf8 Nxa8", ["fork"]),
        (FORK, "Nf4 Kf8", []),
        ("r3k3/7p/1b6/3N4/8/8/7P/7K w", "Nc7+", []),
        ("4k3/8/8/4n3/8/8/5P2/K6R w", "Re1 Kf8", ["pin"]),
        ("4k3/8/8/4n3/8/8/5P2/K3R3 w", "Re2", []),
        ("4q3/8/8/4k3/8/8/8/K6R w", "Re1+", ["skewer"]),
        ("4k3/3q4/8/8/P7/8/8/4KB2 w", "Bb5", ["pin"]),
        ("1n2kb1r/p4ppp/4q3/4p1B1/4P3/8/PPP2PPP/2KR4 w k", "17. Rd8# 1-0", []),
        (DISCOVERY, "Ng3", ["discovered attack"]),
        ("3k4/8/8/8/8/8/8/R3K3 w Q", "O-O-O+", []),
    ],
)
def test_the_detector(fen, line, kinds):
    assert [tactic.kind for tactic in gt.tactics(gt.Chess(fen), line)] == kinds
