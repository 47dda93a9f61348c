"""`easy`, `medium` and `hard`. With `-s`, the slow tests print the figures of docs/teaching.md."""

import json
import zlib
from pathlib import Path
from random import Random

import pytest

import primeclimb as pc
from tests.bots.positions import decisions, wins
from tests.engine.positions import house

LEARNERS = ("easy", "medium", "hard")
BANDS = [("easy", "greedy", 0.15, 0.35), ("medium", "easy", 0.55, 1), ("hard", "medium", 0.55, 1)]
PINNED = json.loads((Path(__file__).parents[1] / "samples" / "learners-v1.json").read_text())


class Always:
    """0 overlooks all that can be overlooked, and 0.99 nothing."""

    def __init__(self, number):
        self.random = lambda: number


def path(bots, rules):
    game = pc.play(bots.split(), rules=rules, seed=15)
    return zlib.crc32(" ".join(str(move) for _, move in game.decisions).encode())


@pytest.mark.parametrize(("bots", "rules", "expected"), PINNED)
def test_a_seeded_game_never_changes(bots, rules, expected):
    assert path(bots, rules) == expected


@pytest.mark.parametrize(
    ("state", "alert", "careless"),
    [
        ("duel 12,101/0,0 dice=1,7", (91, 101), (20, 101)),
        ("duel 96,101/0,0 dice=7,8", (97, 101), (97, 101)),
        ("junior 30,50/0,0 dice=3,4", (37, 100), (30, 57)),
        ("duel 80,101/81,101 dice=4,5", (81, 101), (89, 101)),
    ],
    ids=["a big product", "nothing else goes forward", "a magic move", "a bump"],
)
def test_easy_misses_what_it_overlooks(state, alert, careless):
    state = pc.State.parse(state)
    assert [pc.bots.easy(state, Always(number)).after.pawns[0] for number in (0.99, 0)] == [alert, careless]


def test_overlooking_a_division_costs_hard_its_best_move():
    divided = 0
    for state in decisions("duel", 2, 300):
        alert, careless = (pc.bots.hard(state, Always(number)) for number in (0.99, 0))
        divided += "/" in str(alert) and "/" not in str(careless)
    assert divided > 5


@pytest.mark.parametrize("name", LEARNERS)
@pytest.mark.parametrize("rules", ["duel", "classic", "junior"])
def test_an_oversight_never_sends_a_pawn_backwards(name, rules):
    bot = getattr(pc.bots, name)

    class SeesAllButBumps:
        def __init__(self):
            self.random = iter([0.99] * 5 + [0]).__next__

    for state in decisions(rules, 2, 100):
        careless = bot(state, Always(0))
        if sum(careless.after.pawns[state.player]) < sum(state.pawns[state.player]):
            assert careless == bot(state, SeesAllButBumps())


@pytest.mark.parametrize("count", [4, pytest.param(100, marks=pytest.mark.slow)])
def test_they_finish_under_house_rules(count):
    rng = Random(3)
    for seed in range(count):
        rules = pc.RuleSet(str(house(rng)))
        bots = [LEARNERS[(seed + seat) % 3] for seat in range(2 + seed % 3)]
        # Some decks send every pawn back for ever, whoever plays.
        if pc.play(["vtable"] * len(bots), rules=rules, seed=seed, max_turns=500).winner is not None:
            assert pc.play(bots, rules=rules, seed=seed, max_turns=20_000).winner is not None, rules


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["duel", "classic", "junior"])
@pytest.mark.parametrize(("bot", "rival", "low", "high"), [*BANDS, ("expert", "hard", 0.55, 1)])
def test_each_is_as_strong_as_promised(bot, rival, low, high, rules):
    games = 2000
    rate = wins(bot, rival, rules, 2, games, seed=2) / games
    error = 1.96 * (rate * (1 - rate) / games) ** 0.5
    print(f"\n{bot} against {rival}, {rules}, {games} games: {rate:.1%} ± {error:.1%}")
    assert low < rate - error and rate + error < high
