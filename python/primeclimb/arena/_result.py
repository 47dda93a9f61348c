"""What the results of matches, tournaments and grading have in common."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, SupportsIndex, TypeVar

from primeclimb._checks import integer
from primeclimb._core import __version__
from primeclimb._rules import Rules, RuleSet
from primeclimb._text import counted
from primeclimb.arena._run import Run
from primeclimb.errors import PrimeClimbError
from primeclimb.games import Fault, Game, Progress
from primeclimb.show import Report, short


@dataclass(frozen=True, repr=False)
class Result(Report):
    """`games` were finished, and `unfinished` of them stopped at the cap on turns."""

    rules: Rules | RuleSet
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    _replay: Callable[[int], Game] = field(compare=False)

    def game(self, index: SupportsIndex) -> Game:
        """Play one of the games again. A fault in it is raised as a `BotError`."""
        number = integer("index", index)
        if not -self.games <= number < self.games:
            raise IndexError(f"the games are numbered from 0 to {self.games - 1}")
        return self._replay(number % self.games)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        # A replay holds the bots and our private classes. Sealed, it cannot keep the figures from loading.
        version, values = super().__getstate__()
        return version, values | {"_replay": (__version__, _sealed(self._replay))}

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        super().__setstate__(state)
        vars(self)["_replay"] = partial(_replay_sealed, *state[1]["_replay"])

    def _title(self, subject: str) -> list[str]:
        lines = [f"{subject}: {counted(self.games, 'game')}, {self.rules} rules, seed {self.seed}"]
        if self.interrupted:
            lines.append("Interrupted: these are the games that were finished.")
        if self.unfinished:
            lines.append(
                f"{counted(self.unfinished, 'game')} stopped at the cap on turns, with the win shared."
            )
        return [*lines, ""]


def _sealed(replay: Callable[[int], Game]) -> bytes | None:
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(replay))
    except Exception:  # a bot can hold anything
        return None


def _replay_sealed(release: str, sealed: bytes | None, index: int) -> Game:
    if sealed is None or release != __version__:
        cause = "without its bots" if sealed is None else f"by release {release}"
        raise PrimeClimbError(f"this result was pickled {cause}: to see a game, run it again with its seed")
    game: Game = pickle.loads(sealed)(index)
    return game


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `result` is what the run would have returned, for the games that were finished."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result


_R = TypeVar("_R", bound=Result)


def conclude(
    run: Run,
    build: Callable[[Run, dict[str, Any]], _R],
    progress: Progress | None,
    observed: Callable[[Any], None] | None = None,
) -> _R:
    """Play the run, and `build` its result from it and the fields that all results have."""

    def result(interrupted: bool) -> _R:
        scorelines = run.scorelines.items()
        common = {
            "rules": run.job.start.rules,
            "seed": run.job.seed,
            "games": run.scorelines.total(),
            "unfinished": sum(
                n for scoreline, n in scorelines if scoreline.winner is None and not scoreline.forfeited
            ),
            "interrupted": interrupted,
            "_replay": run.replay,
        }
        return build(run, common)

    try:
        run.play(progress, observed)
    except KeyboardInterrupt:
        if not run.scorelines:
            raise
        raise Interrupted(result(interrupted=True)) from None
    return result(interrupted=False)


def fault_lines(faults: list[Fault], counts: dict[str, int], disqualified: list[str]) -> list[str]:
    """Each bot's faults, with those that read alike together."""
    lines = []
    for name, count in counts.items():
        own = [fault for fault in faults if fault.bot == name]
        if own:
            kept = f", the first {len(own)} shown" if count > len(own) else ""
            out = "; it forfeited the rest" if name in disqualified else ""
            lines += ["", f"{short(name)}: {counted(count, 'fault')}{kept}{out}"]
        for message in dict.fromkeys(fault.message for fault in own):
            lines.append(f"  {message}")
            lines += [
                f"    seed {fault.seed}: {' vs '.join(map(short, fault.seats))}"
                for fault in own
                if fault.message == message
            ]
    return lines
