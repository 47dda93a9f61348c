"""Many bots, each meeting every other."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from primeclimb._checks import integer
from primeclimb._files import StrPath, write_whole
from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.arena._limits import MAX_BOTS
from primeclimb.arena._names import short_names
from primeclimb.arena._result import Result, conclude, fault_lines
from primeclimb.arena._run import OnError, Run
from primeclimb.arena._standings import Standing, crosstable, standings
from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import Fault, Progress, count_bots, starting_state
from primeclimb.show import span, table

_WIDEST_CROSSTABLE = 10  # bots; more would not fit a terminal
_WALKOVERS = "A walkover is a game that a rival forfeited. It counts in the win rate."


@dataclass(frozen=True, repr=False)
class TournamentResult(Result):
    """`standings` is best first. `crosstable[a][b]` is `a`'s win rate in the games where `b` sat too."""

    players: int
    standings: list[Standing]
    crosstable: dict[str, dict[str, float]]
    faults: list[Fault]
    fault_counts: dict[str, int]
    disqualified: list[str]

    def to_csv(self, path: StrPath | None = None) -> str:
        """The standings and the crosstable as CSV, also written to `path` if there is one."""
        import csv

        names = [standing.name for standing in self.standings]
        text = io.StringIO()
        sheet = csv.writer(text)
        columns = [
            "rank",
            "name",
            "win_rate",
            "low",
            "high",
            "games",
            "wins",
            "forfeits",
            "walkovers",
            "faults",
            "rules",
            "seed",
        ]
        # These come after the crosstable, since programs may read its columns by position.
        later = [
            "elo",
            "elo_low",
            "elo_high",
            *(f"wins_as_{seat_letter(n)}" for n in range(len(self.by_seat))),
        ]
        sheet.writerow([*columns, *(_cell(f"vs {name}") for name in names), *later])
        for rank, row in enumerate(self.standings, 1):
            rates = [f"{rate:.6f}" for rate in (row.win_rate, *row.interval)]
            counts = [row.games, row.wins, row.forfeits, row.walkovers, self.fault_counts[row.name]]
            against = [self._against(row.name, rival, ".6f") for rival in names]
            more = [row.elo, *(row.elo_interval or (None, None)), *row.by_seat]
            sheet.writerow([rank, _cell(row.name), *rates, *counts, self.rules, self.seed, *against, *more])
        if path is not None:
            # Excel reads a file as UTF-8 only if it has the mark, which plain ASCII can do without.
            write_whole(path, text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig"))
        return text.getvalue()

    def _against(self, name: str, rival: str, form: str) -> str:
        return format(self.crosstable[name][rival], form) if rival in self.crosstable[name] else ""

    def _lines(self) -> list[str]:
        names = short_names(row.name for row in self.standings)
        header = ["#", "bot", "win rate", "95% interval", "Elo", "games", "forfeits", "walkovers"]
        rows: list[Sequence[object]] = [
            [
                rank,
                names[row.name],
                f"{row.win_rate:.1%}",
                span(row.interval),
                _rating(row),
                f"{row.games:,}",
                f"{row.forfeits:,}",
                f"{row.walkovers:,}",
            ]
            for rank, row in enumerate(self.standings, 1)
        ]
        shown = len(header) if self.faults else -2
        return [
            *self._title(f"{len(rows)} bots, {self.players} a game"),
            *table("><>>>>>>", [row[:shown] for row in (header, *rows)]),
            *(["", _WALKOVERS] if self.faults else []),
            *self._seat_lines(),
            *self._crosstable_lines(names),
            *fault_lines(self.faults, self.fault_counts, self.disqualified),
        ]

    def _crosstable_lines(self, names: dict[str, str]) -> list[str]:
        if len(names) > _WIDEST_CROSSTABLE:
            return []
        header = ["#", "win rate against", *range(1, len(names) + 1)]
        rows = [
            [rank, names[name], *(self._against(name, rival, ".1%") or "-" for rival in names)]
            for rank, name in enumerate(names, 1)
        ]
        return ["", *table("><" + ">" * len(names), [header, *rows])]


def tournament(
    bots: Sequence[BotSpec] | Mapping[str, BotSpec],
    *,
    games: SupportsIndex = 1000,
    players: SupportsIndex = 2,
    on_error: OnError = "forfeit",
    names: Sequence[str] | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
) -> TournamentResult:
    """Rank a list of bots, or `{name: bot}`, on a schedule that balances seats and rivals.

    `games` is for each pairing, or with more than two `players` a game, for each bot. The other arguments
    are those of `match`.
    """
    start = starting_state(rules, None, integer("players", players))
    if not start.players <= count_bots(bots) <= MAX_BOTS:
        raise InvalidArgument(
            f"this tournament takes from {start.players} to {MAX_BOTS} bots, not {len(bots)}"
        )
    run = Run(
        "tournament",
        bots,
        start,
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


def _result(run: Run, common: dict[str, Any]) -> TournamentResult:
    ranked = sorted(standings(run), key=lambda standing: (-standing.win_rate, standing.forfeits))
    return TournamentResult(
        **common,
        players=run.job.start.players,
        standings=ranked,
        crosstable=crosstable(run, [standing.name for standing in ranked]),
        faults=run.tally.faults,
        fault_counts=run.tally.fault_counts,
        disqualified=run.tally.disqualified,
    )


def _rating(row: Standing) -> str:
    if row.elo is None or row.elo_interval is None:
        return "-"
    return f"{round(row.elo):+} +/-{row.elo_interval[1] - row.elo:.0f}"


def _cell(name: str) -> str:
    """A name that a spreadsheet will not take for a formula, even where it splits cells at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@])", r"\1'", printable(name))
