"""A suite values each move as a hint does, and grades a bot by what its moves lose."""

import pickle
import runpy
from pathlib import Path
from random import Random

import numpy as np
import pytest

import primeclimb as pc
from primeclimb import Suite

ROLLED = pc.State([(14, 30), (3, 50)]).roll(3, 9)


@pytest.fixture(scope="module")
def classic():
    return Suite.sample(40, rules="classic", players=3, seed=1)


def racer(options):
    return options.pawns[:, 0].sum(axis=1) + 20 * options.hands[:, 0].sum(axis=1)


def loss_by_hint(state, move, depth=None):
    hints = pc.hint(state, depth=depth)
    return hints[0][0] - next(score for score, listed in hints if listed == move)


def test_a_sample_is_the_unforced_decisions_of_experts_games(classic):
    match = pc.match("expert", "expert", games=2, seed=5)
    states = [state for game in map(match.game, (0, 1)) for state, _ in game.decisions]
    unforced = tuple(state for state in states if len(state.moves()) > 1)
    assert Suite.sample(len(unforced), seed=5).states == unforced
    assert Suite.sample(5, rules="classic", players=3, seed=1).states == classic.states[:5]
    assert (len(classic), classic.rules, classic.players) == (40, "classic", 3)


def test_a_solved_game_is_graded_exactly():
    suite, table = Suite.sample(200, seed=1), pc.win_table()
    perfect, greedy = suite.grade("perfect"), suite.grade("greedy")
    assert (perfect.loss_per_move, perfect.agreement, perfect.blunders, perfect.estimate) == (0, 1, [], False)
    after = [pc.bots.greedy(state, Random(0)).after for state in suite.states]
    losses = [
        table.win_probability(state, state.player) - table.win_probability(played, state.player)
        for state, played in zip(suite.states, after, strict=True)
    ]
    assert greedy.losses == pytest.approx(losses, abs=1e-6)
    assert greedy.interval[0] < greedy.loss_per_move == pytest.approx(np.mean(losses))
    assert greedy.agreement == np.mean(np.array(losses) < 1e-9)
    assert [each.loss for each in greedy.blunders] == pytest.approx(sorted(losses)[:-11:-1], abs=1e-6)
    assert greedy.blunders[0].best == table.best(greedy.blunders[0].state)


@pytest.mark.parametrize("depth", [None, 0, 1])
def test_the_losses_are_those_of_a_hint(classic, depth):
    states = classic.states[12:15]
    result = Suite(states, depth=depth).grade("greedy")
    losses = [loss_by_hint(state, pc.bots.greedy(state, Random(0)), depth) for state in states]
    assert result.losses == pytest.approx(losses, abs=1e-6)
    assert result.estimate and any(losses)


@pytest.mark.parametrize("limit", [None, 30])
def test_a_scorer_is_graded_in_a_few_calls_as_it_would_be_alone(classic, limit):
    def spoiling(options):
        calls.append(len(options))
        scores = racer(options)
        options.pawns[:] = 0
        return scores

    calls, alone = [], pc.scorer(racer, limit=limit)
    losses = classic.grade(lambda state, rng: alone(state, rng)).losses.tolist()
    for _ in range(2):
        assert classic.grade(pc.scorer(spoiling, limit=limit)).losses.tolist() == losses
    assert len(calls) < 10
    assert sum(calls) == 2 * sum(len(state.moves(limit)) for state in classic.states)


def test_a_bot_that_uses_its_rng_gets_the_same_number_every_time(classic):
    assert classic.grade("random") == classic.grade("random")


def test_a_move_that_the_engine_does_not_rank_is_valued_when_it_is_played():
    shifts = [f"shift-{number}" for number in range(1, 10)]
    state = pc.State([(30, 50), (3, 4)], rules="classic", hands=[shifts, []]).roll(2, 3)
    wasteful = " ".join(f"shift:{30 - n}+{2 * n + 1} shift:{31 + n}-{2 * n + 2}" for n in range(4))
    wasteful += " 26-2 24-3 end"
    assert state.winning_move()
    loss = Suite([state]).grade(lambda state, rng: wasteful).loss_per_move
    assert loss == pytest.approx(1 - pc.evaluate(state.play(wasteful))[0], abs=1e-6)


def test_a_result_prints_and_converts_like_any_other(classic):
    result = classic.grade("greedy")
    assert str(result).startswith("greedy on 40 decisions of classic for 3")
    assert all(part in str(result) for part in ("95% interval", "estimates", str(result.blunders[0].state)))
    assert result.to_dict()["agreement"] == result.agreement
    assert pickle.loads(pickle.dumps(result)).losses.tolist() == result.losses.tolist()


def test_a_pickle_keeps_the_values(classic):
    assert pickle.loads(pickle.dumps(classic)).grade("vtable") == classic.grade("vtable")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda state, rng: None, "returned None"),
        (pc.scorer(lambda options: np.where(options.pawns[:, 0, 1] == 99, np.nan, 0)), "NaN"),
    ],
)
def test_a_fault_names_its_decision(bot, cause):
    with pytest.raises(pc.BotError, match=cause) as raised:
        Suite([ROLLED, pc.State().roll(1, 2)]).grade(bot)
    assert raised.value.state == ROLLED


def test_a_scorer_that_fails_only_on_a_batch_has_still_failed():
    with pytest.raises(pc.BotError, match="many decisions at once"):
        Suite([ROLLED] * 2).grade(pc.scorer(lambda options: np.zeros(len(ROLLED.moves()))))


def test_progress_is_told_and_may_stop_the_work(classic):
    def stop(done, total):
        raise KeyboardInterrupt((done, total))

    with pytest.raises(KeyboardInterrupt, match=r"\(\d+, 40\)"):
        Suite(classic.states, progress=stop)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Suite([]), pc.InvalidArgument, "from 1 to"),
        (lambda: Suite([str(ROLLED)]), TypeError, "State.parse"),
        (lambda: Suite(7), TypeError, "not int"),
        (lambda: Suite([pc.State()]), pc.InvalidArgument, "phase .* is roll"),
        (lambda: Suite([ROLLED, pc.State(players=3).roll(1, 2)]), pc.InvalidArgument, "duel for 2"),
        (lambda: Suite([ROLLED], depth=4), pc.InvalidArgument, "depth"),
        (lambda: Suite.sample(0), pc.InvalidArgument, "count"),
        (lambda: Suite.sample(10**6, depth=9), pc.InvalidArgument, "depth"),
        (lambda: Suite([ROLLED]).grade("nobody"), pc.BotError, "nobody"),
        (lambda: Suite([pc.State(rules="classic").roll(1, 2)]).grade("perfect"), pc.Unsolved, "expert"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "games"), [("duel", 1000), ("classic", 300)])
def test_its_order_of_a_dozen_bots_is_that_of_their_win_rates(rules, games, monkeypatch):
    scripts = Path(__file__).parents[1] / "scripts"
    monkeypatch.syspath_prepend(scripts)
    script = runpy.run_path(str(scripts / "suites.py"))
    correlation, apart, right = script["agreement"](script["measured"](rules, games))
    assert correlation > 0.85
    assert right > 0.9 * apart > 50


@pytest.mark.slow
def test_the_interval_covers_the_loss_on_all_such_decisions():
    results = [Suite.sample(500, seed=seed << 32).grade("vtable") for seed in range(200)]
    truth = np.mean([result.loss_per_move for result in results])
    assert np.mean([result.interval[0] < truth < result.interval[1] for result in results]) > 0.9
