"""What the stepper is told: held to a line-by-line trace of the real searches, and to the oracles."""

import ast
import inspect
import sys
from math import inf

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt
from gametree.core import minimax as textbook
from gametree.render.scenes.model import show_value
from gametree.widgets.stars import store
from gametree.widgets.stepper.narration import source
from gametree.widgets.stepper.payload import Settings, playback_of


def told(tree, prune=True, strict=False, heuristic=None, **options):
    playback = playback_of(tree if isinstance(tree, gt.Tree) else gt.read_tree(tree), heuristic)
    return playback.narration(Settings.of(playback.tree, prune, strict, **options))


def traced(search, *arguments):
    """Each line that returns, cuts or takes in a child's value, with alpha and beta once it has run."""
    lines, seen, waiting = source(search.__name__), [], {}
    listed = [lines.index(line) if line in lines else None for line in inspect.getsource(search).splitlines()]

    def trace(frame, event, _):
        if frame.f_code is not search.__code__:
            return None
        if (number := waiting.pop(frame, None)) is not None:
            seen.append((number, frame.f_locals.get("alpha"), frame.f_locals.get("beta")))
        number = listed[frame.f_lineno - search.__code__.co_firstlineno]
        if event == "return":  # Python 3.15 gives no line event for a return that follows a loop
            seen.append((number, frame.f_locals.get("alpha"), frame.f_locals.get("beta")))
        elif event == "line" and number and lines[number].split()[0].startswith(("alpha", "beta", "values.")):
            waiting[frame] = number
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        search(*arguments)
    finally:
        sys.settrace(before)
    return seen


@given(oracles.trees, st.booleans())
def test_the_lit_lines_and_the_windows_are_those_of_the_real_run(data, strict):
    steps = [step for step in told(data, strict=strict).steps if step.kind in ("take", "return")]
    trace = traced(textbook.alphabeta, gt.read_tree(data), inf, None, -inf, inf, strict)
    assert [step.line for step in steps] == [line for line, _, _ in trace]
    for step, (_, alpha, beta) in zip(steps, trace, strict=True):
        assert (step.alpha, step.beta) in (("", ""), (show_value(alpha), show_value(beta)))


@pytest.mark.parametrize("search", [gt.minimax, gt.alphabeta, gt.expectiminimax, gt.explore, gt.hill_climbing])
def test_a_listing_is_the_real_code_less_its_types_and_refusals(search):
    class Plain(ast.NodeTransformer):
        def visit_Raise(self, node):
            return None

        def visit_arg(self, node):
            return ast.arg(node.arg)

        def visit_AnnAssign(self, node):
            return ast.Assign([node.target], node.value, lineno=0)

        def visit_FunctionDef(self, node):
            node.returns = None
            if text := ast.get_docstring(node):
                node.body[0].value.value = text.splitlines()[0]
            return self.generic_visit(node)

    real = ast.parse(inspect.getsource(getattr(textbook, search.__name__, search)))
    assert ast.unparse(ast.parse(gt.source(search).data)) == ast.unparse(Plain().visit(real))


def test_minimax_lights_the_real_lines_at_a_horizon_too():
    start = gt.TicTacToe("XO..X.O..")
    steps = told(gt.grow(start, 2), prune=False, heuristic=gt.open_lines).steps
    trace = traced(textbook.minimax, start, 2, gt.open_lines)
    assert [step.line for step in steps if step.kind in ("take", "return")] == [line for line, _, _ in trace]


@given(
    oracles.trees,
    st.sampled_from(["max", "min"]),
    st.booleans(),
    st.booleans(),
    st.sampled_from(["given", "best", "worst"]),
)
def test_every_setting_examines_the_right_leaves_and_no_label_lies(data, first, strict, reverse, order):
    sign, arranged = 1 if first == "max" else -1, oracles.mirrored(data) if reverse else data
    arranged = arranged if order == "given" else oracles.ordered(arranged, order == "best", sign)
    story = told(gt.read_tree(data, first=first), strict=strict, reverse=reverse, order=order)
    shown = story.scene.shown
    leaves = [shown[step.node].value for step in story.steps if step.kind == "return" and not shown[step.node].moves()]
    assert leaves == oracles.examined(arranged, strict, sign)
    assert story.examined + story.skipped == len(shown)
    assert {shown[number].value for number in story.line} == {oracles.value(data, sign)}
    for step in story.steps:
        if step.label:
            claim, true = float(step.label.lstrip("≤≥ ").replace("−", "-").replace("∞", "inf")), shown[step.node].value
            assert {"≥": true >= claim, "≤": true <= claim}.get(step.label[0], true == claim)


@given(st.integers(2, 4), st.integers(1, 4), st.integers(0, 99))
def test_the_best_order_meets_knuth_and_moores_count(b, d, seed):
    run = gt.record(gt.shuffled_tree(b, d, seed=seed), order="best")
    assert len(run.leaves) == b ** ((d + 1) // 2) + b ** (d // 2) - 1


@pytest.mark.parametrize(
    ("text", "strict", "labels", "line"),
    [
        ("[[5,6],[4,9]]", False, "5|6|5|4|≤ 4|5", [0, 1, 3]),
        ("[[3,5],[3,1]]", False, "3|5|3|3|≤ 3|3", [0, 1, 3]),
        ("[[[4,6],[7,50]]]", False, "4|6|6|7|≥ 7|6|6", [0, 1, 2, 5]),
        ("[[6,8],[6,9]]", False, "6|8|6|6|≤ 6|6", [0, 1, 3]),
        ("[[6,8],[6,9]]", True, "6|8|6|6|9|6|6", [0, 1, 3]),
        ("[0.2, 0.9]", False, "0.2|0.9|0.9", [0, 2]),
        ("[-inf, -inf]", False, "−∞|−∞|−∞", [0, 1]),
    ],
)
def test_faults_reported_of_other_tools(text, strict, labels, line):
    story = told(text, strict=strict)
    assert ("|".join(step.label for step in story.steps if step.kind == "return"), story.line) == (labels, line)
    assert ("strictly" if strict else "on equality") in gt.Stepper(text, prune=True, strict=strict).still()


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize(
    ("board", "ending"), [("XX.OO.X..", "O starts it with move 6"), ("XO..X....", "O starts it with move 9")]
)
def test_the_best_line_takes_a_win_and_keeps_blocking(board, ending, prune):
    assert ending in told(gt.grow(gt.TicTacToe(board)), prune).steps[-1].say


def test_only_a_cut_that_needs_a_distant_bound_is_called_deep():
    assert told("[[7, 9], [[[2, 15], [8, 11]], 10]]").deep_cuts == 1
    assert told("[[7, 9], [[5, [2, 15]], 10]]").deep_cuts == 0
    assert told("[[7, 9], [[2, [2, 15]], 10]]", strict=True).deep_cuts == 1


def test_the_whole_of_tictactoe_is_counted_below_the_picture():
    story = told(gt.grow(gt.TicTacToe()))
    assert (story.examined, story.examined + story.skipped) == (18297, 549946)
    narrow = gt.record(gt.TicTacToe(), alpha=-1, beta=1)
    assert (narrow.nodes, len(narrow.leaves)) == (16811, 6740)
    full = gt.record(gt.TicTacToe(), prune=False)
    assert (full.nodes, full.distinct) == (549946, 5478)


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("retype", ["[[1, 2], [3"], "never closed"),
        ("retype", [""], "empty"),
        ("retype", ["mnk:5,5,4"], "a depth of 4 or less"),
        ("retype", ["[" * 900 + "1" + "]" * 900], "iterations deep"),
        ("edit", [3, "five"], "neither a number"),
        ("edit", [3, ""], "neither a number"),
        ("edit", [1, "4"], "Only a leaf"),
    ],
)
def test_a_bad_edit_keeps_the_last_good_tree(action, arguments, cause):
    stepper = gt.Stepper("[[5, 6], [4, 9]]")
    recording = stepper.recording
    stepper.press(action, arguments)
    assert cause in stepper.problem
    assert (stepper.recording, gt.write_tree(stepper.tree)) == (recording, "[[5, 6], [4, 9]]")


def test_editing_keeps_names_and_who_starts():
    stepper = gt.Stepper({"A": {"B": 1, "C": 2}}, first="black")
    stepper.edit(1, " 2,5 ")
    assert (stepper.run.value, stepper.tree.play(0).name, stepper.tree.play(0).value) == (2, "B", 2.5)


def test_a_very_deep_tree_steps():
    assert gt.Stepper("[" * 800 + "1, 2" + "]" * 800, prune=True).run.value == 1


def test_a_deep_cut_off_made_by_editing_earns_a_star():
    stepper = gt.Stepper("[[4, 8], [[[6, 1], [7, 3]], 9]]", prune=True)
    stepper.edit(9, 5)
    assert not store.earned()
    stepper.edit(9, 2)
    assert store.earned() == {"deep-cut"}


def test_a_mirror_image_is_not_called_better_timed():
    assert "better timed" not in told(gt.grow(gt.TicTacToe(".O.XOX.X.")), reverse=True).steps[-1].say
