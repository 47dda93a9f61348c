import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import typer

from primeclimb.cli._app import _with_command, build_app
from scripts.index_readme import with_absolute_links

ROOT = Path(__file__).parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{language})\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(page):
    text = "".join(blocks(page, "sh|console")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?primeclimb\b(.*?)(?: [|>] .*)?$", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def links(text):
    return re.findall(r"\]\((?!https?:|#)([^)#]+)", text)


def each_page(having):
    return pytest.mark.parametrize("page", list(filter(having, PAGES)), ids=lambda page: page.name)


@each_page(lambda page: blocks(page, "python"))
def test_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    """In the README, a `text` block straight after an example is what it prints."""
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for example in blocks(page, "python"):
        if "import pyspiel" in example:
            pytest.importorskip("pyspiel")
        exec(compile(example, page.name, "exec"), namespace)
        printed = capsys.readouterr().out
        if page == README and printed:
            assert f"{example}```\n\n```text\n{printed}```" in page.read_text(encoding="utf-8")
    assert len(namespace) > 2


@each_page(commands)
def test_commands_have_the_options_that_they_are_shown_with(page):
    """They are only parsed, since many wait for a person or play for minutes."""
    known = typer.main.get_command(build_app()).commands
    for name, *options in map(_with_command, commands(page)):
        if not name.startswith("-"):
            with suppress(typer.Exit):
                assert known[name].make_context(name, options).args == []


@each_page(Path.exists)
def test_links_lead_somewhere(page):
    """The site holds docs/ alone, so a page there names any other file and does not link to it."""
    top = ROOT if page == README else DOCS
    targets = [(page.parent / link).resolve() for link in links(page.read_text(encoding="utf-8"))]
    assert [path for path in targets if not (path.exists() and path.is_relative_to(top))] == []


def test_the_readme_of_a_release_links_to_its_commit():
    home = "https://example.org/repository"
    assert links(with_absolute_links(README.read_text(encoding="utf-8"), home, "abc")) == []
    assert with_absolute_links("![a](b.png) [c](d.md#e) [f](#g) [h](https://i)", home, "abc") == (
        f"![a]({home}/raw/abc/b.png) [c]({home}/blob/abc/d.md#e) [f](#g) [h](https://i)"
    )


def test_the_site_lists_every_page():
    nav = tomllib.loads((ROOT / "zensical.toml").read_text(encoding="utf-8"))["project"]["nav"]
    assert sorted(DOCS / name for name in re.findall(r"[\w/-]+\.md", str(nav))) == PAGES[1:]


def test_the_site_builds_with_no_dead_anchor_and_can_be_searched(tmp_path):
    shutil.copytree(DOCS, tmp_path / "docs")
    shutil.copy(ROOT / "zensical.toml", tmp_path)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    build = [sys.executable, "-m", "zensical", "build", "--strict"]
    built = subprocess.run(build, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert built.returncode == 0, re.sub(r"\x1b\[[\d;]*m", "", built.stderr)
    sections = json.loads((tmp_path / "site/search.json").read_bytes())["items"]
    assert len({section["location"].partition("#")[0] for section in sections}) == len(PAGES) - 1
