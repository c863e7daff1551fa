import re

import pytest

import gametree as gt


@pytest.mark.parametrize(
    "answer", [255168, "255,168", "255 168", "255\u202f168", "255.168", (255, 168), 255168.0, " 255168 games. "]
)
def test_a_count_in_any_spelling(answer):
    assert gt.check("12.2d", answer)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("12.2 (B)", "the fifth iteration"),
        ("Exercise 12.2a", "Nine"),
        ("12.2c", 549945),
        ("12.2c", 549946),
        ("12.2e", 209088),
        ("12.1a", "wbw,bwb,bbb"),
        ("12.1b", ["White", "White", "Black"]),
        ("12.1c", "Yes, on the right."),
        ("12.1c", True),
        (3.1, 72),
    ],
)
def test_right_answers(exercise, answer):
    assert gt.check(exercise, answer)


@pytest.mark.parametrize(
    ("exercise", "wrong", "mistake", "secret"),
    [
        ("12.1a", "WBW WWW WWB", "swapped", "WBWBWBBBB"),
        ("12.1a", "WBW BWB BWB", "first child", "WBWBWBBBB"),
        ("12.1a", "WBW BWW WBB", "last child", "WBWBWBBBB"),
        ("12.1a", "WBW BWB WBB", "majority", "WBWBWBBBB"),
        ("12.1a", "WWW BWB BBB", "node 2", "WBWBWBBBB"),
        ("12.1b", "BBB", "cooperate", "WWB"),
        ("12.1b", "WWW", "twice", "WWB"),
        ("12.1b", "WBB", "majority", "WWB"),
        ("12.1b", "WBB", "first child", "WWB"),
        ("12.1b", "BWB", "swapped", "WWB"),
        ("2.2", 1, "cooperate", "9"),
        ("12.2b", 6, "off by one", "5"),
        ("12.2c", 986410, "after a win", "54994"),
        ("12.2c", 5478, "positions instead of nodes", "54994"),
        ("12.2d", "362,880", "9!", "255168"),
        ("12.2d", 209088, "left out the draws", "255168"),
        ("12.2d", 958, "positions instead of nodes", "255168"),
        ("12.2e", 255168, "draws as wins", "209088"),
        ("12.2e", 942, "positions instead of nodes", "209088"),
        ("12.2e", 131184, "one player", "209088"),
        ("3.1", 81, "just taken", "72"),
        ("3.3b", 162, "twice the leaves", "6561"),
        ("3.4", 13, "root is left out", "14"),
        ("3.4", 12, "positions instead of nodes", "14"),
        ("3.4", 16, "after a win", "14"),
    ],
)
def test_a_wrong_answer_is_told_its_mistake_and_not_the_answer(exercise, wrong, mistake, secret):
    feedback = gt.check(exercise, wrong)
    assert feedback.right is False
    assert mistake in feedback.message
    assert secret not in re.sub(r"[,\s]", "", feedback.message)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [("12.2d", "25,51,68"), ("12.2a", "9.5"), ("12.2a", True), ("12.1b", "WW"), ("12.1c", "<b>")],
)
def test_an_unreadable_answer_is_not_marked(exercise, answer):
    feedback = gt.check(exercise, answer)
    assert feedback.right is None and "could not be read" in repr(feedback)
    assert feedback._repr_html_().count("<b>") == 1


def test_an_unknown_exercise_lists_its_parts():
    with pytest.raises(gt.GameTreeError, match=r"12\.2a, 12\.2b"):
        gt.check("12.2", 9)


def other(player):
    return "B" if player == "W" else "W"


def right(tree, player):
    if isinstance(tree, str):
        return tree
    return player if player in [right(child, other(player)) for child in tree] else other(player)


def never_passes_the_turn(tree, player):
    if isinstance(tree, str):
        return tree
    return player if player in [never_passes_the_turn(child, player) for child in tree] else other(player)


def stops_early(tree, player):
    return tree if isinstance(tree, str) else stops_early(tree[0], other(player))


def assumes_even_depths(tree, player):
    if isinstance(tree, str):
        return tree
    results = tree if isinstance(tree[0], str) else [assumes_even_depths(child, other(player)) for child in tree]
    return player if player in results else other(player)


def trips_on_an_only_child(tree, player):
    if len(tree) == 1:
        return tree[0]
    return player if player in [trips_on_an_only_child(child, other(player)) for child in tree] else other(player)


def hopeful(tree, player):
    return "W" if "W" in str(tree) else "B"


def empties_the_tree(tree, player):
    answer = right(tree, player)
    if isinstance(tree, list):
        tree.clear()
    return answer


def forgets_draws(position):
    return 1 if position.outcome() else sum(forgets_draws(position.play(move)) for move in position.moves())


def counts_nodes(position):
    return 1 + sum(counts_nodes(position.play(move)) for move in position.moves())


def endless(position):
    return endless(position)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "function", "says"),
    [
        ("2.4", right, "is right"),
        ("2.4", never_passes_the_turn, "moves twice"),
        ("2.4", stops_early, "first child"),
        ("2.4", assumes_even_depths, "not right"),
        ("2.4", trips_on_an_only_child, "not right"),
        ("2.4", hopeful, "cooperate"),
        ("2.4", lambda tree, player: right(tree, other(player)), "swapped"),
        ("2.4", empties_the_tree, "in place"),
        ("2.4", lambda tree, player: None, "returned nothing"),
        ("2.4", lambda tree, player: tree[5], "IndexError"),
        ("3.5", forgets_draws, "draws are left out"),
        ("3.5", counts_nodes, "every node"),
        ("3.5", endless, "without end"),
        ("3.5", 255168, "function itself"),
    ],
)
def test_feedback_on_code(exercise, function, says):
    feedback = gt.check(exercise, function)
    assert says in repr(feedback) and says in feedback._repr_html_()


@pytest.mark.parametrize(("exercise", "answer"), [("3.1", "9 × 8 = 72"), ("10.5", "one in five")])
def test_working_and_words_are_accepted(exercise, answer):
    assert gt.check(exercise, answer).right is True


def test_an_unreadable_square_is_not_asked_for_a_winner():
    assert "winner" not in gt.check("4.2", "middle right").message
