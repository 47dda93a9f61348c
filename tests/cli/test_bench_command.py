import hashlib
import json
import time

import pytest

import primeclimb as pc
from primeclimb.cli import _bench, _bench_workload
from tests.cli.running import run


@pytest.fixture(autouse=True)
def _quick(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_bench, "_ROUNDS", 1)
    monkeypatch.setattr(_bench, "_ROUND_SECONDS", 0)
    monkeypatch.setattr(_bench_workload, "POSITIONS", 150)


def report(*args):
    result = run(*args, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


@pytest.mark.parametrize("rules", ["Junior", "classic:pawns=1,die=6"])
def test_every_way_counts_the_same_moves(rules):
    told = report("bench", "--rules", rules)
    assert (told["rules"], told["correct"], told["version"]) == (rules.lower(), True, pc.__version__)
    assert {way["count"] for way in [told["headline"], *told["results"][:-1]]} == {told["workload"]["moves"]}
    assert told["machine"]["processor"]


@pytest.mark.parametrize(("rules", "sha256"), [("duel", "26b54099ccbb"), ("classic", "a27fcd281d16")])
def test_the_workload_never_changes(rules, sha256):
    assert _bench_workload.sha256(_bench_workload.workload(rules, positions=1000)).startswith(sha256)


def test_a_wrong_count_is_a_failure(monkeypatch):
    monkeypatch.setattr("primeclimb._core.perft", lambda state, depth: 7)
    status, out, _ = run("bench")
    assert (status, "WRONG" in out, "duel" in out) == (1, True, True)


def test_it_says_when_it_did_not_get_the_processor(monkeypatch):
    monkeypatch.setattr(time, "process_time", lambda: time.perf_counter() / 2)
    assert "too busy" in run("bench").out
    monkeypatch.setattr(time, "process_time", lambda: time.perf_counter() * 2)
    assert not report("bench")["busy"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_dumped_positions_are_the_same_workload_when_read_back(tmp_path, encoding):
    dumped = report("bench", "--seed", "3", "--dump", "a.txt")["workload"]
    assert dumped["sha256"] == hashlib.sha256((tmp_path / "a.txt").read_bytes()).hexdigest()
    edited = "# mine\n\n" + (tmp_path / "a.txt").read_text()
    (tmp_path / "b.txt").write_text(edited, encoding=encoding, newline="\r\n")
    assert report("bench", "--positions", "b.txt")["workload"] == dumped | {"source": "b.txt"}


def test_positions_may_be_of_any_rules_and_in_the_middle_of_a_move(tmp_path):
    states = [pc.State().roll(2, 3).play("0+2"), pc.State(rules="classic", players=3).roll(4, 4)]
    (tmp_path / "a.txt").write_text("\n".join(map(str, states)))
    assert report("bench", "--positions", "a.txt")["workload"]["moves"] == sum(len(s.moves()) for s in states)


def test_an_earlier_run_is_set_beside_this_one(tmp_path):
    earlier = report("bench")
    earlier["headline"]["per_second"] = 1
    (tmp_path / "a.json").write_text(json.dumps(earlier))
    now = report("bench", "--against", "a.json")
    assert now["against"]["ratios"]["state.moves().pawns"] == now["headline"]["per_second"]
    assert now["against"]["same_workload"]
    assert "different positions" in run("bench", "--against", "a.json", "--seed", "1").out


@pytest.mark.parametrize(
    ("args", "text", "cause"),
    [
        ("--positions a.txt", "duel 0,0/0,0 dice=1,2\nduel 0,0/0,0", "line 2: there is nothing to play"),
        ("--positions a.txt", "\x00\x01", "line 1"),
        ("--positions a.txt", "# nothing", "no position"),
        ("--positions a.txt --seed 1", "", "leave out"),
        ("--positions b.txt", "", "b.txt"),
        ("--against a.txt", "[1]", "not what"),
        ("--against a.txt", '{"results": [{"name": "x"}]}', "not what"),
        ("--dump a.py", "", ".txt"),
    ],
)
def test_a_file_that_will_not_do_is_refused(tmp_path, args, text, cause):
    (tmp_path / "a.txt").write_text(text)
    status, out, err = run("bench", *args.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_perft_prints_the_count_and_the_count_under_each_roll():
    assert run("perft").out == "364\n"
    assert report("perft", "11,13/20,22", "--rules", "classic") == {"nodes": 15206}
    told = report("perft", "--divide")
    assert (told["nodes"], told["divide"]["1,1"], len(told["divide"])) == (364, 4, 55)


@pytest.mark.parametrize(
    "state", ["classic:die=4 9,101/0,12 dice=1,2", "classic:die=4 11,101/0,12 phase=draw landed=11"]
)
@pytest.mark.parametrize("depth", [0, 1, 2])
def test_the_counts_under_each_move_or_card_add_up(state, depth):
    assert report("perft", state, "--depth", str(depth), "--divide")["nodes"] == pc.perft(
        pc.State.parse(state), depth
    )


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--depth", "11", "--divide"], "depth"),
        (["duel 0,0/0,0", "--rules", "junior"], "--rules says junior"),
    ],
)
def test_perft_refuses_what_makes_no_sense(args, cause):
    status, _, err = run("perft", *args)
    assert (status, cause in err) == (2, True)
