"""Matches, tournaments and ratings."""

import os
import random
import time
from math import log10

import numpy as np
import pytest
from distributed import Client, LocalCluster
from own_games import Race, Row, variant

import gametree as gt
from gametree.matches.elo import ratings
from gametree.support import progress as reporter

GAME = gt.ConnectFour(5, 4)


def field():
    own_dice, calls = random.Random(1), []

    def stateful(position):
        calls.append(position)
        return position.moves()[(len(calls) + own_dice.randrange(9)) % len(position.moves())]

    return {
        "Robo": gt.Robo(2, lambda position: gt.open_lines(position)),
        "Dice": lambda position: random.choice(position.moves()),
        "Stateful": stateful,
        "Sometimes broken": lambda position: position.moves()[4] if random.random() < 0.5 else position.moves()[0],
    }


@pytest.mark.slow
def test_the_same_seed_gives_the_same_games_here_and_on_a_cluster(monkeypatch):
    patience = iter(range(300, -1, -1))
    here = gt.tournament(GAME, field(), 6, seed=3)
    assert here.games == gt.tournament(GAME, field(), 6, seed=3, workers=1).games
    assert here.games != gt.tournament(GAME, field(), 6, seed=4).games
    assert any("IndexError" in game.note for game in here.games)
    with LocalCluster(n_workers=2, threads_per_worker=2, dashboard_address=None) as cluster, Client(cluster) as client:
        there = gt.tournament(GAME, field(), 6, seed=3, client=client)
        late = gt.match(GAME, lambda _: time.sleep(99), gt.Robo(1), 2, seconds=0.5, client=client)

        def interrupt(_):
            raise KeyboardInterrupt

        monkeypatch.setattr(reporter, "PATIENCE", 0)
        players = [gt.random_player, lambda position: position.moves()[-1], lambda _: time.sleep(600)]
        with pytest.raises(KeyboardInterrupt):
            gt.tournament(GAME, players, 8, seconds=600, client=client, progress=interrupt)
        while any(client.run(lambda dask_worker: len(dask_worker.active_keys)).values()):
            time.sleep(0.1)
            assert next(patience)
    assert (there.games, there.ratings) == (here.games, here.ratings)
    assert late.losses == 2


@pytest.mark.slow
def test_pairs_share_an_opening_and_swap_sides(monkeypatch):
    monkeypatch.setattr(reporter, "PATIENCE", 0)
    reports = []
    result = gt.match(GAME, gt.Robo(3), gt.Robo(1), 20, progress=reports.append)
    assert reports[-1] == "█" * 20 + " 20 of 20 games"
    for one, other in zip(result.games[::2], result.games[1::2], strict=True):
        assert (one.first, one.second, one.moves[:2]) == (other.second, other.first, other.moves[:2])
    assert len({tuple(game.moves[:2]) for game in result.games}) == 10
    assert all(game.points == (game.positions[-1].outcome() + 1) / 2 for game in result.games)
    assert result.wins + result.draws + result.losses == 20 and result.elo > result.margin > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "note"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
        (lambda _: exit(), "raised SystemExit"),
        (lambda _: input(), "raised EOFError"),
        (lambda _: 0.25, "not a legal move"),
        (lambda _: True, "not a legal move"),
        (lambda _: os._exit(1), "crashed Python"),
        (lambda _: time.sleep(99), "ran out of time"),
        (lambda _: sum(range(10**12)), "ran out of time"),
    ],
)
def test_a_faulty_player_forfeits_that_game_only(fault, note):
    def fails_as_x(position):
        print("thinking" * 20_000)
        return fault(position) if position.turn is gt.MAX else gt.solve(position).move

    result = gt.match(gt.TicTacToe(), fails_as_x, gt.Robo(), 4, opening=0, seconds=1)
    assert [(note in game.note, game.points) for game in result.games] == [(True, 0), (False, 0.5)] * 2
    assert note in repr(result)


@pytest.mark.slow
def test_a_fault_in_the_rules_is_nobodys_forfeit():
    broken = variant(play=lambda self, move: Row.play(self, move) if "O" not in self.marks else {}[move])
    with pytest.raises(gt.GameTreeError, match="game itself raised KeyError"):
        gt.match(broken, gt.random_player, gt.random_player, opening=0)


@pytest.mark.slow
def test_chance_and_chess_are_played_too():
    assert gt.match(Race(), gt.Robo(), lambda _: "walk", 60).score > 0.5
    result = gt.match(gt.Chess("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), lambda _: "Ra8#", gt.Robo(1), 1, opening=0)
    assert (result.wins, result.games[0].text) == (1, "1. Ra8#")


def test_names_stay_text():
    standings = gt.tournament(gt.TicTacToe(), {"<i>$x^$": gt.Robo(1), "&": lambda _: "<u>"}, 2)
    assert "<i>" not in standings._repr_html_() and "<u>" not in standings._repr_html_()
    assert standings.plot().png.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        ([gt.Robo(1)], {}, "two players"),
        ([gt.Robo, gt.Robo(1)], {}, "A player is"),
        ([gt.Robo(1)] * 2, {"games": 0}, "games must"),
        ([gt.Robo(1)] * 2, {"games": 10**6}, "up to 100,000"),
        ([gt.Robo(1)] * 2, {"seconds": -1}, "above 0"),
        ([gt.Robo(1)] * 2, {"client": "localhost"}, "Client"),
        ([gt.Robo(1), (move for move in range(9)).send], {}, "cannot be sent"),
    ],
)
def test_a_bad_request_is_named(players, options, cause):
    with pytest.raises(gt.GameTreeError, match=cause):
        gt.tournament(GAME, players, **options)


@pytest.mark.parametrize("points", [0, 3, 20, 30.5, 40])
def test_a_lead_follows_from_the_score(points):
    (first, _), (second, _) = ratings(2, [(0, 1, points / 20, 2)] * 20)
    assert first - second == pytest.approx(400 * log10((points + 0.5) / (40.5 - points)), abs=1e-6)


@pytest.mark.parametrize(("truth", "rounds"), [((50, -50), 10), ((100, -100), 50), ((200, 0, -50, -150), 10)])
def test_the_margins_cover_the_truth_about_19_times_in_20(truth, rounds):
    dice, covered = random.Random(0), []
    pairs = [(a, b) for a in range(len(truth)) for b in range(a)]
    for _ in range(300):
        played = [
            (a, b, sum(dice.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for _ in range(2)), 2)
            for a, b in pairs * rounds
        ]
        covered += [
            abs(elo - real) <= margin for (elo, margin), real in zip(ratings(len(truth), played), truth, strict=True)
        ]
    assert 0.92 < sum(covered) / len(covered) < 0.99


def test_the_heuristic_is_the_networks_own_prediction():
    boards, results = gt.examples(gt.Go(4), 30, seed=1)
    assert boards.shape == (len(results), 17) and set(results) == {-1, 1}
    assert (gt.examples(gt.Go(4), 30, seed=1)[0] == boards).all()
    model = gt.train_network(boards, results)
    position = gt.Go(4).play(6).play(7).play(11)
    assert gt.features(position) == [0, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1]
    assert gt.network_heuristic(model)(position) == pytest.approx(model.predict([gt.features(position)])[0], abs=1e-5)
    with pytest.raises(gt.TooLarge, match="games"):
        gt.examples(gt.Go(4), 10**7)


@pytest.mark.slow
@pytest.mark.parametrize(
    "pick", [random.choice, random.Random().choice, np.random.choice, np.random.default_rng().choice]
)
def test_a_players_own_dice_follow_the_seed(pick):
    def games(seed):
        player = lambda position: pick(position.moves())  # noqa: E731
        return [tuple(game.moves) for game in gt.match(gt.TicTacToe(), player, player, 10, opening=0, seed=seed).games]

    first = games(1)
    pick([1, 2, 3])
    assert len(set(first)) > 8 and games(1) == first != games(2)


def test_a_player_cannot_change_the_real_position():
    def meddler(position):
        move, position.rows = position.moves()[0], (1, 0, 0)
        return move

    assert gt.match(gt.Nim(3, 4, 5), meddler, gt.Robo(), 4, opening=0).wins == 0


def test_perfect_robo_is_refused_a_game_it_cannot_solve():
    with pytest.raises(gt.TooLarge, match="too large to solve"):
        gt.match(gt.ConnectFour(), gt.Robo(), gt.random_player)
