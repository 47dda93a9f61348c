"""Everything that a seed decides. Seeded games replay in every release, so none of this may change.

Rolls come from one of the core's `Stream`s, and draws from another. A stream gives the same numbers as
`Random(text).random()`, which is the one use of `random` that Python keeps stable.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from primeclimb._core import Stream, seed_text


def bot_rng(seed: int, seat: int, resumed_at: int = 0) -> Random:
    """A seat's own generator. A resumed game gets a new one, or its bots would repeat their first choices."""
    return Random(seed_text(seed, f"seat {seat} from {resumed_at}"))


def leaders(round: Mapping[int, int]) -> list[int]:
    """The seats that rolled highest in one round of rolling for who starts."""
    highest = max(round.values())
    return [seat for seat, die in round.items() if die == highest]


def roll_off(players: int, die: Callable[[int], int]) -> Iterator[dict[int, int]]:
    """Each round's `die(seat)` by seat. The leaders of a round roll again, until there is only one."""
    seats: Sequence[int] = range(players)
    while len(seats) > 1:
        dice = {seat: die(seat) for seat in seats}
        yield dice
        seats = leaders(dice)


def roll_for_start(seed: int, players: int, faces: int = 10) -> tuple[int, list[dict[int, int]]]:
    """Who starts with this seed's dice, and the rounds that decided it."""
    rng = Stream(seed, "start")
    rounds = list(roll_off(players, lambda seat: 1 + int(faces * rng.random())))
    return leaders(rounds[-1])[0], rounds
