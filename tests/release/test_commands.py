"""Every released command keeps its flags, and the keys and values of what it writes for programs."""

import csv
import json
import re
import shlex

import pytest

import primeclimb as pc
from primeclimb.cli import main
from tests.release.pinned import SAMPLES, assert_keeps, sample

COMMANDS = sample("commands")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def printed(line):
        with pytest.raises(SystemExit) as leaving:
            main([word.replace("SAMPLES", str(SAMPLES)) for word in shlex.split(line)])
        out, err = capsys.readouterr()
        assert leaving.value.code == 0, err
        return out

    return printed


@pytest.mark.parametrize("command", COMMANDS["flags"])
def test_a_command_keeps_its_flags(run, command):
    assert set(COMMANDS["flags"][command]) <= set(re.findall(r"--?[a-z][a-z-]*", run(f"{command} --help")))


@pytest.mark.slow
@pytest.mark.parametrize("line", [line for line in COMMANDS["json"] if "bench" in line])
def test_bench_keeps_all_but_the_size_of_its_workload(run, line):
    then, size = COMMANDS["json"][line], {"any": "int"}
    *ways, perft = then["results"]
    results = [*(way | {"count": size} for way in ways), perft]
    assert_keeps(json.loads(run(line)), then | {"positions": size, "results": results})


@pytest.mark.parametrize("line", [line for line in COMMANDS["json"] if "--hands" in line])
def test_moves_with_keepers_keep_all_but_their_order(run, line):
    then, now = COMMANDS["json"][line], json.loads(run(f"{line} --top 100"))
    listed = {move["after"]: move for move in now["moves"]}
    assert_keeps(now | {"moves": [listed[move["after"]] for move in then["moves"]]}, then)


@pytest.mark.parametrize("line", [line for line in COMMANDS["json"] if not re.search("bench|--hands", line)])
def test_json_keeps_its_keys_and_values(run, line):
    then = COMMANDS["json"][line]
    if then.get("exact") is False:  # an estimate may become exact
        then = then | {"exact": {"any": "bool"}}
    elif then.get("exact"):
        pc.win_table()
    assert_keeps(json.loads(run(line)), then)


@pytest.mark.parametrize("line", COMMANDS["csv"])
def test_a_tournaments_csv_keeps_its_columns_and_values(run, tmp_path, line):
    run(line)
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        rows, (header, *then) = list(csv.DictReader(file)), COMMANDS["csv"][line]
    assert_keeps([[row[column] for column in header] for row in rows], then)
