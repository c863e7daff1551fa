"""Checks of code: each mistake is named, each style passes, and nothing can hang."""

import os
import sys
import time
from xml.etree import ElementTree

import first_set
import nbformat
import pytest
import second_set
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient

import gametree as gt
from gametree.course.checks.shrink import shrink

WORDS = {
    "cooperate": "cooperate",
    "swapped": "swapped",
    "twice": "twice",
    "zero": "best value at 0",
    "first": "first child",
    "last": "last child",
    "depth": "off by one",
    "side": "wrong side",
    "in place": "in place",
    "stalemate": "stalemate as a win",
    "slow win": "slow win",
    "no move": "No move is returned from a lost",
    "no pruning": "pruned nothing",
    "root": "at the root",
    "deep": "deep cut-offs",
    "shared": "shared α and β",
    "wrong bound": "wrong bound",
    "tie": "taken for a tie",
    "cached": "cached as if it were exact",
    "equality": "on equality",
    "factorial": "factorial",
    "no root": "root is left out",
    "no draws": "draws are left out",
    "draws win": "counted as wins",
    "positions": "positions instead of nodes",
}
SETS = [first_set, second_set]


def each(name):
    entries = [(module.__name__, *entry) for module in SETS for entry in getattr(module, name)]
    return pytest.mark.parametrize(
        ("label", "exercise", "code"), [entry[1:] for entry in entries], ids=[" ".join(e[:3]) for e in entries]
    )


@pytest.mark.parametrize("module", SETS)
def test_a_set_has_every_mistake(module):
    assert {mistake for mistake, _, _ in module.WRONG} == set(WORDS)


@each("WRONG")
def test_the_mistake_is_named(label, exercise, code):
    feedback = gt.check(exercise, code)
    assert feedback.right is False and WORDS[label] in feedback.message


@each("RIGHT")
def test_right_code_passes_in_any_style(label, exercise, code):
    assert "is right" in repr(gt.check(exercise, code))


def test_a_failure_is_shrunk_and_drawn_beside_the_right_result():
    feedback = gt.check("6.7", lambda position: first_set.minimax(position))
    tree = gt.read_tree(feedback.message.partition("the tree ")[2].partition(", with")[0])
    assert len(list(tree.leaves())) == 3
    yours, right = (ElementTree.fromstring(svg) for _, svg in feedback.exhibit)
    assert [len(svg.findall("*[@opacity]")) for svg in (yours, right)] == [0, 1]
    assert feedback._repr_html_().count("<img") == 2


@given(st.recursive(st.integers(-9, 9), lambda below: st.lists(below, min_size=1, max_size=3), max_leaves=12))
def test_shrinking_keeps_the_failure_and_drops_the_rest(tree):
    def fails(case):
        return 7 in gt.read_tree(case[0]).leaves()

    assert shrink(([tree, [3, [7]]], gt.MAX), fails)[0] == [7]


def spins(position):
    while position:
        position.moves()


def swallows(position):
    while True:
        try:
            spins(position)
        except BaseException:
            continue


def floods(position):
    while True:
        print("thinking" * 50)


def forgets(position):
    if position.outcome() is not None:
        return position.outcome()
    max(forgets(position.play(move)) for move in position.moves())


def bottomless(position):
    sys.setrecursionlimit(10**8)
    return list(map(bottomless, [position]))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (spins, "still going after 1.5 seconds, on the line"),
        (swallows, "took too long"),
        (lambda _: time.sleep(99), "took too long"),
        (floods, "are not all shown"),
        (forgets, "return missing"),
        (bottomless, "stop at a terminal node|used up its memory"),
        (lambda _: bytearray(10**10), "used up its memory"),
        (lambda _: os._exit(0), "crashed Python"),
        (lambda _: sys.exit(), "SystemExit"),
        (lambda _: input(), "input()"),
        (lambda position: position.value, "AttributeError"),
        (lambda position: gt.solve(position).value, "write it yourself"),
        (gt.minimax, "write it yourself"),
        (lambda _: [1, 2], r"returned [1, 2]"),
    ],
)
def test_whatever_code_does_it_gets_a_message(code, words):
    feedback = gt.check("4.7", code)
    assert feedback.right is False and any(each in feedback.message for each in words.split("|"))


def test_what_is_kept_between_calls_is_noticed():
    seen = []

    def value(position):
        seen.append(first_set.minimax(position))
        return max(seen)

    assert "not after other calls" in gt.check("4.7", value).message


def test_prints_are_shown_for_the_failing_case_and_do_not_fail_right_code():
    def chatty(position, slip=0):
        print("<b>at</b>", position.moves())
        return first_set.minimax(position) + slip

    assert gt.check("4.7", chatty)
    assert "&lt;b&gt;at&lt;/b&gt; [0]" in gt.check("4.7", lambda position: chatty(position, 1))._repr_html_()


@pytest.mark.parametrize("leaves", ["3 4 1 2 7 8 5 6", "1 2 3 4 5 6 7 8", "2,4,1,3,6,8,5,7", "8 7 6 5 4 3 2 1"])
def test_any_leaves_that_cut_nothing_are_accepted(leaves):
    uncut = len(gt.record(gt.read_tree(leaves, branching=2)).leaves) == 8
    assert gt.check("6.8a", leaves).right is uncut


@pytest.mark.parametrize(
    ("answer", "words"), [("12", "from −∞ and ∞"), ("9 12", "α but not β"), ("1 12", "β but not α")]
)
def test_a_window_that_is_left_out_is_named(answer, words):
    assert words in gt.check("6.8b", answer).message


def test_code_from_a_real_kernel():
    cells = [
        "import gametree as gt\nfrom functools import cache",
        "@cache\ndef value(p):\n    display(p)\n    if p.outcome() is not None: return p.outcome()\n"
        "    return (max if p.turn is gt.MAX else min)(value(p.play(m)) for m in p.moves())\ngt.check('4.7', value)",
        "def value(p):\n    return p.outcom()\ngt.check('4.7', value)",
        "def value(p):\n    exit()\ngt.check('4.7', value)",
    ]
    ran = NotebookClient(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))).execute()
    cached, mistyped, leaving = (cell.outputs[0].data["text/plain"] for cell in ran.cells[1:])
    assert "is right" in cached and "on the line `return p.outcom()`" in mistyped and "SystemExit" in leaving
