"""The commands `solve` and `plot`."""

import io
import json
import sys
import time
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from primeclimb._extras import require
from primeclimb._files import save_output
from primeclimb._rules import RuleSet
from primeclimb._text import printable
from primeclimb.cli._options import JsonOption, RulesOption, SeedOption
from primeclimb.errors import InvalidArgument

if TYPE_CHECKING:
    from primeclimb.tables import WinTable

_Threads = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="How many threads solve it; by default, one a core.")
]
_Tolerance = Annotated[
    float | None,
    typer.Option(metavar="X", help="Stop at this residual. Only the default, 1e-6, is saved to the cache."),
]
_Cached = Annotated[bool, typer.Option("--cached", help="Use the table in the cache, if there is one.")]
_Verify = Annotated[
    bool, typer.Option("--verify", help="Recompute random entries with the ordinary move generator.")
]
_Samples = Annotated[int, typer.Option(metavar="N", min=1, max=10**7, help="How many entries to verify.")]
_Games = Annotated[
    int,
    typer.Option(
        metavar="N", min=0, max=10**7, help="How many games measure length, and as many skill; 0 for none."
    ),
]
_List = Annotated[bool, typer.Option("--list", help="Solve nothing, and list the tables in the cache.")]


def solve(
    rules: RulesOption = "duel",
    threads: _Threads = None,
    tolerance: _Tolerance = None,
    cached: _Cached = False,
    verify: _Verify = False,
    samples: _Samples = 2000,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    games: _Games = 1000,
    listing: _List = False,
) -> None:
    """Solve a two-player game without cards, and sum it up."""
    from primeclimb._core import State
    from primeclimb.arena import effects
    from primeclimb.tables import TOLERANCE, ready_win_table, require_solvable

    if listing:
        cache = _cache()
        print(json.dumps(cache, indent=2) if as_json else "\n".join(_cache_lines(cache)))
        return
    require_solvable(rules)
    tolerance = TOLERANCE if tolerance is None else tolerance
    if cached and tolerance != TOLERANCE:
        raise InvalidArgument(f"--cached takes no --tolerance: the cached table's is {TOLERANCE:g}")
    table = ready_win_table(rules) if cached else None
    work: dict[str, Any] = {"sweeps": None, "seconds": None, "saved": None}
    if table is None:
        table, work = _solve(rules, threads, tolerance)
    report = {
        "rules": str(table.rules),
        "first_player_wins": table.win_probability(State(rules=rules), 0),
        "residual": table.residual,
        **work,
        "games": effects(table, games, 1 if seed is None else seed)._asdict() if games else None,
        "verify": _verify(table, samples, seed, tolerance) if verify else None,
    }
    print(json.dumps(report, indent=2) if as_json else "\n".join(_lines(report)))
    if verify and not report["verify"]["passed"]:
        raise typer.Exit(1)


def _solve(rules: str, threads: int | None, tolerance: float) -> "tuple[WinTable, dict[str, Any]]":
    from primeclimb import tables

    sweeps, began = [], time.perf_counter()
    with tables.sweep_bar(rules, tolerance) as draw:

        def progress(sweep: int, residual: float) -> None:
            sweeps.append(sweep)
            draw(sweep, residual)

        table = tables.solve(rules, threads=threads, tolerance=tolerance, progress=progress)
    seconds, saved = time.perf_counter() - began, None
    # Another tolerance breaks near ties differently, and seeded games would no longer replay.
    if tolerance == tables.TOLERANCE and (path := tables.store(table)):
        saved = str(path)
    return table, {"sweeps": len(sweeps), "seconds": seconds, "saved": saved}


def _verify(table: "WinTable", samples: int, seed: int | None, tolerance: float) -> dict[str, Any]:
    from primeclimb._seeds import new_seed
    from primeclimb.tables import verify

    seed = new_seed() if seed is None else seed
    verdict = verify(table, samples, seed, tolerance)
    return {**verdict._asdict(), "state": str(verdict.state), "seed": seed, "passed": verdict.passed}


def _lines(report: dict[str, Any]) -> list[str]:
    how = "from the cache" if report["sweeps"] is None else "solved in {seconds:.1f} s and {sweeps} sweeps"
    lines = [
        f"Two-player {report['rules']}, {how.format(**report)}, with a residual of {report['residual']:.1e}.",
        f"With perfect play the first player wins {report['first_player_wins']:.4%} of games.",
    ]
    if played := report["games"]:
        low, high = played["interval"]
        stopped = f", though {played['unfinished']:,} never ended" if played["unfinished"] else ""
        lines += [
            f"{played['games']:,} such games lasted {played['mean_turns']:.1f} turns on average{stopped}.",
            f"In as many against greedy, perfect won {played['perfect_beats_greedy']:.1%} "
            f"(95% interval: {low:.1%} to {high:.1%}).",
        ]
    if report["saved"]:
        lines.append(f"Saved as {printable(report['saved'])}")
    if check := report["verify"]:
        lines += [
            f"Recomputed {check['samples']:,} random entries with the move generator (seed {check['seed']}).",
            f"The largest difference is {check['largest_difference']:.1e}, at {check['state']}",
            f"{'Passed' if check['passed'] else 'FAILED'}: up to {check['allowed']:.1e} is allowed.",
        ]
    return lines


def _cache() -> dict[str, Any]:
    from primeclimb.tables import cache_folder, cache_limit, cached_tables

    folder = cache_folder()
    tables = [
        {
            "rules": table.rules(),
            "file": table.path.name,
            "bytes": table.size,
            "used": datetime.fromtimestamp(table.used, UTC).astimezone().isoformat(timespec="seconds"),
        }
        for table in cached_tables(folder)
    ]
    return {"folder": str(folder), "limit": cache_limit(), "tables": tables}


def _cache_lines(cache: dict[str, Any]) -> list[str]:
    from primeclimb.show import table

    rows = [
        [
            f"{datetime.fromisoformat(held['used']):%Y-%m-%d %H:%M}",
            f"{held['bytes'] / 1e6:,.0f} MB",
            held["rules"] or f"{held['file']}, which this release cannot read",
        ]
        for held in cache["tables"]
    ]
    total = sum(held["bytes"] for held in cache["tables"])
    limit = "" if cache["limit"] is None else f" of at most {cache['limit'] / 1e6:,.0f}"
    holds = f"{printable(cache['folder'])} holds {total / 1e6:,.0f} MB{limit}."
    return [*table("<><", [["last used", "size", "rules"], *rows]), holds] if rows else [holds]


class _Heatmap(StrEnum):
    """Each is drawn by the function of its name in `show.plots`."""

    one_pawn = "one-pawn"
    pawn_pairs = "pawn-pairs"
    last_pawns = "last-pawns"
    from_start = "from-start"


class _Format(StrEnum):
    png = "png"
    svg = "svg"
    pdf = "pdf"


_EXPECTED_TURNS = (_Heatmap.one_pawn, _Heatmap.pawn_pairs)
_TWO_PAWNS = (_Heatmap.pawn_pairs, _Heatmap.from_start)


def plot(
    figures: Annotated[
        list[_Heatmap] | None,
        typer.Argument(
            metavar="FIGURE",
            case_sensitive=False,
            show_default=False,
            help="one-pawn and pawn-pairs show expected turns; last-pawns and from-start show win "
            "probability, for rules without cards. By default, all that the rules have.",
        ),
    ] = None,
    rules: RulesOption = "duel",
    out: Annotated[
        Path, typer.Option("--out", metavar="FOLDER", file_okay=False, help="Where to save them.")
    ] = Path(),
    file_format: Annotated[
        _Format, typer.Option("--format", case_sensitive=False, help="The kind of file.")
    ] = _Format.png,
) -> None:
    """Draw heatmaps of expected turns and win probability."""
    require("plot", "matplotlib")
    from primeclimb.show import plots
    from primeclimb.tables import is_solvable, require_solvable

    possible = [figure for figure in _Heatmap if figure not in _TWO_PAWNS or RuleSet(rules).pawns == 2]
    for figure in figures or ():
        if figure not in possible:
            raise InvalidArgument(f"{figure} needs two pawns each, and {rules} has one")
        if figure not in _EXPECTED_TURNS:
            require_solvable(rules)
    if not figures:
        figures = [figure for figure in possible if figure in _EXPECTED_TURNS or is_solvable(rules)]
        if not is_solvable(rules):
            print(f"{rules} is not solved, so it has no plots of win probability.", file=sys.stderr)
    out.mkdir(parents=True, exist_ok=True)
    for figure in dict.fromkeys(figures):
        path = out / f"{rules.replace(':', '_')}-{figure}.{file_format}"  # Windows forbids a colon
        picture = io.BytesIO()
        getattr(plots, figure.name)(rules).savefig(picture, format=file_format, dpi=150)
        save_output(path, picture.getvalue())
        print(printable(str(path)))
