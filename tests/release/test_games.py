"""A seed plays the games that it did, with every bot but `expert`, and their records replay."""

import pytest

import primeclimb as pc
from tests.release.pinned import SAMPLES, digest, sample

GAMES = sample("games")
RECORDS = sample("records")


def course(game):
    return digest([game.start, game.winner, game.turns, *(f"{e.what} {e.after}" for e in game.history)])


def games(seating):
    rules, *bots = seating.split()
    return [course(pc.play(bots, rules=rules, seed=seed, max_turns=80)) for seed in (0, 2026, -5)]


@pytest.mark.parametrize("seating", GAMES)
def test_seeded_games_take_the_same_course(seating):
    assert games(seating) == GAMES[seating]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_opens_whole_and_survives_being_saved_again(name):
    game = pc.Game.load(SAMPLES / name)
    for each in game, pc.Game.loads(game.dumps()):
        assert [course(each), each.seed, list(each.names), list(map(str, each.pending))] == RECORDS[name]
