"""How good the engine is. With `-s` these print the figures of docs/engine.md."""

from itertools import product
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.judge import luck, rollouts
from tests.engine.positions import house

pytestmark = pytest.mark.slow


def mean_and_margin(values):
    return np.mean(values), 1.96 * np.std(values, ddof=1) / len(values) ** 0.5


def outlooks(game):
    """Each state before a roll or draw, and the game's result less the luck from there on, by seat."""
    players = game.start.players
    events = [(before, after) for before, what, after in game.history if not isinstance(what, pc.Move)]
    result = np.full(players, 1 / players) if game.winner is None else np.eye(players)[game.winner]
    return [before for before, _ in events], result - luck(events)[::-1].cumsum(axis=0)[::-1]


def share_against_vtables(rules, players, seeds):
    """`expert` plays each seed from every seat."""

    def score(seed, seat):
        bots = ["expert" if other == seat else "vtable" for other in range(players)]
        return outlooks(pc.play(bots, rules=rules, seed=seed, max_turns=600))[1][0, seat]

    share, margin = mean_and_margin(
        [np.mean([score(seed, seat) for seat in range(players)]) for seed in seeds]
    )
    print(f"\n| `{rules}` | {players} | {len(seeds) * players:,} | {share:.1%} ± {100 * margin:.1f} |")
    return share, margin


@pytest.mark.parametrize(("rules", "players"), [("classic", 2), *product(pc.Rules, [3, 4])])
def test_expert_takes_more_than_its_share_from_vtables(rules, players):
    share, margin = share_against_vtables(rules, players, range(240 // players))
    assert share - margin > 1 / players


@pytest.mark.parametrize("number", range(24))
def test_and_under_any_house_rules(number):
    rules = pc.RuleSet(str(house(Random(number))))
    # For two, a game without cards is solved.
    players = (2 if rules.red == "card" else 3) + number % 2
    share, margin = share_against_vtables(rules, players, range(120 // players))
    assert share + margin / 2 > 1 / players


@pytest.mark.parametrize(("players", "games"), [(2, 500), (4, 2000)])
def test_the_odds_are_calibrated_in_every_tenth_of_the_scale(players, games):
    said, found = [], []
    for seed in range(games):
        states, results = outlooks(pc.play(["expert"] * players, rules="classic", seed=seed))
        said.append(pc.evaluate(states).ravel())
        found.append(results.ravel())
    tenths = [np.minimum(10 * each, 9).astype(int) for each in said]
    counts = np.array([np.bincount(tenth, minlength=10) for tenth in tenths])
    excess = np.array(
        [np.bincount(t, f - s, minlength=10) for t, f, s in zip(tenths, found, said, strict=True)]
    )
    gaps = excess.sum(axis=0) / counts.sum(axis=0)
    margins = 1.96 * np.sqrt(((excess - gaps * counts) ** 2).sum(axis=0)) / counts.sum(axis=0)
    print(f"\n{players} players: wins less odds {(100 * gaps).round(1)}, margins {(100 * margins).round(1)}")
    assert np.abs(gaps).max() < 0.02


def test_expert_gives_up_little_by_the_judgement_of_rollouts():
    """A deeper search proposes a move, and rollouts price it. If they picked, their noise would count."""
    games, gains, claims = 100, [], []
    for seed in range(games):
        gain = claim = 0
        for number, (state, played) in enumerate(
            pc.play(["expert"] * 2, rules="classic", seed=seed).decisions
        ):
            if state.player != seed % 2 or played.after.winner is not None:
                continue
            hints = pc.hint(state, depth=1)
            score, better = hints[0]
            if better != played:
                theirs, ours = rollouts([better.after, played.after], games=40, seed=1000 * seed + number)
                gain += theirs.win_probability[state.player] - ours.win_probability[state.player]
                claim += score - next(each for each, move in hints if move == played)
        gains.append(gain)
        claims.append(claim)
    (gain, margin), (claim, _) = mean_and_margin(gains), mean_and_margin(claims)
    print(
        f"\nPoints a game: {100 * gain:.2f} ± {100 * margin:.2f} by rollouts, {100 * claim:.2f} by the search"
    )
    assert gain - margin < 0.005


def test_the_guess_at_a_draw_is_near_the_mean_over_the_deck():
    gaps, losses = [], []
    for seed in range(100):
        for state, _ in pc.play(["expert"] * 2, rules="classic", seed=seed).decisions:
            moves = state.moves(limit=2000)
            guessed = pc.evaluate(moves)[:, state.player]
            averaged = pc.evaluate([move.after for move in moves])[:, state.player]
            gaps.extend(np.abs(guessed - averaged)[moves.draws])
            losses.append(averaged.max() - averaged[guessed.argmax()])
    mean, rare, worst = 100 * np.array([np.mean(gaps), np.quantile(gaps, 0.99), np.max(gaps)])
    print(f"\nPoints off: {mean:.2f} on average, {rare:.1f} once in a hundred, {worst:.1f} at worst")
    print(
        f"Another move in {np.mean(np.greater(losses, 0)):.1%}, losing {100 * np.mean(losses):.3f} a decision"
    )
    assert mean < 0.5
