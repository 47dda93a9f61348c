"""What the page does around the game: reloads, settings, trouble, and access for everyone."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.positions import underway
from tests.web.serving import Server

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {get() { throw new DOMException("blocked", "SecurityError"); }});"""

REFUSE_ADDRESSES = 'history.replaceState = () => { throw new DOMException("too often", "SecurityError"); };'

COUNT_EFFECTS = """window.notes = 0; window.flown = new Set();
    const {start} = OscillatorNode.prototype, {animate} = Element.prototype;
    OscillatorNode.prototype.start = function (...args) { notes++; return start.apply(this, args); };
    Element.prototype.animate = function (...args) {
        if (this.matches(".pawn")) flown.add(this.dataset.seat);
        return animate.apply(this, args);
    };"""


def midway(**options):
    return underway([(12, 30), (36, 50)], (3, 9), "30+9", **options)


def finish_with_a_bump(tab):
    tab.point(tab.session().state.step("12*3"))
    tab.settle()
    assert tab.pawns() == ((36, 39), (0, 50))


@pytest.mark.parametrize("script", [None, pytest.param(BLOCK_STORAGE, id="blocked", marks=pytest.mark.slow)])
def test_a_reload_keeps_the_tabs_own_game_even_in_the_middle_of_a_move(visit, script):
    tab = visit(script=script)
    tab.open(midway())
    tab.switch("Dark theme")
    log = tab.page.locator("#log").inner_text()
    if not script:
        visit().open(underway([(1, 2), (3, 4)]))
        tab.page.bring_to_front()
    tab.page.reload()
    tab.settle()
    assert tab.page.locator("#log").inner_text() == log
    expect(tab.button("Die 9, used")).to_be_disabled()
    expect(tab.page.locator("html")).to_have_css("color-scheme", "light" if script else "dark")
    finish_with_a_bump(tab)


@pytest.mark.parametrize(("motion", "sound"), [("no-preference", True), ("reduce", False)])
def test_a_step_and_its_bump_move_and_sound_unless_asked_not_to(visit, motion, sound):
    tab = visit(pace="quick", script=COUNT_EFFECTS, reduced_motion=motion)
    tab.open(midway())
    if sound:
        tab.switch("Sound")
    finish_with_a_bump(tab)
    assert tab.page.evaluate("[[...flown], notes > 0]") == [[] if motion == "reduce" else ["0", "1"], sound]


def test_names_stay_text_the_theme_follows_the_system_and_the_rules_have_the_credits(visit):
    name = "<img src=x onerror=f()>"
    tab = visit(color_scheme="dark")
    expect(tab.page.locator("#setup-seats small")).to_have_text("<i>Takes</i> the first move.")
    tab.open(midway(names=[name, "<b>Guest</b>"], rules="classic"))
    expect(tab.page.locator("#turn-title")).to_contain_text(name)
    expect(tab.page.locator("#log")).to_contain_text(name)
    assert tab.page.locator("main img, #players b").count() == 0

    expect(tab.page.get_by_role("img")).to_have_accessible_name(
        f"The board. {name} on 12 and 39. <b>Guest</b> on 36 and 50."
    )

    expect(tab.page.locator("html")).to_have_css("color-scheme", "dark")
    tab.button("Rules").click()
    for words in ("Keepers", "Math for Love", "Tim Cao"):
        expect(tab.page.locator("#rulebook")).to_contain_text(words)


def test_a_person_can_take_over_from_a_crashing_bot(visit):
    tab = visit()
    tab.open(midway(names=["crasher", "Parent"]))
    expect(tab.page.locator("#notice")).to_contain_text("crasher raised RuntimeError: out of ideas")
    tab.button("Play this seat myself").click()
    tab.settle()
    finish_with_a_bump(tab)
    tab.forgive("424")


@pytest.mark.slow
def test_the_game_outlives_a_stopped_server_and_a_bot_that_is_no_longer_offered(visit, tmp_path):
    (tmp_path / "guest.py").write_text("def bot(state, rng):\n    return state.moves()[0]\n")
    with Server(str(tmp_path / "guest.py")) as server:
        tab = visit(server.url)
        tab.open(midway(names=["Parent", "guest"]))
    tab.point(tab.session().state.step("12*3"))
    expect(tab.page.locator("#notice")).to_contain_text("The server is not answering")
    with Server(port=server.port):
        tab.button("Try again").click()
        expect(tab.page.locator("#notice")).to_contain_text("no bot called 'guest'")
        tab.button("Reopen the game").click()
        expect(tab.button("Die 3")).to_be_enabled()
        tab.settle()
        finish_with_a_bump(tab)
        tab.close()
    tab.forgive("Failed to load resource")


@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_play_goes_on_with_estimates_during_the_first_solve(visit, tmp_path, to_the_end):
    with Server(PRIMECLIMB_CACHE=str(tmp_path)) as server:
        tab = visit(server.url)
        tab.page.locator("#show-odds").dispatch_event("click")
        tab.open(midway(names=["perfect", "Parent"]))
        expect(tab.page.locator("#solving progress")).to_be_visible()
        expect(tab.page.locator("#odds .tag")).to_have_text("estimate")
        assert tab.session().state.player == 1
        if to_the_end:
            expect(tab.page.locator("#odds .tag")).to_have_text("exact", timeout=600_000)
            expect(tab.page.locator("#solving")).to_be_hidden()
        tab.close()
        assert server.interrupt() == (0, "")


@pytest.mark.parametrize("trouble", ["old browser", "lost script"])
def test_a_page_that_cannot_start_says_so(profile, server, trouble):
    page = profile.new_page()
    if trouble == "old browser":
        page.add_init_script("delete window.HTMLDialogElement")
    else:
        page.route("**/dom.js", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("Safari 15.4")
    expect(page.locator("#table")).to_be_hidden()
    page.close()


def test_the_puzzles_go_on_while_the_browser_refuses_to_change_the_address(visit):
    tab = visit(script=REFUSE_ADDRESSES)
    tab.page.goto(f"{tab.page.url}puzzles.html#seed=7")
    tab.button("Puzzle 3").click()
    expect(tab.page.locator("#puzzle-title")).to_have_text("Puzzle 3")
    tab.page.evaluate("delete history.replaceState")
    expect(tab.page).to_have_url(re.compile("number=3"))
