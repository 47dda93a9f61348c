"""The moves that fit an account of where the pawns went."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from primeclimb._core import GOAL, State, Step
from primeclimb.errors import IllegalMove

_MOST_TRIED = 30_000
_FREE = ("die", "magic", "end")
"""The steps that need no mention."""


class Journey(NamedTuple):
    """A pawn went from `source`, or from wherever it was, to `target`. With neither, it stayed."""

    source: int | None
    target: int | None


class Keeper(NamedTuple):
    """A keeper was played, somehow."""

    card: str


Claim: TypeAlias = Journey | Keeper | str
"""Text is one step, in the engine's notation."""


class _Pawn(NamedTuple):
    at: int
    told: int
    """Where the claims so far have left it."""


class _Way(NamedTuple):
    state: State
    pawns: tuple[_Pawn, ...]
    left: frozenset[int]
    """The claims that are not yet made good."""


def fitting(state: State, claims: Sequence[Claim]) -> list[list[Step]]:
    """The steps to each position that makes good every claim, and leaves the other pawn and keepers be."""
    first = _Way(
        state, tuple(_Pawn(at, at) for at in state.pawns[state.player]), frozenset(range(len(claims)))
    )
    paths: dict[_Way, list[Step]] = {first: []}
    queue, ends = [first], dict[State, list[Step]]()
    for way in queue:
        if len(queue) > _MOST_TRIED:
            raise IllegalMove("too many moves might fit: write out the steps, like 14-3 11*9")
        if way.state.phase != "move" and not way.left and all(at == told for at, told in way.pawns):
            ends.setdefault(way.state, paths[way])
        for following, steps in _onward(way, claims, state.player):
            if following not in paths:
                paths[following] = paths[way] + steps
                queue.append(following)
    return list(ends.values())


def _onward(way: _Way, claims: Sequence[Claim], seat: int) -> Iterator[tuple[_Way, list[Step]]]:
    state, pawns, left = way
    for index in left:
        claim = claims[index]
        for which, (at, told) in enumerate(pawns):
            if isinstance(claim, Journey) and claim.source in (None, told) and at == _or(claim.target, told):
                yield _Way(state, _with(pawns, which, _Pawn(at, at)), left - {index}), []
    if sorted(at for at, _ in pawns) != list(state.pawns[seat]):
        yield from ((_Way(state, bumped, left), []) for bumped in _bumped(pawns, state.pawns[seat]))
    elif state.phase == "move":
        for step, made in _steps(state, {index: claims[index] for index in left}):
            spelt = made is not None and isinstance(claims[made], str)
            for moved in _moved(pawns, step, spelt):
                yield _Way(step.after, moved, left - {made}), [step]


def _steps(state: State, claims: dict[int, Claim]) -> Iterator[tuple[Step, int | None]]:
    """Each step that may come next, with the claim that it makes good."""
    steps = state.steps()
    yield from ((step, None) for step in steps if step.kind in _FREE)
    for index, claim in claims.items():
        if isinstance(claim, Keeper):
            yield from ((step, index) for step in steps if step.card == claim.card)
        elif isinstance(claim, str):
            with suppress(IllegalMove):
                yield state._spell(claim)[0], index


def _moved(pawns: tuple[_Pawn, ...], step: Step, spelt: bool) -> Iterator[tuple[_Pawn, ...]]:
    if step.source is None or step.target is None:
        yield pawns
        return
    for which, (at, told) in enumerate(pawns):
        if at == step.source != GOAL:
            yield _with(pawns, which, _Pawn(step.target, told))
            if spelt and told == at:
                yield _with(pawns, which, _Pawn(step.target, step.target))


def _bumped(pawns: tuple[_Pawn, ...], spaces: tuple[int, int]) -> Iterator[tuple[_Pawn, ...]]:
    """A player's own pawn that is bumped or swept needs no mention."""
    for now in (spaces, spaces[::-1]):
        if any(pawn.at == at for pawn, at in zip(pawns, now, strict=True)) or not {*now} & {
            p.at for p in pawns
        }:
            yield tuple(
                _Pawn(at, at if pawn.told == pawn.at else pawn.told)
                for pawn, at in zip(pawns, now, strict=True)
            )


def _with(pawns: tuple[_Pawn, ...], which: int, pawn: _Pawn) -> tuple[_Pawn, ...]:
    return tuple(sorted((pawn, pawns[1 - which])))


def _or(space: int | None, otherwise: int) -> int:
    return otherwise if space is None else space
