"""`primeclimb solve`: solve the two-player game, and check the solution."""

import json
import time
from typing import TYPE_CHECKING, Annotated, Any

import typer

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


def command(
    rules: RulesOption = "duel",
    threads: _Threads = None,
    tolerance: _Tolerance = None,
    cached: _Cached = False,
    verify: _Verify = False,
    samples: _Samples = 2000,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Solve two-player duel or classic-nocards, and save the table."""
    from primeclimb.tables import TOLERANCE, ready_win_table, require_solvable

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
        "first_player_wins": table.array.item(0, 0),
        "residual": table.residual,
        **work,
        "verify": _verify(table, samples, seed, tolerance) if verify else None,
    }
    print(json.dumps(report, indent=2) if as_json else "\n".join(_lines(report)))
    if verify and not report["verify"]["passed"]:
        raise typer.Exit(1)


def _solve(rules: str, threads: int | None, tolerance: float) -> "tuple[WinTable, dict[str, Any]]":
    from primeclimb.tables import TOLERANCE, solve, store, sweep_bar

    sweeps, began = [], time.perf_counter()
    with sweep_bar(rules, tolerance) as draw:

        def progress(sweep: int, residual: float) -> None:
            sweeps.append(sweep)
            if draw:
                draw(sweep, residual)

        table = solve(rules, threads=threads, tolerance=tolerance, progress=progress)
    seconds, saved = time.perf_counter() - began, None
    # Another tolerance breaks near ties differently, and seeded games would no longer replay.
    if tolerance == TOLERANCE and (path := store(table)):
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
    if report["saved"]:
        lines.append(f"Saved as {printable(report['saved'])}")
    if check := report["verify"]:
        lines += [
            f"Recomputed {check['samples']:,} random entries with the move generator (seed {check['seed']}).",
            f"The largest difference is {check['largest_difference']:.1e}, at {check['state']}",
            f"{'Passed' if check['passed'] else 'FAILED'}: up to {check['allowed']:.1e} is allowed.",
        ]
    return lines
