"""Hints and odds: exact where the table is there, honest estimates elsewhere, and never a wait."""

import os
import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb.bots import prepare
from primeclimb.judge import advise, odds, ready_judge
from primeclimb.judge._evaluate import estimating_judge
from tests.bots.positions import GAMES, SOLVED, big_hand, decisions, states


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_a_hint_ranks_every_move_and_starts_with_experts(rules, players):
    prepare(pc.bots.expert, rules, players)
    for state in decisions(rules, players, 30):
        hints = pc.hint(state)
        scores, moves = zip(*hints, strict=True)
        assert hints.exact == ((rules, players) in SOLVED)
        assert sorted(moves) == sorted(state.moves())
        assert list(scores) == sorted(scores, reverse=True)
        assert 0 <= scores[-1] <= scores[0] <= 1
        assert moves[0] == pc.bots.expert(state, Random(0))


@pytest.mark.parametrize("rules", ["duel", "classic-nocards"])
def test_where_the_game_is_solved_hints_are_the_tables_and_expert_is_perfect(rules):
    table = pc.win_table(rules)
    for state in decisions(rules, 2, 60):
        assert pc.hint(state) == table.rank(state)
        assert (
            pc.bots.expert(state, Random(0)) == pc.bots.perfect(state, Random(0)) == table.rank(state)[0][1]
        )


@pytest.mark.parametrize(("rules", "players"), GAMES)
def test_odds_hints_and_single_scores_agree_in_every_phase(rules, players):
    prepare(pc.bots.expert, rules, players)
    for state in states(rules, players, 70):
        chances = odds(state).chances
        assert len(chances) == players
        assert sum(chances) == pytest.approx(1)
        if state.phase == "over":
            assert chances[state.winner] == 1
        if state.phase == "move":
            ranked = advise(state)
            assert chances[state.player] == pytest.approx(ranked[0][0], abs=1e-6)
            for score, move in (ranked[0], ranked[len(ranked) // 2], ranked[-1]):
                assert ready_judge(rules, players).score(move) == pytest.approx(score, abs=1e-6)


@pytest.mark.parametrize("depth", [0, 1])
def test_at_a_depth_the_best_hint_is_the_evaluation_at_that_depth(depth):
    for state in decisions("classic", 2, 4) + decisions("junior", 3, 6):
        hints = pc.hint(state, depth=depth)
        (score, move), seat = hints[0], state.player
        assert hints.complete
        assert score == pc.evaluate(state, depth=depth)[seat]
        assert score == pytest.approx(pc.evaluate(move.after, depth=depth)[seat], abs=1e-6)


def test_a_hint_gives_each_move_its_own_figure_and_ranks_by_it():
    for state in decisions("classic", 2, 40, seed=3):
        moves = state.moves()
        guessed = dict(zip(moves, pc.evaluate(moves)[:, state.player], strict=True))
        closer = [(score, move) for score, move in pc.hint(state, depth=0) if score != guessed[move]]
        assert all(score == pc.evaluate(move.after)[state.player] for score, move in closer)


def test_a_move_that_a_big_hand_leaves_off_the_list_still_gets_a_score():
    state = big_hand()
    wasteful = state.move("shift:45-9 shift:36-8 shift:28-7 shift:21-6 shift:15-5 12-2 10-2 8-2 6-2")
    ranked = pc.hint(state)
    assert (len(ranked), ranked.complete) == (50_000, False)
    assert 0 < ready_judge(state.rules, state.players).score(wasteful) < ranked[0][0]


@pytest.mark.parametrize("rules", ["duel", "classic-nocards"])
def test_the_estimate_before_a_solve_is_close_to_the_truth(rules):
    table, estimate = pc.win_table(rules), estimating_judge(rules, 2)
    errors = [estimate.chances(state)[0] - table.win_probability(state, 0) for state in states(rules, 2, 400)]
    assert np.abs(errors).mean() < 0.015


def test_hints_are_a_list_that_keeps_its_flag_through_a_pickle():
    pc.win_table("duel")
    hints = pc.hint(pc.State().roll(3, 9))
    copy = pickle.loads(pickle.dumps(hints))
    assert isinstance(hints, list)
    assert (copy, copy.exact) == (hints, True)


def test_a_hint_needs_a_decision():
    with pytest.raises(pc.IllegalMove, match="roll"):
        pc.hint(pc.State())


def test_a_table_that_the_cache_has_dropped_is_solved_again(monkeypatch):
    started = []
    monkeypatch.setattr("primeclimb.judge._hints.ready_judge", estimating_judge)
    monkeypatch.setattr("primeclimb.judge._hints.solve_in_background", started.append)
    state = pc.State(rules="duel:die=5").roll(3, 4)
    assert not pc.hint(state).exact and not pc.hint(state).exact
    assert started == [state.rules] * 2


def test_with_an_empty_cache_a_hint_is_an_estimate_and_says_so_once(tmp_path):
    script = (
        "import primeclimb as pc; state = pc.State().roll(3, 9);"
        "print(pc.hint(state).exact, pc.hint(state).exact,"
        "pc.tables._shared.background_progress('duel') is not None)"
    )
    environment = os.environ | {"PRIMECLIMB_CACHE": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, "False False True\n")
    assert run.stderr.count("estimates") == 1
