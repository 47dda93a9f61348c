"""A fixed set of decisions whose moves are valued once, on which any bot can be graded without playing."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count as count_from, islice
from typing import Any, NamedTuple, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb._checks import bounded, check_callback
from primeclimb._core import Move, Moves, Options, State, StopFlag, t_quantile
from primeclimb._rules import Rules, RuleSet
from primeclimb._seeds import chosen_seed, game_seed
from primeclimb._text import counted, printable
from primeclimb.batch import checked_states
from primeclimb.bots import Bot, Player, PlayerSpec, Scoring, expert, limit_of, scoring_of
from primeclimb.errors import BotError, InvalidArgument, ParseError
from primeclimb.games import Decision, DecisionFailed, FaultCause, bot_rng, decide, play_out, points
from primeclimb.judge import checked_depth, waiting_judge
from primeclimb.records import Event
from primeclimb.show import Report, short, table

__all__ = ["Suite", "SuiteResult"]

_Progress: TypeAlias = Callable[[int, int], object]

_MOST_DECISIONS = 1_000_000
_BLUNDERS_KEPT = 10
_BLOCKS = 30
_PICKLE_VERSION = 1
_MOST_TURNS = 500
"""A sampled game is cut short here, so that one which never ends cannot fill the suite."""
_BARREN_GAMES = 100
"""Sampling gives up after this many games without an unforced decision."""


@dataclass(frozen=True, repr=False)
class SuiteResult(Report):
    """How a bot did on a `Suite`. A move's loss is the win probability that it gives up against the best one.

    Attributes:
        name: The bot's name.
        rules: The suite's rule set.
        players: The suite's number of seats.
        moves: How many decisions the suite has.
        loss_per_move: The mean loss. Lower is better, and 0.01 is one point of win probability.
        interval: The 95% interval of the mean loss on all decisions like these. It says how far another
            suite's figure may be from this one. On this suite the figure is the same every time.
        agreement: The share of the bot's moves that lose nothing.
        blunders: The ten worst moves, each in a different position. Their `turn` is 0.
        estimate: Whether the losses are the engine's estimates, because the game is not solved.
    """

    name: str
    rules: Rules | RuleSet
    players: int
    moves: int
    loss_per_move: float
    interval: tuple[float, float]
    agreement: float
    blunders: list[Decision]
    estimate: bool
    _losses: list[float] = field(compare=False)

    @property
    def losses(self) -> NDArray[np.float64]:
        """The loss in each of the suite's `states`. Subtract another bot's to see where the two differ."""
        return np.array(self._losses)

    def _lines(self) -> list[str]:
        low, high = (f"{100 * end:.3f}" for end in self.interval)
        lines = [
            f"{short(self.name)} on {counted(self.moves, 'decision')} of {self.rules} for {self.players}",
            "",
            f"Loss per move: {100 * self.loss_per_move:.3f} points of win probability "
            f"(95% interval {low} to {high}).",
            f"Agreement: {self.agreement:.1%} of its moves lose nothing.",
        ]
        if self.estimate:
            lines.append("This game is not solved, so the losses are the engine's estimates.")
        if self.blunders:
            rows = [[points(each.loss), each.played, each.best, f'"{each.state}"'] for each in self.blunders]
            lines += ["", "Worst blunders. To see every move in one: primeclimb moves --best POSITION"]
            lines += table("><<<", [["loss", "played", "best", "position"], *rows])
        return lines


class _Valued(NamedTuple):
    """The moves of one decision that the engine ranks, and what each is worth to the mover."""

    moves: Moves
    worth: NDArray[np.float32]
    top: float


class Suite:
    """A fixed set of decisions, with each move's worth worked out once, as `pc.hint` gives it.

    A bot gets a number from it with no games and no noise, so two bots can be told apart in a fraction of a
    second. The worth is exact where the game is solved, and the engine's estimate elsewhere. A suite takes
    about 4 bytes for each move, and can be pickled to keep its values.

    Args:
        states: The decisions: up to a million states in the phase `"move"`, of one rule set and number of
            players.
        depth: How many rolls the engine looks ahead, up to 3. By default it looks as `expert` does, and then
            `expert` loses next to nothing. A solved game ignores this.
        progress: Called with the decisions valued so far, and their total.
    """

    def __init__(
        self,
        states: Iterable[State],
        *,
        depth: SupportsIndex | None = None,
        progress: _Progress | None = None,
    ) -> None:
        self._states = _checked_decisions(states)
        self._depth = None if depth is None else checked_depth(depth)
        check_callback("progress", progress, "done, total")
        judge = waiting_judge(self.rules, self.players)

        def value(state: State) -> _Valued:
            moves = judge.moves(state)
            worth = judge.scores(moves, self._depth).astype(np.float32)
            return _Valued(moves, worth, float(worth.max()))

        distinct = list(dict.fromkeys(self._states))
        self._valued = dict(zip(distinct, _on_every_core(value, distinct, progress), strict=True))
        self._batches: dict[int | None, list[Options]] = {}

    @classmethod
    def sample(
        cls,
        count: SupportsIndex,
        *,
        rules: str = "duel",
        players: SupportsIndex = 2,
        seed: SupportsIndex | None = None,
        depth: SupportsIndex | None = None,
        progress: _Progress | None = None,
    ) -> Self:
        """Make a suite of the first `count` unforced decisions in games of `expert` against itself.

        A seed gives the same suite on every machine, and a longer suite begins with the shorter one. A
        release that changes `expert` changes the suites of games that are not solved.
        """
        wanted = bounded("count", count, 1, _MOST_DECISIONS)
        depth = None if depth is None else checked_depth(depth)
        decisions = _unforced_decisions(State(rules=rules, players=players), chosen_seed(seed))
        return cls(islice(decisions, wanted), depth=depth, progress=progress)

    @property
    def states(self) -> tuple[State, ...]:
        """The decisions."""
        return self._states

    @property
    def rules(self) -> Rules | RuleSet:
        """The rule set."""
        return self._states[0].rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._states[0].players

    @property
    def depth(self) -> int | None:
        """How many rolls the engine looked ahead."""
        return self._depth

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        depth = "" if self.depth is None else f", depth {self.depth}"
        return f"<Suite ({len(self)}) of {self.rules} for {self.players}{depth}>"

    def grade(self, bot: PlayerSpec) -> SuiteResult:
        """Ask a bot for its move in each decision, and measure what those moves lose.

        The bot may be in any form that `pc.match` takes. A scorer is called a few times, on the rows of many
        decisions at once. Any other bot is asked decision by decision, with an `rng` that is the same every
        time. A bot's fault raises `BotError`.
        """
        player = Player.of(bot)
        loaded = player.bot
        player.prepare(self._states[0])
        scoring = scoring_of(loaded)
        if scoring is None:
            played = [self._ask(player.name, loaded, number) for number in range(len(self))]
        else:
            played = list(self._score(player.name, loaded, scoring))
        losses = np.array([*map(self._loss, self._states, played)])
        estimate = not waiting_judge(self.rules, self.players).exact
        return SuiteResult(
            name=player.name,
            rules=self.rules,
            players=self.players,
            moves=len(self),
            loss_per_move=float(losses.mean()),
            interval=_interval(losses),
            agreement=float(np.mean(losses == 0)),
            blunders=self._blunders(played, losses, estimate),
            estimate=estimate,
            _losses=losses.tolist(),
        )

    def _ask(self, name: str, bot: Bot, number: int) -> Move:
        state = self._states[number]
        try:
            return decide(bot, state, bot_rng(number, state.player))
        except DecisionFailed as failed:
            raise _bot_error(name, failed.cause, failed.state) from failed.__cause__

    def _score(self, name: str, bot: Bot, scoring: Scoring) -> Iterator[Move]:
        for batch in self._listed(limit_of(bot)):
            options = batch[:]  # with arrays of its own, which the scorer is free to write to
            try:
                best = options._best_moves(scoring(options))
            except Exception as error:
                for number in options._games:  # to find the decision that it fails on
                    self._ask(name, bot, number)
                raise _bot_error(name, FaultCause.raised(error), None) from error
            yield from best

    def _listed(self, limit: int | None) -> list[Options]:
        """The options of all the decisions, in batches. Those of the latest limit are kept."""
        if (batches := self._batches.get(limit)) is None:
            batches, first = [], 0
            while first < len(self):
                batches.append(Options._batch(self._states[first : first + 1000], first, limit))
                first = batches[-1]._games[-1] + 1
            self._batches = {limit: batches}
        return batches

    def _loss(self, state: State, played: Move) -> float:
        moves, worth, top = self._valued[state]
        try:
            return top - worth.item(moves.index(played))
        except ValueError:  # The engine leaves some moves of a very large hand unranked.
            chances = waiting_judge(self.rules, self.players).chances(played.after)
            return max(top - chances[state.player], 0.0)

    def _blunders(self, played: list[Move], losses: NDArray[np.float64], estimate: bool) -> list[Decision]:
        worst: dict[State, Decision] = {}
        for number in np.argsort(-losses, kind="stable"):
            state, loss = self._states[number], float(losses[number])
            if loss == 0 or len(worst) == _BLUNDERS_KEPT:
                break
            moves, worth, _ = self._valued[state]
            worst.setdefault(state, Decision(state, played[number], moves[worth.argmax()], loss, estimate, 0))
        return list(worst.values())

    def __getstate__(self) -> tuple[int, Any]:
        valued = [(moves, worth.astype("<f4").tobytes()) for moves, worth, _ in self._valued.values()]
        return _PICKLE_VERSION, (self._states, self._depth, valued)

    def __setstate__(self, stored: tuple[int, Any]) -> None:
        version, parts = stored
        if version != _PICKLE_VERSION:
            raise ParseError(f"this pickle is version {version}, and this release reads {_PICKLE_VERSION}")
        self._states, self._depth, valued = parts
        self._valued, self._batches = {}, {}
        for state, (moves, data) in zip(dict.fromkeys(self._states), valued, strict=True):
            worth = np.frombuffer(data, "<f4")
            self._valued[state] = _Valued(moves, worth, float(worth.max()))


def _checked_decisions(given: Iterable[State]) -> tuple[State, ...]:
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    states = checked_states(islice(given, _MOST_DECISIONS + 1) if is_many else given, "a suite")
    if not 1 <= len(states) <= _MOST_DECISIONS:
        raise InvalidArgument(f"a suite must have from 1 to {_MOST_DECISIONS:,} decisions")
    rules, players = states[0].rules, states[0].players
    for state in states:
        if state.phase != "move":
            raise InvalidArgument(f"a suite holds decisions, but the phase of {state} is {state.phase}")
        if (state.rules, state.players) != (rules, players):
            raise InvalidArgument(f"this suite is of {rules} for {players}, but {state} is not")
    return tuple(states)


def _unforced_decisions(opening: State, seed: int) -> Iterator[State]:
    """Yield each decision that has more than one move, in the games of a match of `expert` with this seed."""
    found = False
    for number in count_from():
        history: list[Event] = []
        play_out(opening, [expert] * opening.players, game_seed(seed, number), _MOST_TURNS, history)
        for state in (event.before for event in history if event.before.phase == "move"):
            if len(moves := state.moves(limit=1)) > 1 or not moves.complete:
                found = True
                yield state
        if not found and number == _BARREN_GAMES:
            raise InvalidArgument(f"every move was forced in {_BARREN_GAMES} games of {opening.rules}")


def _on_every_core(
    value: Callable[[State], _Valued], states: list[State], progress: _Progress | None
) -> list[_Valued]:
    """Value each state. The engine lets other threads run, and Ctrl-C stops them all."""
    valued: list[_Valued] = []
    stop, pool = StopFlag(), ThreadPoolExecutor(os.cpu_count())
    chunks = [states[first : first + 20] for first in range(0, len(states), 20)]

    def value_all(chunk: list[State]) -> list[_Valued]:
        return [stop.run(value, state) for state in chunk]

    try:
        for chunk in pool.map(value_all, chunks):
            valued += chunk
            if progress:
                progress(len(valued), len(states))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return valued


def _interval(losses: NDArray[np.float64]) -> tuple[float, float]:
    """Student's 95% interval of the mean.

    Decisions from one game are alike, so it is worked out from the means of blocks of consecutive decisions.
    """
    blocks = [block.mean() for block in np.array_split(losses, min(len(losses), _BLOCKS))]
    if len(blocks) == 1:
        return 0.0, 1.0
    margin = t_quantile(0.975, len(blocks) - 1) * np.std(blocks, ddof=1) / np.sqrt(len(blocks))
    return max(float(losses.mean() - margin), 0.0), min(float(losses.mean() + margin), 1.0)


def _bot_error(name: str, cause: FaultCause, state: State | None) -> BotError:
    where = (
        f"at {state}" if state else "given the options of many decisions at once, but not given each alone"
    )
    return BotError(f"{printable(f'{name} {cause.message}')}\nin a suite, {where}", bot=name, state=state)
