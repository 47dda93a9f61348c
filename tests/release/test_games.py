"""Without cards, a seed plays the games that it did in the first release. Every record replays."""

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


@pytest.mark.parametrize("seating", [seating for seating in GAMES if not seating.startswith("classic ")])
def test_seeded_games_take_the_same_course(seating):
    assert games(seating) == GAMES[seating]


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_opens_whole_and_survives_being_saved_again(name):
    game = pc.Game.load(SAMPLES / name)
    for each in game, pc.Game.loads(game.dumps()):
        assert [course(each), each.seed, list(each.names), list(map(str, each.pending))] == RECORDS[name]


@pytest.mark.parametrize("name", ["“Ace”", "„Ass“ (Tom)", "\u2018Al\u2019 # 2", "Mum ❤️", "is = 3", "**Jo**"])
def test_a_name_that_was_written_without_straight_quotes_is_read_as_it_stands(name):
    game = pc.Game.loads(f"primeclimb record v1\nrules: duel\nname A: {name}\n\nresult: unfinished\n")
    assert game.names == pc.Game.loads(game.dumps()).names == (name, "B")


@pytest.mark.parametrize("line", ["moves: 14-3 11*9", "MOVE: 14 - 3, 11 x 9", "moves 14-3 11*9"])
def test_a_move_alone_needs_no_seat(line):
    game = pc.Game.loads(f"primeclimb record v1\nstart: duel 14,30/3,50 dice=3,9\n{line}\nresult: unfinished")
    assert game.final.pawns == ((30, 99), (3, 50))
