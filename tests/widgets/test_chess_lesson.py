"""The chess lessons: what solves each task, and what is said about every other click."""

import re
from html import unescape

import chess
import pytest
from lab import expect, press, run_cells

import gametree as gt
from gametree.widgets.chess.lesson import LESSONS
from gametree.widgets.student import student

# A way to finish each step that takes several moves, and every way to finish each of the others.
TOURS = ["b2 b6 f6", "c1 a3 e7", "d1 g1 g6", "b1 c3 d5", "e2 e4 d5", "e1 e2 e3 e4"]
SOLUTIONS = {
    "captures": ["Rxg4", "Rxa4", "bxc3", "Rxd6", "Rb8+ Re2+", "Bxe8 Be2 Kd1 Kd2 Kf1 Kf2"],
    "notation": ["Nf3", "e4", "Rxd5", "exd5", "Qa4+"],
    "endings": ["Ra8#", "b6", "e8=Q"],
}
STEPS = [(topic, number) for topic, steps in LESSONS.items() for number in range(len(steps))]


def said(lesson, number, squares):
    """Start a step, click these squares, and give what the lesson then says."""
    lesson.press("go", [number])
    for name in squares.split():
        lesson.press("click", [chess.square_mirror(chess.parse_square(name)) + 1])
    assert not lesson.problem
    return unescape(re.search(r'role="status">(.*?)</p>', lesson.html)[1])


@pytest.mark.parametrize(("number", "tour"), list(enumerate(TOURS)))
def test_each_piece_reaches_its_pawn(number, tour):
    lesson = gt.ChessLesson()
    assert "move again" in said(lesson, number, tour[:-3]) and "0 of 6" in repr(lesson)
    assert said(lesson, number, tour).startswith("✓") and "1 of 6" in repr(lesson)


@pytest.mark.slow
@pytest.mark.parametrize(("topic", "number"), STEPS)
def test_every_move_is_played_or_explained(topic, number, monkeypatch):
    lesson, board, accepted = gt.ChessLesson(topic), LESSONS[topic][number].board, set()
    monkeypatch.setattr("gametree.widgets.chess.lesson.board_html", lambda *_, **__: "")  # which takes most of the time
    white = chess.SquareSet(board.occupied_co[chess.WHITE])
    for start in white:
        for end in ~white:
            words = said(lesson, number, f"{chess.square_name(start)} {chess.square_name(end)}")
            if words.startswith("✗"):
                assert len(words.split()) > 6
            else:
                accepted.add(board.san(board.find_move(start, end)))
    if topic == "pieces":
        assert accepted == set(map(board.san, board.legal_moves))
    else:
        assert board.is_valid() and accepted == set(SOLUTIONS[topic][number].split())


@pytest.mark.parametrize(
    ("topic", "number", "squares", "reason"),
    [
        ("pieces", 0, "e4", "an empty square. First click the white piece"),
        ("pieces", 0, "f6", "the black pawn on f6. First click"),
        ("pieces", 0, "b2 f6", "cannot go to f6. A rook moves"),
        ("pieces", 0, "b2 b6 h6", "cannot pass the black pawn on f6"),
        ("pieces", 4, "e2 e4 e5", "cannot capture straight ahead"),
        ("pieces", 4, "e2 d3", "It captures one square diagonally"),
        ("pieces", 5, "e1 e2 d3", "the black pawn on e4 would attack your king"),
        ("captures", 0, "d4 d5", "captures nothing"),
        ("captures", 1, "d4 d6", "guarded by the black pawn on c7. You would win 3, and then lose 5"),
        ("captures", 3, "d4 h4", "guarded by the black pawn on g5"),
        ("captures", 5, "h2", "no legal move"),
        ("captures", 5, "h2 h3", "the black rook on e8 would attack your king"),
        ("notation", 0, "g1 h3", "written Nh3. Nf3 moves the white knight on g1 to f3"),
        ("endings", 0, "b3 f7", "check, but not mate. Black could still move the black king"),
        ("endings", 1, "c7 c8", "could still move the black king on a8 to a7"),
    ],
)
def test_a_wrong_click_is_told_its_reason(topic, number, squares, reason):
    assert reason in said(gt.ChessLesson(topic), number, squares)


@pytest.mark.parametrize("squares", ["d4", "d4 d6", "d4 a4", "d4 e5"])
def test_a_double_click_is_a_single_one(squares):
    lesson = gt.ChessLesson("captures")
    assert said(lesson, 1, f"{squares} {squares[-2:]}") == said(lesson, 1, squares)


def test_the_still_picture_teaches_every_step():
    for topic, steps in LESSONS.items():
        still = unescape(gt.ChessLesson(topic).still())
        assert still.count("<img") == len(steps) and all(step.idea in still for step in steps)


def test_an_unknown_topic_is_refused():
    with pytest.raises(gt.GameTreeError, match="pieces, captures, notation, endings"):
        gt.ChessLesson("castling")


def test_a_lesson_on_a_phone(page, server):
    run_cells(page, server, "lesson.ipynb", ["import gametree as gt\ngt.ChessLesson()"])
    page.set_viewport_size({"width": 390, "height": 844})
    page.get_by_role("tab", name="File Browser").click()
    lesson = page.locator(".gt-panel")
    for square, words in (("e4", "empty"), ("b2", "white rook"), ("f6", "cannot go"), ("b6", "again"), ("f6", "Right")):
        press(lesson, f"Square {square}")
        expect(lesson.get_by_role("status")).to_contain_text(words)
    assert lesson.locator(".gt-picture").evaluate("box => box.scrollWidth <= box.clientWidth")
    press(lesson, "Next step")
    expect(lesson).to_contain_text("A bishop moves")
    press(lesson, "Skip this step")
    expect(lesson.get_by_role("button", name="Queen", exact=True)).to_have_attribute("aria-pressed", "true")
    expect(lesson.get_by_role("button", name="✓")).to_have_text("Rook ✓")


def test_finished_steps_come_back_in_a_new_kernel():
    said(gt.ChessLesson("pieces"), 0, TOURS[0])
    student.restart()
    again, other = gt.ChessLesson("pieces"), gt.ChessLesson("captures")
    again._ipython_display_()
    other._ipython_display_()
    assert "Rook ✓" in again.html and "A bishop moves" in again.html
    assert "✓" not in other.html
