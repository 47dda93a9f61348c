"""Playing any of a job's games in this process."""

import time
from collections.abc import Collection, Iterable

from primeclimb.arena.runner._guest import Guest
from primeclimb.arena.runner._job import COSTLY, BatchReport, GameReport, Job, fingerprint
from primeclimb.bots import Bot, is_scorer
from primeclimb.games import (
    Choices,
    DecisionFailed,
    Ending,
    Event,
    FaultCause,
    Game,
    play_out,
    play_side_by_side,
    repeating,
)

SIDE_BY_SIDE = range(16, 1025)
"""How many games pay to be played at once, in bounded memory."""


class Host:
    """Plays a job's games, loading each bot once, when it is first needed.

    The user's Ctrl-C does not reach a `remote` host, so a `KeyboardInterrupt` there is a bot's own doing.
    """

    def __init__(self, job: Job, *, remote: bool) -> None:
        self.job = job
        self.bots: dict[int, Bot] = {}
        self.unloadable: dict[int, FaultCause] = {}
        self.raised: BaseException | None = None  # what the bot raised in the latest fault
        self._remote = remote
        self._marked = not job.all_built_in
        for entrant in job.entrants:
            entrant.prepare(job.start)

    def load(self, number: int) -> Bot | FaultCause:
        entrant = self.job.entrants[number]
        return entrant.load() if entrant.built_in else Guest(self._remote).load(entrant)

    def close(self) -> None:
        """Give up whatever was started for the bots."""

    def play(self, index: int, out: Collection[int]) -> GameReport:
        """One game, unless it seats a bot that is `out` of the run."""
        job = self.job
        seats = job.schedule.seats(index)
        bots = [self.bots[number] for number in seats if number not in out and self._loaded(number)]
        if len(bots) < len(seats):
            failed = {number: self.unloadable[number] for number in seats if number in self.unloadable}
            return job.spoilt(index, failed, job.start)
        return self._play_out(index, seats, bots)

    def _play_out(self, index: int, seats: tuple[int, ...], bots: list[Bot]) -> GameReport:
        job = self.job
        seed = job.seed_of(index)
        history: list[Event] = []
        try:
            ending = play_out(
                job.start, bots, seed, job.max_turns, history if job.observe else None, trace=self._marked
            )
        except DecisionFailed as failed:
            return self._report(index, seats, failed)
        observed = job.observe and job.observe(Game(job.start, tuple(history), seed, job.names(seats)), seats)
        return self._report(index, seats, ending, observed)

    def side_by_side(self, games: range, out: Collection[int]) -> dict[int, GameReport]:
        """Those of the games that seat only scorers, played all at once."""
        job = self.job
        if len(games) < SIDE_BY_SIDE.start:
            return {}
        ready = {
            number
            for number in range(len(job.entrants))
            if number not in out and self._loaded_here(number) and is_scorer(self.bots[number])
        }
        if len(ready) < job.start.players:
            return {}
        seating = {index: seats for index in games if ready.issuperset(seats := job.schedule.seats(index))}
        if len(seating) < SIDE_BY_SIDE.start:
            return {}
        seeds = list(map(job.seed_of, seating))
        choices: list[Choices] = [[] for _ in seeds] if job.observe else []
        endings = play_side_by_side(
            job.start, self.bots, [*seating.values()], seeds, job.max_turns, choices, trace=self._marked
        )
        reports = {}
        # Backwards, so that what was `raised` is of the earliest fault.
        for row, (index, seats) in reversed(list(enumerate(seating.items()))):
            if choices and isinstance(endings[row], Ending):  # the observer needs its history
                reports[index] = self._play_out(index, seats, [repeating(choices[row])] * len(seats))
            else:
                reports[index] = self._report(index, seats, endings[row])
        return reports

    def play_batch(self, games: range, out: Collection[int]) -> BatchReport:
        """The games that are worth playing before the run has heard of the batch's faults."""
        began = time.perf_counter()
        reports: list[GameReport | None] = [None] * len(games)
        stop = games.stop
        suspects: set[int] = set()  # they may be out by now, and each fault of theirs is dear
        for first in range(0, len(games), SIDE_BY_SIDE[-1]):
            for index, report in self.side_by_side(games[first : first + SIDE_BY_SIDE[-1]], out).items():
                reports[index - games.start] = report
        for index in self.playing_order(games):
            if reports[index - games.start] or index > stop:
                continue
            if not suspects or suspects.isdisjoint(self.job.schedule.seats(index)):
                report = reports[index - games.start] = self.play(index, out)
                if report.faults:
                    stop = stop if self.job.forfeit else index
                    suspects.update(number for number, fault in report.faults if fault.kind in COSTLY)
        return BatchReport(reports, time.perf_counter() - began)

    def playing_order(self, games: range) -> Iterable[int]:
        return games

    def _report(
        self, index: int, seats: tuple[int, ...], ending: Ending | DecisionFailed, observed: object = None
    ) -> GameReport:
        if isinstance(ending, DecisionFailed):
            self.raised = ending.__cause__
            return self.job.spoilt(index, {seats[ending.state.player]: ending.cause}, ending.state)
        final, turns, trail = ending
        seat = final.winner
        mark = fingerprint(final.pawns, turns, trail) if self._marked else 0
        return GameReport(seats, None if seat is None else seats[seat], turns, mark, (), observed)

    def _loaded_here(self, number: int) -> bool:
        """Whether the bot can be called in this process, with the options of many games."""
        return self._loaded(number)

    def _loaded(self, number: int) -> bool:
        if number not in self.bots and number not in self.unloadable:
            loaded = self.load(number)
            if isinstance(loaded, FaultCause):
                self.unloadable[number] = loaded
            else:
                self.bots[number] = loaded
        return number in self.bots
