"""`primeclimb bench` and `primeclimb perft`: the speed of move generation, and its counts."""

import json
import os
import platform
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from primeclimb import _core
from primeclimb._core import State
from primeclimb._files import check_output, save_output
from primeclimb._text import printable
from primeclimb.cli._options import JsonOption, OptionalRulesOption, SeedOption
from primeclimb.errors import InvalidArgument

Report = dict[str, Any]

_ROUNDS = 7
# Quick work is repeated until a round has lasted this long.
_ROUND_SECONDS = 0.05
# The machine counts as busy if we got less of a core than this, or if the median round was slower than the
# best by more than this share.
_LEAST_CPU_SHARE = 0.9
_MOST_SPREAD = 0.1

_PERFT = "perft, depth 2"
# The counts two turns from Start, as in docs/perft.md.
_PERFT_2 = {
    "duel": 137_730,
    "classic": 1_367_562,
    "classic-nocards": 323_761,
    "junior": 27_225,
    "junior-instant": 28_710,
}


def bench(
    rules: OptionalRulesOption = None,
    seed: SeedOption = None,
    positions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Measure on the states in this file, one a line.")
    ] = None,
    dump: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the positions to this .txt file, one a line.")
    ] = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Compare with what an earlier --json printed.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Measure move generation, and check its counts."""
    from primeclimb.cli import _bench_workload as work  # It imports numpy, which `--help` can do without.

    if positions and (rules is not None or seed is not None):
        raise InvalidArgument("--positions gives the positions and their rules: leave out --rules and --seed")
    if dump:
        check_output(dump, ".txt")
    earlier = _read_report(against) if against else None
    states = work.read_positions(positions) if positions else work.workload(rules or "duel", seed or 0)
    if dump:
        save_output(dump, work.as_text(states))

    start = State(rules=states[0].rules)
    headline, *results, leaves = _measure(work.runners(states) | {_PERFT: lambda: _core.perft(start, 2)})
    agree = all(result["count"] == headline["count"] for result in results)
    source = positions.name if positions else f"each roll of two-player games, seed {seed or 0}"
    report = {
        "version": _core.__version__,
        "machine": _machine(),
        "rules": start.rules,
        "workload": {
            "source": source,
            "positions": len(states),
            "moves": headline["count"],
            "sha256": work.sha256(states),
        },
        "positions": len(states),
        "headline": headline,
        "results": [*results, leaves],
        # Two threads may get one core and still be a fair measure of it.
        "busy": any(_was_disturbed(each) for each in [headline, *results] if "2 threads" not in each["name"]),
        "correct": agree and leaves["count"] == _PERFT_2.get(start.rules, leaves["count"]),
    }
    if earlier:
        report["against"] = _compared(report, earlier)
    print(json.dumps(report, indent=2) if as_json else _describe(report))
    if not report["correct"]:
        raise typer.Exit(1)


def _measure(ways: dict[str, Callable[[], int]]) -> list[Report]:
    """Time each way in several rounds. They take turns, so that a slow spell falls on all alike."""
    rounds = [[_one_round(run) for run in ways.values()] for _ in range(_ROUNDS)]
    results = []
    for name, own in zip(ways, zip(*rounds, strict=True), strict=True):
        counts, rates, cpu_shares = zip(*own, strict=True)
        ordered = sorted(rates)
        results.append(
            {
                "name": name,
                "count": counts[0],
                "per_second": round(ordered[-1]),
                "median": round(ordered[len(ordered) // 2]),
                "slowest": round(ordered[0]),
                "cpu_share": round(sum(cpu_shares) / _ROUNDS, 2),
            }
        )
    return results


def _one_round(run: Callable[[], int]) -> tuple[int, float, float]:
    """Return what `run` counts, how many of them it makes a second, and the share of a core that it got."""
    began, cpu_began, repeats = time.perf_counter(), time.process_time(), 0
    while True:
        count, repeats = run(), repeats + 1
        if (seconds := time.perf_counter() - began) > _ROUND_SECONDS:
            return count, count * repeats / seconds, (time.process_time() - cpu_began) / seconds


def _was_disturbed(result: Report) -> bool:
    return bool(
        result["cpu_share"] < _LEAST_CPU_SHARE or result["median"] < (1 - _MOST_SPREAD) * result["per_second"]
    )


def _machine() -> Report:
    # On Linux, `platform.processor` names no model.
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"^model name\s*: (.+)", cpuinfo.read_text(), re.MULTILINE)
    return {
        "processor": model[1] if model else platform.processor() or platform.machine(),
        "cores": os.cpu_count(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": f"{platform.python_implementation()} {platform.python_version()}",
    }


def _all_results(report: Report) -> list[Report]:
    return [report["headline"], *report["results"]] if "headline" in report else list(report["results"])


def _read_report(path: Path) -> Report:
    """Read what `--json` printed. Before 0.2.0 it named no version, machine or positions."""
    try:
        report = json.loads(path.read_bytes())
        rates = {str(result["name"]): int(result["per_second"]) for result in _all_results(report)}
        workload = report.get("workload")
        return {
            "version": report.get("version"),
            "machine": report.get("machine"),
            "busy": report.get("busy"),
            "sha256": workload["sha256"] if isinstance(workload, dict) else None,
            "per_second": {name: rate for name, rate in rates.items() if rate > 0},
        }
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise InvalidArgument(f"{path} is not what `primeclimb bench --json` prints") from None


def _compared(report: Report, earlier: Report) -> Report:
    """Return the earlier run's facts, with how many times as fast this run was in each way that both have."""
    rates = earlier["per_second"]
    shared = [result for result in _all_results(report) if result["name"] in rates]
    return earlier | {
        "same_workload": earlier["sha256"] == report["workload"]["sha256"],
        "same_machine": earlier["machine"] == report["machine"],
        "ratios": {
            result["name"]: round(result["per_second"] / rates[result["name"]], 2) for result in shared
        },
    }


def _describe(report: Report) -> str:
    from primeclimb.show import columns

    workload, machine, earlier = report["workload"], report["machine"], report.get("against")
    rows = [["", "count", "best", "median", "slowest", *(["earlier", "ratio"] if earlier else [])]]
    for result in _all_results(report):
        name = result["name"]
        rates = [_millions(result[key]) for key in ("per_second", "median", "slowest")]
        if earlier and name in earlier["ratios"]:
            rates += [_millions(earlier["per_second"][name]), f"{earlier['ratios'][name]:.2f}"]
        rows.append([name, f"{result['count']:,}", *rates])
    mean = workload["moves"] / workload["positions"]
    lines = [
        f"primeclimb {report['version']}, {machine['python']}, {machine['system']}",
        f"{machine['processor']}, {machine['cores']} cores",
        f"Workload: {report['rules']}, {workload['source']} (sha256 {workload['sha256'][:12]})",
        f"{workload['positions']:,} positions, with {mean:,.0f} moves on average",
        "",
        f"Millions a second, in {_ROUNDS} rounds:",
        *(line.plain.rstrip() for line in columns(rows, "<>>>>>>", gap=2)),
        "",
        "The first line counts moves that were written out. len() only counts them.",
        *_remarks(report),
    ]
    return "\n".join(map(printable, lines))


def _millions(rate: int) -> str:
    return f"{rate / 1e6:,.1f}"


def _remarks(report: Report) -> list[str]:
    remarks, known = [], _PERFT_2.get(report["rules"])
    if report["busy"]:
        remarks.append(
            "The machine was too busy for these figures to be trusted. Run it again when it is idle."
        )
    if earlier := report.get("against"):
        remarks.append(f"The earlier run is from primeclimb {earlier['version'] or '0.1.0'}.")
        if not earlier["same_workload"]:
            remarks.append("It measured different positions, so the ratios do not compare like with like.")
        if not earlier["same_machine"]:
            remarks.append("It was on a different machine or Python, or does not say.")
        if earlier["busy"]:
            remarks.append("Its machine was too busy for its figures to be trusted.")
    if report["correct"]:
        remarks.append(
            "The counts agree with each other" + (", and perft with its known value." if known else ".")
        )
    else:
        remarks.append(
            "WRONG: the counts should all agree" + (f", and perft should be {known:,}." if known else ".")
        )
    return remarks


def perft(
    state: Annotated[
        str | None, typer.Argument(help="A state, like 'classic 11,13/20,22'. Without it, the game's start.")
    ] = None,
    rules: OptionalRulesOption = None,
    depth: Annotated[
        int, typer.Option(metavar="N", min=0, max=10, help="How many turns to count through.")
    ] = 1,
    divide: Annotated[
        bool, typer.Option("--divide", help="Also count under each roll, card or move.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Count the ways that turns can go, to check a generator."""
    start = _starting_state(state, rules)
    branches = _divided(start, depth) if divide else {}
    nodes = sum(branches.values()) if branches else _core.perft(start, depth)
    if as_json:
        print(json.dumps({"nodes": nodes} | ({"divide": branches} if divide else {})))
    else:
        print(*(f"{name}: {count}" for name, count in branches.items()), nodes, sep="\n")


def _starting_state(text: str | None, rules: str | None) -> State:
    if text is None:
        return State(rules=rules or "duel")
    # A state that begins with its pawns takes its rules from the option.
    state = State.parse(f"{rules or 'duel'} {text}" if text.lstrip()[:1].isdigit() else text)
    if rules is not None and state.rules != rules:
        raise InvalidArgument(f"the state is of {state.rules}, but --rules says {rules}")
    return state


def _divided(state: State, depth: int) -> dict[str, int]:
    """Return the count under each roll, card or move that can come next."""
    if depth == 0 or state.phase == "over":
        return {}
    if state.phase == "move":
        branches = [(str(move), move.after) for move in state.moves()[:]]
    else:
        branches = [
            (outcome if isinstance(outcome, str) else ",".join(map(str, outcome)), after)
            for _, outcome, after in state.chances()
        ]
    # If a roll is due, this turn is over.
    return {name: _core.perft(after, depth - (after.phase == "roll")) for name, after in branches}
