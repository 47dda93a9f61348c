"""A bot reaches another process whole, whatever that process runs on."""

import os
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

from primeclimb.bots import Player, copy_of, find_bot

SCRIPT = """
import functools

@functools.cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)

@functools.singledispatch
def size(thing):
    return 0

size.register(str, len)

class Weights:
    @functools.cached_property
    def spite(self):
        return 4

@functools.lru_cache(maxsize=3)
def bot():
    return fib(50), size("abc"), size(None), Weights().spite, bot.cache_info().maxsize
"""
ANSWER = (12586269025, 3, 0, 4, 3)


def words(data):
    return {word for _, word, _ in pickletools.genops(data) if isinstance(word, str)}


def test_a_scripts_cached_helpers_travel_with_its_bot():
    script = {"__name__": "__main__"}  # and not the real one, where pickle would find them by name
    exec(SCRIPT, script)
    assert copy_of(script["bot"]).load()() == ANSWER


def test_a_loaded_files_bot_travels_without_the_file(tmp_path):
    (tmp_path / "entry.py").write_text(SCRIPT)
    bot = Player.of(tmp_path / "entry.py").load()
    copy = copy_of(bot)
    del sys.modules[bot.__module__]
    (tmp_path / "entry.py").unlink()
    assert copy.load()() == ANSWER


def test_no_path_travels_as_one_systems_own_class(tmp_path):
    file = tmp_path / "entry.py"
    file.write_text("def bot(): return 1")
    found, copy = find_bot(file), copy_of(lambda: file)
    assert not {"PosixPath", "WindowsPath"} & (words(pickle.dumps(found)) | words(copy.data))
    assert (pickle.loads(pickle.dumps(found)), copy.load()()) == (found, file)


def test_a_file_from_a_windows_machine_loads(tmp_path):
    (tmp_path / "entry.py").write_text("def bot(): return 1")
    found = find_bot(tmp_path / "entry.py")
    found.__setstate__(found.__getstate__() | {"path": "C:/Users/me/entry.py"})
    assert (found.load()(), found.path.name) == (1, "entry.py")


def test_a_new_process_finds_a_files_function_by_name(tmp_path):
    file = tmp_path / "é 1.0%" / "entry.py"
    file.parent.mkdir()
    file.write_text("def bot(): return 7")
    code = "import pickle, sys; sys.exit(pickle.load(sys.stdin.buffer)())"
    assert (
        subprocess.run([sys.executable, "-c", code], input=pickle.dumps(Player.of(file).load())).returncode
        == 7
    )


def test_a_module_is_looked_for_where_it_was_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    Path("named_before_a_move.py").write_text("def bot(): return 2")
    found = find_bot("named_before_a_move:bot")
    os.chdir(tmp_path.parent)
    assert found.load()() == 2
