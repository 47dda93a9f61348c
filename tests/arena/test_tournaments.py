"""Tournaments: a balanced schedule, shared wins, and names that stay text."""

import csv
import json
from collections import Counter
from itertools import combinations

import pytest

import primeclimb as pc
from primeclimb.arena.runner._schedule import Schedule


def seatings(bots, players, games):
    schedule = Schedule(bots, players, games)
    return [schedule.seats(index) for index in range(schedule.total)]


def spread(counts):
    return max(counts.values()) - min(counts.values())


def test_each_pairing_plays_its_games_with_seats_alternating():
    assert Counter(seatings(4, 2, 6)) == {(a, b): 3 for a in range(4) for b in range(4) if a != b}
    assert spread(Counter(seats[0] for seats in seatings(7, 2, 1))) == 0


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("bots", [4, 5, 6, 7, 12, 20])
def test_with_more_seats_each_bot_has_every_seat_and_rival_equally(bots, players):
    games = seatings(bots, players, 240)
    assert Counter(place for seats in games for place in enumerate(seats)) == {
        (seat, bot): 240 // players for seat in range(players) for bot in range(bots)
    }
    meetings = Counter(pair for seats in games for pair in combinations(sorted(seats), 2))
    assert len(meetings) == bots * (bots - 1) // 2
    assert spread(meetings) <= 4


@pytest.mark.parametrize(("bots", "players"), [(3, 3), (4, 3), (4, 4), (5, 4), (6, 4), (8, 4)])
@pytest.mark.parametrize("games", [1, 2, 7, 1000])
def test_games_that_do_not_divide_give_some_bots_one_more(bots, players, games):
    schedule = seatings(bots, players, games)
    assert all(len(set(seats)) == players for seats in schedule)
    played = Counter(bot for seats in schedule for bot in seats)
    assert len(played) == bots
    assert set(played.values()) <= ({games, games + 1} if bots * games % players else {games})


def test_standings_are_best_first_and_agree_with_the_crosstable():
    result = pc.tournament(["random", "vtable", "greedy"], games=100, seed=1)
    assert [standing.name for standing in result.standings] == ["vtable", "greedy", "random"]
    for standing in result.standings:
        row = result.crosstable[standing.name]
        assert standing.win_rate == pytest.approx(sum(row.values()) / 2)
        assert standing.interval[0] <= standing.win_rate <= standing.interval[1]
        assert all(
            rate + result.crosstable[rival][standing.name] == pytest.approx(1) for rival, rate in row.items()
        )
    assert json.loads(json.dumps(result.to_dict()))["standings"][0]["name"] == "vtable"


def test_the_other_seats_share_a_forfeited_win():
    bots = {"a": "greedy", "b": "greedy", "bad": lambda state, rng: None}
    result = pc.tournament(bots, games=12, players=3, rules="junior", seed=1)
    assert {standing.name: standing.win_rate for standing in result.standings} == {
        "a": 0.5,
        "b": 0.5,
        "bad": 0,
    }
    assert result.fault_counts == {"a": 0, "b": 0, "bad": 12}


def test_bots_that_cannot_load_win_nothing_from_each_other():
    result = pc.tournament(["one.py", "two.py", "greedy"], games=4, seed=1)
    assert [standing.win_rate for standing in result.standings] == [1, 0, 0]
    assert [(fault.bot, fault.kind) for fault in result.faults] == [("one", "load"), ("two", "load")]


def test_a_bot_that_never_had_to_move_is_shown_to_win_by_walkover():
    result = pc.tournament({"idle": lambda state, rng: None, "absent": "absent.py"}, games=4, seed=1)
    assert [(row.name, row.forfeits, row.walkovers) for row in result.standings] == [
        ("idle", 0, 4),
        ("absent", 4, 0),
    ]
    assert "walkovers" in str(result)
    assert [row["walkovers"] for row in csv.DictReader(result.to_csv().splitlines())] == ["4", "0"]


def test_namesakes_are_told_apart():
    result = pc.tournament(["greedy", "greedy", pc.bots.greedy], games=2, seed=1)
    assert sorted(result.crosstable) == ["greedy", "greedy#2", "greedy#3"]


def test_a_name_is_never_an_escape_code_or_a_formula(tmp_path):
    names = ["=1+1", " @SUM(A1)", "x;-2", 'a,"b"', "\x1b[2J[red]\n", "\t+3", "Invité"]
    result = pc.tournament(dict.fromkeys(names, "greedy"), games=2, seed=1)
    assert all(line.isprintable() for line in str(result).split("\n"))
    result.to_csv(tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    cells = {"'=1+1", "' @SUM(A1)", "x;'-2", 'a,"b"', r"\x1b[2J[red]\n", r"\t+3", "Invité"}
    assert {row["name"] for row in rows} == cells
    assert [float(row["win_rate"]) for row in rows] == pytest.approx(
        [s.win_rate for s in result.standings], abs=1e-6
    )


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        (["greedy"], {}),
        (["greedy"] * 257, {}),
        (["greedy"] * 3, {"players": 4, "rules": "classic"}),
        (["greedy"] * 5, {"players": 5, "rules": "classic"}),
        (["greedy"] * 3, {"games": 10**9}),
    ],
)
def test_a_field_past_a_limit_is_refused(bots, options):
    with pytest.raises(pc.PrimeClimbError):
        pc.tournament(bots, **options)
