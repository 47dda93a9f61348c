import pytest


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """Every game is kept in the user's folder, so no test may use the real one."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr("primeclimb.games._shelf.user_state_path", lambda *_, **__: tmp_path / "state")
