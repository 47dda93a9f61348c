"""The numbering of steps and states that the three adapters share."""

import hashlib
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.envs import ACTIONS, action_id, action_mask, action_step, actions, legal_steps, observation
from tests.engine import positions
from tests.envs.seatings import SEATINGS


@cache
def wander(rules, players):
    """The states of some games of random steps, from crowded starts."""
    rng, states = Random(1), []
    for _ in range(40):
        spaces = rng.sample(range(1, 60), 2 * players)
        pairs = zip(spaces[::2], spaces[1::2], strict=True)
        state = pc.State([pair[: pc.RuleSet(rules).pawns] for pair in pairs], rules=rules)
        for _ in range(120):
            states.append(state)
            if state.phase == "over":
                break
            state = rng.choice(state.steps()).after if state.phase == "move" else state.sample(rng)
    return states


def named(state):
    return {actions(state.rules)[action]: str(step) for action, step in legal_steps(state).items()}


@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_each_legal_step_has_an_id_of_its_own(rules, players):
    for state in wander(rules, players):
        steps = state.steps() if state.phase == "move" else []
        assert legal_steps(state) == {action_id(step): step for step in steps}
        assert list(np.flatnonzero(action_mask(state))) == list(legal_steps(state))
        assert len(legal_steps(state)) == len(steps)


@pytest.mark.parametrize(("rules", "players"), SEATINGS)
def test_an_observation_tells_every_state_apart(rules, players):
    states = set(wander(rules, players))
    seen = np.array([observation(state, 0) for state in states])
    assert len({row.tobytes() for row in seen}) == len(states)
    assert (seen.min(), seen.max(), seen.dtype) == (0, 1, np.float32)


def test_an_observation_shows_where_a_pawn_began():
    from_13 = pc.State([(0, 13), (0, 0)], rules="classic").roll(7, 7).play("13+7 20+7 27-7")
    from_27 = pc.State([(0, 27), (0, 0)], rules="classic").roll(7, 7).play("27-7 20+7 27-7")
    assert from_13.pawns == from_27.pawns
    assert (from_13.play("20-7").phase, from_27.play("20-7").phase) == ("roll", "draw")
    assert not np.array_equal(observation(from_13), observation(from_27))


def test_ids_and_observations_never_change():
    state = pc.State.parse("classic 14,30/3,50 turn=B phase=move dice=3,9 hands=sweep/shift-3 discard=fifty")
    assert len(set(ACTIONS)) == len(ACTIONS) == 205
    assert hashlib.sha256(" ".join(ACTIONS).encode()).hexdigest()[:12] == "1d72ca0a5c9b"
    assert list(np.flatnonzero(observation(state))) == [3, 152, 218, 336, 408, 411, 416, 422, 475, 493, 507]


def test_a_die_is_named_by_pawn_operation_and_value():
    names = named(pc.State([(3, 50), (14, 30)], player=1).roll(3, 9))
    assert (names["low-3"], names["high*3"], names["high/3"]) == ("14-3", "30*3", "30/3")


def test_magic_moves_are_named_by_the_pawn_that_moves():
    state = pc.State([(20, 90), (0, 0)], rules="junior").roll(3, 4).play("90+3 93+4")
    assert named(state) == {"magic:low*2": "magic:20>40", "magic:high>red": "magic:97>101"}


def test_rivals_are_counted_from_the_mover():
    hands = [["sweep"], ["restrict"], []]
    state = pc.State([(0, 0), (10, 101), (5, 40)], rules="classic", player=1, hands=hands).roll(1, 2)
    assert named(state)["restrict:rival1"] == "restrict:C"
    drawing = state.play(state.move("10+1 11+2"))
    assert named(drawing.draw("sixty-four"))["sixty-four:rival1-high"] == "sixty-four:C40"
    swapped = {ACTIONS[action]: step.after for action, step in legal_steps(drawing.draw("swap")).items()}
    assert swapped["swap:own-low/rival2-low"].pawns == ((0, 13), (0, 101), (5, 40))


def test_a_position_looks_the_same_from_any_seat():
    first = pc.State([(1, 2), (3, 4), (5, 6)], rules="classic", hands=[["sweep"], [], []], restricted=[1])
    turned = pc.State(
        [(5, 6), (1, 2), (3, 4)], rules="classic", player=1, hands=[[], ["sweep"], []], restricted=[2]
    )
    assert np.array_equal(observation(first), observation(turned))
    assert np.array_equal(observation(first, 2), observation(turned, 0))


def test_an_observation_needs_a_seat_at_the_table():
    with pytest.raises(pc.InvalidArgument, match="no seat 2"):
        observation(pc.State(), 2)


def test_a_policy_over_ids_is_a_bot():
    def first_legal(state, rng):
        return legal_steps(state)[action_mask(state).argmax()]

    assert pc.play([first_legal, "greedy"], rules="classic", seed=1).winner is not None


def test_any_house_rules_give_each_step_an_id_and_each_state_an_observation_of_its_own():
    rng, appended = Random(1), set()
    for _ in range(60):
        rules = str(positions.house(rng, rng.choice(["card", "card", None])))
        names, states = actions(rules), set(positions.wander(rng, rules, 60))
        assert names[:205] == ACTIONS
        assert len({observation(state, 0).tobytes() for state in states}) == len(states)
        for state in (state for state in states if state.phase == "move"):
            assert action_mask(state).shape == (len(set(names)),)
            for step in state.steps():
                assert action_step(state, action_id(step)) == step
                if action_id(step) >= 205:
                    appended.add(step.kind.rstrip("-0123456789"))
                    assert names[action_id(step)].startswith(f"{step.kind}:")
    assert appended >= {"shift", "steal"}


def test_blanks_append_to_the_ids_and_the_observation():
    rules = pc.RuleSet("classic", blanks=["goto-50", "shift-20", "shift-20"], without=["sweep"])
    shifts = ("shift:low+20", "shift:low-20", "shift:high+20", "shift:high-20")
    steals = tuple(f"steal:rival{place}/shift-20" for place in (1, 2, 3))
    assert actions(rules) == (*ACTIONS, *shifts, *steals, "goto-50:low", "goto-50:high")
    assert actions("junior:die=6") == ACTIONS
    state = pc.State([(10, 12), (3, 4)], rules=rules, hands=[[], ["shift-20"]], discard=["shift-20"])
    boxed = pc.State(state.pawns, rules="classic")
    assert observation(state).tolist() == [*observation(boxed), 0, 0.5, 0.5, 0, 0]
    choosing = state.roll(1, 5).play("10+1 12+5").draw("goto-50")
    assert observation(choosing)[-1] == 1
    assert named(choosing) == {"goto-50:low": "goto-50:11", "goto-50:high": "goto-50:17"}
    state = state.replace(player=1, pawns=[(10, 12), (3, 40)], dice=(1, 2))
    assert [named(state)[name] for name in ("shift:low+20", "shift:high-20")] == ["shift:3+20", "shift:40-20"]


@pytest.mark.parametrize("action", [2, np.int8(2), np.array(2)])
def test_a_policys_answer_may_be_any_kind_of_integer(action):
    assert str(action_step(pc.State().roll(3, 9), action)) == "0+3"


@pytest.mark.slow
def test_the_recipe_for_a_bot_passes_strict_mypy(tmp_path):
    page = (Path(__file__).parents[2] / "docs/adapters.md").read_text(encoding="utf-8")
    (recipe,) = (block.partition("```")[0] for block in page.split("```python") if "def policy" in block)
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "-c", recipe]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
