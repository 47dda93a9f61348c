"""Seeded decisions and games for the bots' tests."""

from random import Random

import primeclimb as pc
from primeclimb.bots import BUILT_IN

_COSTLY = ("junior-instant", 2)
"""The strong bots and hints would solve this game, and CI cannot afford a fourth table."""
_SEATINGS = [(rules, players) for rules in pc.Rules for players in ((2,) if rules == "duel" else (2, 3, 4))]
GAMES = [game for game in _SEATINGS if game != _COSTLY]
SOLVED = [(rules, players) for rules, players in GAMES if rules != "classic" and players == 2]
CASES = [
    (name, *game) for name in BUILT_IN for game in {"perfect": SOLVED, "expert": GAMES}.get(name, _SEATINGS)
]
KEEPERS = [card.name for card in pc.Rules.CLASSIC.cards if card.keeper for _ in range(card.copies)]


def big_hand():
    """All 13 keepers, doubles and four players."""
    pawns = [(12, 45), (20, 47), (33, 60), (5, 88)]
    return pc.State(pawns, rules="classic", hands=[KEEPERS, [], [], []]).roll(2, 2)


def states(rules, players, count, seed=0):
    """States in every phase, from games of `vtable` with a random move now and then."""
    rng = Random(seed)
    state = start = pc.State(rules=rules, players=players)
    for _ in range(count):
        yield state
        if state.phase == "move":
            state = (pc.bots.random if rng.random() < 0.3 else pc.bots.vtable)(state, rng).after
        else:
            state = start if state.phase == "over" else state.sample(rng)


def decisions(rules, players, count, seed=0):
    return [state for state in states(rules, players, 2 * count, seed) if state.phase == "move"]


def wins(bot, rival, rules, players, games, seed):
    """How many games `bot` wins against a table of `rival`s, taking each seat in turn."""
    won = 0
    for number in range(games):
        seat = number % players
        bots = [bot if other == seat else rival for other in range(players)]
        won += pc.play(bots, rules=rules, seed=seed * 1_000_000 + number).winner == seat
    return won
