"""The `web` command."""

from typing import Annotated

import typer

from primeclimb.cli._options import OptionalRulesOption, SeedOption


def web(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[BOT]...",
            help="Bots of your own to offer as opponents: file.py, file.py:function or module:function.",
            show_default=False,
        ),
    ] = None,
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    sums: Annotated[
        bool | None,
        typer.Option(
            "--sums/--no-sums",
            help="Propose that people do the sums. [default: under junior rules]",
            show_default=False,
        ),
    ] = None,
    port: Annotated[
        int, typer.Option("--port", metavar="N", help="The port on this computer; 0 is any free one.")
    ] = 8101,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address, and open nothing.")
    ] = False,
    share: Annotated[
        bool,
        typer.Option("--share", help="Let other devices on this network play, from an address with a key."),
    ] = False,
) -> None:
    """Play in your browser, alone or with a class."""
    from primeclimb.web import serve

    serve(bots or (), rules=rules, seed=seed, sums=sums, port=port, browser=not no_browser, share=share)
