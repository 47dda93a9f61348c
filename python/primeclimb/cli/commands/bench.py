"""`primeclimb bench`: how fast this installation generates moves, and whether it counts them right."""

import json
import time
from collections.abc import Callable
from typing import Any

import typer

from primeclimb._core import State, perft
from primeclimb.cli._options import JsonOption, RulesOption, SeedOption

_ROUNDS = 5

# The leaves two turns from Start, as counted by independent generators.
_PERFT_2 = {
    "duel": 137_730,
    "classic": 1_367_562,
    "classic-nocards": 323_761,
    "junior": 27_225,
    "junior-instant": 28_710,
}


def command(rules: RulesOption = "duel", seed: SeedOption = None, as_json: JsonOption = False) -> None:
    """Measure move generation, and check its counts."""
    from primeclimb._workload import runners, workload

    rows = workload(seed=seed or 0)
    results = [_measure(name, run) for name, run in runners(rows, rules).items()]
    leaves = _measure("perft, depth 2", lambda: perft(State(rules=rules), 2))
    correct = len({result["count"] for result in results}) == 1 and leaves["count"] == _PERFT_2[rules]
    report = {"rules": rules, "positions": len(rows), "results": [*results, leaves], "correct": correct}
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _print(report)
    if not correct:
        raise typer.Exit(1)


def _measure(name: str, run: Callable[[], int]) -> dict[str, Any]:
    times = []
    for _ in range(_ROUNDS):
        began = time.perf_counter()
        count = run()
        times.append(time.perf_counter() - began)
    return {"name": name, "count": count, "per_second": round(count / min(times))}


def _print(report: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table("", Column("moves", justify="right"), Column("million a second", justify="right"), box=None)
    for result in report["results"]:
        table.add_row(result["name"], f"{result['count']:,}", f"{result['per_second'] / 1e6:,.1f}")
    print(f"Move generation in {report['rules']}, on {report['positions']:,} positions, best of {_ROUNDS}")
    Console(highlight=False).print(table)
    if report["correct"]:
        print("The counts agree with each other, and perft with its known value.")
    else:
        print(f"WRONG: the counts should all agree, and perft should be {_PERFT_2[report['rules']]:,}.")
