"""Tables behind `expert`'s features, worked out by asking the engine. fit_expert.py stores them.

| name | index | meaning |
|---|---|---|
| `bumped_to` | space | where a bump usually sends a pawn |
| `hit` | kind, from, to | the chance of a roll that bumps there; kind: 1 if a last pawn, + 2 with `sweep` |
| `finish` | shifts held, space | the chance that a last pawn finishes in one turn |
| `within` | one of `HORIZONS`, low, high | the chance to finish within that many turns, left alone |
| `saving` | shifts held, space | the expected turns that these keepers save a last pawn |
| `setback` | low, high | the expected turns that a restricted turn costs |
| `fate` | space | the expected turns that an action card saves a pawn that lands there |

They are features, not rules: an approximation here makes the bot weaker, never wrong.
"""

from contextlib import suppress
from itertools import combinations, combinations_with_replacement

import numpy as np

import primeclimb as pc
from primeclimb._rules import RuleSet
from primeclimb.judge._estimate import ODDS, ROLLS, best_of_each
from primeclimb.judge._seats import SHIFT_CARDS

HORIZONS = (1, 2, 3, 5, 8)
HANDS = 1 << len(SHIFT_CARDS)


def facts(rules):
    ends = last_pawn_ends(rules)
    spaces = np.arange(102)
    found = {
        "hit": hit_chances(rules, ends),
        "finish": (ends[:, :, 101] @ ODDS)[None],
    }
    if rules == "classic":
        turns, found["finish"] = last_pawn_with_shifts()
        found |= {"saving": turns[0] - turns, "setback": setbacks(), "fate": fates()}
    else:
        found["within"] = finishing_times(rules)
    bumped_to = np.maximum(spaces - 10, 0) if RuleSet(rules).bump == "back-10" else 0 * spaces
    return {"bumped_to": bumped_to.astype(np.int8)} | {
        name: a.astype(np.float16) for name, a in found.items()
    }


def pairs(rules):
    """Where a player's pawns can stand between turns."""
    for low, high in combinations_with_replacement(range(102), 2):
        with suppress(pc.InvalidState):
            if pc.State([(low, high), (0, 0)], rules=rules).winner is None:
                yield low, high


def last_pawn_ends(rules, hand=()):
    """`[from, roll, to]`: can a last pawn end there, having spent all of this hand?"""
    ends = np.zeros((102, len(ROLLS), 102), bool)
    for space in range(101):
        state = pc.State([(space, 101), (0, 0)], rules=rules, hands=[hand, ()] if hand else None)
        for index, roll in enumerate(ROLLS):
            moves = state.roll(*roll).moves()
            targets = moves.pawns[:, 0, 0]
            ends[space, index, targets[~moves._features[:, 1:12].any(axis=1)] if hand else targets] = True
    return ends


def hit_chances(rules, ends):
    passes = ends.copy()
    for space in range(101):
        state = pc.State([(space, 101), (0, 0)], rules=rules)
        for index, roll in enumerate(ROLLS):
            passes[space, index, [step.target for step in state.roll(*roll).steps()]] = True
    passes[:, :, 101] = False
    swept = passes.copy()
    for gap in (1, 2):
        swept[:, :, gap:] |= passes[:, :, :-gap]
        swept[:, :, :-gap] |= passes[:, :, gap:]
    # With a second pawn to take the other die, a pawn can stop after one.
    kinds = [passes, passes if RuleSet(rules).timing == "die" else ends]
    kinds += [swept, swept] if rules == "classic" else []
    hit = np.einsum("kfrt,r->kft", np.array(kinds), ODDS)
    hit[:, :, [0, 101]] = 0
    return hit


def finishing_times(rules):
    turns = pc.value_table(rules).array
    following = np.full((102, 102, len(ROLLS), 2), 101)
    for low, high in pairs(rules):
        pawns = np.tile([(low, high), (0, 0)], (len(ROLLS), 1, 1))
        after, offsets = pc.batch.successors(pawns, ROLLS, rules=rules)
        following[low, high] = after[best_of_each(-turns[tuple(after[:, 0].T)], offsets[:-1]), 0]
    within = [np.zeros((102, 102))]
    within[0][101, 101] = 1
    for _ in range(max(HORIZONS)):
        within.append(within[-1][following[..., 0], following[..., 1]] @ ODDS)
    return np.triu([within[horizon] for horizon in HORIZONS])


def last_pawn_with_shifts():
    """Expected turns, and the chance to finish at once, by hand and space. At most two cards a turn."""
    spends = {}
    for count in range(3):
        for bits in combinations(range(len(SHIFT_CARDS)), count):
            ends = last_pawn_ends("classic", [SHIFT_CARDS[bit] for bit in bits])[:101].reshape(-1, 102)
            # A last column that is always set gives every row an entry, which `reduceat` needs.
            rows, targets = np.nonzero(np.column_stack([ends, np.ones(len(ends), bool)]))
            spends[sum(1 << bit for bit in bits)] = targets, np.searchsorted(rows, np.arange(len(ends)))

    def best(spend, turns):
        targets, starts = spends[spend]
        return np.minimum.reduceat(np.append(turns, np.inf)[targets], starts).reshape(101, -1)

    turns, finish = np.zeros((HANDS, 102)), np.zeros((HANDS, 102))
    turns[:] = pc.value_table("classic").array[101]
    for hand in range(HANDS):
        spending = np.full((101, len(ROLLS)), np.inf)
        for spend in spends:
            if spend and spend & hand == spend:
                spending = np.minimum(spending, best(spend, turns[hand ^ spend]))
        for _ in range(12):
            after = np.minimum(spending, best(0, turns[hand]))
            turns[hand, :101] = 1 + after @ ODDS
        finish[hand, :101] = (after == 0) @ ODDS
    return turns, finish


def setbacks():
    turns = pc.value_table("classic").array
    setback = np.zeros((102, 102))
    for low, high in pairs("classic"):
        state = pc.State([(low, high), (0, 0)], rules="classic", restricted=[0])
        pawns = [state.roll(*roll).moves().pawns[:, 0] for roll in ROLLS]
        starts = np.cumsum([0] + [len(rows) for rows in pawns[:-1]])
        after = np.minimum.reduceat(turns[tuple(np.concatenate(pawns).T)], starts)
        setback[low, high] = 1 + after @ ODDS - turns[low, high]
    return setback


def fates():
    turns = pc.value_table("classic").array[101]
    fate = np.zeros(102)
    for red in pc.RED:
        landed = (
            pc.State([(red - 2, 101), (0, 0)], rules="classic").roll(1, 3).play(f"{red - 2}+3 {red + 1}-1")
        )
        for probability, _, after in landed.chances():
            fate[red] += probability * (turns[red] - turns[after.pawns[0][0]])
    return fate
