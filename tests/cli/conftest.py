import pytest

from tests.conftest import STATE_VARIABLE


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """Every game is kept in the user's folder, so no test may use the real one."""
    monkeypatch.setenv(STATE_VARIABLE, str(tmp_path / "state"))
    monkeypatch.setattr("primeclimb.games._autosave.user_state_path", lambda *_, **__: tmp_path / "state")
