"""The game in progress: undoing and resuming change no dice, and an error changes nothing."""

import pytest

import primeclimb as pc
from primeclimb.games import Session


def advance(session, bot, events=10**6):
    while session.state.phase != "over" and len(session.history) < events:
        session.ask(bot) if session.state.phase == "move" else session.chance()
    return session


@pytest.mark.parametrize("rules", list(pc.Rules))
def test_a_session_plays_the_game_that_play_does(rules):
    session = advance(Session(pc.State(rules=rules), seed=4), pc.bots.random, 200)
    game = pc.play(["random", "random"], rules=rules, seed=4, max_turns=200)
    assert tuple(session.history) == game.history[:200]
    assert session.turns == session.game().turns


def test_undoing_and_resuming_change_no_dice_or_cards():
    expected = pc.play(["greedy", "greedy"], rules="classic", seed=1)
    session = advance(Session(expected.start, seed=1), pc.bots.greedy)
    while session.undo([1]):
        assert (session.state.player, session.state.phase) == (1, "move")
        assert advance(Session.loads(session.dumps()), pc.bots.greedy).game() == expected
    assert advance(session, pc.bots.greedy).game() == expected


def test_an_unfinished_move_is_saved_and_undone_first(tmp_path):
    session = Session(pc.State([(14, 30), (3, 50)]), seed=1, names=["Parent", "Child"])
    session.chance((3, 9))
    session.play("14-3")
    session.game().save(tmp_path / "game.txt")
    resumed = Session.resume(pc.Game.load(tmp_path / "game.txt"))
    assert (resumed.state, resumed.names, resumed.seed) == (session.state, ("Parent", "Child"), 1)
    assert [str(step) for step in resumed.play("11*9")] == ["11*9"]
    assert str(resumed.history[-1].what) == "14-3 11*9"
    assert session.can_undo([]) and session.undo([])
    assert session.state.dice == (3, 9)
    assert not session.can_undo([0, 1]) and not session.undo([0, 1])
    assert session.can_undo([], chance=True)


def test_an_error_changes_nothing():
    session = Session(pc.State([(14, 30), (3, 50)]), seed=1)
    for call in (
        lambda: session.play("14-3"),
        lambda: session.ask(pc.bots.greedy),
        lambda: session.chance((0, 3)),
    ):
        with pytest.raises(pc.IllegalMove):
            call()
    session.chance((3, 9))
    before = session.dumps()
    for call in (session.chance, lambda: session.play("14-3 11/9"), lambda: session.ask(lambda s, r: "14-3")):
        with pytest.raises(pc.PrimeClimbError):
            call()
    assert session.dumps() == before


def test_a_bot_does_not_repeat_its_random_numbers_when_every_turn_is_resumed():
    seen = []

    def bot(state, rng):
        seen.append(rng.random())
        return state.moves()[0]

    session = Session(pc.State(), seed=1)
    for events in range(2, 22, 2):
        session = Session.loads(advance(session, bot, events).dumps())
    assert len(set(seen)) == 10
