"""What the results of every kind of run have in common."""

import pickle
import signal
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, SupportsIndex, TypeVar

from primeclimb._checks import integer
from primeclimb._core import __version__
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._text import counted
from primeclimb.arena._endings import Aborted, Interrupted, Signalled, orderly_signals
from primeclimb.arena._names import short_names
from primeclimb.arena._replay import Replayed
from primeclimb.arena._run import Observed, Run
from primeclimb.bots import copy_of
from primeclimb.errors import PrimeClimbError
from primeclimb.games import Fault, Game, Progress
from primeclimb.show import Report


@dataclass(frozen=True, repr=False)
class Result(Report):
    """`games` were finished, and `unfinished` of them stopped at the cap on turns.

    `by_seat` is the games won from each seat, by whichever bot.
    """

    rules: Rules | RuleSet
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    _replay: Callable[[int], Replayed] = field(compare=False)
    by_seat: tuple[int, ...] = field(default=(), kw_only=True)  # a version 1 pickle may lack it

    def game(self, index: SupportsIndex) -> Game:
        """Play one of the games again. A fault in it is raised as a `BotError`.

        If it is not the game that was counted, as when a bot keeps state, a `RuntimeWarning` says so.
        """
        number = integer("index", index)
        if not -self.games <= number < self.games:
            raise IndexError(f"the games are numbered from 0 to {self.games - 1}")
        game, doubt = self._replay(number % self.games)
        if doubt:
            warnings.warn(doubt, RuntimeWarning, stacklevel=2)
        return game

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        # A replay holds the bots and our private classes. Sealed, it cannot keep the figures from loading.
        version, values = super().__getstate__()
        return version, values | {"_replay": (__version__, _sealed(self._replay))}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        super().__setstate__(state)
        vars(self)["_replay"] = partial(_replay_sealed, *state[1]["_replay"])

    def _seat_lines(self) -> list[str]:
        wins = ", ".join(f"{seat_letter(seat)} {count:,}" for seat, count in enumerate(self.by_seat))
        return ["", f"Wins by seat: {wins}."] if wins else []

    def _title(self, subject: str) -> list[str]:
        lines = [f"{subject}: {counted(self.games, 'game')}, {self.rules} rules, seed {self.seed}"]
        if self.interrupted:
            lines.append("Interrupted: these are the games that were finished.")
        if self.unfinished:
            lines.append(
                f"{counted(self.unfinished, 'game')} stopped at the cap on turns, with the win shared."
            )
        return [*lines, ""]


def _sealed(replay: Callable[[int], Replayed]) -> bytes | None:
    try:
        return copy_of(replay).data
    except Exception:  # a bot can hold anything
        return None


def _replay_sealed(release: str, sealed: bytes | None, index: int) -> Replayed:
    if sealed is None or release != __version__:
        cause = "without its bots" if sealed is None else f"by release {release}"
        raise PrimeClimbError(f"this result was pickled {cause}: to see a game, run it again with its seed")
    replayed: Replayed = pickle.loads(sealed)(index)
    return replayed


_R = TypeVar("_R", bound=Result)


def conclude(
    run: Run,
    build: Callable[[Run, dict[str, Any]], _R],
    progress: Progress | None,
    observed: Observed | None = None,
) -> _R:
    """Play the run, and `build` its result from it and the fields that all results have."""

    def result(interrupted: bool) -> _R:
        by_seat, unfinished = [0] * run.job.start.players, 0
        for scoreline, count in run.tally.scorelines.items():
            unfinished += count * (scoreline.winner is None and not scoreline.forfeited)
            for bot, share in scoreline.shares.items():
                by_seat[scoreline.seats.index(bot)] += count * (share == 1)
        common = {
            "rules": run.job.start.rules,
            "seed": run.job.seed,
            "games": run.tally.counts.total(),
            "unfinished": unfinished,
            "interrupted": interrupted,
            "_replay": run.replay,
            "by_seat": tuple(by_seat),
        }
        return build(run, common)

    with orderly_signals():
        try:
            run.play(progress, observed)
        except KeyboardInterrupt as stop:
            if not run.tally.counts:
                raise
            cause = stop.signal if isinstance(stop, Signalled) else signal.SIGINT
            raise Interrupted(result(interrupted=True), cause) from None
        except Aborted as failure:
            failure.result = result(interrupted=True) if run.tally.counts else None
            raise
    return result(interrupted=False)


def fault_lines(faults: list[Fault], counts: dict[str, int], disqualified: list[str]) -> list[str]:
    """Each bot's faults, with those that read alike together."""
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
