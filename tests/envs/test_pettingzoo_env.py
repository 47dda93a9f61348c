import pytest
from pettingzoo.test import api_test, render_test, seed_test

import primeclimb as pc
from primeclimb.envs import ACTIONS, action_id
from primeclimb.envs.pettingzoo import env
from tests.envs.seatings import SEATINGS


def begun(start=None, **options):
    table = env(**options)
    table.reset(seed=7, options={"start": start} if start else None)
    return table


def endings(table):
    """What each agent is told as it leaves: reward, terminated, truncated."""
    told = {}
    for agent in table.agent_iter():
        told[agent] = table.last()[1:4]
        table.step(None)
    return told


@pytest.mark.filterwarnings("ignore:reset ignores 'options'", "error:Action mask")
@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_passes_pettingzoos_own_checks(rules, players):
    table = env(rules, players=players)
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    api_test(table, num_cycles=200)
    seed_test(lambda: env(rules, players=players), num_cycles=100)


def test_passes_pettingzoos_render_check(capsys):
    render_test(env)
    assert "duel 0,0/0,0" in capsys.readouterr().out


def test_a_seed_deals_the_game_that_play_deals():
    game = pc.play(["greedy", "vtable", "greedy"], rules="classic", seed=7)
    table = begun(rules="classic", players=3)
    for state, move in game.decisions:
        assert (table.position, table.agent_selection) == (state, f"player_{state.player}")
        for step in move.steps:
            table.step(action_id(step))
    assert table.game().final == game.final
    assert endings(table) == {
        f"player_{seat}": (1 if seat == game.winner else -0.5, True, False) for seat in range(3)
    }


def test_only_the_mover_has_legal_actions():
    table = begun()
    assert table.observe("player_0")["action_mask"].any()
    assert not table.observe("player_1")["action_mask"].any()


def test_an_illegal_action_costs_its_maker_the_game():
    table = begun()
    with pytest.warns(UserWarning, match="action_mask"):
        table.step(ACTIONS.index("low-1"))
    assert table.infos["player_0"]["illegal_action"]
    assert endings(table) == {"player_0": (-1, True, False), "player_1": (0, True, False)}


def test_a_long_game_is_truncated():
    table = begun(pc.State().roll(1, 2), max_steps=1)
    table.step(ACTIONS.index("low+1"))
    assert endings(table) == {"player_0": (0, False, True), "player_1": (0, False, True)}


@pytest.mark.parametrize(
    ("action", "error"), [(-1, pc.IllegalMove), (205, pc.IllegalMove), (1.0, TypeError), (None, TypeError)]
)
def test_what_is_no_action_at_all_raises_and_changes_nothing(action, error):
    table = begun()
    before = table.position
    with pytest.raises(error):
        table.step(action)
    assert (table.position, table.last()[2]) == (before, False)
