"""A lesson in Chromium, with the teacher in one browser and a pupil in another."""

import re

import httpx2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.serving import Server

SUM = {"state": "junior 28,50/0,0/0,0 dice=7,1", "source": 28, "op": "+", "operand": 7, "helped": 0}
MARKUP = "<b>Mia</b>"


@pytest.fixture(scope="module")
def shared(solved):
    with Server("--share", "--rules", "junior") as server:
        yield server


@pytest.fixture
def open_browser(profile):
    """Opens an address in a new browser, with cookies of its own. The test fails on a script's error."""
    contexts, errors = [], []

    def open_browser(url):
        contexts.append(profile.browser.new_context())
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda question: question.accept())
        page.goto(url)
        return page

    yield open_browser
    for context in contexts:
        context.close()
    assert errors == []


def check_access(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert found.violations_count == 0, found.generate_report()


def test_the_teacher_sets_a_lesson_watches_a_pupil_and_gives_her_work_to_a_new_browser(shared, open_browser):
    teacher = open_browser(shared.teacher_url)
    expect(teacher).to_have_url(f"{shared.url}teacher.html")
    teacher.locator("[name=rival]").select_option("medium")
    teacher.get_by_label("the same puzzles").check()
    teacher.get_by_label("Set number").fill("42")
    teacher.get_by_role("button", name="Set the lesson").click()
    expect(teacher.locator("#lesson-now")).to_contain_text("doing the sums. Puzzles opens set 42.")

    with httpx2.Client(base_url=shared.url, trust_env=False, timeout=60) as yesterday:
        yesterday.get("/")
        yesterday.post("/api/name", json={"name": MARKUP})
        for given in ("35", "34"):
            yesterday.post("/api/answer", json=SUM | {"answer": given})
    rows = teacher.locator("#rows tr")
    expect(rows.locator("th, td")).to_contain_text([MARKUP, "2", "50% (1)", "(1 of 2)", "0"])
    check_access(teacher)

    pupil = open_browser(shared.url)
    lost = []
    pupil.route("**/api/name", lambda route: route.continue_() if lost else lost.append(route.abort()))
    pupil.get_by_label("Your name").fill("Mia")
    pupil.keyboard.press("Enter")
    expect(pupil.get_by_label("Name for seat A")).to_have_value("Mia")
    expect(pupil.get_by_label("Who plays seat B")).to_have_value("medium")
    expect(pupil.get_by_label("Do the sums in seat A")).to_be_checked()
    assert lost
    pupil.goto(f"{shared.url}teacher.html")
    expect(pupil.locator("#warnings")).to_contain_text("This page is locked")

    expect(rows).to_have_count(2)
    teacher.get_by_role("button", name=MARKUP).click()
    check_access(teacher)
    teacher.emulate_media(media="print")
    printed = teacher.inner_text("body")
    assert (printed.startswith(MARKUP), "28 + 7 =" in printed, printed.count("Mia")) == (True, True, 1)
    teacher.emulate_media(media="screen")
    teacher.get_by_label("Give everything to").select_option(index=1)
    teacher.get_by_role("button", name="Give", exact=True).click()
    expect(rows).to_have_text([re.compile(r"^Mia250% \(1\)")])

    teacher.get_by_role("button", name="Renew the keys").click()
    expect(teacher).not_to_have_url(f"{shared.url}teacher.html")
    teacher.get_by_role("button", name="Delete the class").click()
    expect(teacher.locator("#nobody")).to_be_visible()
    teacher.get_by_role("link", name="Show on a projector").click()
    expect(teacher.locator("#invitation strong")).to_contain_text(teacher.url.split("/")[3])
