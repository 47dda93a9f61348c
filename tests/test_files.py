"""Windows refuses to replace a file that is open, so these say the most under `make test-windows`."""

import os
import threading

import pytest

from primeclimb import InvalidArgument, _files


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.txt").write_bytes(b"old")
    return tmp_path / "game.txt"


def test_a_file_that_is_being_read_is_replaced_all_the_same(path):
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        _files.write_whole(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"new"]


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses this")
def test_a_file_that_stays_open_is_left_whole_and_the_error_says_why(path, monkeypatch):
    monkeypatch.setattr(_files, "_BUSY_SECONDS", 0.1)
    with path.open("rb"), pytest.raises(PermissionError, match=r"another program has it open.*game\.txt"):
        _files.write_whole(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("name", "cause"), [("bot.py", "must end in .csv"), ("", "is a folder"), ("no/out.csv", "no folder")]
)
def test_an_output_that_cannot_be_right_is_refused(tmp_path, name, cause):
    with pytest.raises(InvalidArgument, match=cause):
        _files.check_output(tmp_path / name, ".csv")


def test_an_output_copies_only_a_different_file_aside(path, capsys):
    for data in (b"new", b"new", b"newer"):
        _files.save_output(path, data)
    files = {file.name: file.read_bytes() for file in path.parent.iterdir()}
    assert files == {"game.1.txt": b"old", "game.2.txt": b"new", "game.txt": b"newer"}
    assert "game.2.txt" in capsys.readouterr().err
