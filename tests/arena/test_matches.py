"""Matches in one process: seats, scores, faults and Ctrl-C."""

import json
import pickle
import pydoc

import pytest

import primeclimb as pc
from tests.arena.players import first, flaky


def test_seats_alternate_and_each_game_replays():
    result = pc.match("random", "greedy", games=20, seed=1, rules="classic")
    games = [result.game(index) for index in range(20)]
    assert [game.names[0] for game in games] == ["random", "greedy"] * 10
    assert result.wins[1] == sum(game.names[game.winner] == "greedy" for game in games)
    assert len({game.seed for game in games}) == 20
    assert result.game(-1) == games[19] == pc.play(["greedy", "random"], rules="classic", seed=games[19].seed)
    with pytest.raises(IndexError):
        result.game(20)


def test_the_first_seats_edge_cancels_out():
    start = pc.State([(100, 101), (0, 0)]).roll(1, 1)
    assert pc.match("greedy", "greedy", games=10, start=start).wins == (5, 5)


def test_your_own_object_is_called_in_game_order():
    class Diary(list):
        def __call__(self, state, rng):
            self.append(state)
            return pc.bots.greedy(state, rng)

    diary = Diary()
    result = pc.match(diary, "greedy", games=4, seed=1)
    seen = list(diary)
    assert seen == [state for n in range(4) for state, _ in result.game(n).decisions if state.player == n % 2]


def test_a_capped_game_counts_half():
    result = pc.match("greedy", first, games=200, seed=1, max_turns=20)
    assert 0 < result.unfinished == 200 - sum(result.wins) < 200
    assert result.win_rate == (result.wins[0] + result.unfinished / 2) / 200
    assert "cap" in str(result)


def test_a_result_prints_pickles_and_converts():
    result = pc.match(flaky, "greedy", games=50, seed=1, on_error="forfeit")
    data = json.loads(json.dumps(result.to_dict()))
    assert data == result.to_dict()
    assert (data["wins"], data["interval"]) == (list(result.wins), list(result.interval))
    assert pc.State.parse(data["faults"][0]["state"]) == result.faults[0].state
    assert all(word in repr(result) for word in ("duel", "flaky", "seed 1", f"{result.win_rate:.1%}"))
    assert pickle.loads(pickle.dumps(result)) == result


def test_forfeits_are_all_counted_and_ten_are_kept_that_reproduce():
    result = pc.match(flaky, "greedy", games=300, seed=1, on_error="forfeit")
    assert result.fault_counts["flaky"] == result.forfeits[0] > len(result.faults) == 10
    assert sum(result.wins) == 300
    for fault in result.faults:
        assert (fault.bot, fault.kind) == ("flaky", "error")
        assert "double tens" in fault.traceback
        with pytest.raises(pc.BotError) as caught:
            pc.play([flaky if name == "flaky" else name for name in fault.seats], seed=fault.seed)
        assert str(fault.state) in str(caught.value)


def test_a_bot_that_cannot_load_raises_or_forfeits_everything():
    with pytest.raises(pc.BotError, match=r"missing\.py"):
        pc.match("greedy", "missing.py")
    result = pc.match("greedy", "missing.py", games=30, on_error="forfeit")
    assert (result.wins, [fault.kind for fault in result.faults]) == ((30, 0), ["load"])


def test_ctrl_c_carries_the_games_that_were_finished():
    def progress(done, total):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.raises(pc.arena.Interrupted) as caught:
        pc.match("greedy", "random", games=10**9, seed=1, progress=progress)
    assert caught.value.result.interrupted
    assert caught.value.result.wins == pc.match("greedy", "random", games=7, seed=1).wins


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"games": 0}, pc.InvalidArgument),
        ({"games": 10**9 + 1}, pc.InvalidArgument),
        ({"games": 10.0}, TypeError),
        ({"players": 2.0}, TypeError),
        ({"workers": 0}, pc.InvalidArgument),
        ({"workers": 10**6}, pc.InvalidArgument),
        ({"timeout": 0}, pc.InvalidArgument),
        ({"timeout": float("nan")}, pc.InvalidArgument),
        ({"timeout": "1"}, TypeError),
        ({"timeout": 1, "executor": object()}, pc.InvalidArgument),
        ({"executor": "threads"}, TypeError),
        ({"on_error": "ignore"}, pc.InvalidArgument),
        ({"start": pc.State(rules="classic", players=3)}, pc.InvalidArgument),
    ],
)
def test_bad_arguments_are_refused(options, error):
    with pytest.raises(error, match=next(iter(options))):
        pc.match("greedy", "greedy", **options)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_bot_takes_each_seat_in_turn_and_its_lost_games_are_named(players):
    result = pc.match("greedy", "vtable", games=200, players=players, seed=1, rules="duel:pawns=1")
    games = [result.game(index) for index in range(200)]
    assert [game.names.index("greedy") for game in games] == [index % players for index in range(200)]
    lost = [index for index, game in enumerate(games) if game.winner != index % players]
    assert (result.lost, result.wins) == (lost[:100], (200 - len(lost), len(lost)))
    assert result.by_seat == tuple(sum(game.winner == seat for game in games) for seat in range(players))
    assert (result.elo < 0) == (result.win_rate < 1 / players)
    assert pc.match("greedy", "vtable", games=1, players=players, max_turns=0).win_rate == 1 / players


def test_a_rival_that_forfeits_does_so_in_all_its_seats():
    result = pc.match("vtable", lambda state, rng: None, games=6, players=3, on_error="forfeit")
    assert (result.wins, result.forfeits, result.wins_by_seat[0]) == ((6, 0), (0, 6), (2, 2, 2))
    assert "vtable" in result.faults[0].seats


@pytest.mark.parametrize("run", [pc.match, pc.compare, pc.grade, pc.tournament])
def test_help_opens_with_a_plain_signature(run):
    signature = pydoc.render_doc(run, renderer=pydoc.plaintext).partition(")")[0]
    assert "seed=None" in signature
    assert "|" not in signature
