"""Tournaments: a balanced schedule, forfeits, and names that stay text."""

import csv
import json
import warnings
from collections import Counter
from itertools import combinations

import pytest

import primeclimb as pc
from primeclimb.arena._schedule import Schedule
from tests.arena.players import dawdler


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


@pytest.mark.parametrize("players", [2, 3])
def test_a_forfeit_is_a_loss_for_whoever_forfeited_and_only_a_walkover_for_the_rest(players):
    bots = {"random": "random", "bad": lambda state, rng: None, "one": "one.py", "two": "two.py"}
    result = pc.tournament(bots, games=12, players=players, seed=1)
    sound, *broken = result.standings
    assert (sound.name, sound.games, sound.wins, sound.win_rate, sound.elo) == ("random", 0, 0, 0, None)
    assert sound.walkovers == {2: 36, 3: 12}[players]
    assert all(row.games == row.forfeits and not row.win_rate for row in broken)
    assert (result.crosstable["random"], sum(result.by_seat)) == ({}, 0)
    assert [(fault.bot, fault.kind) for fault in result.faults[-2:]] == [("one", "load"), ("two", "load")]
    assert "unrated" in str(result) and "walkovers" in str(result)
    row = next(csv.DictReader(result.to_csv().splitlines()))
    assert (row["walkovers"], row["win_rate"], row["elo"]) == (str(sound.walkovers), "", "")


def test_forfeits_lower_only_the_forfeiters_rating():
    def quitter(state, rng):
        return None if state.dice in ((1, 2), (3, 4)) else pc.bots.greedy(state, rng)

    rival, own = pc.tournament([quitter, "greedy"], games=300, seed=1).standings
    assert (own.games, rival.games) == (300, 300 - own.forfeits)
    assert rival.interval[0] < 0.5 < rival.interval[1]
    assert own.elo_interval[1] < rival.elo_interval[0] < 0 < rival.elo_interval[1]


def test_bots_that_never_finish_are_named_early_and_stopped_at_a_cap_that_suits_the_rules():
    def progress(done, total):
        heard.append(len(caught))

    heard = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        bots = {"ann": dawdler, "bob": dawdler, "sound": "greedy"}
        result = pc.tournament(bots, games=2, seed=1, max_turns=None, progress=progress, rules="duel:pawns=1")
    assert heard == [0] + [1] * 6
    assert "ann and bob did not finish a game in 700 turns" in str(caught[0].message)
    assert {row.name: row.unfinished for row in result.standings} == {"ann": 2, "bob": 2, "sound": 0}
