import json

import pytest

from primeclimb.cli import main
from primeclimb.cli.commands import bench as command


@pytest.fixture
def bench(monkeypatch, capsys):
    monkeypatch.setattr(command, "_ROUNDS", 1)

    def run(*args):
        with pytest.raises(SystemExit) as stopped:
            main(["bench", *args])
        return stopped.value.code, capsys.readouterr().out

    return run


def test_every_way_counts_the_same_moves(bench):
    status, out = bench("--json", "--rules", "Junior")
    report = json.loads(out)
    assert (status, report["rules"], report["correct"]) == (0, "junior", True)
    assert len({result["count"] for result in report["results"][:-1]}) == 1


def test_a_wrong_count_is_a_failure(bench, monkeypatch):
    monkeypatch.setattr(command, "perft", lambda state, depth: 7)
    status, out = bench()
    assert (status, "WRONG" in out, "duel" in out) == (1, True, True)
