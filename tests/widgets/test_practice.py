"""Label it yourself. Nodes are numbered row by row, from 0 at the root."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gametree as gt
from gametree.render.scenes.trees import TreeScene
from gametree.widgets.stars import store


def worked(practice, prune, strict=False):
    """The right labels and cuts, by an alpha-beta of the test's own."""
    scene, labels, cuts = TreeScene(practice.tree, 99), {}, set()

    def search(number, sign, alpha, beta):
        children = [link.child for link in scene.below[number]]
        best = None if children else sign * scene.shown[number].value
        for child in children:
            if prune and (alpha > beta or (alpha == beta and not strict)):
                cuts.add(child)
            else:
                value = -search(child, -sign, -beta, -alpha)
                best, alpha = value if best is None else max(best, value), max(alpha, value)
                labels[number] = sign * best
        return best

    search(0, 1 if practice.tree.turn is gt.MAX else -1, -99, 99)
    return labels, cuts


seeds = st.integers(0, 10**6)


@pytest.mark.slow
@given(seeds, st.booleans(), st.booleans())
def test_right_work_passes_and_so_does_any_first_part_of_it(seed, prune, strict):
    practice = gt.Practice(seed=seed, prune=prune, strict=prune and strict)
    labels, cuts = worked(practice, prune, strict)
    assert practice.mark(labels, cuts) and bool(cuts) == prune
    assert gt.write_tree(gt.Practice(seed=seed, prune=prune).tree) == gt.write_tree(practice.tree)
    del labels[0]
    assert str(practice.mark(labels, cuts)) == "Right so far. Next comes the root. Still to label: 1."


@pytest.mark.slow
@given(seeds, st.booleans(), st.data())
def test_a_slip_that_is_carried_up_faithfully_is_blamed_once(seed, prune, data):
    practice = gt.Practice(seed=seed, prune=prune)
    scene, (labels, _) = TreeScene(practice.tree, 99), worked(practice, prune)
    last = practice.tree.depth - 1
    slip = data.draw(st.sampled_from([number for number in labels if scene.nodes[number].iteration == last]))
    # Work a tree in which that node is really worth the wrong value. Below the node, nothing changes.
    wrong, changed = data.draw(st.sampled_from([-20, 20])), practice.tree
    for link in scene.below[slip]:
        changed = changed.with_leaf(*scene.index(link.child), wrong)
    own_labels, own_cuts = worked(gt.Practice(changed), prune)
    below = {link.child for link in scene.below[slip]}
    marking = practice.mark(own_labels, own_cuts - below | worked(practice, prune)[1] & below)
    assert [(finding.node, finding.cut) for finding in marking.mistakes] == [(slip, False)]
    assert not marking


@pytest.mark.slow
@given(seeds, st.data())
def test_any_one_change_to_right_work_is_caught_there(seed, data):
    practice = gt.Practice(seed=seed, prune=True)
    labels, cuts = worked(practice, True)
    node = data.draw(st.sampled_from(sorted(labels)))
    assert practice.mark(labels | {node: labels[node] + 1}, cuts).mistakes[0].node == node
    cut = data.draw(st.sampled_from(sorted(cuts)))
    assert [finding.node for finding in practice.mark(labels, cuts - {cut}).mistakes] == [cut]


@pytest.mark.parametrize(
    ("tree", "labels", "named"),
    [
        ("[[3, 8], [2, 9]]", {1: 8, 2: 9, 0: 9}, "as if Black would cooperate"),
        ("[[3, 8], [2, 9]]", {1: 8, 2: 9, 0: 8}, "swapped"),
        ("[[3, 8], [2, 9]]", {1: 3, 2: 2, 0: 2}, "Black moved twice"),
        ("[[3, 8], [2, 9]]", {1: 0}, "does not start at 0"),
        ("[[5, 3, 8], 1]", {1: 5}, "only the first child"),
        ("[[8, 3, 5], 1]", {1: 5}, "only the last child"),
        ("[[-2, -7], 1]", {1: -2}, "minus signs"),
        ("[[3, 8], [2, 9]]", {1: -3}, "sign is reversed"),
        ("[[3, 8], [2, 9]]", {1: 3, 2: 2, 0: 9}, "leaf from further down"),
        ("[[3, 8], [2, 9]]", {1: 11}, "not added"),
        ("WWB WWW", {1: "w"}, "as if Black would cooperate"),
    ],
)
def test_mistakes_in_labels_are_named(tree, labels, named):
    assert named in str(gt.Practice(tree).mark(labels))


DEEP = "[[7, 9], [[[2, 15], [8, 11]], 10], [1, 3]]"


@pytest.mark.parametrize(
    ("tree", "labels", "cuts", "named"),
    [
        ("[[5, 6], [4, 9]]", {0: 5}, [], "the leaf 9 (node 4 of iteration 2) should be cut. Nothing is pruned"),
        ("[[5, 6], [4, 9], [3, 8]]", {0: 5}, [7], "The root raises α too"),
        ("[[6, 8], [6, 9]]", {0: 6}, [], "A tie is enough"),
        (DEEP, {0: 8}, [9], "deep cut-off"),
        ("[[5, 6], [4, 9, 8]]", {0: 5}, [6], "all of its remaining branches"),
        ("[[5, 6], [4, 9]]", {}, [3], "first child is always examined"),
        ("[[5, 6], [4, 9]]", {}, [4], "cannot know"),
        ("[[5, 6], [7, 9]]", {}, [6], "wrong way round"),
        ("[[[8, 1], 2], [5, 9]]", {}, [6], "do not share α"),
        ("[[4, [[3, 9], 1]]]", {}, [7], "wrong bound"),
        ("[[5, 6], [4, 1]]", {2: 1}, [6], "branch that is cut"),
        ("[[5, 6], [4, 9]]", {2: 5}, [6], "That is α"),
        ("[[5, 6], [4, 9]]", {2: ">=4"}, [6], "points the wrong way"),
        ("[[5, 6], [4, 9]]", {1: "<=5"}, [6], "it is exact"),
    ],
)
def test_mistakes_in_pruning_are_named_once(tree, labels, cuts, named):
    marking = gt.Practice(tree, prune=True).mark(labels, cuts)
    assert named in str(marking) and len(marking.mistakes) == 1


def test_the_rule_for_a_tie_is_the_one_that_was_set():
    labels = {0: 6, 1: 6, 2: 6}
    assert gt.Practice("[[6, 8], [6, 9]]", prune=True).mark(labels, [6])
    assert gt.Practice("[[6, 8], [6, 9]]", strict=True).mark(labels)
    assert "A tie is not enough" in str(gt.Practice("[[6, 8], [6, 9]]", strict=True).mark(labels, [6]))


@pytest.mark.parametrize("label", ["-4", " − 4 ", "–4", "<=-4", "≤ −4", "-4,0", -4.0])
def test_labels_as_people_type_them(label):
    assert gt.Practice("[[5, 6], [-4, 9]]", prune=True).mark({0: 5, 1: "+5", 2: label}, [6])


def test_crossing_every_leaf_under_a_node_crosses_the_node():
    assert gt.Practice("[5, [4, [1, 2]]]", prune=True).mark({0: 5, 2: 4}, [5, 6])


def test_an_unreadable_label_is_no_mistake_but_a_seen_answer_forfeits_the_star():
    practice = gt.Practice(seed=1)
    right = {str(number): str(value) for number, value in worked(practice, False)[0].items()}
    practice.press("check", [], right | {"1": "three"})
    assert "node 1 of iteration 1" in practice.problem
    peeked = gt.Practice(seed=1)
    peeked.press("answer", [])
    peeked.press("check", [], right)
    assert not store.earned()
    practice.press("check", [], right)
    assert store.earned() == {"label-minimax"}


@pytest.mark.parametrize(
    ("tree", "labels"), [("[[5, 6], [7, 9]]", {1: 5, 2: "<=7", 0: 7}), ("[[3, 5], [4, 9]]", {1: 5, 2: "<=4", 0: 5})]
)
def test_a_bound_that_follows_from_a_slip_is_not_blamed(tree, labels):
    assert len(gt.Practice(tree, prune=True).mark(labels, [6]).mistakes) == 1


@pytest.mark.slow
@given(seeds, st.booleans())
def test_swapping_the_players_is_one_mistake(seed, prune):
    practice = gt.Practice(seed=seed, prune=prune)
    other = gt.Practice(practice.tree, first="min" if practice.tree.turn is gt.MAX else "max")
    marking = practice.mark(*worked(other, prune))
    assert len(marking.mistakes) == 1 and "swapped" in str(marking)


def test_a_bound_includes_its_number():
    with pytest.raises(gt.GameTreeError, match="Write <=6"):
        gt.Practice("[[6, 8], [6, 9]]", prune=True).mark({2: "<6"}, [6])
