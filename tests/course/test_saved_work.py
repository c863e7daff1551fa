"""Loading the zip that the site gives a student. No work is ever lost, on either side."""

import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from conftest import ROOT

from gametree.course import saved_work
from gametree.course.editions import stamped

NAME = "exercises/02-a-simple-game.ipynb"
VARIABLES = ["black_can_win", "white_can_win", "strategy_leaves"]


def answered(**answers):
    text = json.dumps(stamped(json.loads((ROOT / NAME).read_bytes())))
    for variable, answer in answers.items():
        text = text.replace(f'{variable} = \\"\\"', f'{variable} = \\"{answer}\\"')
    return text.encode()


@pytest.fixture
def load(run, tmp_path):
    def load(files, top="gametree-work/"):
        with ZipFile(tmp_path / "work.zip", "w", ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(top + name, data)
        return run("load", tmp_path / "work.zip", tmp_path / "course")

    return load


@pytest.mark.parametrize("top", ["", "gametree-work/", "Downloads/gametree-work 2/"])
def test_work_replaces_a_blank_notebook_however_it_was_zipped(run, load, tmp_path, top):
    run("init", tmp_path / "course")
    work = {NAME: answered(black_can_win="yes"), ".DS_Store": b"", "__MACOSX/._x": b""}
    assert load(work, top) == (0, f"Loaded {NAME}.\n", "")
    assert (tmp_path / "course" / NAME).read_bytes() == work[NAME]
    assert load(work, top)[1] == "All of that work is here already.\n"


def test_no_answer_is_lost_in_any_order_of_loads(load, tmp_path):
    rng, given = random.Random(1), []
    for _ in range(25):
        given.append({name: rng.choice("ab") for name in VARIABLES if rng.random() < 0.6})
        assert load({NAME: answered(**given[-1])})[0] == 0
        copies = [file.read_text(encoding="utf-8") for file in tmp_path.glob("course/exercises/*")]
        for answers in given:
            assert any(all(f'{name} = \\"{it}\\"' in copy for name, it in answers.items()) for copy in copies)
    assert len(copies) <= 2 ** len(VARIABLES) and all(map(json.loads, copies))


def test_stars_are_added_and_any_other_file_is_kept_beside(load, tmp_path):
    load({"gametree-stars.jsonl": b'{"star": "a"}\n{"star": "b"}', "notes.txt": b"mine"})
    _, report, _ = load({"gametree-stars.jsonl": b'{"star": "b"}\r\n{"star": "c"}', "notes.txt": b"theirs"})
    assert "'notes (loaded 1).txt'" in report
    assert {file.name: file.read_bytes() for file in (tmp_path / "course").iterdir()} == {
        "gametree-stars.jsonl": b'{"star": "a"}\n{"star": "b"}\n{"star": "c"}',
        "notes.txt": b"mine",
        "notes (loaded 1).txt": b"theirs",
    }


@pytest.mark.parametrize(
    "name, cause",
    [("../x.ipynb", "outside"), ("/x.ipynb", "outside"), ("C:\\x.ipynb", "outside"), ("photo.jpg", "no work")],
)
def test_a_zip_that_is_not_a_students_work_is_refused(load, tmp_path, name, cause):
    status, _, error = load({name: b"{}"}, top="")
    assert status == 2 and cause in error and [file.name for file in tmp_path.iterdir()] == ["work.zip"]


def test_a_damaged_or_huge_file_is_refused(run, load, tmp_path, monkeypatch):
    monkeypatch.setattr(saved_work, "MAX_BYTES", 10)
    assert "over the limit" in load({NAME: answered()})[2]
    (tmp_path / "work.zip").write_bytes((tmp_path / "work.zip").read_bytes()[:-30])
    assert "not a whole zip" in run("load", tmp_path / "work.zip")[2]
    assert "No such file" in run("load", tmp_path / "none.zip")[2]
