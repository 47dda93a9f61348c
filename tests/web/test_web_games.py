"""Whole games, cards and magic, played in Chromium."""

import pytest
from playwright.sync_api import expect

import primeclimb as pc
from tests.web.positions import underway


def assert_the_ending_names_the_winner(tab):
    winner = tab.page.locator("#players .name").nth(tab.session().state.winner).get_attribute("title")
    expect(tab.page.locator(".banner")).to_contain_text("You win!" if winner == "You" else f"{winner} wins!")


def test_a_duel_by_keyboard_alone_then_its_record_and_its_review(visit):
    tab = visit()
    tab.choose("duel")
    tab.page.get_by_label("Who plays seat B").select_option("perfect")
    tab.press("#dice-options summary")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type("5\n")
    tab.settle()
    tab.play_to_the_end(tab.type)
    assert tab.session().seed == 5
    assert_the_ending_names_the_winner(tab)
    expect(tab.button("Play again")).to_be_focused()
    expect(tab.page.get_by_role("log")).to_contain_text(tab.page.locator("#log li").last.inner_text())

    with tab.page.expect_download() as download:
        tab.button("Save").click()
    game = pc.Game.load(download.value.path())
    assert game.final == tab.session().state

    tab.button("Review the game").click()
    tab.page.get_by_role("tab", name="Luck and skill").click()
    skill = tab.page.locator("#luck tr", has_text="Skill").locator("td").first
    expect(skill).to_contain_text(f"{100 * pc.analyze(game).losses[0]:.1f}")
    expect(tab.page.locator("#luck .tag")).to_have_text("exact")
    tab.page.go_back()
    assert_the_ending_names_the_winner(tab)


@pytest.mark.slow
def test_classic_with_cards_by_clicking(visit):
    tab = visit()
    tab.new_game("classic", ["", "greedy", "vtable"], seed=56)
    assert tab.play_to_the_end() & {"shift", "sweep", "restrict"}
    expect(tab.page.locator("#log")).to_contain_text("You draw")
    assert_the_ending_names_the_winner(tab)


def test_junior_on_a_phone_doing_the_sums_with_no_answer_shown(visit):
    tab = visit(size=(360, 740))
    tab.new_game("junior", ["", "easy"], seed=285, sums=True)

    def work_out(step):
        if step.magic != "next-red":
            assert not tab.has(f'[data-step="{step}"]')
        tab.work_out(step)

    assert "double" in tab.play_to_the_end(work_out)
    assert_the_ending_names_the_winner(tab)
    expect(tab.page.locator(".practised")).to_contain_text("at the first try!")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_die_and_a_pawn_light_their_spaces_with_the_sums(tab):
    tab.open(underway([(12, 30), (36, 50)], (3, 9)))
    tab.button("Die 3").click()
    tab.pick_pawn(0, 12)
    assert set(tab.page.locator(".label text").all_text_contents()) == {"+3", "−3", "×3", "÷3"}
    lit = tab.page.locator(".lit .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.space)")
    assert set(lit) == {"4", "9", "15", "36"}
    tab.click('#board .light[data-step="12*3"]')
    tab.settle()
    assert tab.pawns() == ((30, 36), (0, 50))
    expect(tab.page.locator("#log")).to_contain_text("Bump!")
    tab.button("Undo").click()
    tab.settle()
    assert tab.pawns() == ((12, 30), (36, 50))
    expect(tab.page.locator("#log")).not_to_contain_text("Bump!")


def test_a_tap_on_your_own_pawn_only_picks_it_though_a_die_reaches_it(tab):
    session = underway([(88, 95), (3, 50)], (2, 5), "88+2", rules="classic")
    tab.open(session)
    tab.pick_pawn(0, 90)
    expect(tab.page.locator('.label[data-space="95"]')).to_be_visible()
    for space in (95, 90):
        tab.pick_pawn(0, space)
        expect(tab.button(f"Player A's pawn on {space}")).to_have_attribute("aria-pressed", "true")
    assert tab.session().state == session.state

    session = underway([(12, 101), (36, 50)], (1, 9))
    tab.open(session)
    tab.pick_pawn(0, 12)
    tab.settle()
    assert tab.session().state == session.state
    tab.point(session.state.step("12*1"))
    tab.settle()
    assert tab.session().state == session.state.play("12*1")


@pytest.mark.slow
def test_every_card_with_a_choice_is_played_by_pointing(tab):
    pawns, hands = [(10, 30), (12, 45), (0, 60)], [["shift-4", "sweep", "restrict"], ["sweep", "shift-2"], []]
    actions = [
        "fifty",
        "double-or-back",
        "reverse-digits",
        "advance",
        "retreat",
        "swap",
        "sixty-four",
        "steal",
    ]
    cases = [(kind, [(3, 7)]) for kind in ("shift", "sweep", "restrict")]
    cases += [("end", [(3, 7), "10+3 30+7"])]
    cases += [(card, [(3, 7), "10+3 30+7 end", [card]]) for card in actions]
    for kind, events in cases:
        session = underway(pawns, *events, rules="classic", hands=hands)
        step = [step for step in session.state.steps() if step.kind == kind][-1]
        tab.open(session)
        tab.point(step)
        tab.settle()
        assert (tab.session().state, tab.pawns()) == (step.after, step.after.pawns), kind


def test_four_bots_play_by_themselves(tab):
    pawns, names = [(90, 101), (85, 101), (95, 101), (70, 80)], ["greedy", "vtable", "expert", "first"]
    tab.open(underway(pawns, rules="junior-instant", names=names))
    assert tab.pawns() == tab.session().state.pawns
    assert_the_ending_names_the_winner(tab)


@pytest.mark.slow
def test_the_odds_the_overlay_and_a_hint_are_told_and_say_how_sure_they_are(visit):
    tab, session = visit(), underway([(8, 12), (10, 96)], (8, 1))
    tab.open(session)
    for name, panel in [("Odds", "#odds"), ("Spaces", "#heat-key"), ("Hint", "#hints")]:
        tab.button(name).click()
        expect(tab.page.locator(f"{panel} .tag")).to_have_text("exact")
    best = pc.hint(session.state)[0][1]
    chance = pc.judge.odds(session.state).chances[0]
    expect(tab.page.get_by_role("log")).to_contain_text(f"Chance to win: Player A {chance:.0%}")
    expect(tab.page.locator("#hints li p").first).to_contain_text("Why not the next one?")
    tab.pick_pawn(0, 12)
    expect(tab.page.locator('[data-space="96"] .chance.marked')).to_have_text("58%")
    expect(tab.page.locator("#heat-key")).to_contain_text("96 (57.8%)")
    tab.page.locator("#hints button").first.click()
    tab.settle()
    assert tab.session().state == best.after

    tab.open(underway([(8, 12), (10, 96)], (8, 1), rules="classic"))
    tab.click("#hint")
    expect(tab.page.locator(":is(#hints, #odds, #heat-key) .tag")).to_have_text(["estimate"] * 3)
