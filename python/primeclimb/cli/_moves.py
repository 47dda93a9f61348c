"""`primeclimb moves`: list or rank the moves in a position, or judge one before the roll."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from textwrap import fill, indent
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeAlias

import typer

from primeclimb._core import GOAL, MOVE_LIMIT, Move, State, rules_named
from primeclimb._progress import progress_bar
from primeclimb._rules import Rules, seat_letter
from primeclimb._text import counted, listed
from primeclimb.cli._options import JsonOption, OptionalRulesOption
from primeclimb.errors import InvalidArgument

if TYPE_CHECKING:
    from primeclimb.judge import Rollout

_ROLLED_OUT = 3

_Report: TypeAlias = tuple[Mapping[str, object], Iterable[str]]
"""What to print as JSON, and what to print as text."""


class _Judging(NamedTuple):
    """The options that say how to judge."""

    depth: int | None = None
    rollout: bool = False
    games: int | None = None
    seed: int | None = None


@dataclass(frozen=True, slots=True)
class _Row:
    move: Move
    score: float | None = None
    interval: tuple[float, float] | None = None

    def figures(self) -> str:
        margin = "" if self.interval is None else f" ±{50 * (self.interval[1] - self.interval[0]):.2f}"
        return "" if self.score is None else f"{self.score:8.3%}{margin} "

    def to_dict(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            **({} if self.score is None else {"score": self.score}),
            **({} if self.interval is None else {"interval": self.interval}),
            "steps": [str(step) for step in self.move.steps],
            "pawns": self.move.pawns,
            "bumps": self.move.bumps,
            "after": str(self.move.after),
        }


def _field(name: str, example: str, help: str) -> object:
    return typer.Option(name, metavar=example, help=help)


def moves_command(
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="STATE", help="A position as grade, analyze or str(state) prints it."),
    ] = None,
    pawns: Annotated[
        str | None, _field("--pawns", "14,30/3,50", "Each seat's pawns, or just yours. [default: Start]")
    ] = None,
    roll: Annotated[str | None, _field("--roll", "3,9", "The two dice; 0 is 10.")] = None,
    rules: OptionalRulesOption = None,
    hands: Annotated[str | None, _field("--hands", "shift-3,sweep/-", "Each seat's keepers.")] = None,
    turn: Annotated[str | None, _field("--turn", "SEAT", "Who moves, A to D. [default: A]")] = None,
    restricted: Annotated[
        str | None, _field("--restricted", "SEATS", "Who is under a restrict card.")
    ] = None,
    best: Annotated[
        bool, typer.Option("--best", help="Rank the moves and say why; or, before the roll, give the odds.")
    ] = False,
    depth: Annotated[
        int | None, typer.Option("--depth", metavar="ROLLS", help="As --best, looking 0 to 3 rolls ahead.")
    ] = None,
    rollout: Annotated[
        bool, typer.Option("--rollout", help="As --best, playing the top 3 out on the same dice.")
    ] = False,
    games: Annotated[
        int | None, _field("--games", "N", "Games for each move of a rollout. [default: until ±0.5 points]")
    ] = None,
    seed: Annotated[int | None, _field("--seed", "N", "Replays a rollout.")] = None,
    top: Annotated[int | None, typer.Option("--top", metavar="N", min=1, help="Only the first N.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List or rank the moves in a position, or give the odds."""
    from primeclimb.records import read_dice

    if not rollout and (games is not None or seed is not None):
        raise InvalidArgument("--games and --seed are for a rollout: add --rollout")
    state = _position(text, pawns, rules, {"hands": hands, "turn": turn, "restricted": restricted})
    if roll is not None:
        state = state.roll(*read_dice(roll, 2, state.rules.die))
    judging = _Judging(depth, rollout, games, seed) if best or rollout or depth is not None else None
    if state.phase == "move":
        report, lines = _moves_report(state, judging, top, with_reach=_alone(pawns))
    elif judging or text:
        report, lines = _odds_report(state, judging or _Judging())
    else:
        raise InvalidArgument("name the dice, as in --roll 3,9, or add --best for the odds before the roll")
    if as_json:
        lines = [json.dumps({"rules": state.rules, "state": str(state), **report}, default=_Row.to_dict)]
    for line in lines:
        print(line)


def _odds_report(state: State, judging: _Judging) -> _Report:
    """Each seat's chance in a position with no move to choose."""
    from primeclimb.games import basis
    from primeclimb.judge import checked_depth, ready_judge

    depth = checked_depth(judging.depth or 0)
    if judging.rollout:
        [result] = _rollouts([state], judging)
        report = {"chances": result.win_probability, "intervals": result.intervals}
        return report | {"games": result.games, "seed": result.seed}, [str(state), str(result)]
    judge = ready_judge(state.rules, state.players)
    chances = judge.evaluate([state], depth)[0].tolist()
    lines = [f"{seat_letter(seat)} {chance:7.2%}" for seat, chance in enumerate(chances)]
    heading = f"Chance of winning ({basis(state, judge.exact)}):"
    return {"chances": chances, "exact": judge.exact}, [str(state), heading, *lines]


def _moves_report(state: State, judging: _Judging | None, top: int | None, *, with_reach: bool) -> _Report:
    from primeclimb.games import basis
    from primeclimb.judge import advise, why
    from primeclimb.show import effects, reading_order

    moves = state.moves(MOVE_LIMIT)
    report: dict[str, object] = {"count": len(moves), "complete": moves.complete}
    heading, footing = [f"{counted(len(moves), 'move')} for {seat_letter(state.player)} in {state}"], []
    if with_reach:
        mine = moves.pawns[:, state.player, : 2 - state.pawns[state.player].count(GOAL)]
        report["reach"] = reach = sorted(set(mine.ravel().tolist()))
        heading.append(f"With no rival in the way, a pawn can end on {listed(reach, 'or')}.")
    if judging is None:
        rows = [_Row(moves[index]) for index in reading_order(moves, state.player)[:top]]
    else:
        hints = advise(state, judging.depth)
        rows = [_Row(move, score) for score, move in hints]
        report |= {"exact": hints.exact, "complete": hints.complete, "reason": None}
        source = basis(state, hints.exact)
        if judging.rollout:
            rows, games, seed = _played_out(rows[: top or _ROLLED_OUT], judging)
            report |= {"games": games, "seed": seed}
            source = f"{counted(games, 'game')} each, with 95% intervals; seed {seed}"
        heading.append(f"Chance of winning ({source}):")
        if len(rows) > 1:
            best, second = rows[:2]
            report["reason"] = reason = why(
                best.move, second.move, gap=(best.score or 0) - (second.score or 0)
            )
            footing += ["", f"{best.move}, against {second.move}:", indent(fill(reason, 76), "  ")]
        if len(hints) < len(moves):
            footing.append(f"Only the best {len(hints):,} moves are ranked.")
        rows = rows[:top]
    if not moves.complete:
        footing.append("The list is incomplete: it leaves out the moves that spend the most keepers.")
    width = max(len(str(row.move)) for row in rows)
    lines = (f"{row.figures()} {row.move!s:<{width}}  -> {effects(row.move)}" for row in rows)
    return report | {"moves": rows}, chain(heading, lines, footing)


def _alone(pawns: str | None) -> bool:
    """Whether no rival is named. Then one waits on Start, where nothing touches it."""
    return pawns is not None and "/" not in pawns


def _rollouts(states: list[State], judging: _Judging) -> "list[Rollout]":
    from primeclimb.judge import rollouts

    with progress_bar("Rolling out") as progress:
        return rollouts(states, games=judging.games, seed=judging.seed, progress=progress)


def _played_out(rows: list[_Row], judging: _Judging) -> tuple[list[_Row], int, int]:
    """The moves, ranked by their rollouts; and the games and the seed of those."""
    results, seat = _rollouts([row.move.after for row in rows], judging), rows[0].move.player
    ranked = sorted(zip(rows, results, strict=True), key=lambda pair: -pair[1].win_probability[seat])
    played = [_Row(row.move, each.win_probability[seat], each.intervals[seat]) for row, each in ranked]
    return played, results[0].games, results[0].seed


def _position(
    text: list[str] | None, pawns: str | None, rules: str | None, fields: dict[str, str | None]
) -> State:
    """The state that the text or the options give. Options are turned into text, so one parser reads both."""
    given = {name: value for name, value in fields.items() if value is not None}
    if not text:
        start = "0" if rules_named(rules or Rules.DUEL).pawns == 1 else "0,0"
        pawns = start if pawns is None else pawns
        pawns += f"/{start}" * _alone(pawns)
        if "hands" in given:  # Seats that are left off hold nothing.
            given["hands"] += "/-" * (pawns.count("/") - given["hands"].count("/"))
        return State.parse(" ".join([rules or Rules.DUEL, pawns, *(f"{k}={v}" for k, v in given.items())]))
    if "".join(text).isdecimal():
        raise InvalidArgument(f"{text[0][:20]} is left over: join numbers with commas, as in --roll 3,9")
    if given or pawns is not None:
        raise InvalidArgument(f"give either a state's text or --{next(iter(given), 'pawns')}, not both")
    state = State.parse(" ".join(text))
    if rules not in (None, state.rules):
        raise InvalidArgument(f"that state is from {state.rules}, but --rules says {rules}")
    return state
