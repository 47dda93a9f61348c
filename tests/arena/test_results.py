"""What results say beyond who won: seats, ratings, names, and whether a replay is the real game."""

import csv
import json
import pickle
import random
import warnings
from math import inf, log10

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.arena import _run
from primeclimb.arena._stats import GameGroup, ratings
from tests.arena.players import flaky


def test_wins_by_seat_show_what_a_start_is_worth():
    result = pc.match("greedy", "vtable", games=10, start=pc.State([(100, 101), (0, 0)]).roll(1, 1))
    assert (result.by_seat, result.wins_by_seat) == ((10, 0), ((5, 0), (5, 0)))
    table = pc.tournament(["greedy", "vtable", "positional"], games=30, players=3, seed=1)
    assert table.by_seat == tuple(map(sum, zip(*(row.by_seat for row in table.standings), strict=True)))
    assert [sum(row.by_seat) for row in table.standings] == [row.wins for row in table.standings]


def test_a_matchs_elo_follows_from_its_win_rate():
    def elo(rate):
        return 400 * log10(rate / (1 - rate))

    result = pc.match("vtable", "greedy", games=1000, seed=1)
    assert (result.elo, *result.elo_interval) == pytest.approx(
        list(map(elo, (result.win_rate, *result.interval))), abs=0.05
    )
    sweep = pc.match("vtable", "random", games=20, seed=1)
    assert sweep.elo_interval == (pytest.approx(elo(sweep.interval[0]), abs=0.05), inf)
    assert sweep.elo_interval[0] < sweep.elo < inf
    assert "(at least +240)" in str(sweep)
    assert json.loads(json.dumps(sweep.to_dict(), allow_nan=False))["elo_interval"][1] is None


@pytest.mark.parametrize("field", [["vtable", "random"], ["vtable", "greedy", "random"]])
def test_a_tournaments_ratings_exclude_what_its_results_do(field):
    *others, last = pc.tournament(field, games=20, seed=1).standings
    assert last.wins == 0
    assert last.elo_interval[1] < min(0, *(row.elo_interval[0] for row in others))


@pytest.mark.parametrize("tables", [[(0, 1), (0, 2), (1, 2)], [(0, 1, 2)]])
def test_ratings_cover_the_truth(tables):
    rng, truth, covered = np.random.default_rng(1), np.array([-60.0, 10.0, 50.0]), []
    for _ in range(150):
        played = []
        for seats in tables:
            odds = 10 ** (truth[list(seats)] / 400)
            wins = rng.multinomial(200, odds / odds.sum()).tolist()
            played += [GameGroup(seats, {bot: 1}, count) for bot, count in zip(seats, wins, strict=True)]
        covered += [
            low <= true <= high for true, (_, (low, high)) in zip(truth, ratings(3, played, {}), strict=True)
        ]
    assert 0.92 < np.mean(covered) < 0.98


def test_a_bot_that_never_wins_has_a_finite_rating_and_blurs_no_other():
    result = pc.tournament(["greedy", "vtable", "absent.py"], games=400, seed=1)
    rows = list(csv.DictReader(result.to_csv().splitlines()))
    assert [float(row["elo"]) for row in rows] == [row.elo for row in result.standings]
    first, second, last = result.standings
    assert first.elo_interval[1] - first.elo_interval[0] < 60
    assert first.elo > second.elo > last.elo > -3000


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("ab", TypeError),
        ([1, 2], TypeError),
        *((bad, pc.InvalidArgument) for bad in (["a"], ["a", "a"], ["a", " "])),
    ],
)
def test_names_that_will_not_do_are_refused(names, error):
    with pytest.raises(error, match="names"):
        pc.match("greedy", "vtable", names=names)


def test_long_names_print_differently_wherever_they_differ():
    names = [
        f"{'x' * 40}{'y' * gap}{n}{'z' * tail}" for n in (1, 2) for gap, tail in ((0, 0), (0, 30), (25, 30))
    ]
    result = pc.tournament(["greedy"] * 6, names=names, games=1, seed=1)
    assert len({line.split()[1] for line in str(result).splitlines()[3:9]}) == 6
    title = str(pc.match("greedy", "greedy", names=names[1::3], games=1)).partition(":")[0]
    assert len(set(title.split(" vs "))) == 2
    assert len(title) < 80


def careless(state, rng):
    return random.choice(state.moves()[-3:])


def test_a_replay_that_is_another_game_says_so(tmp_path):
    random.seed(1)
    run = {"games": 3, "seed": 1, "journal": tmp_path / "run.sqlite", "trust_journal": True}
    result = pc.match(careless, "greedy", **run)
    for kept in (result, pickle.loads(pickle.dumps(result)), pc.match(careless, "greedy", **run)):
        with pytest.warns(RuntimeWarning, match="game 1 went differently") as caught:
            kept.game(1)
        assert caught[0].filename == __file__


@pytest.mark.parametrize("bot", [flaky, pc.scorer(lambda options: options.pawns[:, 0].sum(axis=1))])
def test_a_long_run_checks_a_stretch_of_games_and_raises_no_false_alarm(monkeypatch, bot):
    monkeypatch.setattr(_run, "_MOST_SUMS", 4)
    result = pc.match(bot, "greedy", games=70, seed=1, on_error="forfeit")
    spoilt = {fault.seed for fault in result.faults}
    sound = [index for index in (0, 1, 40, 41, 68, 69) if pc._seeds.game_seed(1, index) not in spoilt]
    with warnings.catch_warnings(action="error"):
        assert [result.game(index).winner for index in sound].count(None) == 0
    with pytest.warns(RuntimeWarning, match="or one near it"):
        pc.match(careless, "greedy", games=9, seed=1).game(8)


def test_a_scorers_replay_that_only_ends_alike_says_so():
    keen = True

    @pc.scorer
    def bot(options):
        """Only its opening depends on its mood, and bumps often wipe that out."""
        mine = options.pawns[:, 0].sum(axis=1)
        return mine if keen else np.where(mine == 12, 99, mine)

    result = pc.match(bot, "aggressive", games=64, seed=1)
    counted = list(map(result.game, range(64)))
    keen, ended_alike = False, 0
    for index, game in enumerate(counted):
        with warnings.catch_warnings(record=True, action="always") as caught:
            again = result.game(index)
        assert bool(caught) == (again != game)
        ended_alike += bool(caught) and (again.final, again.turns) == (game.final, game.turns)
    assert ended_alike


def test_a_game_that_was_never_played_says_so(tmp_path):
    (tmp_path / "late.py").write_text(
        "from primeclimb.bots import greedy as bot\nopen(__file__ + '.data').close()"
    )
    result = pc.match(tmp_path / "late.py", "greedy", games=3, on_error="forfeit")
    (tmp_path / "late.py.data").touch()
    with pytest.warns(RuntimeWarning, match="was forfeited"):
        result.game(2)


@pytest.mark.parametrize("games", [1, 3, 5, 6, 10])
def test_a_sweep_proves_a_lead_in_elo_just_when_it_does_in_win_rate(games):
    first, _ = pc.tournament(["vtable", "random"], games=games, seed=1).standings
    assert (first.elo_interval[0] > 0) == (first.interval[0] > 0.5) == (games > 5)
