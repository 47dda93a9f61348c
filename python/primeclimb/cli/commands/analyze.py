"""`primeclimb analyze`."""

from pathlib import Path
from typing import Annotated

import typer

from primeclimb.cli._options import JsonOption
from primeclimb.cli._runs import report


def command(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    as_json: JsonOption = False,
) -> None:
    """Review a saved game: its mistakes, their reasons, and luck."""
    from primeclimb.games import Game, analyze

    game = Game.load(record)
    report("Analyzing", lambda progress: analyze(game, progress=progress), as_json)
