"""Random rule sets, and positions in which pawns are likely to meet."""

import random

from hypothesis import strategies as st

import primeclimb as pc
from tests.reference import RED
from tests.reference_rules import ACTIONS, BLANKS, KEEPERS, House, is_keeper


def house(rng, red=None):
    """Any rule set, with a liking for thin decks and for blanks that reach the ends of the board."""
    red = red or rng.choice(["nothing", "card", "magic"])
    boxed = sorted({*KEEPERS, *ACTIONS})
    left_out = rng.sample(boxed, rng.choice([0, 1, 3, 10, len(boxed) - 2, len(boxed)]))
    written = [blank(rng) for _ in range(4)]
    return House(
        pawns=rng.choice([1, 2, 2, 2]),
        die=rng.choice([10, rng.randint(4, 10)]),
        multiply=rng.random() < 0.6,
        divide=rng.random() < 0.6,
        doubles=rng.choice([2, 4]),
        bump=rng.choice(["start", "back-10", "back-10", "none"]),
        bump_own=rng.random() < 0.5,
        timing="move" if red == "card" else rng.choice(["die", "move"]),
        red=red,
        without=tuple(sorted(left_out)) if red == "card" else (),
        blanks=tuple(sorted(rng.choices(written, k=rng.randint(0, 4)))) if red == "card" else (),
    )


def blank(rng):
    kind = rng.choice([*BLANKS, "shift"])
    low, high = BLANKS[kind]
    return f"{kind}-{rng.choice([low, high, 10, rng.randint(low, low + 8), rng.randint(low, high)])}"


def board(rng, players):
    """Pawns close together or ten apart, whether or not any rules allow it."""
    centre = rng.choice([5, 12, 20, 30, 45, 64, 90, 96, rng.randrange(101)])
    near = [centre + offset for offset in [*range(-7, 8), -20, -10, 10, 20] if 0 <= centre + offset <= 101]
    near += [space for space in near if space in RED]
    pawns = [rng.choices([*near, 0, 101, 101], k=2) for _ in range(players)]
    return [[a, a if rng.random() < 0.2 else b] for a, b in pawns]


def crowded(rng, rules, most_keepers=3):
    """A state before a roll. `rules` is a word, a `pc.Rules` or a `House`."""
    settings, players = House.of(rules), rng.randint(2, 4)
    while True:
        pawns = [[a, b if settings.pawns == 2 else 101] for a, b in board(rng, players)]
        if settings.may_begin(pawns):
            cards = dealt(rng, settings.cards, players, most_keepers)
            return pc.State(pawns, rules=str(rules), player=rng.randrange(players), **cards)


def dealt(rng, cards, players, most_keepers):
    rest = rng.sample(cards, len(cards))
    hands = []
    for _ in range(players):
        hands.append([card for card in rest if is_keeper(card)][: rng.randint(0, most_keepers)])
        for card in hands[-1]:
            rest.remove(card)
    return {
        "hands": hands,
        "discard": rest if rng.random() < 0.2 else rng.sample(rest, rng.randint(0, len(rest))),
        "restricted": [seat for seat in range(players) if "restrict" in cards and rng.random() < 0.25],
    }


def wander(rng, rules, events):
    """Every state on a random walk of single steps, rolls and draws."""
    state = crowded(rng, rules, most_keepers=2)
    yield state
    for _ in range(events):
        if state.phase == "over":
            return
        state = rng.choice(state.steps()).after if state.phase == "move" else state.sample(rng)
        yield state


walks = st.builds(
    lambda seed, rules: list(wander(random.Random(seed), rules, 20)),
    st.integers(0, 2**32),
    st.sampled_from([*pc.Rules, "classic", "classic"]),
)
