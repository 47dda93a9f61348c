"""The app: its commands, its errors and its streams."""

import os
import subprocess
import sys
import warnings

import pytest

import primeclimb as pc
from tests.cli.running import run

COMMANDS = """play web puzzles worksheet moves match compare tournament grade report analyze solve plot bench
perft rules"""


def test_help_lists_every_command():
    status, out, _ = run("--help")
    listed = [line.split()[0] for line in out.partition("Commands:\n")[2].splitlines()]
    assert (status, listed) == (0, COMMANDS.split())
    assert "...\n" not in out.partition("Commands:")[2]


def test_help_is_a_word_too_and_commands_take_any_case():
    assert run("help") == run("--help")
    assert run("Help", "Match") == run("MATCH", "--help") == run("match", "--help")


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "primeclimb", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "rich", "prompt_toolkit", "loky", "matplotlib", "starlette"}


def test_version():
    assert run("--version") == (0, f"primeclimb {pc.__version__}\n", "")


@pytest.mark.parametrize("args", [[], ["--seed", "3"]])
def test_with_no_command_you_play_vtable(args):
    status, out, _ = run(*args)
    assert status == 0
    assert "duel rules" in out
    assert "vtable" in out
    assert "duel | A: You | dice" in out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("dance", "No such command"),
        ("play --sed 1", "--sed"),
        ("play --seed x", "--seed"),
        ("play --rules chess", "junior-instant"),
        ("play --dice loaded", "manual"),
        ("play human nobody", "nobody"),
        ("play human missing.py", "missing.py"),
        ("play human human human human human", "4"),
        ("play human perfect --rules classic", "expert"),
        ("play --first C", "A or B"),
        ("play --start nonsense", "nonsense"),
        ("play --resume no-such-game.txt", "no-such-game.txt"),
        ("play --resume x --seed 1", "--seed"),
        ("play --save no/such/folder/game.txt", "game.txt"),
        ("rules chess", "classic"),
        ("rules duel --rules junior", "not both"),
    ],
)
def test_a_mistake_is_status_2_and_a_line_or_two(args, cause):
    status, _, err = run(*args.split())
    assert status == 2
    assert cause in err
    assert len(err.splitlines()) <= 2


def test_an_error_cannot_steer_the_terminal():
    status, _, err = run("play", "--resume", "\x1b[2Jgame")
    assert status == 2
    assert "\x1b" not in err


def test_a_reader_that_leaves_early_causes_no_traceback():
    command = [sys.executable, "-m", "primeclimb", "play", "random", "random", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_bytes_that_are_not_text_cost_nothing():
    command = [sys.executable, "-m", "primeclimb", "play", "--start", "duel 100,101/0,0 phase=move dice=1,5"]
    done = subprocess.run(command, input=b"\xff\xfe\x00\n100+1\n", capture_output=True, check=True)
    assert b"You win" in done.stdout


@pytest.mark.parametrize("on_path", [True, False])
def test_the_command_that_resumes_a_game_can_be_found(tmp_path, monkeypatch, on_path):
    program = tmp_path / ("primeclimb.exe" if os.name == "nt" else "primeclimb")
    program.touch(0o755)
    monkeypatch.setattr(sys, "argv", [str(program)])
    monkeypatch.setenv("PATH", str(tmp_path if on_path else tmp_path / "elsewhere"))
    out = run("play", "--save", str(tmp_path / "game.txt")).out
    assert f"  {program.stem if on_path else program} play --resume" in out


def test_our_warnings_are_one_line_and_a_bots_keep_their_place():
    run("--version")
    assert warnings.formatwarning("Damaged.", RuntimeWarning, pc.tables.__file__, 1) == "warning: Damaged.\n"
    assert warnings.formatwarning("careful", UserWarning, "bot.py", 4) == "bot.py:4: UserWarning: careful\n"
