"""The runs that count wins: a match of two bots, and a tournament of many."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, SupportsIndex

from primeclimb._checks import integer
from primeclimb._core import Move, State
from primeclimb._files import StrPath
from primeclimb.arena._results import MatchResult, TournamentResult, match_result, tournament_result
from primeclimb.arena._run import Bots, OnError, Run, plain_signature
from primeclimb.bots import BotSpec, count_bots
from primeclimb.errors import InvalidArgument
from primeclimb.games import Progress, play, starting_state
from primeclimb.tables import WinTable

_MAX_BOTS = 256
_EFFECTS_MAX_TURNS = 10_000


@plain_signature
def match(
    a: BotSpec,
    b: BotSpec,
    *,
    games: SupportsIndex = 1000,
    players: SupportsIndex = 2,
    start: State | None = None,
    on_error: OnError = "raise",
    names: Sequence[str] | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex | None = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
    trust_journal: bool = False,
) -> MatchResult:
    """Play `a` against `b`, and count the wins. `a` takes each seat in turn, and `b` takes all the others.

    Args:
        a: A bot: a function `(state, rng)`, a built-in bot's name, `"file.py"`, `"file.py:function"` or
            `"module:function"`.
        b: Its rival.
        games: How many games to play, at most 10⁹.
        players: The seats in each game, from 2 to 4. An even win rate is `1 / players`.
        start: A position to begin every game from. It must have `players` seats.
        on_error: With `"raise"`, a bot's fault raises a `BotError`. With `"forfeit"`, it loses that game.
        names: What to call the bots.
        rules: The rule set. The default is that of `start`, or else `"duel"`.
        seed: A whole number of up to 128 bits. The default is the journal's, or else a new one.
        max_turns: A game stops after this many turns, and its seats share the win. `None` is the journal's
            cap, or else one that suits the rules: 1,000 in `duel`.
        workers: How many processes play the games, at most 256.
        executor: A `concurrent.futures.Executor` or a Dask client to play them on instead.
        timeout: The seconds allowed for one decision. Each of your bots then gets a process of its own.
        progress: Called as `progress(done, total)` after each game.
        journal: An SQLite file that keeps each finished game. The same call goes on from there.
        trust_journal: Go on with a journal without replaying some of its games to check the bots.

    Raises:
        BotError: A bot's fault, unless `on_error` is `"forfeit"`.
        Interrupted: Ctrl-C. Its `result` has the games that were finished.
        Aborted: The workers, the executor or the journal failed.
    """
    run = Run(
        "match",
        [a, b],
        starting_state(rules, start, integer("players", players)),
        games=games,
        on_error=on_error,
        names=names,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        progress=progress,
        journal=journal,
        trust_journal=trust_journal,
    )
    return run.play(match_result)


@plain_signature
def tournament(
    bots: Bots,
    *,
    games: SupportsIndex = 1000,
    players: SupportsIndex = 2,
    on_error: OnError = "forfeit",
    names: Sequence[str] | None = None,
    rules: str | None = None,
    seed: SupportsIndex | None = None,
    max_turns: SupportsIndex | None = 100_000,
    workers: SupportsIndex = 1,
    executor: object = None,
    timeout: float | None = None,
    progress: Progress | None = None,
    journal: StrPath | None = None,
    trust_journal: bool = False,
) -> TournamentResult:
    """Rank a list of up to 256 bots, or `{name: bot}`, on a schedule that balances seats and rivals.

    With two `players` a game, `games` is for each pairing. With three or four, it is for each bot.
    A forfeited game is a loss for the bot at fault, and counts for nobody else. The other arguments are
    those of `match`.
    """
    start = starting_state(rules, None, integer("players", players))
    if not start.players <= count_bots(bots) <= _MAX_BOTS:
        raise InvalidArgument(
            f"this tournament takes from {start.players} to {_MAX_BOTS} bots, not {len(bots)}"
        )
    run = Run(
        "tournament",
        bots,
        start,
        games=games,
        on_error=on_error,
        names=names,
        seed=seed,
        max_turns=max_turns,
        workers=workers,
        executor=executor,
        timeout=timeout,
        progress=progress,
        journal=journal,
        trust_journal=trust_journal,
    )
    return run.play(tournament_result)


class Effects(NamedTuple):
    """What a solved rule set does to the game: how long it lasts, and how much skill counts."""

    mean_turns: float
    """Of both players together, when both play perfectly."""
    unfinished: int
    """How many of those games reached a cap of 10,000 turns."""
    perfect_beats_greedy: float
    interval: tuple[float, float]
    games: int
    seed: int


def effects(table: WinTable, games: int, seed: int) -> Effects:
    """Measure a table's rule set with `games` perfect games, and as many against `greedy`."""

    def perfect(state: State, rng: Random) -> Move:  # the built-in bot would use the cached table instead
        return table.best(state)

    rules, cap = table.rules, _EFFECTS_MAX_TURNS
    turns = unfinished = 0
    for number in range(games):
        game = play([perfect, perfect], rules=rules, seed=seed + number, max_turns=cap)
        turns, unfinished = turns + game.turns, unfinished + (game.winner is None)
    uneven = match(perfect, "greedy", rules=rules, games=games, seed=seed, max_turns=cap)
    return Effects(turns / games, unfinished, uneven.win_rate, uneven.interval, games, seed)
