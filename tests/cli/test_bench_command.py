import json
from functools import partial

import pytest

from primeclimb import arena
from primeclimb.cli import main
from primeclimb.cli.commands import bench as command


@pytest.fixture
def bench(monkeypatch, capsys):
    monkeypatch.setattr(command, "_ROUNDS", 1)
    monkeypatch.setattr(arena, "workload", partial(arena.workload, moves=5000))

    def run(*args):
        with pytest.raises(SystemExit) as stopped:
            main(["bench", *args])
        return stopped.value.code, capsys.readouterr().out

    return run


@pytest.mark.parametrize("rules", ["Junior", "classic:pawns=1,die=6"])
def test_every_way_counts_the_same_moves(bench, rules):
    status, out = bench("--json", "--rules", rules)
    report = json.loads(out)
    assert (status, report["rules"], report["correct"]) == (0, rules.lower(), True)
    assert len({result["count"] for result in report["results"][:-1]}) == 1


def test_a_wrong_count_is_a_failure(bench, monkeypatch):
    monkeypatch.setattr(command, "perft", lambda state, depth: 7)
    status, out = bench()
    assert (status, "WRONG" in out, "duel" in out) == (1, True, True)
