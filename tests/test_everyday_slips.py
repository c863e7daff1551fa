"""Slips that new users make, and calls that they try, each with its right result."""

from math import inf

import pytest

import gametree as gt


def table_search(key, keeps):
    def remembering(position):
        table = {}

        def search(node, alpha, beta):
            if node.outcome() is not None:
                return node.outcome()
            if (entry := key(node, alpha, beta)) in table:
                return table[entry]
            best = -inf if node.turn is gt.MAX else inf
            for move in node.moves():
                value = search(node.play(move), alpha, beta)
                if node.turn is gt.MAX:
                    best, alpha = max(best, value), max(alpha, value)
                else:
                    best, beta = min(best, value), min(beta, value)
                if alpha >= beta:
                    break
            if keeps(alpha, beta):
                table[entry] = best
            return best

        return search(position, -inf, inf)

    return remembering


@pytest.mark.parametrize(
    ("key", "keeps", "right"),
    [
        (lambda node, alpha, beta: (node, alpha, beta), lambda alpha, beta: True, True),
        (lambda node, alpha, beta: node, lambda alpha, beta: alpha < beta, False),
        (lambda node, alpha, beta: (node, alpha), lambda alpha, beta: True, False),
        (lambda node, alpha, beta: (node, beta), lambda alpha, beta: True, False),
    ],
)
def test_a_table_that_is_only_seldom_wrong_is_caught(key, keeps, right):
    feedback = gt.check("6.9b", table_search(key, keeps))
    assert bool(feedback) is right and (right or "bound is being cached" in feedback.message)


@pytest.mark.parametrize(
    ("start", "leaf", "white", "words"),
    [
        (inf, lambda value: value, gt.MAX, "passed all"),
        (999, lambda value: value, gt.MAX, "however large"),
        (inf, int, gt.MAX, "need not be whole"),
        (inf, lambda value: value, "X", "your test of `turn`"),
    ],
)
def test_minimax_must_take_any_number(start, leaf, white, words):
    def value(position):
        if position.outcome() is not None:
            return leaf(position.outcome())
        values = [value(position.play(move)) for move in position.moves()]
        return max(-start, *values) if position.turn == white else min(start, *values)

    assert words in gt.check("4.7", value).message


def test_an_error_between_push_and_pop_is_shown_as_itself():
    def one_ply(board):
        for move in board.legal_moves:
            board.push(move)
            board.is_check_mate()
            board.pop()

    message = gt.check("7.7", one_ply).message
    assert "is_check_mate" in message and "pop" not in message


@pytest.mark.parametrize(("slip", "words"), [("", "passed all"), ("brackets", "brackets"), ("none", "return -1")])
def test_a_search_may_remember_states_by_their_text(slip, words):
    def shortest(start):
        waiting, seen = [(start, 0)], {str(start)}
        for state, moves in waiting:
            if state.is_goal if slip == "brackets" else state.is_goal():
                return moves
            for child in map(state.play, state.moves()):
                if str(child) not in seen:
                    seen.add(str(child))
                    waiting.append((child, moves + 1))
        return None if slip == "none" else -1

    assert words in gt.check("1.7", shortest).message


@pytest.mark.parametrize(("exercise", "answer"), [("3.1", "9 × 8 = 72"), ("10.5", "one in five")])
def test_working_and_words_are_read(exercise, answer):
    assert gt.check(exercise, answer).right is not None


def test_an_unreadable_square_is_not_asked_for_a_winner():
    assert "winner" not in gt.check("4.2", "middle right").message


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Black moves first\n[[3, 4], [1, 9]]", 4),
        ("# Question 2 (MIN to move)\n3 4 | 1 9", 4),
        ("first: black\n((3 4) (1 9))", 4),
        ("Minimizer starts\nparent,child,value\nA,B,3\nA,C,4", 3),
        ('{"name": "A", "type": "min", "children": [{"value": 3}, {"value": 4}]}', 3),
        ("Black and white\n[[3, 4], [1, 9]]", 3),
        ('{"A": {"Black to move": [3, 4], "C": [1, 9]}}', 3),
    ],
)
def test_a_tree_may_say_who_moves_first(text, value):
    assert gt.label(text).value == value
    assert gt.label(gt.read_tree(text) if '"type"' in text else text, first="white").first is gt.MAX


def test_robo_looks_as_deep_as_the_engine_can():
    game, robo = gt.ConnectFour(), gt.Robo(8, gt.open_lines)
    thought = robo.think(game)
    assert thought.examined is None and thought.value == pytest.approx(gt.search(game, 8, gt.open_lines).value)


def test_robo_blocks_on_a_large_board():
    board = gt.Board(gt.MNK(15, 15, 3))
    for square in (211, 212):
        board.play(square)
    assert board.thoughts[-1].move == 213


def test_the_sliders_stretch_to_what_is_asked():
    assert "250<sup>150</sup>" in gt.Growth(250, 150).still()


def test_moves_and_boards_as_they_are_written():
    assert gt.Nim(3, 4, 5).play("2 from row 1") == gt.Nim(3, 4, 5).play((1, 2))
    assert gt.TicTacToe("XO. .X. …") == gt.TicTacToe("XO..X....")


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
