"""`primeclimb moves`."""

import json
from textwrap import fill, indent
from typing import Annotated, NamedTuple

import typer

from primeclimb._core import GOAL, Move, State, rules_named
from primeclimb._rules import Rules, seat_letter
from primeclimb._text import counted, listed
from primeclimb.cli._options import JsonOption, OptionalRulesOption
from primeclimb.cli._runs import progress_bar
from primeclimb.errors import InvalidArgument

_ROLLED_OUT = 3


class _Line(NamedTuple):
    move: Move
    score: float | None = None
    interval: tuple[float, float] | None = None


def _field(name: str, example: str, help: str) -> object:
    return typer.Option(name, metavar=example, help=help)


def command(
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
        bool, typer.Option("--best", help="Rank the moves by chance of winning, and say why.")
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
    """List the legal moves in a position, or rank them."""
    from primeclimb.show import effects, reading_order

    if not rollout and (games is not None or seed is not None):
        raise InvalidArgument("--games and --seed are for a rollout: add --rollout")
    fields = {"hands": hands, "turn": turn, "restricted": restricted}
    state = _before_a_move(_position(text, pawns, rules, fields), roll)
    moves = state.moves()
    report: dict[str, object] = {"rules": state.rules, "state": str(state), "count": len(moves)}
    report["complete"] = moves.complete
    heading = f"{counted(len(moves), 'move')} for {seat_letter(state.player)} in {state}"
    footing = ""
    if _alone(pawns):
        mine = moves.pawns[:, state.player, : 2 - state.pawns[state.player].count(GOAL)]
        report["reach"] = reach = sorted(set(mine.ravel().tolist()))
        heading += f"\nWith no rival in the way, a pawn can end on {listed(reach, 'or')}."
    if best or rollout or depth is not None:
        from primeclimb.games import basis
        from primeclimb.judge import advise

        hints = advise(state, depth)
        lines = [_Line(move, score) for score, move in hints]
        report["exact"], source = hints.exact, basis(state, hints.exact)
        if rollout:
            lines, games, seed = _played_out(lines[: top or _ROLLED_OUT], games, seed)
            report |= {"games": games, "seed": seed}
            source = f"{counted(games, 'game')} each, with 95% intervals; seed {seed}"
        heading += f"\nChance of winning ({source}):"
        report["reason"], footing = _reason(lines)
        lines = lines[:top]
    else:
        lines = [_Line(moves[index]) for index in reading_order(moves, state.player)[:top]]
    if as_json:
        print(json.dumps(report | {"moves": [_as_dict(*line) for line in lines]}))
        return
    print(heading)
    width = max(len(str(line.move)) for line in lines)
    for move, score, interval in lines:
        margin = "" if interval is None else f" ±{50 * (interval[1] - interval[0]):.2f}"
        print("" if score is None else f"{score:8.3%}{margin} ", f"{move!s:<{width}}  -> {effects(move)}")
    print(footing, end="")
    if not moves.complete:
        print("The list is incomplete: it leaves out the moves that spend the most keepers.")


def _alone(pawns: str | None) -> bool:
    """Whether no rival is named. Then one waits on Start, where nothing touches it."""
    return pawns is not None and "/" not in pawns


def _reason(ranked: list[_Line]) -> tuple[str | None, str]:
    """Why the first move beats the second, if there is one; and that as a paragraph."""
    from primeclimb.judge import why

    if len(ranked) < 2:
        return None, ""
    best, second = ranked[:2]
    reason = why(best.move, second.move, gap=(best.score or 0) - (second.score or 0))
    return reason, f"\n{best.move}, against {second.move}:\n{indent(fill(reason, 76), '  ')}\n"


def _played_out(lines: list[_Line], games: int | None, seed: int | None) -> tuple[list[_Line], int, int]:
    """The moves, ranked by their rollouts; and the games and the seed of those."""
    from primeclimb.judge import rollouts

    with progress_bar("Rolling out") as progress:
        results = rollouts([line.move.after for line in lines], games=games, seed=seed, progress=progress)
    seat = lines[0].move.player
    ranked = sorted(zip(lines, results, strict=True), key=lambda pair: -pair[1].win_probability[seat])
    played = [_Line(line.move, each.win_probability[seat], each.intervals[seat]) for line, each in ranked]
    return played, results[0].games, results[0].seed


def _position(
    text: list[str] | None, pawns: str | None, rules: str | None, fields: dict[str, str | None]
) -> State:
    """The options spell a state's text, so that the engine reads both."""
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


def _before_a_move(state: State, roll: str | None) -> State:
    from primeclimb.games import read_dice

    if roll is not None:
        return state.roll(*read_dice(roll, 2, state.rules.die))
    if state.phase == "roll":
        raise InvalidArgument("name the dice, as in `primeclimb moves --pawns 14,30/3,50 --roll 3,9`")
    return state


def _as_dict(move: Move, score: float | None, interval: tuple[float, float] | None) -> dict[str, object]:
    return {
        "move": str(move),
        **({} if score is None else {"score": score}),
        **({} if interval is None else {"interval": interval}),
        "steps": [str(step) for step in move.steps],
        "pawns": move.after.pawns,
        "bumps": move.bumps,
        "after": str(move.after),
    }
