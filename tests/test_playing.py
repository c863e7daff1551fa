"""Robo, the board, the puzzles, the rules of thumb and the horizon, against brute force."""

from dataclasses import dataclass
from functools import cache

import oracles
import pytest

import gametree as gt
from gametree.players.rules_of_thumb import RULES, read_rule
from gametree.widgets.endgame_quiz import puzzles
from gametree.widgets.stars import store

POSITIONS = [position for position in gt.position_graph(gt.TicTacToe()) if position.moves()]


def text(position):
    return "".join(position.squares())


def children(board):
    mark = "XO"[board.count("X") > board.count("O")]
    return {i + 1: board[:i] + mark + board[i + 1 :] for i, cell in enumerate(board) if cell == "."}


@cache
def worth(board, depth=9, guess=lambda board: 0):
    if (result := oracles.outcome(board, 3, 3)) is not None or depth == 0:
        return guess(board) if result is None else result
    return chooser(board)(worth(child, depth - 1, guess) for child in children(board).values())


def chooser(board):
    return min if board.count("X") > board.count("O") else max


def best_squares(board, *search):
    values = {square: worth(child, *search) for square, child in children(board).items()}
    return [square for square in values if values[square] == chooser(board)(values.values())]


def nested(board, depth):
    if (result := oracles.outcome(board, 3, 3)) is not None or depth == 0:
        return result or 0
    return [nested(child, depth - 1) for child in children(board).values()]


def test_a_remembered_search_agrees_with_minimax_in_every_position():
    for position in POSITIONS:
        assert gt.record(position).value == worth(text(position))


@pytest.mark.parametrize("depth", [None, 2, 3])
def test_robos_moves_and_counters(depth):
    for position in POSITIONS[20::61]:
        board, thought = text(position), gt.Robo(depth).think(position)
        sign = 1 if position.turn is gt.MAX else -1
        assert thought.move in best_squares(board, (depth or 9) - 1) == gt.Robo(depth).best_moves(position)
        below = [node for node, _ in oracles.walk(board, 3, 3) if board.count(".") - node.count(".") <= (depth or 9)]
        assert thought.examined == len(below)
        run = gt.record(position, depth)
        assert (thought.needed, run.leaves) == (run.nodes, oracles.examined(nested(board, depth or 9), False, sign))


@pytest.mark.parametrize("depth", [None, 2, 4, 6])
@pytest.mark.parametrize(("board", "move"), [("XX.OO.X..", 6), ("XO..X....", 9)])
def test_robo_takes_a_win_and_keeps_blocking(depth, board, move):
    assert gt.Robo(depth).think(gt.TicTacToe(board)).move == move


def test_no_guess_outranks_a_win():
    assert gt.Robo(1, lambda position: 100).think(gt.TicTacToe("XX.OO....")).move == 3
    assert gt.Stepper(gt.TicTacToe("XX.OO...."), 1, lambda position: 100).run.value == 1


def test_never_losing_takes_six_plies():
    assert [gt.try_rules(gt.Robo(depth).best_moves).losses > 0 for depth in (2, 5, 6)] == [True, True, False]


@dataclass(frozen=True)
class Pawns:
    """Hexapawn: a game whose moves take two clicks."""

    board: str = "ppp...PPP"
    turn: str = gt.MAX

    def moves(self):
        ours, theirs, ahead = ("P", "p", -3) if self.turn is gt.MAX else ("p", "P", 3)
        steps = (
            (i, i + ahead + side)
            for i in range(9)
            for side in (-1, 0, 1)
            if self.board[i] == ours and 0 <= i % 3 + side < 3
        )
        return [(a, b) for a, b in steps if 0 <= b < 9 and self.board[b] == ("." if b - a == ahead else theirs)]

    def play(self, move):
        cells = list(self.board)
        cells[move[1]], cells[move[0]] = cells[move[0]], "."
        return Pawns("".join(cells), gt.MIN if self.turn is gt.MAX else gt.MAX)

    def outcome(self):
        lost = "P" in self.board[:3] or "p" in self.board[6:] or not self.moves()
        return (-1 if self.turn is gt.MAX else 1) if lost else None

    def squares(self):
        return [self.board[:3], self.board[3:6], self.board[6:]]

    def clicks(self, move):
        return move[0] + 1, move[1] + 1


def test_the_board_takes_any_game_and_moves_of_two_clicks():
    board = gt.Board(Pawns())
    for square in (7, 7, 9, 1, 7, 8):  # a piece is put down again, dropped, and exchanged for another
        board.click(square)
    assert board.position == Pawns()
    board.click(5)
    assert board.position.board[6:] == "P.P" and board.thoughts[0].value == -1
    board.toggle("values")
    board.toggle("tree")
    assert "<img" in board.html
    board.undo()
    assert board.position == Pawns()


def test_a_game_too_large_to_solve_gets_a_robo_that_is_quick():
    board = gt.Board(gt.MNK(7, 7, 4), you="o")
    assert board.robo.depth == 2 and board.thoughts[0].examined == 1 + 49 + 49 * 48


def test_a_robo_that_fails_leaves_the_game_as_it_was():
    board = gt.Board(robos=gt.Robo(2, lambda position: 1 / 0))
    board.press("click", [5])
    assert "ZeroDivisionError" in board.problem and board.position == gt.TicTacToe()


@pytest.mark.parametrize(("helped", "stars"), [(False, {"hold-perfect"}), (True, set())])
def test_a_draw_as_o_earns_a_star_if_it_is_unaided(helped, stars):
    board = gt.Board(you="O")
    if helped:
        board.toggle("values")
    while board.position.moves():
        board.play(best_squares(text(board.position))[0])
    assert (board.position.outcome(), store.earned()) == (0, stars)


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


def test_the_eight_rules_lose_and_can_be_mended():
    trial = gt.try_rules(gt.EIGHT_RULES)
    assert (" ".join(map(str, trial.game)), str(trial.mistake)) == ("X1 O5 X9 O3 X7 O4 X8", "O3")
    assert not gt.try_rules(gt.EIGHT_RULES, "X").losses
    for cure in ("Safe_Threat", "x*./.o./..x"):
        assert not gt.try_rules([*gt.EIGHT_RULES[:3], cure, *gt.EIGHT_RULES[3:]]).losses


def test_no_rules_play_every_game():
    trial = gt.try_rules([])
    assert (trial.wins, trial.draws, trial.losses, len(trial.game)) == (77904, 46080, 131184, 5)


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


def lines_open(board):
    lines = [
        board[a:b:c]
        for a, b, c in [(0, 3, 1), (3, 6, 1), (6, 9, 1), (0, 9, 3), (1, 9, 3), (2, 9, 3), (0, 9, 4), (2, 7, 2)]
    ]
    return sum(("O" not in line) - ("X" not in line) for line in lines) / 10


def test_accuracy_agrees_with_brute_force():
    boards = [board for board in map(text, POSITIONS) if len(best_squares(board)) < board.count(".")]
    shares = gt.accuracy(gt.TicTacToe(), gt.open_lines)
    for depth in (1, 2, 3, 5):
        picks = {board: best_squares(board, depth - 1, lines_open) for board in boards}
        right = sum(len(set(picks[board]) & set(best_squares(board))) / len(picks[board]) for board in boards)
        assert shares[depth] == pytest.approx(right / len(boards))
    assert shares[5] < shares[6] == 1
    assert gt.accuracy(gt.TicTacToe(), lambda position: 70 * gt.open_lines(position)) == shares


def test_a_good_heuristic_earns_a_star():
    start = gt.TicTacToe("X...O...X")
    gt.Horizon(start, gt.square_values())
    assert not store.earned()
    horizon = gt.Horizon(start, {"<b>$mine": gt.square_values(3, 2, 4)})
    assert store.earned() == {"good-heuristic"} and "<b>$" not in horizon.still()


@dataclass(frozen=True)
class Heap:
    """A game with no extras, few positions and a vast tree."""

    left: int
    turn: str = gt.MAX

    def moves(self):
        return list(range(1, min(3, self.left) + 1))

    def play(self, take):
        return Heap(self.left - take, gt.MIN if self.turn is gt.MAX else gt.MAX)

    def outcome(self):
        return None if self.left else -1 if self.turn is gt.MAX else 1


def test_a_game_with_no_extras():
    assert gt.Robo(1, lambda heap: 10 * heap.left).think(Heap(3)).move == 3
    board = gt.Board(Heap(30))
    board.press("pick", [0])
    board.press("toggle", ["tree"])
    assert (board.position, board.problem) == (Heap(28), "") and "<img" in board.html
    horizon = gt.Horizon(Heap(30))
    horizon.depth.value = horizon.depth.max
    assert "<img" in horizon.still()
    with pytest.raises(gt.TooLarge, match="depth of 11 or less"):
        gt.Stepper(Heap(40))


def test_a_position_that_cannot_be_hashed_is_told_so():
    with pytest.raises(gt.GameTreeError, match="frozen=True"):
        gt.Board(type("Loose", (Heap,), {"__hash__": None})(3))


def test_a_faulty_rule_is_reported_in_the_widget():
    challenge = gt.RuleChallenge([lambda position: 5])
    assert "<img" in challenge.still()
    challenge.press("run", [])
    assert "one of the empty squares" in challenge.html
