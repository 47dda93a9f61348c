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
    from primeclimb.arena import runners, workload

    states = workload(rules, seed or 0)
    results = [_measure(name, run) for name, run in runners(states).items()]
    leaves = _measure("perft, depth 2", lambda: perft(State(rules=rules), 2))
    agree = len({result["count"] for result in results}) == 1
    report = {
        "rules": rules,
        "workload": "every roll of seeded two-player games between bots, hands and all",
        "positions": len(states),
        "results": [*results, leaves],
        "correct": agree and leaves["count"] == _PERFT_2.get(rules, leaves["count"]),
    }
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        _print(report)
    if not report["correct"]:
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
    positions, known = report["positions"], _PERFT_2.get(report["rules"])
    print(f"Move generation in {report['rules']}, best of {_ROUNDS}")
    print(f"Workload: {report['workload']}")
    print(f"{positions:,} positions, with {report['results'][0]['count'] / positions:,.0f} moves on average")
    Console(highlight=False).print(table)
    if report["correct"]:
        print("The counts agree with each other" + (", and perft with its known value." if known else "."))
    else:
        print("WRONG: the counts should all agree" + (f", and perft should be {known:,}." if known else "."))
