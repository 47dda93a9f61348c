"""What `expert` knows."""

import os
import subprocess
import sys
from random import Random

import pytest

import primeclimb as pc
from primeclimb.judge import waiting_judge
from tests.bots.positions import KEEPERS

PAWNS = [(20, 45), (24, 50), (30, 38), (14, 66)]


def chance(players, **cards):
    """Seat 0's chance in the middle of a game of `classic`."""
    return pc.evaluate(pc.State(PAWNS[:players], rules="classic", **cards))[0]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("keeper", ["shift-1", "shift-9", "sweep", "restrict"])
def test_a_keeper_is_worth_something_to_whoever_holds_it(players, keeper):
    others = [[]] * (players - 1)
    assert (
        chance(players, hands=[[keeper], *others])
        > chance(players)
        > chance(players, hands=[*others, [keeper]])
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_restriction_costs_its_victim(players):
    assert chance(players, restricted=[0]) < chance(players) < chance(players, restricted=[1])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_of_two_moves_to_the_same_spaces_the_one_that_draws_is_better(players):
    state = pc.State([(11, 13), *PAWNS[1:players]], rules="classic").roll(2, 7)
    scores = {move: score for score, move in pc.hint(state)}
    assert scores[state.move("13+7 11+2")] > scores[state.move("11+7 18+2")] + 0.02


def test_expert_saves_a_shift_that_vtable_spends_on_a_few_spaces():
    state = pc.State([(0, 0), (0, 0)], rules="classic", hands=[["shift-1"], []]).roll(4, 9)
    assert pc.bots.vtable(state, Random(0)).after.hands[0] == ()
    assert pc.bots.expert(state, Random(0)).after.hands[0] == ("shift-1",)


def test_classic_waits_for_no_table(tmp_path):
    script = (
        "import primeclimb as pc; print(pc.play(['expert', 'vtable'], rules='classic', seed=1).turns > 0)"
    )
    environment = os.environ | {"PRIMECLIMB_CACHE": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("True\n", "")
    assert not any(path.stat().st_size > 10**6 for path in tmp_path.rglob("*"))


@pytest.mark.parametrize(("blank", "draws"), [("goto-0", False), ("goto-101", True)])
def test_expert_reads_the_blanks_before_it_draws(blank, draws):
    rules = pc.RuleSet("classic", without=[card.name for card in pc.Rules.CLASSIC.cards], blanks=[blank])
    state = pc.State([(90, 101), (0, 0)], rules=rules).roll(3, 4)
    assert (pc.bots.expert(state, Random(0)).after.phase == "draw") == draws


@pytest.mark.parametrize("pawns", [(0, 0), (60, 12), (97, 88), (3, 100)])
def test_the_odds_of_a_plain_race_are_nearly_those_of_its_solved_twin(pawns):
    no_deck = pc.RuleSet("classic:pawns=1,bump=none", without=[card.name for card in pc.Rules.CLASSIC.cards])
    estimate, exact = (
        pc.evaluate(pc.State([(space, 101) for space in pawns], rules=rules))
        for rules in (no_deck, no_deck.card_free)
    )
    assert estimate == pytest.approx(exact, abs=0.01)


def test_in_a_race_expert_hurries_even_when_it_cannot_win():
    state = pc.State([(0, 4), (100, 101), (99, 101)], rules="duel:die=4,multiply=no,bump=none").roll(3, 4)
    assert sum(pc.bots.expert(state, Random(0)).after.pawns[0]) == 11


@pytest.mark.parametrize(
    "text",
    [
        "classic 64,72/98,101 dice=4,4,4,4 "
        "hands=shift-1,shift-3,shift-4,shift-7,shift-9/shift-2,shift-5,shift-6,shift-8",
        f"classic 12,45/20,47/33,60/5,88 dice=3,3,3,3 hands={','.join(KEEPERS)}/-/-/-",
    ],
    ids=["five shifts", "every keeper"],
)
def test_nothing_misses_a_win_that_takes_many_keepers(text):
    state = pc.State.parse(text)
    score, move = pc.hint(state)[0]
    assert (score, move.after.winner, pc.bots.expert(state, None).after.winner) == (1, 0, 0)
    assert pc.evaluate(state)[0] == pc.rollout(state, games=2, seed=1).win_probability[0] == 1
    best, loss = waiting_judge(state.rules, state.players).slip(state.moves(1)[0])
    assert (best.after.winner, loss > 0) == (0, True)


def test_expert_wins_now_even_if_it_is_sure_to_win_later():
    rules = pc.RuleSet("classic", without=[card.name for card in pc.Rules.CLASSIC.cards], blanks=["goto-101"])
    state = pc.State([(98, 101), (0, 0)], rules=rules).roll(1, 2)
    assert [score for score, _ in pc.hint(state)[:2]] == [1, 1]
    assert pc.bots.expert(state, None).after.winner == pc.hint(state)[0][1].after.winner == 0


def test_expert_looks_at_a_costly_way_to_stop_a_rival():
    state = pc.State.parse(
        "classic 37,88/47,101 dice=2,7 hands=restrict,shift-4,shift-5,shift-9,sweep/shift-2,shift-8"
    )
    moves = (pc.bots.expert(state, None), state.move("shift:37+9 sweep:46 restrict:B 46*2 88+7"))
    played, costly = pc.evaluate([move.after for move in moves], depth=1)[:, 0]
    assert played > costly - 0.01
