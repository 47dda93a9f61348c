import sys
from pathlib import Path

import pytest

from primeclimb.cli import main

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def plot(tmp_path, monkeypatch, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as exit:
            main(["plot", *words])
        return exit.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_saves_every_figure_and_lists_the_files(plot):
    status, out, _ = plot("--out", "new/folder")
    assert (status, len(out.split())) == (0, 4)
    assert all(Path(line).read_bytes().startswith(b"\x89PNG") for line in out.split())


def test_draws_one_figure_in_the_format_asked_for(plot):
    assert plot("One-Pawn", "--format", "SVG", "--rules", "Junior")[:2] == (0, "junior-one-pawn.svg\n")
    assert "<svg" in Path("junior-one-pawn.svg").read_text()


def test_one_pawn_gets_its_own_figures_under_names_that_windows_allows(plot):
    status, out, _ = plot("--rules", "junior:pawns=1")
    assert (status, out.split()) == (0, ["junior_pawns=1-one-pawn.png", "junior_pawns=1-last-pawns.png"])


def test_unsolved_rules_get_expected_turns_only(plot):
    status, out, err = plot("--rules", "classic")
    assert (status, out.split()) == (0, ["classic-one-pawn.png", "classic-pawn-pairs.png"])
    assert "not solved" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["one-pawn", "last-pawns", "--rules", "classic"], "classic"),
        (["from-start", "--rules", "duel:pawns=1"], "two pawns"),
        (["pie"], "one-pawn"),
        (["--format", "bmp"], "png"),
        (["--out", __file__], "is a file"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(plot, words, cause):
    status, _, err = plot(*words)
    assert (status, list(Path().iterdir())) == (2, [])
    assert cause in err


def test_without_matplotlib_it_says_what_to_install(plot, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, _, err = plot()
    assert status == 2
    assert "[plot]" in err
