"""Two bots, many games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from primeclimb._core import State
from primeclimb._files import StrPath
from primeclimb._rules import seat_letter
from primeclimb.arena._names import short_names
from primeclimb.arena._result import Result, conclude, fault_lines
from primeclimb.arena._run import OnError, Run
from primeclimb.arena._standings import standings
from primeclimb.arena._stats import rate_interval
from primeclimb.bots import BotSpec
from primeclimb.games import Fault, Progress, starting_state
from primeclimb.show import span, table


@dataclass(frozen=True, repr=False)
class MatchResult(Result):
    """`win_rate` and its 95% `interval` are the first bot's. `wins` includes the other's `forfeits`.

    `wins_by_seat` is each bot's wins from each seat. `elo` is the first bot's lead, with its `elo_interval`.
    """

    names: tuple[str, str]
    wins: tuple[int, int]
    forfeits: tuple[int, int]
    win_rate: float
    interval: tuple[float, float]
    faults: list[Fault]
    fault_counts: dict[str, int]
    disqualified: list[str]
    # A version 1 pickle may lack these.
    wins_by_seat: tuple[tuple[int, ...], ...] = ()
    elo: float | None = None
    elo_interval: tuple[float, float] | None = None

    def _lines(self) -> list[str]:
        shown = short_names(self.names)
        seats = [f"as {seat_letter(seat)}" for seat in range(len(self.by_seat))]
        rows: list[list[object]] = [["bot", "wins", "win rate", "95% interval", *seats]]
        for name, wins, by_seat in zip(self.names, self.wins, self.wins_by_seat or ((), ()), strict=True):
            score = wins + self.unfinished / 2
            rows.append(
                [
                    shown[name],
                    f"{wins:,}",
                    f"{score / self.games:.1%}",
                    span(rate_interval(score, self.games)),
                    *(f"{count:,}" for count in by_seat),
                ]
            )
        lines = [*self._title(" vs ".join(shown.values())), *table("<>>>>>", rows)]
        if self.elo is not None and self.elo_interval:
            low, high = map(round, self.elo_interval)
            lines += [
                "",
                f"Elo lead of {shown[self.names[0]]}: {round(self.elo):+} ({low:+} to {high:+}).",
            ]
        return lines + fault_lines(self.faults, self.fault_counts, self.disqualified)


def match(
    a: BotSpec,
    b: BotSpec,
    *,
    games: SupportsIndex = 1000,
    start: State | None = None,
    on_error: OnError = "raise",
    names: Sequence[str] | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
) -> MatchResult:
    """Play `a` against `b`. Seats alternate, with `a` in seat 0 of game 0.

    The games are played here, by `workers` processes, or on an `executor` or Dask client. `timeout` is
    seconds for one decision. A bot's fault raises a `BotError`, or with `on_error="forfeit"` loses that game.
    `progress(done, total)` is called as games finish. A `journal` is an SQLite file that keeps them, and
    from which the same call goes on.
    """
    run = Run(
        "match",
        [a, b],
        starting_state(rules, start, 2),
        games=games,
        on_error=on_error,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        journal=journal,
        names=names,
    )
    return conclude(run, _result, progress)


def _result(run: Run, common: dict[str, Any]) -> MatchResult:
    a, b = standings(run)
    assert a.elo is not None and a.elo_interval
    return MatchResult(
        **common,
        names=(a.name, b.name),
        wins=(a.wins, b.wins),
        forfeits=(a.forfeits, b.forfeits),
        win_rate=a.win_rate,
        interval=a.interval,
        faults=run.tally.faults,
        fault_counts=run.tally.fault_counts,
        disqualified=run.tally.disqualified,
        wins_by_seat=(a.by_seat, b.by_seat),
        # Two bots are as far from their middle as each other.
        elo=2 * a.elo,
        elo_interval=(2 * a.elo_interval[0], 2 * a.elo_interval[1]),
    )
