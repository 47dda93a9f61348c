"""The analysis board in a real browser."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import primeclimb as pc
from tests.web.positions import underway
from tests.web.tab import Tab

IDLE = "() => window.table?.ariaBusy === 'false' && window.moves?.ariaBusy === 'false'"


class Desk:
    """A tab that has gone on from the table to the analysis board."""

    def __init__(self, tab: Tab):
        self.tab, self.page, self.button = tab, tab.page, tab.button

    def go(self, state=""):
        self.page.goto(f"{self.page.url.partition('#')[0].rpartition('/')[0]}/analysis.html#{state}")
        return self.settle()

    def settle(self):
        self.page.wait_for_function(IDLE)
        return self

    def shows(self, text):
        """The position, on the board and in the address."""
        state = pc.State.parse(str(text))
        expect(self.page.locator("#state")).to_have_value(str(state))
        self.settle()
        assert unquote(self.page.evaluate("location.hash")[1:]).replace("&", " ") == str(state)
        assert self.tab.pawns() == state.pawns

    def sheet(self, name):
        self.page.get_by_role("tab", name=name).click()

    def spot(self, selector):
        box = self.page.locator(f"#board {selector}").last.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, seat, source, target):
        self.page.mouse.move(*self.spot(f'.pawn[data-seat="{seat}"][data-space="{source}"]'))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(f'.tile[data-space="{target}"]'), steps=2)
        self.page.mouse.up()


@pytest.fixture
def slips():
    """A's second move is a blunder."""
    rolls = (1, 2), "30+1 31+2", (1, 2), "50-1 49-2", (3, 9), "33/3 11-9"
    return underway([(14, 30), (3, 50)], *rolls, names=["Mia", "<b>Dad</b>"])


def test_a_position_is_set_up_by_hand_and_lives_in_the_address(visit):
    desk = Desk(visit()).go()
    page = desk.page
    desk.drag(0, 0, 14)
    desk.shows("classic 0,14/0,0")
    page.mouse.click(*desk.spot('.pawn[data-seat="1"]'))
    page.mouse.click(*desk.spot('.tile[data-space="50"]'))
    desk.shows("classic 0,14/0,50")
    desk.drag(1, 50, 14)
    expect(page.locator("#complaint")).to_contain_text("cannot share 14")
    desk.shows("classic 0,14/0,50")
    desk.tab.forgive("400")

    page.get_by_label("A's pawn 1").fill("30")
    page.keyboard.press("Tab")
    desk.shows("classic 14,30/0,50")
    expect(page.get_by_label("A's pawn 2")).to_be_focused()
    page.get_by_label("B's pawn 1").fill("7")
    page.locator("#seats button").nth(1).click(delay=200)
    desk.shows("classic 14,30/7,50 turn=B")
    page.get_by_label("B's pawn 1").fill("0")
    page.locator("#seats button").first.click()
    desk.shows("classic 14,30/0,50")
    page.locator("#hand-A").select_option("sweep")
    page.locator("#hand-A-add").click()
    desk.shows("classic 14,30/0,50 hands=sweep/-")
    desk.tab.check_access()
    page.get_by_label("First die").select_option("9")
    page.get_by_label("Second die").select_option("3")
    desk.shows("classic 14,30/0,50 hands=sweep/- dice=3,9")
    desk.sheet("Set up")
    page.get_by_text("House rules", exact=True).click()
    page.locator("#house-pawns").select_option("classic:pawns=1")
    desk.shows("classic:pawns=1 14/0 hands=sweep/- dice=3,9")
    desk.button("Undo").click()
    desk.shows("classic 14,30/0,50 hands=sweep/- dice=3,9")
    page.reload()
    desk.shows("classic 14,30/0,50 hands=sweep/- dice=3,9")


@pytest.mark.slow
def test_the_moves_are_ranked_searched_rolled_out_and_played_on_a_phone(visit):
    state = pc.State.parse("classic:blanks=forward-20+goto-50 14,30/3,50 dice=3,9")
    desk = Desk(visit(size=(360, 640), color_scheme="dark")).go(state)
    page, rows = desk.page, desk.page.locator("#ranking li")
    hints = pc.hint(state)
    rows.nth(3).get_by_role("button").click()
    expect(rows.nth(3)).to_contain_text(hints.why(hints[3][1]))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    desk.tab.check_access()
    desk.button("More moves").click()
    expect(rows).to_have_count(20)

    page.locator('#board .light[data-step="99"]').click()
    expect(page.locator("#basis")).to_contain_text("2 moves with a pawn ending on 99")
    expect(page.get_by_label("Only the moves that end on")).to_have_value("99")
    page.get_by_label("Only the moves that end on").select_option("Any space")
    expect(rows).to_have_count(10)
    desk.button("1 roll ahead").click()
    expect(desk.button("1 roll ahead")).to_have_attribute("aria-pressed", "true")
    chance, best = pc.hint(state, depth=1)[0]
    expect(rows.first).to_contain_text(f"{chance:.1%}")

    desk.button("Rollout").click()
    expect(page.locator("#basis")).to_contain_text("games each")
    expect(rows).to_have_count(3)
    desk.button("Stop").click()
    desk.button("Play it").click()
    desk.shows(best.after)


@pytest.mark.slow
def test_a_game_in_progress_is_stepped_through_and_retried_with_the_keyboard(visit, slips):
    tab = visit()
    tab.open(slips)
    tab.button("Menu").click()
    tab.button("Review this game so far").click()
    desk, page = Desk(tab), tab.page
    desk.shows(slips.state)
    analysis = pc.analyze(slips.game())
    slip = analysis.mistakes[-1]
    expect(page.locator("#graph .mark")).to_have_count(len(analysis.mistakes))
    page.locator("#graph").press("PageUp")
    desk.shows(slip.state)
    for words in ("Mia rolls 3 and 9", "Blunder", slip.explain(slips.names)):
        expect(page.locator("#caption")).to_contain_text(words)
        expect(page.locator("#announcer")).to_contain_text(words)
    page.keyboard.press("ArrowLeft")
    desk.shows(analysis[1].state)
    page.reload()
    desk.shows(analysis[1].state)
    expect(page.locator("#caption")).to_contain_text("<b>Dad</b> rolls 1 and 2")

    desk.sheet("Mistakes")
    tab.check_access()
    tab.press('[aria-label="Retry turn 3"]')
    expect(page.locator("#turn-title")).to_contain_text("Find the best move")
    expect(page.locator("#caption")).not_to_contain_text("Better:")
    for step in slip.best.steps:
        desk.settle()
        tab.type(step)
    expect(page.locator("#turn-title")).to_contain_text("That is the best move!")
    tab.press("#reveal")
    expect(page.locator("#move-0")).to_be_focused()

    page.get_by_role("tab", name="Moves").press("ArrowLeft")
    skill = page.locator("#luck tr", has_text="Skill").locator("td")
    expect(skill).to_have_text([f"−{100 * loss:.1f}" for loss in analysis.losses])
    tab.check_access()


@pytest.mark.slow
def test_a_bad_address_or_paste_says_why_and_a_game_can_be_left_and_rejoined(visit, slips):
    desk = Desk(visit()).go("classic&14,300/3,50%")
    page = desk.page
    expect(page.locator("#complaint")).not_to_be_empty()
    desk.button("Open a game").click()
    page.get_by_label("Paste a game").fill(slips.dumps().replace("11-9", "11*11"))
    desk.button("Study it").click()
    expect(page.locator("#setup-error")).to_contain_text("line")
    desk.tab.forgive("400")
    page.get_by_label("Paste a game").fill("Parent rolled 4 and 6: 0 to 24")
    desk.button("Study it").click()
    expect(page.locator("#setup-error select")).to_have_value("classic")
    page.get_by_label("Paste a game").fill(slips.dumps())
    desk.button("Study it").click()
    desk.shows(slips.state)
    page.locator("#graph").click(position={"x": 5, "y": 20})
    desk.shows(slips.start)
    desk.drag(1, 50, 60)
    desk.shows("duel 14,30/3,60")
    page.get_by_role("button", name="Back to the game").click()
    desk.shows(slips.start)
    desk.go("duel&14,30/3,9").shows("duel 14,30/3,9")
    expect(page.locator("#game")).to_be_hidden()


@pytest.mark.slow
def test_exact_figures_replace_the_estimates_when_a_solve_ends(visit):
    desk = Desk(visit())
    page = desk.page

    def still_solving(route):
        route.fulfill(json=route.fetch().json() | {"solving": 0.4, "exact": False})

    page.route("**/api/position", still_solving, times=1)
    page.route("**/api/solving", lambda route: route.fulfill(json={"solving": 0.5}))
    desk.go("duel&94,101/3,50&dice=3,4").shows("duel 94,101/3,50 dice=3,4")
    expect(page.locator("#solving")).to_be_visible()
    expect(page.locator("#basis .tag")).to_have_text("estimate")
    page.unroute("**/api/solving")
    expect(page.locator("#basis .tag")).to_have_text("exact")
    expect(page.locator("#solving")).to_be_hidden()
