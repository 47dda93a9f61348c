"""What runs return, and how that prints. The results of `compare` and `grade` are in their own modules."""

import io
import pickle
import re
import signal
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import inf
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from primeclimb._checks import integer
from primeclimb._core import __version__
from primeclimb._files import StrPath, write_whole
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted, printable
from primeclimb.arena._scoreboard import Scoreboard, Standing
from primeclimb.arena._stats import elo_lead, rate_interval
from primeclimb.bots import copy_of
from primeclimb.errors import PrimeClimbError
from primeclimb.games import Fault
from primeclimb.records import Game
from primeclimb.show import Report, short, span, table

_Replay: TypeAlias = Callable[[int], tuple[Game, str | None]]
"""Plays a run's game again. It returns the game, and a warning if it may not be the counted one."""

_WIDEST_CROSSTABLE = 10  # bots; more would not fit a terminal
_NAME_START, _NAME_CONTEXT = 10, 6  # characters kept of a long name's start, and round a difference


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, SIGTERM or SIGHUP ended a run.

    Attributes:
        result: What the run would have returned, for the games that were finished.
        signal: The signal's number.
    """

    def __init__(self, result: Any, signal: int = signal.SIGINT) -> None:
        super().__init__(result)
        self.result = result
        self.signal = signal


class Aborted(PrimeClimbError):
    """A run's workers, executor or journal failed.

    Attributes:
        result: What the run would have returned for the games that were finished, or `None` if none was.
    """

    result: Any = None


@dataclass(frozen=True, repr=False)
class Result(Report):
    """What the results of all runs have. Each prints as a table, has `to_dict()`, and can be pickled.

    Attributes:
        rules: The rule set.
        seed: The run's seed.
        games: How many games were counted.
        unfinished: How many of them stopped at `max_turns`.
        interrupted: Whether the run ended early.
        by_seat: The games won from each seat, by any bot.
        players: The seats in each game.
    """

    rules: Rules | RuleSet
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    _replay: _Replay = field(compare=False)
    by_seat: tuple[int, ...] = field(default=(), kw_only=True)
    players: int = field(default=2, kw_only=True)
    _reused: int = field(default=0, kw_only=True, compare=False)

    @property
    def reused(self) -> int:
        """How many of the games came from a journal. This is no part of `==` or `to_dict()`."""
        return self._reused

    def game(self, index: SupportsIndex) -> Game:
        """Play one of the games again, and return it. A fault in it is raised as a `BotError`.

        If it is not the game that was counted, as when a bot keeps state, a `RuntimeWarning` says so.
        A result that another release pickled refuses, since its bots may play differently now.
        """
        number = integer("index", index)
        if not -self.games <= number < self.games:
            raise IndexError(f"the games are numbered from 0 to {self.games - 1}")
        game, warning = self._replay(number % self.games)
        if warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=2)
        return game

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        version, values = super().__getstate__()
        return version, values | {"_replay": tuple(_PickledReplayer.of(self._replay))}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        super().__setstate__(state)
        vars(self)["_replay"] = _PickledReplayer(*state[1]["_replay"])

    def _title(self, subject: str) -> list[str]:
        lines = [f"{subject}: {counted(self.games, 'game')}, {self.rules} rules, seed {self.seed}"]
        if self.interrupted:
            lines.append("Interrupted: these are the games that were finished.")
        if self.unfinished:
            lines.append(
                f"{counted(self.unfinished, 'game')} stopped at the cap on turns, with the win shared."
            )
        return [*lines, ""]

    def _title_of_two(self, bot: str, word: str, rival: str) -> list[str]:
        """Return the title of a run in which one bot met `players - 1` copies of another."""
        if self.players == 2:
            return self._title(f"{bot} {word} {rival}")
        first, *rest = self._title(f"{bot} {word} {self.players - 1} x {rival}")
        return [
            first,
            f"At {self.players} seats, an even win rate for {bot} is {1 / self.players:.1%}.",
            *rest,
        ]


class _PickledReplayer(NamedTuple):
    """A result's replayer as a pickle of its own, so that the figures still load if its bots do not."""

    release: str
    data: bytes | None

    @classmethod
    def of(cls, replayer: _Replay) -> "_PickledReplayer":
        if isinstance(replayer, cls):
            return replayer
        try:
            return cls(__version__, copy_of(replayer).data)
        except Exception:  # a bot can hold anything
            return cls(__version__, None)

    def __call__(self, index: int) -> tuple[Game, str | None]:
        if self.data is None or self.release != __version__:
            cause = "without its bots" if self.data is None else f"by release {self.release}"
            raise PrimeClimbError(
                f"this result was pickled {cause}: to see a game, run it again with its seed"
            )
        replayer: _Replay = pickle.loads(self.data)
        return replayer(index)


def common_fields(
    board: Scoreboard, rules: Rules | RuleSet, seed: int, *, interrupted: bool, replay: _Replay, reused: int
) -> dict[str, Any]:
    """Return the arguments of `Result`."""
    return {
        "rules": rules,
        "seed": seed,
        "games": board.games,
        "unfinished": board.unfinished,
        "interrupted": interrupted,
        "_replay": replay,
        "by_seat": tuple(map(sum, zip(*(score.by_seat for score in board.scores()), strict=True))),
        "players": board.players,
        "_reused": reused,
    }


@dataclass(frozen=True, repr=False)
class MatchResult(Result):
    """The result of `match`.

    Attributes:
        names: The two bots.
        wins: Each bot's wins, which include the other's forfeits.
        forfeits: The games that each bot forfeited.
        win_rate: The first bot's. A game that stopped at `max_turns` is shared by its seats.
        interval: The 95% interval of `win_rate`.
        faults: Each bot's first ten faults.
        fault_counts: Each bot's number of faults, by name.
        disqualified: The bots that forfeited the rest of their games.
        wins_by_seat: For each bot, its wins from each seat.
        elo: The first bot's lead, converted from `win_rate`. It is `None` if both forfeited every game.
        elo_interval: `interval`, converted. After a sweep, one end is infinite (`None` in `to_dict()`).
        lost: The numbers of the first hundred games that the first bot lost, for `game(i)`.
            It is `None` in a result that version 0.1 pickled, which did not keep them.
    """

    names: tuple[str, str]
    wins: tuple[int, int]
    forfeits: tuple[int, int]
    win_rate: float
    interval: tuple[float, float]
    faults: list[Fault]
    fault_counts: dict[str, int]
    disqualified: list[str]
    wins_by_seat: tuple[tuple[int, ...], ...] = ()
    elo: float | None = None
    elo_interval: tuple[float, float] | None = None
    lost: list[int] | None = None

    def _lines(self) -> list[str]:
        a, b = short_names(self.names).values()
        seats = [f"as {seat_letter(seat)}" for seat in range(len(self.by_seat))]
        rows: list[list[object]] = [["bot", "wins", "win rate", "95% interval", *seats]]
        for name, wins, own_seats, by_seat in zip(
            (a, b), self.wins, (1, self.players - 1), self.wins_by_seat or ((), ()), strict=True
        ):
            points = wins + self.unfinished * own_seats / self.players
            rates = f"{points / self.games:.1%}", span(rate_interval(points, self.games))
            rows.append([name, f"{wins:,}", *rates, *(f"{count:,}" for count in by_seat)])
        lines = [*self._title_of_two(a, "vs", b), *table("<" + ">" * (len(rows[0]) - 1), rows)]
        if self.elo is not None and self.elo_interval:
            lines += ["", f"Elo lead of {a}: {self.elo:+z.0f} ({_elo_span(self.elo_interval)})."]
        return lines + _fault_lines(self.faults, self.fault_counts, self.disqualified)


def match_result(board: Scoreboard, common: dict[str, Any]) -> MatchResult:
    a, b = board.scores()
    elo, elo_interval = elo_lead(a.points, a.games, board.players) if a.points or b.points else (None, None)
    return MatchResult(
        **common,
        names=(board.names[0], board.names[1]),
        wins=(a.wins, b.wins),
        forfeits=(a.forfeits, b.forfeits),
        win_rate=a.win_rate,
        interval=a.interval,
        faults=board.faults,
        fault_counts=board.fault_counts,
        disqualified=board.disqualified,
        wins_by_seat=(tuple(a.by_seat), tuple(b.by_seat)),
        elo=elo,
        elo_interval=elo_interval,
        lost=board.lost,
    )


@dataclass(frozen=True, repr=False)
class TournamentResult(Result):
    """The result of `tournament`.

    Attributes:
        standings: A `Standing` for each bot, best first.
        crosstable: `crosstable[a][b]` is `a`'s win rate in its counted games with `b`, if it has any.
        faults: Each bot's first ten faults.
        fault_counts: Each bot's number of faults, by name.
        disqualified: The bots that forfeited the rest of their games.
    """

    standings: list[Standing]
    crosstable: dict[str, dict[str, float]]
    faults: list[Fault]
    fault_counts: dict[str, int]
    disqualified: list[str]

    def to_csv(self, path: StrPath | None = None) -> str:
        """Return the standings and the crosstable as CSV, and write them to `path` if there is one.

        The column `status` says whether the run was complete. A name that looks like a formula gets a
        leading apostrophe.
        """
        import csv

        rows = [self._csv_row(rank, row) for rank, row in enumerate(self.standings, 1)]
        text = io.StringIO()
        csv.writer(text).writerows(
            [[column for column, _ in rows[0]], *([cell for _, cell in row] for row in rows)]
        )
        if path is not None:
            write_whole(path, encode_csv(text.getvalue()))
        return text.getvalue()

    def _csv_row(self, rank: int, row: Standing) -> list[tuple[str, object]]:
        """Return each cell with the name of its column."""
        elo_low, elo_high = row.elo_interval or (None, None)
        against = self.crosstable[row.name]
        return [
            ("rank", rank),
            ("name", _not_a_formula(row.name)),
            ("win_rate", _decimal(row.win_rate if row.games else None)),
            ("low", _decimal(row.interval[0])),
            ("high", _decimal(row.interval[1])),
            ("elo", row.elo),
            ("elo_low", elo_low),
            ("elo_high", elo_high),
            ("games", row.games),
            ("wins", row.wins),
            *((f"wins_as_{seat_letter(seat)}", wins) for seat, wins in enumerate(row.by_seat)),
            ("unfinished", row.unfinished),
            ("forfeits", row.forfeits),
            ("walkovers", row.walkovers),
            ("faults", self.fault_counts[row.name]),
            ("mean_seconds", _decimal(row.mean_seconds)),
            ("longest_seconds", _decimal(row.longest_seconds)),
            ("rules", self.rules),
            ("seed", self.seed),
            ("status", "partial (interrupted)" if self.interrupted else "complete"),
            *((_not_a_formula(f"vs {b.name}"), _decimal(against.get(b.name))) for b in self.standings),
        ]

    def _lines(self) -> list[str]:
        rows, names = self.standings, short_names(row.name for row in self.standings)
        columns: dict[str, Sequence[object]] = {
            "#": range(1, len(rows) + 1),
            "bot": [*names.values()],
            "win rate": [f"{row.win_rate:.1%}" if row.games else "-" for row in rows],
            "95% interval": [span(row.interval) if row.games else "-" for row in rows],
            "Elo": ["unrated" if row.elo is None else f"{row.elo:+z.0f}" for row in rows],
            "Elo interval": [_elo_span(row.elo_interval) if row.elo_interval else "-" for row in rows],
            "games": [f"{row.games:,}" for row in rows],
        }
        if any(row.unfinished for row in rows):
            columns["unfinished"] = [f"{row.unfinished:,}" for row in rows]
        if self.faults:
            columns["forfeits"] = [f"{row.forfeits:,}" for row in rows]
            columns["walkovers"] = [f"{row.walkovers:,}" for row in rows]
        if any(row.mean_seconds is not None for row in rows):
            columns["mean ms"] = [_milliseconds(row.mean_seconds) for row in rows]
            columns["longest ms"] = [_milliseconds(row.longest_seconds) for row in rows]
        lines = self._title(f"{len(rows)} bots, {self.players} a game")
        lines += table("><" + ">" * (len(columns) - 2), [[*columns], *zip(*columns.values(), strict=True)])
        if self.faults:
            lines += ["", "A walkover is a game that a rival forfeited."]
        if self.by_seat:
            wins = ", ".join(f"{seat_letter(seat)} {count:,}" for seat, count in enumerate(self.by_seat))
            lines += ["", f"Wins by seat: {wins}."]
        return (
            lines
            + self._crosstable_lines(names)
            + _fault_lines(self.faults, self.fault_counts, self.disqualified)
        )

    def _crosstable_lines(self, names: dict[str, str]) -> list[str]:
        if len(names) > _WIDEST_CROSSTABLE:
            return []
        rows: list[list[object]] = [["#", "win rate against", *range(1, len(names) + 1)]]
        for rank, name in enumerate(names, 1):
            rates = self.crosstable[name]
            rows.append([rank, names[name], *(f"{rates[b]:.1%}" if b in rates else "-" for b in names)])
        return ["", *table("><" + ">" * len(names), rows)]


def tournament_result(board: Scoreboard, common: dict[str, Any]) -> TournamentResult:
    standings = board.standings()
    return TournamentResult(
        **common,
        standings=standings,
        crosstable=board.crosstable([row.name for row in standings]),
        faults=board.faults,
        fault_counts=board.fault_counts,
        disqualified=board.disqualified,
    )


def encode_csv(text: str) -> bytes:
    """Excel reads a file as UTF-8 only if it begins with a byte order mark. Plain ASCII needs none."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _not_a_formula(name: str) -> str:
    """Quote a name that a spreadsheet would take for a formula, even where it splits cells at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@])", r"\1'", printable(name))


def _decimal(number: float | None) -> str:
    return "" if number is None else f"{number:.6f}"


def _milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:,.2f}"


def _elo_span(interval: tuple[float, float]) -> str:
    low, high = interval
    if high == inf:
        return "any lead is possible" if low == -inf else f"at least {low:+z.0f}"
    return f"at most {high:+z.0f}" if low == -inf else f"{low:+z.0f} to {high:+z.0f}"


def _fault_lines(faults: list[Fault], counts: dict[str, int], disqualified: list[str]) -> list[str]:
    """List each bot's faults, with those that have the same message together."""
    lines = []
    shown = short_names(counts)
    for name, count in counts.items():
        own = [fault for fault in faults if fault.bot == name]
        if own:
            kept = f", the first {len(own)} shown" if count > len(own) else ""
            out = "; it forfeited the rest" if name in disqualified else ""
            lines += ["", f"{shown[name]}: {counted(count, 'fault')}{kept}{out}"]
        for message in dict.fromkeys(fault.message for fault in own):
            lines.append(f"  {message}")
            lines += [
                f"    seed {fault.seed}: {' vs '.join(shown[seat] for seat in fault.seats)}"
                for fault in own
                if fault.message == message
            ]
    return lines


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Shorten each name to fit a column, as far as that keeps the names different."""
    shown = {name: short(name) for name in names}
    for form in (_round_the_difference, lambda name, alike: name):
        groups: dict[str, list[str]] = {}
        for name, brief in shown.items():
            groups.setdefault(brief, []).append(name)
        shown |= {name: form(name, alike) for alike in groups.values() if len(alike) > 1 for name in alike}
    return shown


def _round_the_difference(name: str, alike: list[str]) -> str:
    """Keep the start of a name, and the part where it first differs from the others."""
    at = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))))
    first, last = max(at - _NAME_CONTEXT, 0), at + 2 * _NAME_CONTEXT
    head = name[:first] if first <= _NAME_START + 3 else f"{name[:_NAME_START]}..."
    return head + name[first:last] + ("..." if len(name) > last + 3 else name[last:])
