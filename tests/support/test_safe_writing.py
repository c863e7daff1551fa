"""Whatever goes wrong while files are written, the old state or the new one is left."""

import errno
import json
import os
import shutil
import sys
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from gametree import GameTreeError
from gametree.course.launch import copy_course
from gametree.instructor.grading.gradebook import Gradebook
from gametree.support.safe_write import Folder, save, write_file

OLD = {"sheets/ann": b"old sheet", "keys/ann": b"old key", "keys/bob": b"gone", "same": b"same", "../marks": b"old"}
NEW = {"sheets/ann": b"new sheet", "keys/ann": b"new key", "shelf/1/bob": b"kept", "same": b"same", "../marks": b"new"}
WORKSHEET = ["worksheet", "--kind", "minimax", "--depth", 2, "--format", "latex", "-o"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions and links")


class Killed(BaseException):
    """No operation works after it, so no handler can tidy up."""


def breaks(monkeypatch, step, fault, action):
    """Do `action`, with a fault at its `step`th change to the disk. Say whether it got that far."""
    steps, real_open = count(), Path.open

    def strike():
        number = next(steps)
        if number == step or (number > step and fault in ("kill", "dead disk")):
            raise {"kill": Killed(), "interrupt": KeyboardInterrupt()}.get(fault, OSError(errno.ENOSPC, "Disk full"))

    def guarded(operation):
        def guard(*arguments, **options):
            strike()
            result = operation(*arguments, **options)
            if fault == "interrupt":  # Ctrl-C can also come just after
                strike()
            return result

        return guard

    def guarded_open(file, mode="r", *arguments, **options):
        if "r" in mode:
            return real_open(file, mode, *arguments, **options)
        stream = guarded(real_open)(file, mode, *arguments, **options)
        write = stream.write
        stream.write = lambda data: write(data[:3]) + guarded(write)(data[3:])
        return stream

    with monkeypatch.context() as patch, suppress(Killed, KeyboardInterrupt, GameTreeError):
        for name in ("replace", "rename", "mkdir", "rmdir", "unlink", "chmod"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        patch.setattr(Path, "open", guarded_open)
        action()
    return next(steps) > step


def state(folder, hidden=True):
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    return {name: data for name, data in files.items() if hidden or ".gametree-" not in name}


def opened(home):
    return Folder(home / "out", "test", beside="../marks")


def write(home, files):
    opened(home).write(files, outdated=lambda _: True)


def reset(home, files):
    shutil.rmtree(home)
    home.mkdir()
    (home / "mine").write_bytes(b"mine")
    if files:
        write(home, files)
    return state(home)


def kill_among_the_moves(monkeypatch, home, committed):
    for step in count():
        reset(home, OLD)
        assert breaks(monkeypatch, step, "kill", lambda: write(home, NEW))
        seen = state(home)
        if seen.get("marks") == b"new" if committed else "out/keys/ann" not in seen:
            return


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["kill", "dead disk", "one error", "interrupt"])
@pytest.mark.parametrize("before", [OLD, {}], ids=["again", "first"])
def test_a_folder_is_old_or_new_after_a_fault_at_any_step(tmp_path, monkeypatch, fault, before):
    new, outcomes = reset(tmp_path, NEW), set()
    for step in count():
        old = reset(tmp_path, before)
        if not breaks(monkeypatch, step, fault, lambda: write(tmp_path, NEW)):
            break
        seen = state(tmp_path, hidden=False)
        assert seen.items() <= old.items() or seen.items() <= new.items()
        opened(tmp_path)
        assert state(tmp_path) in (old, new)
        now = state(tmp_path, hidden=False)
        assert seen.items() <= now.items() if fault in ("kill", "dead disk") else seen == now
        outcomes.add(state(tmp_path) == new)
        write(tmp_path, NEW)
        assert state(tmp_path) == new
    assert outcomes == {True, False} and step > 20


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["kill", "one error"])
@pytest.mark.parametrize("committed", [False, True])
def test_the_recovery_can_fail_too(tmp_path, monkeypatch, fault, committed):
    new = reset(tmp_path, NEW if committed else OLD)
    kill_among_the_moves(monkeypatch, tmp_path, committed)
    shutil.copytree(tmp_path, "killed")
    for step in count():
        shutil.rmtree(tmp_path)
        shutil.copytree("killed", tmp_path)
        struck = breaks(monkeypatch, step, fault, lambda: opened(tmp_path))
        opened(tmp_path)
        assert state(tmp_path) == new
        if not struck:
            break
    assert step > 10


@pytest.mark.parametrize("committed", [False, True])
def test_work_done_after_a_kill_is_kept(tmp_path, monkeypatch, committed):
    new = reset(tmp_path, NEW if committed else OLD)
    kill_among_the_moves(monkeypatch, tmp_path, committed)
    (file := tmp_path / "out/sheets/ann").write_bytes(b"edited")
    with pytest.raises(GameTreeError, match="in the way"):
        opened(tmp_path)
    assert file.read_bytes() == b"edited"
    file.unlink()
    opened(tmp_path)
    assert state(tmp_path) == new


def test_a_file_that_windows_holds_open_is_named_and_nothing_changes(tmp_path, monkeypatch):
    old, replace = reset(tmp_path, OLD), os.replace

    def held(source, target):
        if "marks" in (Path(source).name, Path(target).name):
            raise PermissionError(errno.EACCES, "It is being used by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held)
    with pytest.raises(GameTreeError, match="marks' cannot be written: It is being used"):
        write(tmp_path, NEW)
    assert state(tmp_path) == old


def test_a_file_beside_a_folder_that_is_not_there_yet_is_guarded(tmp_path):
    (tmp_path / "marks").write_bytes(b"mine")
    with pytest.raises(GameTreeError, match="not written by gametree"):
        opened(tmp_path).check("../marks")


def test_a_run_that_was_overtaken_writes_nothing(tmp_path):
    slow = opened(tmp_path)
    write(tmp_path, OLD)
    old = state(tmp_path)
    with pytest.raises(GameTreeError, match="Another run"):
        slow.write(NEW)
    assert state(tmp_path) == old


def test_a_list_of_version_1_opens_and_reaches_no_file_outside(tmp_path):
    (tmp_path / "out").mkdir()
    for name in ("out/ours", "theirs"):
        (tmp_path / name).write_bytes(b"x")
    sums = dict.fromkeys(["ours", "../theirs", str(tmp_path / "theirs")], sha256(b"x").hexdigest())
    (tmp_path / "out/.gametree-test.json").write_text(json.dumps({"format": 1, "files": sums}))
    write(tmp_path, {"new": b"y"})
    assert state(tmp_path, hidden=False) == {"theirs": b"x", "out/new": b"y"}


def test_a_picture_sealed_by_version_1_is_replaced(tmp_path):
    seal = f"\n<!-- Drawn by gametree, checksum {sha256(b'<svg/>').hexdigest()[:16]} -->\n"
    (tmp_path / "a.svg").write_bytes(b"<svg/>" + seal.encode())
    save(tmp_path / "a.svg", b"<svg></svg>")
    assert (tmp_path / "a.svg").read_bytes().startswith(b"<svg></svg>")


@pytest.mark.parametrize("fault", ["kill", "one error", "interrupt"])
def test_a_picture_is_old_or_new_after_a_fault_at_any_step(tmp_path, monkeypatch, fault):
    file = tmp_path / "a.svg"
    save(file, b"new picture")
    new = state(tmp_path)
    for step in count():
        save(file, b"old picture")
        assert (old := state(tmp_path)).keys() == {"a.svg"}
        if not breaks(monkeypatch, step, fault, lambda: save(file, b"new picture")):
            break
        assert state(tmp_path, hidden=fault != "kill") in (old, new)
    assert step > 4


def test_a_copy_of_the_course_that_was_cut_short_is_completed(tmp_path, monkeypatch):
    copy_course(tmp_path / "whole")
    for step in range(12):
        assert breaks(monkeypatch, step, "kill", lambda step=step: copy_course(tmp_path / str(step)))
        copy_course(tmp_path / str(step))
        assert state(tmp_path / str(step)) == state(tmp_path / "whole")


@posix
def test_permissions_and_links_are_kept(tmp_path):
    write(tmp_path, OLD)
    (key := tmp_path / "out/keys/ann").chmod(0o600)
    write(tmp_path, NEW)
    (tmp_path / "link").symlink_to(key)
    write_file(tmp_path / "link", b"through")
    assert (key.stat().st_mode & 0o777, key.read_bytes()) == (0o600, b"through")


@pytest.mark.slow
def test_marks_and_feedback_are_old_or_new_after_a_kill_at_any_step(tmp_path, monkeypatch):
    def grade(name):
        Gradebook(tmp_path / "marks.csv", [6], {name: [None]}, {name: []}, []).write()
        return state(tmp_path)

    new = grade("Bob")
    for step in count():
        old = grade("Ann")
        if not breaks(monkeypatch, step, "kill", lambda: grade("Bob")):
            break
        seen = state(tmp_path, hidden=False).items()
        assert (seen <= old.items() or seen <= new.items()) and grade("Bob") == new
    assert step > 20


@pytest.mark.slow
def test_a_worksheet_keeps_its_old_keys_after_a_kill_at_any_step(run, tmp_path, monkeypatch):
    run(*WORKSHEET, "old", "--seed", 1)
    shutil.copytree("old", "new")
    run(*WORKSHEET, "new", "--seed", 2)
    old, new = state(Path("old")), state(Path("new"))
    assert old["keys/seed.txt"] in new.values() and old["keys/sheet-001-key.tex"] in new.values()
    for step in count():
        out = shutil.copytree("old", tmp_path / str(step))
        if not breaks(monkeypatch, step, "kill", lambda out=out: run(*WORKSHEET, out, "--seed", 2)):
            break
        assert run(*WORKSHEET, out)[0] == 0 and state(out) in (old, new)
    assert step > 20


@pytest.mark.parametrize(
    "mishap",
    [
        lambda out: shutil.rmtree(out / "keys"),
        lambda out: [shutil.rmtree(out / part) for part in ("keys", "sheets")],
        lambda out: [shutil.rmtree(out / "keys"), (out / ".gametree-worksheet.json").unlink()],
        lambda out: (out / "keys/seed.txt").unlink(),
        lambda out: (out / "keys/seed.txt").write_bytes(b""),
        lambda out: (out / "keys/seed.txt").write_bytes(b"Seed 5\n"),
        lambda out: (out / "keys/seed.txt").write_bytes(b"\xff\0"),
        lambda out: (out / ".gametree-worksheet.json").write_bytes(b""),
    ],
)
def test_a_worksheet_folder_never_changes_its_seed_by_itself(run, tmp_path, mishap):
    run(*WORKSHEET, tmp_path)
    mishap(tmp_path)
    before = state(tmp_path)
    assert run(*WORKSHEET, tmp_path, "--students", 2)[0] == 2 and state(tmp_path) == before


def test_without_its_keys_a_folder_hides_the_seed_and_takes_it_from_the_instructor(run, tmp_path):
    seed = 123456789012345678
    run(*WORKSHEET, tmp_path, "--seed", seed)
    shutil.rmtree(tmp_path / "keys")
    sheet = state(tmp_path)["sheets/sheet-001.tex"]
    assert not any(str(seed).encode() in data for data in state(tmp_path).values())
    assert "--seed" in run(*WORKSHEET, tmp_path, "--students", 2)[2]
    assert "earlier" not in run(*WORKSHEET, tmp_path, "--students", 2, "--seed", seed)[1]
    assert state(tmp_path)["sheets/sheet-001.tex"] == sheet

    shutil.rmtree(tmp_path / "keys")
    assert "changed or gone: sheet-001.tex" in run(*WORKSHEET, tmp_path, "--students", 2, "--seed", seed + 1)[1]
    assert sheet in state(tmp_path / "earlier-keys").values()
