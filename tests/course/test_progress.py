"""Results and half-done work last from one sitting to the next."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import gametree as gt
from gametree.course.checks.registry import exercises
from gametree.widgets.stars import store
from gametree.widgets.stars.panel import Tally
from gametree.widgets.student import student

VERSION_1 = (
    '\n{"format": 1, "key": "2.2", "value": true, "time": 1798900000.5}'
    '\n{"format": 1, "key": "2.3", "value": true, "time": 1798900001}'
    '\n{"format": 1, "key": "2.3", "value": false, "time": 9798900002}'
)


@pytest.fixture
def file(course_folder):
    return course_folder / "gametree-progress.jsonl"


def test_results_last_and_the_latest_counts(file):
    assert gt.check("2.2", 9) and gt.check("2.1c", "yes") and not gt.check("2.1c", "no")
    student.restart()
    assert gt.check("2.2", "").right is None and not gt.check("2.1c", "no")
    assert repr(gt.progress(2)).startswith(f"1 of {len(exercises(2))} right. To try again: 2.1c. Still to do: 12.1a")
    assert len(file.read_text().split("\n")) == 1 + 3


def test_the_star_is_given_across_sittings():
    for exercise in exercises(2):
        if not exercise.needs_code and exercise.number != "2.2":
            student.results.put(exercise.number, True)
    student.restart()
    assert "★" in gt.check("2.2", 9).message and store.saved() == {"exercises-2"}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(), st.permutations(VERSION_1.split("\n")), st.sampled_from(["\n", "\r\n"]))
def test_version_1_opens_in_any_order_and_among_damage(file, damage, lines, newline):
    student.restart()
    odd = ['{"format": 2, "key": "2.2", "value": 7, "time": 1e12}', '{"key": "2.2"}', '["2.2"]', '{"key": "2.2", "v']
    file.write_bytes(before := damage + newline.join(["", *lines, *odd]).encode())
    assert student.results.latest(["2.2", "2.3", "2.4"]) == {"2.2": True, "2.3": False, "2.4": None}
    student.results.put("2.3", True)  # though that line's clock was far ahead
    student.restart()
    assert student.results.latest(["2.3"]) == {"2.3": True} and file.read_bytes().startswith(before)


def test_results_last_as_long_as_the_kernel_if_the_file_cannot_be_written(file):
    file.mkdir()
    assert gt.check("2.2", 9) and repr(gt.progress(2)).startswith("1 of")


def test_the_worked_solutions_neither_see_nor_change_the_results(course_folder, file, monkeypatch):
    file.write_text(VERSION_1)
    (course_folder / "solutions").mkdir()
    monkeypatch.chdir(course_folder / "solutions")
    assert gt.check("2.1c", "yes") and repr(gt.progress(2)).startswith("1 of") and file.read_text() == VERSION_1


def test_half_done_work_lasts_until_it_is_forgotten():
    key, work = 'sheet "é"\n[[1, 2]]', {"3": "≥ 4", "cut": [1]}
    student.keep(key, work)
    work["cut"].append(2)
    student.keep(key, work)
    student.restart()
    assert student.recall(key) == work and student.recall("sheet") is None
    student.keep(key, None)
    student.restart()
    assert student.recall(key) is None


def test_a_summary_keeps_up_and_leaves_no_count_in_the_notebook():
    tally = Tally(lambda: gt.progress(2))
    gt.check("2.2", 9)
    assert "1 of" in tally.html
    stills = tally.still(), gt.stars().still()
    store.award("one-flip")
    gt.check("2.1c", "yes")
    assert stills == (tally.still(), gt.stars().still()) and "0 of" not in stills[1]
