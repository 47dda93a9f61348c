"""Each way of naming a bot, and each way that it can fail to load."""

import sys
from functools import partial

import pytest

import primeclimb as pc
from primeclimb.bots import Player


def load_bot(spec):
    return Player.of(spec).load()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    yield write
    for name in [name for name in sys.modules if name.partition(".")[0] in ("helper", "lib", "relay")]:
        del sys.modules[name]


def test_a_built_in_is_found_in_any_case():
    assert load_bot(" Greedy ") is load_bot("primeclimb.bots:greedy") is pc.bots.greedy


def test_a_file_gives_its_bot_or_a_named_function(folder):
    path = folder("my bots/one.py", "\ufeffdef bot(): return 1\r\ndef other(): return 2\r\n")
    specs = [path, "my bots/one.py", f"{path}:other", r"my bots\one.py:other"]
    assert [load_bot(spec)() for spec in specs] == [1, 1, 2, 2]


def test_a_module_in_the_current_folder_is_found(folder):
    folder("a_module_of_bots.py", "def climber(): return 3")
    assert load_bot("a_module_of_bots:climber")() == 3


def test_each_file_is_its_own_module_with_its_own_neighbours(folder):
    for name in ("team1", "team2"):
        folder(f"{name}/helper.py", f"NAME = {name!r}")
        folder(f"{name}/random.py", "import helper, random\ndef bot(): return helper.NAME, random.Random")
    team1, team2 = load_bot("team1/random.py"), load_bot("team2/random.py")
    assert (team1(), team2()) == (
        ("team1", sys.modules["random"].Random),
        ("team2", sys.modules["random"].Random),
    )


IMPORTS = {
    "at the top": "import helper\ndef bot(): return helper.NAME",
    "in the function": "def bot():\n    import helper\n    return helper.NAME",
    "in a neighbour's function": "from relay import bot",
    "from a folder with no __init__": "from lib import part\ndef bot(): return part.NAME",
    "late and relative": "from lib.late import bot",
    "by name": "import importlib\nNAME = importlib.import_module('helper').NAME\ndef bot(): return NAME",
    "with sys.path": "import sys\nsys.path.append(__file__[: -len('entry.py')])\nfrom relay import bot",
}


@pytest.mark.parametrize("source", IMPORTS.values(), ids=IMPORTS)
@pytest.mark.parametrize("on_path", [False, True])
def test_no_way_of_importing_reaches_another_entrants_helper(folder, tmp_path, source, on_path):
    for name in ("team1", "team2"):
        folder(f"{name}/helper.py", f"NAME = {name!r}")
        folder(f"{name}/lib/part.py", f"NAME = {name!r}")
        folder(f"{name}/lib/late.py", "def bot():\n    from .part import NAME\n    return NAME")
        folder(f"{name}/relay.py", IMPORTS["in the function"])
        folder(f"{name}/entry.py", source)
    if on_path:
        sys.path.insert(0, str(tmp_path / "team1"))
    bots = [load_bot("team1/entry.py"), load_bot("team2/entry.py")]
    assert [bot() for bot in bots * 2] == ["team1", "team2"] * 2


LOOKS_ITSELF_UP = "import sys\ndef found(): return vars(sys.modules['helper']) is globals()"


@pytest.mark.parametrize("teams", [["team1"], ["team1", "team2"], ["team1", "team1"]], ids=str)
def test_a_helper_has_its_own_name_while_its_bot_plays(folder, teams):
    """numba's cache and pickle both look a function's module up by its name."""
    for name in teams:
        folder(f"{name}/helper.py", LOOKS_ITSELF_UP)
        folder(f"{name}/entry.py", "from helper import found as bot")
    bots = [load_bot(f"{name}/entry.py") for name in teams]
    assert [bot() for bot in bots * 2] == [True] * 2 * len(teams)
    assert sys.modules["helper"].found()


def test_a_scorer_with_a_helper_is_still_a_scorer(folder):
    folder("helper.py", "def score(options): return options.pawns[:, 0].sum(axis=1)")
    folder("entry.py", "import helper, primeclimb as pc\nbot = pc.scorer(helper.score, limit=9)")
    bot = load_bot("entry.py")
    assert pc.bots.limit_of(bot) == 9
    assert pc.bots.is_scorer(bot)
    assert bot(pc.State().roll(3, 4), None).pawns[0] == (0, 12)


def test_a_helper_does_not_take_a_name_that_the_program_could_import(folder, tmp_path):
    folder("mine/helper.py", "NAME = 'mine'")
    sys.path.insert(0, str(tmp_path / "mine"))
    folder("team1/helper.py", LOOKS_ITSELF_UP)
    assert load_bot(folder("team1/entry.py", "from helper import found as bot"))()
    assert __import__("helper").NAME == "mine"


def test_an_entrant_without_its_helper_borrows_none(folder):
    folder("team1/helper.py", "NAME = 1")
    load_bot(folder("team1/entry.py", IMPORTS["at the top"]))
    with pytest.raises(pc.BotError, match="No module named 'helper'"):
        load_bot(folder("team2/entry.py", IMPORTS["at the top"]))


def test_a_neighbour_hides_no_installed_package(folder):
    folder("team1/numpy.py", "1/0")
    assert load_bot(folder("team1/entry.py", "from numpy import int16 as bot"))(7) == 7


def test_a_module_that_the_program_has_imported_stays_its_own(folder, tmp_path):
    for name in ("team1", "team2"):
        folder(f"{name}/helper.py", f"NAME = {name!r}")
        folder(f"{name}/entry.py", IMPORTS["in the function"])
    sys.path.insert(0, str(tmp_path / "team1"))
    ours = __import__("helper")
    ours.NAME = "changed"
    assert [load_bot(f"{name}/entry.py")() for name in ("team1", "team2")] == ["changed", "team2"]
    assert sys.modules["helper"] is ours


def test_a_file_is_read_afresh_and_not_run_as_a_script(folder):
    for number in (1, 2):
        source = "from __future__ import annotations\nimport dataclasses\n"
        source += f"@dataclasses.dataclass\nclass Bot:\n    n: int = {number}\nbot = Bot\n"
        folder("edited.py", source + "assert __name__ != '__main__'")
        assert load_bot("edited.py")().n == number


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("VTable", "vtable"),
        ("entries/team1.py", "team1"),
        ("team1.py:bot", "team1"),
        (r"C:\Users\Parent\my bot.py", "my bot"),
        (r"C:\Users\Parent\my bot.py:climber", "climber"),
        ("package.module:climber", "climber"),
        (partial(max, 1), "max"),
    ],
)
def test_a_bot_is_named_for_its_function_or_file(spec, name):
    assert Player.of(spec).name == name


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("", "gredy", "no bot called 'gredy': use random, greedy"),
        ("", "absent.py", "cannot read the bot file absent.py"),
        ("", "nul\0.py", "cannot read the bot file"),
        ("", "absent_module:bot", "No module named 'absent_module'"),
        ("def bot(:", "entry.py", r"SyntaxError: .*\(entry.py, line 1\)"),
        ("\n1/0", "entry.py", r"ZeroDivisionError: division by zero \(entry.py, line 2\)"),
        ("raise SystemExit", "entry.py", "SystemExit"),
        ("def climber(): pass", "entry.py", r"entry.py has no function called bot \(it has climber\)"),
        ("bot = 3", "entry.py", "not a function"),
    ],
)
def test_a_failure_to_load_names_its_cause(folder, source, spec, message):
    folder("entry.py", source)
    with pytest.raises(pc.BotError, match=message):
        load_bot(spec)
