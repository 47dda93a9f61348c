"""`play`: who is asked, what an answer may be, and what a bad one does."""

import json
import subprocess
import sys

import pytest

import primeclimb as pc
from tests.arena.players import first


@pytest.mark.parametrize("rules", list(pc.Rules))
def test_a_game_is_an_unbroken_chain_that_ends_in_a_win(rules):
    game = pc.play(["greedy", "random"], rules=rules, seed=2)
    assert [event.before for event in game.history] == [game.start, *(e.after for e in game.history[:-1])]
    assert game.final.pawns[game.winner] == (101, 101)
    assert all(state.play(move) == move.after for state, move in game.decisions)
    assert str(rules) in str(game)
    assert json.loads(json.dumps(game.to_dict()))["turns"] == game.turns


@pytest.mark.parametrize("rules", list(pc.Rules))
def test_a_move_its_text_and_its_steps_play_the_same_game(rules):
    def by_text(state, rng):
        return str(pc.bots.greedy(state, rng))

    plan = []

    def by_steps(state, rng):
        plan[:] = plan or pc.bots.greedy(state, rng).steps
        return plan.pop(0)

    def step_then_move(state, rng):
        if not plan:
            return by_steps(state, rng)
        return state.move(" ".join(str(plan.pop(0)) for _ in range(len(plan))))

    for seed in range(5):
        expected = pc.play(["greedy", "greedy"], rules=rules, seed=seed)
        for bot in (by_text, by_steps, step_then_move):
            assert pc.play([bot, bot], rules=rules, seed=seed) == expected


def test_a_bot_is_asked_even_when_its_move_is_forced():
    asked = []

    def bot(state, rng):
        asked.append(len(state.moves()))
        return first(state, rng)

    start = pc.State([(7, 101), (0, 0)], rules="classic", restricted=[0]).roll(5, 9)
    assert pc.play([bot, bot], start=start, max_turns=1).turns == 1
    assert asked == [1]


def test_a_game_at_the_cap_has_no_winner():
    game = pc.play([first, first], seed=1, max_turns=9)
    assert (game.winner, game.turns, game.final.phase) == (None, 9, "roll")


def test_start_sets_the_rules_and_the_first_seat():
    game = pc.play(["greedy"] * 3, start=pc.State(rules="junior", players=3, player=2), seed=1)
    assert (game.rules, game.decisions[0][0].player) == ("junior", 2)


def test_a_function_that_cannot_be_called_as_a_bot_is_told_how():
    with pytest.raises(pc.BotError, match=r"a bot takes \(state, rng\).* needs @pc.scorer"):
        pc.match(lambda options: options.draws, "greedy", games=1)
    with pytest.raises(pc.BotError, match="raised TypeError") as caught:
        pc.match(lambda state, rng: state + 1, "greedy", games=1)
    assert "scorer" not in str(caught.value)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda state: 1 / 0, "raised ZeroDivisionError: division by zero (test_game_loop.py, line"),
        (lambda state: sys.exit(3), "raised SystemExit: 3"),
        (lambda state: None, "returned None"),
        (lambda state: state.moves(), "type Moves"),
        (lambda state: "50+1", "answered '50+1'"),
        (lambda state: "", "answered ''"),
        (lambda state: "\ud800\x1b[2J", "answered"),
        (lambda state: pc.State([(5, 6), (0, 0)]).roll(1, 2).moves()[0], "answered"),
    ],
)
def test_a_fault_names_the_bot_the_seed_and_the_state(answer, words):
    def culprit(state, rng):
        return answer(state)

    with pytest.raises(pc.BotError) as caught:
        pc.play([culprit, "greedy"], seed=41)
    state = pc.play([first, first], seed=41, max_turns=1).decisions[0][0]
    assert all(part in str(caught.value) for part in ("culprit", "seed 41", str(state), words))
    assert "\x1b" not in str(caught.value)


def test_the_bots_own_exception_is_the_cause():
    for call in (lambda bot: pc.play([bot, bot]), lambda bot: pc.match(bot, bot)):
        with pytest.raises(pc.BotError) as caught:
            call(lambda state, rng: {}["key"])
        assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("bots", "options", "error"),
    [
        ("greedy", {}, TypeError),
        (["greedy", 3], {}, TypeError),
        (["greedy"], {}, pc.InvalidState),
        (["greedy"] * 5, {"rules": "classic"}, pc.InvalidState),
        (["greedy"] * 3, {"start": pc.State()}, pc.InvalidArgument),
        (["greedy"] * 2, {"start": pc.State(), "rules": "junior"}, pc.InvalidArgument),
        (["greedy"] * 2, {"start": "duel"}, TypeError),
        (["greedy"] * 2, {"seed": 1.5}, TypeError),
        (["greedy"] * 2, {"seed": 10**5000}, pc.InvalidArgument),
        (["greedy"] * 2, {"max_turns": -1}, pc.InvalidArgument),
        (["greedy", "nobody"], {}, pc.BotError),
        (["greedy", "perfect"], {"rules": "classic"}, pc.Unsolved),
    ],
)
def test_bad_arguments_are_refused(bots, options, error):
    with pytest.raises(error):
        pc.play(bots, **options)


def test_a_match_in_one_process_loads_no_process_or_terminal_library():
    code = "import sys, primeclimb as pc; pc.match('greedy', 'greedy', games=1); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"loky", "cloudpickle", "multiprocessing", "distributed", "rich"} & set(loaded.split())
