"""Grading and analysis measure moves by the win probability that they give up."""

import json

import pytest

import primeclimb as pc


def width(interval):
    return interval[1] - interval[0]


@pytest.mark.parametrize("rules", ["duel", "classic-nocards"])
def test_perfect_play_loses_nothing(rules):
    result = pc.grade("perfect", games=11, seed=1, rules=rules)
    assert (result.win_rate, result.interval, result.loss_per_move, result.blunders) == (
        0.5,
        (0.5, 0.5),
        0,
        [],
    )


@pytest.mark.parametrize(
    ("bot", "games"),
    [("greedy", 600), ("vtable", 600), pytest.param("vtable", 50_000, marks=pytest.mark.slow)],
)
def test_grading_agrees_with_plain_counting(bot, games):
    graded = pc.grade(bot, games=min(games, 2000), seed=1)
    counted = pc.match(bot, "perfect", games=games, seed=2)
    assert abs(graded.win_rate - counted.win_rate) < (width(graded.interval) + width(counted.interval)) / 2


def test_for_a_strong_bot_grading_is_over_ten_times_sharper_than_counting():
    result = pc.grade("vtable", games=200, seed=1)
    assert 0 < width(result.interval) < width(result.counted_interval) / 10


def test_a_grade_is_the_analysis_of_its_games():
    result = pc.grade("vtable", games=6, seed=1)
    own = [entry for n in range(6) for entry in pc.analyze(result.game(n)) if entry.state.player == n % 2]
    loss = sum(entry.loss for entry in own)
    assert result.moves == sum(len(entry.state.moves()) > 1 for entry in own)
    assert result.win_rate == pytest.approx(0.5 - loss / 6, abs=1e-6)
    assert result.loss_per_move == pytest.approx(loss / result.moves, abs=1e-6)
    assert result.blunders[0].played == max(own, key=lambda entry: entry.loss).played


def test_blunders_are_the_worst_first_and_their_text_can_be_pasted():
    result = pc.grade("greedy", games=30, seed=1)
    losses = [blunder.loss for blunder in result.blunders]
    assert len(losses) == 10 and losses == sorted(losses, reverse=True)
    for data in json.loads(json.dumps(result.to_dict()))["blunders"]:
        state = pc.State.parse(data["state"])
        chance = {move: probability for probability, move in pc.win_table().rank(state)}
        assert max(chance.values()) == chance[state.move(data["best"])]
        assert max(chance.values()) - chance[state.move(data["played"])] == pytest.approx(
            data["loss"], abs=1e-6
        )
        assert data["state"] in str(result)


def test_capped_games_count_half_and_one_game_proves_nothing():
    low, high = pc.grade("random", games=300, seed=1, max_turns=6).interval
    assert low < 0.5 < high
    assert pc.grade("vtable", games=1, seed=1).interval == (0, 1)


def test_with_cards_a_grade_is_an_estimate_against_expert():
    result = pc.grade("vtable", rules="classic", games=20, seed=1)
    assert result.estimate
    assert result.counted_win_rate == pc.match("vtable", "expert", rules="classic", games=20, seed=1).win_rate
    assert result.interval[1] < 0.5
    assert result.blunders
    assert all(entry.estimate for entry in result.blunders)
    assert "against expert" in str(result)
    assert "estimates" in str(result)
    assert pc.grade("expert", rules="classic:pawns=1", games=2, seed=1).mistakes == 0
    assert not pc.grade("vtable", games=2, seed=1).estimate


@pytest.mark.parametrize(("rules", "players"), [("duel", 2), ("classic", 2), ("junior", 3)])
def test_analysis_has_an_entry_for_each_decision_and_marks_estimates(rules, players):
    game = pc.play(["expert", *["greedy"] * (players - 1)], rules=rules, seed=3)
    analysis = pc.analyze(game)
    assert [(entry.state, entry.played) for entry in analysis] == game.decisions
    assert {entry.estimate for entry in analysis} == {rules != "duel"} == {"estimates" in str(analysis)}
    assert analysis.losses[0] == pytest.approx(0, abs=1e-5)
    assert analysis.losses[1] > 0.01
    assert all(entry.loss >= 0 and entry.best.before == entry.state for entry in analysis)
    assert len(json.loads(json.dumps(analysis.to_dict()))["decisions"]) == len(analysis)


@pytest.mark.parametrize(("against", "players"), [("greedy", 2), ("greedy", 3), (None, 4)])
def test_a_grade_against_any_rival_at_any_table_agrees_with_counting(against, players):
    run = {"players": players, "rules": "duel:pawns=1"}
    graded = pc.grade("positional", against=against, games=120, seed=1, **run)
    assert (graded.against, graded.estimate) == (against or "expert", players > 2)
    same = pc.match("positional", graded.against, games=120, seed=1, **run)
    assert (graded.counted_win_rate, graded.lost) == (same.win_rate, same.lost)
    counted = pc.match("positional", graded.against, games=400, seed=2, **run)
    assert abs(graded.win_rate - counted.win_rate) < (width(graded.interval) + width(counted.interval)) / 2
    assert width(graded.interval) < width(graded.counted_interval)


def test_a_few_games_with_no_mistake_do_not_prove_a_bot_perfect():
    low, high = pc.grade(lambda state, rng: pc.bots.perfect(state, rng), games=20, seed=1).interval
    assert 0.45 < low < 0.49 < high == 0.5
