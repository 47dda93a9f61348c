"""Who beats whom. The slow tests are the proofs, by counted wins."""

import pytest

import primeclimb as pc
from tests.bots.positions import GAMES, wins

LADDER = [("greedy", "random"), ("positional", "greedy"), ("vtable", "positional")]


def win_rate(bot, rival, rules, players, games):
    """The bot's win rate, and its standard error."""
    rate = wins(bot, rival, rules, players, games, seed=1) / games
    error = (rate * (1 - rate) / games) ** 0.5
    print(
        f"\n{bot} against {rival}, {rules}, {players} players, {games} games: {rate:.1%} ± {1.96 * error:.1%}"
    )
    return rate, error


@pytest.mark.parametrize(("bot", "rival"), LADDER)
@pytest.mark.parametrize("rules", pc.Rules)
def test_each_simple_bot_beats_the_one_before(bot, rival, rules):
    rate, error = win_rate(bot, rival, rules, 2, 60 if rival == "random" else 600)
    assert rate - 2 * error > 0.5


@pytest.mark.parametrize("bot", ["vtable", "aggressive"])
@pytest.mark.parametrize(("rules", "players"), [("classic", 4), ("junior", 3)])
def test_the_table_bots_take_more_than_their_share_from_several_greedy_rivals(bot, rules, players):
    rate, error = win_rate(bot, "greedy", rules, players, 300)
    assert rate - 2 * error > 1 / players


@pytest.mark.parametrize("players", [2, 4])
def test_expert_beats_vtable_with_cards(players):
    rate, error = win_rate("expert", "vtable", "classic", players, 60)
    assert rate - 3 * error > 1 / players


@pytest.mark.parametrize(("bot", "expected"), [("vtable", 0.465), ("greedy", 0.175)])
def test_the_simple_bots_score_as_expected_against_perfect(bot, expected):
    assert pc.match(bot, "perfect", games=2000, seed=1).win_rate == pytest.approx(expected, abs=0.025)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players", "floor"), [("classic", 2, 0.56), ("classic", 4, 0.25), ("junior", 2, 0.5)]
)
def test_expert_beats_vtable_beyond_doubt(rules, players, floor):
    rate, error = win_rate("expert", "vtable", rules, players, 20_000)
    assert rate - 2.58 * error > floor


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"), [game for game in GAMES if game[1] > 2 and game != ("classic", 4)]
)
def test_expert_takes_more_than_its_share_at_a_table_of_vtables(rules, players):
    rate, error = win_rate("expert", "vtable", rules, players, 1200)
    assert rate - 2 * error > 1 / players
