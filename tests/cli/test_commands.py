import json
import subprocess
import sys
from pathlib import Path

import pytest

from gametree.course.launch import split_lab_arguments


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (["[[5,6],[4,9]]"], {"value": 5, "move": 0, "leaves": [5, 6, 4, 9], "nodes": 7}),
        (["[[6,8],[6,9]]", "--prune", "--strict"], {"value": 6, "move": 0, "leaves": [6, 8, 6, 9], "nodes": 7}),
        (["[-inf, -inf]"], {"value": "-inf", "move": 0, "leaves": ["-inf", "-inf"], "nodes": 3}),
        (["-3,1/4", "--first", "MIN"], {"value": -3, "move": 0, "leaves": [-3, 0.25], "nodes": 3}),
        (["3", "-5", "6", "9", "--branching", "2"], {"value": 6, "move": 1, "leaves": [3, -5, 6, 9], "nodes": 7}),
        (["7"], {"value": 7, "move": None, "leaves": [7], "nodes": 1}),
        (["Tic-Tac-Toe:xx.oo.x.."], {"value": -1, "move": 6}),
        (["tictactoe:XXXOO...."], {"value": 1, "move": None}),
    ],
)
def test_solve(run, arguments, facts):
    assert json.loads(run("solve", *arguments, "--json")[1]) == facts


def test_count(run):
    facts = json.loads(run("count", "mnk:4,4,3", "--depth", "3", "--json")[1])
    assert (facts["nodes_by_iteration"], facts["positions_by_iteration"]) == ([1, 16, 240, 3360], [1, 16, 240, 1680])
    assert (facts["nodes"], facts["terminal"], facts["positions"]) == (3617, 0, 1937)
    assert run("count", "tictactoe", "--symmetry")[1].split()[-1] == "765"


def test_standard_input():
    done = subprocess.run(
        [sys.executable, "-m", "gametree", "solve", "-", "--json"], input=b"1 2\r\n", capture_output=True
    )
    assert json.loads(done.stdout)["value"] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "exam.csv"], "no file 'exam.csv'"),
        (["solve", "."], "cannot be read"),
        (["solve", "checkers"], "not a tree, a file or a game"),
        (["solve", "[1]", "--first", "red"], "not a player"),
        (["solve", "tictactoe", "--first", "black"], "X is to move"),
        (["solve", "mnk:4,4"], "three numbers"),
        (["solve", "mnk:3,3,4"], "does not fit"),
        (["solve", "1 2", "--branching", "0"], "2 or more"),
        (["count", "[1, 2]"], "not a game"),
        (["count", "tictactoe", "--depth", "-1"], "0 or more"),
        (["count", "mnk:5,5,4"], "Try a depth"),
        (["draw", "mnk:4,4,4", "-o", "big.svg"], "depth of 5"),
        (["draw", "chess", "--depth", "2", "--blank", "-o", "big.tex"], "LaTeX's memory"),
        (["draw", "[1]", "-o", "tree.docx"], ".svg"),
    ],
)
def test_bad_input_gives_one_message(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert cause in err


def test_a_file_that_is_not_text(run, tmp_path):
    (tmp_path / "tree.xlsx").write_bytes(b"PK\x03\x04\x14\x00\xff\xfe")
    assert "not UTF-8" in run("solve", tmp_path / "tree.xlsx")[2]


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF"), ("dot", b"//"), ("html", b"<!doc")]
)
def test_draw_replaces_its_own_pictures_and_nothing_else(run, tmp_path, suffix, start):
    file = tmp_path / "new" / f"tree.{suffix}"
    assert run("draw", "[1, 2]", "-o", file)[0] == 0
    before = file.read_bytes()
    assert run("draw", "tictactoe:XOXOX.O..", "-o", file)[0] == 0
    assert before != file.read_bytes() and file.read_bytes().startswith(start)
    file.write_text("my own work")
    assert (run("draw", "[1, 2]", "-o", file)[0], file.read_text()) == (2, "my own work")


def test_init_never_overwrites_and_says_so(run, tmp_path):
    run("init", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["exercises", "notebooks"]
    mine, lost = sorted((tmp_path / "exercises").iterdir())[:2]
    mine.write_text("my answers")
    lost.unlink()
    status, out, _ = run("init", tmp_path, "--solutions")
    assert (status, mine.read_text(), lost.exists()) == (0, "my answers", True)
    assert [line.strip() for line in out.splitlines() if line.startswith(" ")] == [f"exercises/{mine.name}"]
    assert (tmp_path / "solutions" / mine.name).exists()
    assert run("init", mine)[0] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("--port 9000", "gametree-course", "--port 9000"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port=9000 mine --ip 127.0.0.1", "mine", "--port=9000 --ip 127.0.0.1"),
    ],
)
def test_lab_tells_its_folder_from_jupyters_options(words, folder, options):
    assert split_lab_arguments(words.split()) == (Path(folder), options.split())


@pytest.mark.parametrize("command", ["lab", "init", "solve", "count", "draw", "worksheet"])
def test_help_has_an_example(run, command):
    assert f"\n  gametree {command} " in run(command, "--help")[1]
