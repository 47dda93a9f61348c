"""The list of commands, and what becomes of their errors."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, NoReturn

import typer

from primeclimb._core import __version__
from primeclimb._text import printable
from primeclimb.cli import _bench, _learn, _moves, _play, _runs, _tables, _web
from primeclimb.cli._streams import prepare_streams, reader_has_gone, shorten_warnings
from primeclimb.errors import PrimeClimbError

# In the order of `--help`.
COMMANDS: dict[str, Callable[..., None]] = {
    "play": _play.play,
    "web": _web.web,
    "puzzles": _learn.puzzles_command,
    "worksheet": _learn.worksheet_command,
    "moves": _moves.moves_command,
    "match": _runs.match_command,
    "compare": _runs.compare_command,
    "tournament": _runs.tournament_command,
    "grade": _runs.grade_command,
    "report": _runs.report_command,
    "analyze": _play.analyze,
    "solve": _tables.solve,
    "plot": _tables.plot,
    "bench": _bench.bench,
    "perft": _bench.perft,
    "rules": _play.rule_book,
}

_MISTAKE = 2
_INTERRUPTED = 130


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"primeclimb {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Prime Climb: play it, solve it, and measure your own bots. With no command, it plays."""


def build_app() -> typer.Typer:
    # Rich's help pages would double the time that `--help` takes.
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_root)
    for name, command in COMMANDS.items():
        app.command(name)(command)
    return app


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Run the command line, with `args` or else the program's own, and exit with its status."""
    prepare_streams()
    shorten_warnings()
    words = _with_command(sys.argv[1:] if args is None else args)
    try:
        status = build_app()(words, prog_name="primeclimb", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(_INTERRUPTED)
    except typer.TyperException as error:
        command = f"primeclimb {words[0]}" if words[0] in COMMANDS else "primeclimb"
        _fail(f"{error.format_message()}\nSee `{command} --help`.")
    except PrimeClimbError as error:
        _fail(str(error))
    except OSError as error:
        if reader_has_gone(error):
            # Without this, Python complains as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        _fail(f"{error.filename}: {error.strerror}" if error.filename and error.strerror else str(error))
    sys.exit(status if isinstance(status, int) else 0)


def _with_command(args: Sequence[str]) -> list[str]:
    """Return the arguments with a command first, in lower case. The default command is `play`."""
    if not args or (args[0].startswith("--") and args[0] not in ("--help", "--version")):
        return ["play", *args]
    first, *rest = args
    if first.lower() == "help":
        return [*map(str.lower, rest[:1]), "--help"]
    return [first.lower(), *rest]


def _fail(message: str) -> NoReturn:
    print("error:", "\n".join(printable(line) for line in message.split("\n")), file=sys.stderr)
    sys.exit(_MISTAKE)
