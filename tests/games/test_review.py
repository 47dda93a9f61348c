"""A review follows the chances through a game, tells luck from skill, and gives reasons."""

import json
import pickle
import re
from itertools import pairwise

import pytest

import primeclimb as pc
from primeclimb.games import Session, highlights, review

GAMES = [("duel", 2, 200), ("classic", 2, 12), ("classic:pawns=1", 3, 200), ("junior", 4, 12)]


def assert_adds_up(game, analysis):
    moments = analysis.moments
    assert [moment.state for moment in moments] == [game.start, *(event.after for event in game.history)]
    assert all(sum(each.chances) == pytest.approx(1, abs=1e-4) and min(each.chances) >= 0 for each in moments)
    for account, loss in zip(analysis.accounts, analysis.losses, strict=True):
        *parts, end = account.to_dict().values()
        assert sum(parts) == pytest.approx(end)
        assert account.skill == pytest.approx(-loss, abs=1e-4)


@pytest.mark.parametrize(("rules", "players", "turns"), GAMES)
def test_luck_and_skill_add_up_to_the_result(rules, players, turns):
    game = pc.play(["greedy"] * players, rules=rules, seed=3, max_turns=turns)
    analysis = pc.analyze(game)
    assert_adds_up(game, analysis)
    assert (game.winner is not None) == (turns == 200)
    assert game.winner is None or analysis.accounts[game.winner].end == 1
    for before, now in pairwise(analysis.moments):
        if now.kind == "move":
            entry = analysis[now.decision]
            assert (entry.played.after, entry.turn, entry.state.player) == (now.state, now.turn, now.seat)
            assert before.chances[now.seat] - now.chances[now.seat] == pytest.approx(entry.loss, abs=1e-4)


def test_between_perfect_players_it_is_all_luck():
    game = pc.play(["perfect", "perfect"], seed=1)
    won = pc.analyze(game).accounts[game.winner]
    assert (won.skill, won.rivals_skill) == pytest.approx((0, 0), abs=1e-5)
    assert won.luck + won.rivals_luck == pytest.approx(1 - won.start, abs=1e-5)


def test_the_luck_of_a_roll_averages_nothing():
    start, total = pc.State([(90, 101), (60, 95)]), 0
    for chance, roll, _ in start.chances():
        session = Session(start)
        session.chance(roll)
        total += chance * pc.analyze(session.game()).accounts[0].luck
    assert total == pytest.approx(0, abs=1e-5)


def test_a_correction_is_neither_luck_nor_skill():
    session = Session(pc.State(rules="classic", players=3))
    session.chance((10, 3))
    session.play("0+10 10+3")
    session.draw_any("Lose a sock")
    session.chance((2, 5))
    session.move_by_hand(2, 0, 90)
    session.play("0+2 2*5")
    session.skip()
    session.chance((1, 2))
    session.play("13+1")
    analysis = review(session.game())
    assert_adds_up(session.game(), analysis)
    kinds = "start roll move correction roll correction move correction roll"
    assert [moment.kind for moment in analysis.moments] == kinds.split()
    assert analysis.moments[5].chances[2] > analysis.moments[4].chances[2]
    assert (analysis.accounts[2].luck, analysis.accounts[2].skill) == (0, 0)
    assert "corrections" in str(analysis)


def test_a_game_without_a_move_has_its_start():
    analysis = review(Session(pc.State(rules="classic")).game())
    assert (len(analysis), len(analysis.moments), analysis.estimate) == (0, 1, True)
    assert "chance at the start" in str(analysis)


def test_a_mistake_is_marked_with_its_reason():
    session = Session(pc.State([(95, 101), (97, 101)]))
    session.chance((1, 5))
    session.play("95-1 94-5")
    analysis = pc.analyze(session.game())
    (entry,) = analysis.mistakes
    assert (entry.mark, entry.reason) == ("blunder", "The better move wins the game.")
    assert "A's blunder" in str(analysis) and entry.reason in str(analysis)
    plain = json.loads(json.dumps(analysis.to_dict()))
    assert plain["decisions"][0]["reason"] == entry.reason
    assert plain["accounts"][0]["skill"] == pytest.approx(-entry.loss)
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_reason_names_rivals_but_never_as_you():
    session = Session(pc.State([(80, 101), (90, 95)]))
    session.chance((5, 10))
    session.play("80-5 75-10")
    (entry,) = pc.analyze(session.game())
    assert "Child" in entry.explain(["Parent", "Child"])
    assert entry.explain(["Owl", "You"]) == entry.reason


def test_a_child_is_shown_a_best_move_and_a_few_chances_with_no_figures():
    game = pc.play(["random", "easy"], rules="junior:pawns=1", seed=4, max_turns=40)
    analysis = pc.analyze(game)
    best, missed = highlights(analysis, 0, ["Mia", "Otter"])
    assert len(missed) == 3 < len([entry for entry in analysis.mistakes if entry.state.player == 0])
    assert [chance.index for chance in missed] == sorted(chance.index for chance in missed)
    assert best.decision.loss < 0.001 and all(chance.decision.loss >= 0.001 for chance in missed)
    for shown in (best, *missed):
        assert analysis[shown.index] is shown.decision and shown.decision.state.player == 0
        assert not re.search(r"\d|blunder|mistake|inaccuracy", shown.words)


@pytest.mark.parametrize(
    ("state", "played", "gain"),
    [
        ("junior:pawns=1 95,101/98,101 dice=1,5", "95-1 94+5", "won the game"),
        ("duel:pawns=1 12,101/96,101 dice=1,8", "12+1 13+8", "bumped Otter"),
        ("junior:pawns=1 40,101/60,101 dice=4,6", "40-4 36-6", "climbed much further"),
    ],
)
def test_a_missed_chance_is_named_by_what_shows_on_the_board(state, played, gain):
    session = Session(pc.State.parse(state))
    session.play(played)
    best, (missed,) = highlights(pc.analyze(session.game()), 0, ["You", "Otter"])
    assert (best, missed.words) == (None, f"You could have {gain}.")
