"""The commands that measure bots, run as a user runs them."""

import csv
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import primeclimb as pc
from primeclimb.cli import main
from tests.arena.players import eventually, is_running
from tests.cli import running

GREEDY = "import primeclimb as pc\ndef bot(state, rng):\n    {}\n    return pc.bots.greedy(state, rng)\n"

# Each entry's source, and the kind of fault that it must be booked for.
CLASSROOM = {
    "syntax": ("def bot(state, rng)\n", "load"),
    "import_loop": ("while True: pass", "load"),
    "import_exit": ("import os; os._exit(0)", "load"),
    "no_bot": ("", "load"),
    "move_loop": (GREEDY.format("while True: pass"), "timeout"),
    "endless_prints": (GREEDY.format("while True: print('spam')"), "timeout"),
    "sys_exit": (GREEDY.format("import sys; sys.exit()"), "exit"),
    "interrupts": (GREEDY.format("raise KeyboardInterrupt"), "exit"),
    "os_exit": (GREEDY.format("import os; os._exit(0)"), "crash"),
    "asks": (GREEDY.format("input('Your move? ')"), "error"),
    "recurses": (GREEDY.format("bot(state, rng)"), "error"),
    "wrong_type": (GREEDY.format("return 42"), "illegal"),
    "cheats": (GREEDY.format("return '0+101'"), "illegal"),
    "chatty": (GREEDY.format("print('thinking')"), None),
    "=1+1": (GREEDY.format("pass"), None),
    "[red]": (GREEDY.format("pass"), None),
    "signal": (GREEDY.format("pass"), None),
    "good": (GREEDY.format("return pc.bots.vtable(state, rng)"), None),
    "team1/bot": (GREEDY.format("pass"), None),
    "team2/bot": (GREEDY.format("return None"), "illegal"),
}


@pytest.fixture
def run(tmp_path):
    def run(*words, status=0, setup="pass"):
        code = f"{setup}; from primeclimb.cli import main; main()"
        done = subprocess.run(
            [sys.executable, "-P", "-c", code, *words],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.mark.slow
def test_a_classroom_contest_survives_its_entries(run, tmp_path):
    for name, (source, _) in CLASSROOM.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.py").write_text(source)
    loading = 1 if sys.platform == "linux" else 20  # elsewhere, it includes starting Python
    impatient = (
        "from primeclimb.arena import _scoreboard, _workers; "
        f"_workers.START_SECONDS = {loading}; _scoreboard._STRIKES['crash'] = 2"
    )
    options = ["--games", "2", "--seed", "1", "--timeout", "0.5", "--json", "--csv", "out.csv"]
    done = run("tournament", ".", "*/bot.py", *options, setup=impatient)
    result = json.loads(done.stdout)
    assert done.stderr == ""
    assert {(fault["bot"], fault["kind"]) for fault in result["faults"]} == {
        (name, kind) for name, (_, kind) in CLASSROOM.items() if kind
    }
    assert {row["name"] for row in result["standings"][:6]} == {
        n for n, (_, kind) in CLASSROOM.items() if not kind
    }
    with (tmp_path / "out.csv").open(newline="") as file:
        assert [int(row["games"]) + int(row["walkovers"]) for row in csv.DictReader(file)] == [38] * 20

    fault = next(fault for fault in result["faults"] if fault["bot"] == "os_exit")
    seats = [f"{name}.py" for name in fault["seats"]]
    again = run("match", *seats, "--games", "1", "--seed", str(fault["seed"]), "--timeout", "5", status=2)
    assert fault["state"] in again.stderr


def test_a_folder_enters_its_files_in_any_letter_case(run, tmp_path):
    for name in ("ann.py", "BOB.PY", "_helper.py", ".hidden.py", "notes.txt"):
        (tmp_path / name).write_text(GREEDY.format("pass"))
    result = json.loads(run("tournament", ".", "--games", "2", "--timeout", "0", "--json").stdout)
    assert {row["name"] for row in result["standings"]} == {"ann", "BOB"}


@pytest.mark.parametrize("options", [[], ["--workers", "2"]])
def test_no_way_of_printing_corrupts_json(run, tmp_path, options):
    noise = "print('a'); sys.__stdout__.write('b'); os.write(1, b'c')"
    header = f"import atexit, os, sys\n{noise}\nos.system('echo d')\natexit.register(os.write, 1, b'e')\n"
    (tmp_path / "noisy.py").write_text(header + GREEDY.format(noise))
    done = run("match", "noisy.py", "vtable", "--games", "4", "--seed", "1", "--json", *options)
    assert json.loads(done.stdout)["wins"] == list(pc.match("greedy", "vtable", games=4, seed=1).wins)
    assert set("abcd") <= set(done.stderr)


def test_grade_and_analyze_print_what_the_calls_return(run, tmp_path):
    result = pc.grade("greedy", games=10, seed=1)
    assert run("grade", "greedy", "--games", "10", "--seed", "1").stdout == f"{result}\n"
    blunder = result.blunders[0]
    assert str(blunder.best) in run("moves", "--best", str(blunder.state)).stdout
    result.game(0).save(tmp_path / "game.txt")
    assert json.loads(run("analyze", "game.txt", "--json").stdout) == pc.analyze(result.game(0)).to_dict()


def test_compare_prints_what_the_call_returns_and_goes_on_from_its_journal(run, tmp_path):
    words = ["compare", "vtable", "greedy", "--names", "new, old", "--journal", "run.sqlite", "--json"]
    assert json.loads(run(*words, "--seed", "1", "--max-games", "4").stdout)["verdict"] == "unknown"
    expected = pc.compare("vtable", "greedy", seed=1, names=["new", "old"])
    assert json.loads(run(*words).stdout) == expected.to_dict()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("match greedy gredy", "no bot called 'gredy'"),
        ("match broken.py greedy", "ZeroDivisionError: division by zero (broken.py, line 3)"),
        ("match greedy vtable --names one", "one for each of the 2 bots"),
        ("match greedy vtable --journal broken.py", "broken.py is not a journal"),
        ("compare greedy vtable --margin 1", "0.005 is half a point"),
        ("tournament greedy absent.py", "absent.py"),
        ("tournament entires/", "no folder entires/"),
        ("tournament greedy random --csv nowhere/out.csv", "no folder"),
        ("tournament --csv broken.py greedy random", "must end in .csv"),
        ("match greedy vtable --journal new.py", "must end in .sqlite"),
        ("report absent.sqlite", "no such file"),
        ("report broken.py", "broken.py is not a journal"),
        ("grade greedy --against gredy", "no bot called 'gredy'"),
        ("grade greedy --suite 5 --workers 2", "cannot be used with --workers"),
        ("analyze broken.py", "line 1: this is not a game record"),
    ],
)
def test_a_mistake_is_a_line_or_two_and_status_2(tmp_path, monkeypatch, capsys, words, message):
    (tmp_path / "broken.py").write_text(GREEDY.format("1 / 0"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    stdout, stderr = capsys.readouterr()
    assert message in stderr
    assert (stdout, len(stderr.splitlines()) <= 2) == ("", True)


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize(
    ("workers", "stop"), [("1", signal.SIGINT), ("2", signal.SIGINT), ("2", signal.SIGTERM)]
)
def test_a_signal_reports_what_was_finished_and_leaves_no_process(tmp_path, workers, stop):
    note = "next(calls) == 3000 and open(f'{os.getpid()}.pid', 'w').close()"
    (tmp_path / "busy.py").write_text(
        "import itertools, os\ncalls = itertools.count()\n" + GREEDY.format(note)
    )
    words = ["match", "busy.py", "greedy", "--games", "100000000", "--workers", workers, "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "primeclimb", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            eventually(lambda: len(list(tmp_path.glob("*.pid"))) == int(workers))
            os.killpg(process.pid, stop)
            stdout, stderr = process.communicate(timeout=60)
        finally:
            process.kill()
    result = json.loads(stdout)
    assert (process.returncode, stderr.strip(), result["interrupted"]) == (128 + stop, b"", True)
    assert sum(result["wins"]) == result["games"] > 0
    assert not any(is_running(int(file.stem)) for file in tmp_path.glob("*.pid"))


def test_a_csv_replaces_nothing_and_partial_standings_say_so(tmp_path, monkeypatch):
    def status(name):
        with (tmp_path / name).open(newline="") as file:
            return {row["status"] for row in csv.DictReader(file)}

    monkeypatch.chdir(tmp_path)
    (tmp_path / "tired.py").write_text(
        "import itertools\ncalls = itertools.count()\n"
        + GREEDY.format("if next(calls) > 99: raise KeyboardInterrupt")
    )
    line = "tournament tired.py vtable --timeout 0 --seed 1 --csv out.csv --journal run.db --games"
    assert running.run(*line.split(), "2").status == 0
    assert running.run(*line.split(), "100").status == 130
    assert (status("out.1.csv"), status("out.csv")) == ({"complete"}, {"partial (interrupted)"})
    report = running.run("report", "run.db", "--csv", "again.csv", "--json")
    assert json.loads(report.out) == pc.arena.read_journal("run.db").to_dict()
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()


def test_the_commands_take_more_seats_another_rival_and_a_suite():
    calls = {
        "grade greedy --suite 20": lambda: pc.Suite.sample(20, seed=1).grade("greedy"),
        "match greedy vtable --games 3 --players 3": lambda: pc.match(
            "greedy", "vtable", games=3, players=3, seed=1
        ),
        "compare vtable random --max-games 4 --players 4": lambda: pc.compare(
            "vtable", "random", max_games=4, players=4, seed=1
        ),
        "grade greedy --against vtable --games 3 --players 3": lambda: pc.grade(
            "greedy", against="vtable", games=3, players=3, seed=1
        ),
    }
    for line, call in calls.items():
        assert running.run(*line.split(), "--seed", "1").out == f"{call()}\n"


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_names_a_bot_that_loops_and_its_line(tmp_path, workers):
    (tmp_path / "loop.py").write_text(GREEDY.format("open('looping', 'w').close()\n    while True: pass"))
    with subprocess.Popen(
        [sys.executable, "-m", "primeclimb", "match", "greedy", "loop.py", "--workers", workers],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            eventually((tmp_path / "looping").exists)
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            _, stderr = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, stderr) == (
        130,
        "loop was still running at loop.py, line 4: while True: pass\n",
    )
