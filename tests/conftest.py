import os

import pytest
from hypothesis import HealthCheck, settings

from primeclimb.tables import _shared, win_table

AFFORDABLE = ("duel", "classic-nocards", "junior")
# Where platformdirs is told to keep a user's games.
STATE_VARIABLE = "WIN_PD_OVERRIDE_LOCAL_APPDATA" if os.name == "nt" else "XDG_STATE_HOME"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def table_cache(tmp_path_factory):
    """One cache folder for the whole run and all its workers, so that each table is solved once."""
    if "PRIMECLIMB_CACHE" not in os.environ:
        own = tmp_path_factory.getbasetemp()
        shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
        os.environ["PRIMECLIMB_CACHE"] = str(shared / "tables")
    if "PYTEST_XDIST_WORKER" in os.environ:
        # Workers take tests in no fixed order, and whether a hint is exact must not depend on that.
        for rules in AFFORDABLE:
            win_table(rules)


@pytest.fixture(autouse=True)
def no_other_long_solves(request, monkeypatch):
    """Each two-pawn table costs many seconds. Any other never begins in the background, and fails a wait."""
    if request.node.get_closest_marker("slow"):
        return
    solve, work = _shared.solve_watched, _shared._work

    def affordable(rules):
        return rules in AFFORDABLE or rules.pawns == 1

    def solve_or_fail(rules, *arguments, **options):
        if not affordable(rules):
            pytest.fail(f"this would solve {rules}: use junior, one pawn or three players, or mark it slow")
        return solve(rules, *arguments, **options)

    monkeypatch.setattr(_shared, "solve_watched", solve_or_fail)
    monkeypatch.setattr(_shared, "_work", lambda slot: affordable(slot.rules) and work(slot))
