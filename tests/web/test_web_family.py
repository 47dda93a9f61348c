"""What a family does at the table, in Chromium: house rules, sums, real dice and kept games."""

import pytest
from playwright.sync_api import expect

import primeclimb as pc
from tests.web.positions import underway

FOUR = [(48, 61), (10, 99), (7, 8), (0, 96)]
HANDS = [["sweep", "shift-3"], [], ["restrict"], []]

OVERLAPS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
    const patches = [...document.querySelectorAll("#board .patch path")];
    const drawn = [...document.querySelectorAll("#board :is(.pawn .head, .label rect)")];
    return drawn.filter((shape) => patches.some((patch) => overlap(box(shape), box(patch)))).length;
}"""
TITLE_IS_WHOLE = """() => {
    const title = document.querySelector("h1 span"), words = new Range();
    words.selectNode(title.firstChild);
    const box = (element) => element.getBoundingClientRect();
    return box(words).right <= Math.min(box(title).right, box(document.querySelector("nav")).left) + 0.5;
}"""


def test_house_rules_are_made_in_plain_words_played_to_the_end_and_remembered(visit):
    tab, rules = visit(), pc.RuleSet("classic", pawns=1, die=6, without=["sweep"], blanks=["forward-20"])
    tab.choose("classic")
    tab.page.get_by_text("House rules", exact=True).click()
    for question, answer in [("How many pawns?", "One pawn each"), ("Which dice?", "Dice from 1 to 6")]:
        tab.page.get_by_label(question).select_option(label=answer)
        tab.described()
    tab.page.get_by_label("Sweep", exact=True).uncheck()
    tab.described()
    tab.page.get_by_label("What the blank card does").select_option("forward")
    tab.button("Add the card").click()
    expect(tab.button("Rub out Forward 20")).to_be_visible()
    tab.check_access()
    tab.new_game(rules, ["", "easy"], seed=18)
    assert tab.session().start.rules == rules
    expect(tab.page.locator("#board .pawn:visible")).to_have_count(2)
    tab.play_to_the_end()

    tab.button("Rules").click()
    expect(tab.page.locator("#rulebook .changed", has_text="Forward 20").first).to_be_visible()
    expect(visit().page.get_by_role("radio", name="Our house rules")).to_be_checked()


@pytest.mark.slow
def test_the_sums_get_help_in_steps_and_a_summary_and_a_wrong_answer_costs_nothing(visit):
    tab = visit(size=(360, 640), color_scheme="dark")
    session = underway([(14, 101), (10, 99), (7, 8)], (7, 3), names=["Mia", "easy", "hard"])
    for ticked in False, True:  # only seats that were just changed take the place of a record's
        tab.page.get_by_label("Do the sums").set_checked(ticked)
    tab.open(session)
    page, spoken = tab.page, tab.page.get_by_role("log")
    page.keyboard.press("3")
    page.keyboard.press("/")
    expect(spoken).to_contain_text("14 ÷ 3 leaves some over")
    tab.button("Hint").click()
    expect(page.locator("#hints")).to_have_text("A good move begins with 14 × 7.")
    tab.button("Die 7").click()
    page.keyboard.press("x")
    expect(page.get_by_label("What is 14 times 7?")).to_be_focused()
    for wrong, picture in [(21, ".chips"), (88, ".dot")]:
        page.locator(f'[data-spot="{wrong}"]').click(force=True)
        tab.button("Check").dblclick()
        expect(page.locator(f".picture {picture}").first).to_be_visible()
        assert "98" not in page.locator("#turn").inner_text() + spoken.inner_text()
        expect(page.locator("#board .ring")).to_have_count(0)
    tab.check_access()
    tab.button("Help me").click()
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(spoken).to_contain_text("14 × 7 = 98. Now you give the answer.")
    assert tab.session().state == session.state
    tab.click('[data-spot="98"]')
    tab.button("Check").click()
    expect(tab.button("98 plus 3")).to_be_enabled()

    page.reload()
    tab.settle()
    page.keyboard.press("+")
    page.get_by_label("What is 98 plus 3?").fill("lots")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("Type the answer as a number.")
    page.keyboard.type("101\n")
    expect(page.locator(".practised")).to_contain_text("You worked out 2 sums")
    expect(page.locator(".practised")).to_contain_text("multiplying by 7 (14 × 7 = 98).")
    page.get_by_role("link", name="Puzzles on these").click()
    expect(page.locator("#puzzle-level")).to_have_text("Practising multiplying by 7")


def test_a_signs_key_plays_its_step_for_a_player_who_does_not_do_the_sums(visit):
    tab = visit()
    tab.open(underway([(14, 101), (10, 99), (7, 8)], (7, 3), names=["Mia", "Dad", "Mum"]))
    tab.page.keyboard.type("3x")
    expect(tab.page.get_by_role("button", name="42 − 7 = 35")).to_be_enabled()
    tab.page.keyboard.type("/")
    expect(tab.page.locator("#turn-title")).to_contain_text("Dad's turn")
    assert tab.pawns()[0] == (6, 101)


def test_four_players_fit_every_screen_with_the_colours_clear_and_axe_content(visit):
    tab = visit()
    tab.open(underway(FOUR, (2, 2), rules="classic:bump=none", hands=HANDS))
    tab.pick_pawn(0, 48)
    for width, height in [
        (1366, 650),
        (768, 1024),
        (1024, 700),
        (820, 1180),
        (1080, 740),
        (740, 360),
        (360, 640),
    ]:
        tab.page.set_viewport_size({"width": width, "height": height})
        for part in ("#board", "#turn", *["#players", "#tools"] * (min(width, height) >= 650)):
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
        assert tab.page.evaluate(OVERLAPS) == 0
        assert tab.page.evaluate(TITLE_IS_WHOLE), (width, height)
    assert tab.page.locator(".held .rim.orange").count() == 4
    for tool, panel in [("Odds", "#odds"), ("Spaces", "#heat-key"), ("Hint", "#hints")]:
        tab.button(tool).click()
        expect(tab.page.locator(panel)).to_be_visible()
    tab.check_access()

    pair = (12, 12)
    tab.open(underway([pair] * 4, (2, 3), rules="duel:bump=none"))
    assert (tab.pawns(), tab.page.evaluate(OVERLAPS)) == ((pair,) * 4, 0)
    tab.point(tab.session().state.step("12*3"))
    tab.settle()
    assert tab.pawns()[0] == (12, 36)


@pytest.mark.slow
def test_an_untidy_real_table_is_followed_and_its_game_outlives_the_tab(visit):
    tab = visit()
    tab.page.get_by_text("the same dice again").click()
    tab.page.get_by_label("We roll real dice").check()
    tab.open(underway([(10, 30), (12, 45), (0, 60)], rules="classic", names=["Kit", "greedy", "Gran"]))
    tab.page.keyboard.type("12")
    tab.settle()
    for step in ("10+1", "11+2"):
        tab.point(tab.session().state.step(step))
        tab.settle()
    tab.check_access()
    tab.page.get_by_label("Another card's name").fill("<b>Leap</b>")
    tab.button("Draw it").click()
    expect(tab.page.locator("#log")).to_contain_text("Kit draws <b>Leap</b>, which our deck lacks")
    for space in (45, 20):
        tab.button("Fix").click()
        tab.pick_pawn(0, 13)
        tab.click(f'[data-spot="{space}"]')
        if space == 45:
            tab.button("Go back").click()
        tab.settle()
    tab.forgive("400")
    for face in ("10", "4"):
        tab.button(face).click()
    expect(tab.page.locator("#turn-title")).to_contain_text("Gran's turn")
    tab.settle()
    state = tab.session().state
    assert state.pawns[0] == (20, 30)
    tab.close()

    tab = visit()
    tab.page.get_by_text("Carry on with a game (").click()
    tab.page.get_by_role("button", name="Kit and greedy and Gran").click()
    tab.settle()
    assert tab.session().state == state
    expect(tab.page.get_by_role("group", name="What the die shows")).to_be_visible()
