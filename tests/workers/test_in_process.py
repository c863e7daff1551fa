"""The browser's runner, tried here with a timer for its alarm. The subprocess runner is the oracle."""

import builtins
import itertools
import os
import random
import re
import signal
import sys
import time
from contextlib import contextmanager
from enum import Enum
from functools import cache

import numpy as np
import pytest

import gametree as gt
from gametree import workers
from gametree.course.checks import run_student_code
from gametree.workers import browser, pool

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm signal")]


@contextmanager
def timer():
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@pytest.fixture
def in_browser(monkeypatch):
    def switch():
        monkeypatch.setattr(workers, "IN_BROWSER", True)
        monkeypatch.setattr(pool, "IN_BROWSER", True)
        monkeypatch.setattr(browser, "watch", timer)

    return switch


@cache
def value(position):
    if position.outcome() is not None:
        return position.outcome()
    return (max if position.turn is gt.MAX else min)(value(position.play(move)) for move in position.moves())


def cooperates(position):
    print("at", position.moves())
    if position.outcome() is not None:
        return position.outcome()
    return max(cooperates(position.play(move)) for move in position.moves())


def recurses(position):
    return max(recurses(position) for _ in position.moves())


def spins(position):
    while True:
        try:
            position.moves()
        except Exception:
            continue


def swallows(position):
    while True:
        try:
            spins(position)
        except BaseException:
            continue


@pytest.mark.slow
@pytest.mark.parametrize(
    "code", [value, cooperates, recurses, lambda _: input(), lambda _: sys.exit(), lambda _: os._exit(0), gt.solve]
)
def test_the_feedback_is_the_desktops(code, in_browser, capsys):
    desktop = gt.check("4.7", code)
    in_browser()
    here = gt.check("4.7", code)
    assert (here.right, here.message, here.printed) == (desktop.right, desktop.message, desktop.printed)
    assert "Error" not in here.message and capsys.readouterr() == ("", "")
    assert gt.solve(gt.Nim(1)).value == 1


@pytest.mark.parametrize(
    "code",
    [
        spins,
        lambda _: sum(itertools.count()),
        lambda _: max(itertools.cycle([1])),
        lambda _: re.match("(a+)+$", "a" * 60 + "b"),
        lambda _: time.sleep(99),
        pytest.param(swallows, marks=pytest.mark.skipif(sys.version_info < (3, 12), reason="needs sys.monitoring")),
    ],
)
def test_endless_code_is_stopped(code, in_browser, monkeypatch):
    in_browser()
    monkeypatch.setattr(run_student_code, "CALL", 0.2)
    assert re.search("was still going|took too long", gt.check("4.7", code).message)


@pytest.mark.slow
def test_a_seed_gives_the_desktops_games_and_forfeits(in_browser):
    players = {
        "robo": gt.Robo(2),
        "random": gt.random_player,
        "numpy": lambda position: np.random.choice(position.moves()),
        "illegal": lambda _: 10,
        "crashes": lambda _: os._exit(1),
    }
    desktop = gt.tournament(gt.TicTacToe(), players, 2, seed=4).games
    in_browser()
    assert gt.tournament(gt.TicTacToe(), players, 2, seed=4).games == desktop


def test_a_slow_player_forfeits(in_browser):
    in_browser()
    result = gt.match(gt.TicTacToe(), spins, gt.Robo(1), 1, seconds=0.3)
    assert [game.note for game in result.games] == ["spins ran out of time"]


def test_a_job_leaves_the_notebook_as_it_was(in_browser):
    class Move(Enum):
        STOP = 0

    class Player:
        def __call__(self, position):
            calls.append(Move.STOP)
            sys.setrecursionlimit(777)
            return random.choice(position.moves())

    def state():
        members = builtins.input, sys.stdin, sys.stdout, time.sleep, itertools.count, Player.__call__
        return *members, random.getstate(), np.random.get_state()[1].tolist(), sys.getrecursionlimit()

    calls = []
    in_browser()
    before = state()
    assert not any(game.note for game in gt.match(gt.TicTacToe(), Player(), Player(), 2).games)
    assert state() == before and not calls


def test_a_slow_import_is_finished_and_not_counted(in_browser, tmp_path, monkeypatch):
    def job(tell):
        with tell.time_limit(0.3):
            tell(__import__("slow_to_load").ANSWER)

    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.6)\nANSWER = 42")
    monkeypatch.syspath_prepend(tmp_path)
    in_browser()
    assert workers.runner().run(job) == ([42], "")
