import os
import shutil

import pytest
from playwright.sync_api import Error, sync_playwright
from starlette.testclient import TestClient

import primeclimb as pc
from primeclimb.web._app import create_app
from primeclimb.web._visit import ServerConfig
from tests.conftest import AFFORDABLE, STATE_VARIABLE
from tests.web.serving import School, Server, interfaces
from tests.web.tab import Tab

# Chromium's emulated graphics card, address bar and spare processes would take half of the tests' time.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,BackForwardCache",
    "--process-per-site",
]


@pytest.fixture(scope="session")
def solved():
    """With these tables in the cache, no request sets a solve going behind a later test."""
    for rules in AFFORDABLE:
        pc.win_table(rules)


@pytest.fixture(scope="module", autouse=True)
def state_folder(tmp_path_factory):
    """Games are kept as they go, and not among the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(STATE_VARIABLE, str(tmp_path_factory.mktemp("state")))
        yield


def crasher(state, rng):
    raise RuntimeError("out of ideas")


@pytest.fixture(scope="module")
def client(solved):
    with TestClient(create_app(ServerConfig([crasher])), base_url="http://127.0.0.1:8101") as client:
        yield client


@pytest.fixture
def school(tmp_path, monkeypatch):
    interfaces(monkeypatch, {"wifi": "192.168.1.20"})
    return School(tmp_path / "state")


@pytest.fixture(scope="module")
def server(solved, tmp_path_factory):
    bots = tmp_path_factory.mktemp("bots") / "mine.py"
    bots.write_text(
        'def first(state, rng):\n    """<i>Takes</i> the first move."""\n    return state.moves()[0]\n'
        "def crasher(state, rng):\n    raise RuntimeError('out of ideas')\n"
    )
    with Server(f"{bots}:first", f"{bots}:crasher") as server:
        yield server


# Playwright holds the thread's event loop while it is open, so it must close before other modules run.
@pytest.fixture(scope="module")
def profile():
    if os.name == "nt" and "WINEPREFIX" in os.environ:
        pytest.skip("Playwright does not start under Wine")
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=path or playwright.chromium.executable_path, args=LEAN
            )
        except Error:
            if path:
                raise
            pytest.skip("the browser tests need a Chromium that starts: see `make browser`")
        context = browser.new_context()
        context.set_default_timeout(30_000)
        # The window stays open from test to test, since a new one costs Chromium a second.
        context.new_page()
        yield context


@pytest.fixture(scope="module")
def kept_tab(profile, server):
    tab = Tab(profile.new_page(), server.url)
    tab.page.set_viewport_size({"width": 900, "height": 640})
    return tab


@pytest.fixture
def tab(kept_tab):
    """One tab for all of a module's tests that only open games and change no setting. A new one is costly."""
    kept_tab.page.bring_to_front()
    kept_tab.problems.clear()
    yield kept_tab
    assert kept_tab.problems == []


@pytest.fixture
def visit(profile, server):
    """Opens the table in a new tab. The test fails on a console error or an outside request."""
    tabs = []

    def visit(url=server.url, *, pace="instant", script=None, size=(900, 640), **media):
        page = profile.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(**media)
        if script:
            page.add_init_script(script)
        tabs.append(Tab(page, url, pace))
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
