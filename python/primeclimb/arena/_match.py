"""Two bots, many games."""

from dataclasses import dataclass
from typing import Any, SupportsIndex

from primeclimb._core import State
from primeclimb.arena._result import Result, conclude, fault_lines
from primeclimb.arena._run import OnError, Run
from primeclimb.arena._standings import standings
from primeclimb.arena._stats import rate_interval
from primeclimb.bots import BotSpec
from primeclimb.games import Fault, Progress, starting_state
from primeclimb.show import short, span, table


@dataclass(frozen=True, repr=False)
class MatchResult(Result):
    """`win_rate` and its 95% `interval` are the first bot's. `wins` includes the other's `forfeits`."""

    names: tuple[str, str]
    wins: tuple[int, int]
    forfeits: tuple[int, int]
    win_rate: float
    interval: tuple[float, float]
    faults: list[Fault]
    fault_counts: dict[str, int]
    disqualified: list[str]

    def _lines(self) -> list[str]:
        rows: list[list[object]] = [["bot", "wins", "win rate", "95% interval"]]
        for name, wins in zip(self.names, self.wins, strict=True):
            score = wins + self.unfinished / 2
            rows.append(
                [
                    short(name),
                    f"{wins:,}",
                    f"{score / self.games:.1%}",
                    span(rate_interval(score, self.games)),
                ]
            )
        title = self._title(" vs ".join(map(short, self.names)))
        return [*title, *table("<>>>", rows), *fault_lines(self.faults, self.fault_counts, self.disqualified)]


def match(
    a: BotSpec,
    b: BotSpec,
    *,
    games: SupportsIndex = 1000,
    start: State | None = None,
    on_error: OnError = "raise",
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Play `a` against `b`. Seats alternate, with `a` in seat 0 of game 0.

    The games are played here, by `workers` processes, or on an `executor` or Dask client. `timeout` is
    seconds for one decision. A bot's fault raises a `BotError`, or with `on_error="forfeit"` loses that game.
    `progress(done, total)` is called as games finish.
    """
    run = Run(
        [a, b],
        starting_state(rules, start, 2),
        games=games,
        on_error=on_error,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
    )
    return conclude(run, _result, progress)


def _result(run: Run, common: dict[str, Any]) -> MatchResult:
    a, b = standings(run)
    return MatchResult(
        **common,
        names=(a.name, b.name),
        wins=(a.wins, b.wins),
        forfeits=(a.forfeits, b.forfeits),
        win_rate=a.win_rate,
        interval=a.interval,
        faults=run.faults,
        fault_counts=run.fault_counts,
        disqualified=run.disqualified,
    )
