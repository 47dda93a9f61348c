"""A young child at the table, in Chromium: the first turn, the sums, being read to, and the review."""

import re

import pytest
from playwright.sync_api import expect

import primeclimb as pc
from primeclimb.games import Session
from tests.web.positions import post, underway

FIRST_GAME = "junior:pawns=1"
VOICES = """window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => %s.map(([name, localService]) => ({name, localService, lang: "en-GB"}));
    speechSynthesis.speak = ({text, voice}) => spoken.push(`${voice.name}: ${text}`);"""


def place(tab, space):
    box = tab.page.locator(f'#board .tile[data-space="{space}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def with_sums(session):
    session.sums = frozenset({0})
    return session


def always_adding(seed):
    """A whole First game by a child who adds whenever she can."""

    def adder(state, rng):
        return max(
            state.moves(), key=lambda move: (sum(step.op == "+" for step in move.steps), move.pawns[0])
        )

    game = pc.play({"Mia": adder, "easy": pc.bots.easy}, rules=FIRST_GAME, seed=seed)
    return with_sums(Session.resume(game))


def test_a_bot_of_your_own_is_the_first_games_rival_and_the_child_still_does_the_sums(visit):
    page = visit().page
    expect(page.get_by_role("radio", name="First game")).to_be_checked()
    expect(page.get_by_label("Who plays seat B")).to_have_value("first")
    expect(page.get_by_label("Do the sums")).to_be_checked()


def test_the_first_game_is_a_guided_turn_on_a_hundred_square_with_a_childs_toolbar(visit):
    tab = visit(size=(820, 1180))
    page, tip = tab.page, tab.page.locator("#tutorial")
    tab.remember(taught=False)
    expect(page.get_by_role("radio", name="First game")).to_be_checked()
    expect(page.locator("#family-games .tag")).to_have_text([re.compile(r"about \d+ minutes")] * 3)
    tab.choose("classic")
    tab.choose(FIRST_GAME)
    expect(page.get_by_label("Do the sums")).to_be_checked()
    tab.new_game(FIRST_GAME, ["", "easy"], seed=1, sums=True)
    expect(page.locator("#players")).to_contain_text("Otter")
    expect(page.locator("#tools button:visible")).to_have_text(["Undo", "Hint"])
    assert place(tab, 12)[0] > place(tab, 11)[0] == pytest.approx(place(tab, 1)[0], abs=1)
    assert place(tab, 101)[0] == pytest.approx(place(tab, 91)[0], abs=1)

    expect(tip).to_contain_text("Race your pawn to exactly 101")
    tab.click("#chance")
    for words in "Use one die at a time", "use the next die":
        expect(tip).to_contain_text(words)
        tab.settle()
        step = next(step for step in tab.session().state.steps() if step.op == "+")
        tab.click(f'[data-tool="die:{step.operand}"]')
        tab.click('[data-op="+"]')
        expect(tip).to_contain_text("Tap that space")
        tab.click(f'[data-spot="{step.target}"]')
    expect(tip).to_contain_text("That was a whole turn!")
    tab.check_access()
    tab.click("#chance")
    expect(page.locator('[data-op="+"]')).to_be_enabled()
    expect(tip).to_be_hidden()

    tab.button("Menu").click()
    expect(page.locator("#more-tools button")).to_have_text(["Odds", "Spaces", "Save", "Print"])
    tab.button("Odds").click()
    expect(page.locator("#odds")).to_be_visible()
    tab.switch("hundred square")
    assert place(tab, 12)[0] < place(tab, 11)[0]
    tab.button("New game").click()
    tab.button("Start").click()
    tab.settle()
    expect(tip).to_be_hidden()


def test_on_a_phone_a_tap_only_picks_a_space_and_help_is_read_by_a_voice_on_the_device(visit):
    tab = visit(size=(360, 640), script=VOICES % '[["cloud", false], ["here", true]]')
    tab.open(with_sums(underway([(1, 101), (30, 101)], (7, 2), rules=FIRST_GAME)))
    tab.button("Read aloud").click()
    tab.button("Die 7").click()
    tab.button("1 plus 7").click()
    for space in 18, 7:
        tab.click(f'[data-spot="{space}"]')
        expect(tab.page.locator("#answer")).to_have_value(str(space))
        expect(tab.page.locator("#verdict")).to_be_hidden()
    tab.button("Check").click()
    expect(tab.page.locator("#verdict")).to_contain_text("count the space you are standing on")
    for _ in range(2):
        tab.click('[data-spot="8"]')
    expect(tab.button("8 plus 2")).to_be_enabled()
    _, question, slip, cheer = tab.page.evaluate("spoken")
    assert (question, cheer) == ("here: What is 1 plus 7?", "here: You got there! 1 plus 7 is 8.")
    assert slip.startswith("here: Not 7.")


def test_nothing_is_sent_to_a_voice_that_is_not_on_the_device(visit):
    tab = visit(script=VOICES % '[["cloud", false]]')
    tab.remember(readAloud=True)
    tab.open(with_sums(underway([(1, 101), (30, 101)], (7, 2), rules=FIRST_GAME)))
    tab.button("Hint").click()
    expect(tab.page.locator("#hints")).to_be_visible()
    expect(tab.page.locator("#read-aloud")).to_be_hidden()
    assert tab.page.evaluate("spoken") == []


def test_an_action_cards_sum_is_asked_before_the_pawn_moves_even_after_a_reload(tab):
    sessions = (underway([(9, 30), (12, 45)], (1, 3), "9+1 10+3", rules="classic") for _ in range(200))
    for seed, session in enumerate(sessions):
        session.seed = seed
        if Session.loads(session.dumps()).chance().what == "fifty":
            break
    tab.open(with_sums(session))
    tab.click("#chance")
    for reload in False, True:
        if reload:
            tab.page.reload()
        expect(tab.page.get_by_label("What is 13 plus 50?")).to_be_focused()
        assert tab.pawns()[0] == (13, 30)
        assert "63" not in tab.page.locator(".side").inner_text() + tab.page.get_by_role("log").inner_text()
    tab.answer(63)
    tab.settle()
    assert tab.pawns()[0] == (30, 63)

    # Both pawns have landed, so the card is a choice between two sums.
    session = with_sums(underway([(10, 52), (12, 45)], (1, 3), "10+3 52+1", ["fifty"], rules="classic"))
    tab.open(session)
    expect(tab.page.locator(".options button")).to_have_text(["13 + 50", "53 − 50"])
    tab.work_out(session.state.steps()[1])
    tab.settle()
    assert tab.pawns()[0] == (3, 13)


def test_the_review_shows_a_best_move_and_chances_and_retry_asks_the_sums(visit, client):
    session = always_adding(seed=40)
    [player] = post(client, "highlights", {"record": session.dumps()})["players"]
    best, *missed = player["highlights"]
    assert not best["missed"] and 2 <= len(missed) <= 3
    stops = post(client, "review", {"record": session.dumps()})["stops"]
    assert not any(stop["move"]["mark"] for stop in stops if stop["move"] and stop["move"]["seat"] == 0)

    tab = visit()
    tab.open(session)
    tab.button("Review the game").click()
    expect(tab.page.locator("#turn-title")).to_contain_text("Your best move")
    expect(tab.page.locator("#highlights button")).to_have_count(1 + len(missed))
    tab.button("Next").click()
    state = pc.State.parse(missed[0]["view"]["state"])
    for move, verdict in (missed[0]["played"], "an even better move"), (missed[0]["best"], "You found it!"):
        tab.button("Retry").click()
        tab.settle()
        assert not tab.has("#board .light")
        tab.play(state.move(move["text"]), tab.work_out)
        expect(tab.page.locator("#turn")).to_contain_text(verdict)
        assert not re.search(r"\d\.\d|%|blunder|mistake|inaccuracy", tab.page.locator(".side").inner_text())
    tab.check_access()


def test_a_typed_record_that_names_no_game_is_opened_as_the_one_that_is_chosen(visit):
    tab = visit()
    file = {
        "name": "game.txt",
        "mimeType": "text/plain",
        "buffer": b"Mia rolled 3 and 9: 0+3 3+9\nDad rolled 1 and 2: 0+1 1+2\n",
    }
    tab.page.locator("#record-file").set_input_files(file)
    expect(tab.page.locator("#setup-error")).to_contain_text("names no game")
    tab.choose("classic")
    tab.button("Open it as that game").click()
    tab.settle()
    assert (tab.session().state.rules, tab.pawns()[0]) == ("classic", (0, 12))
