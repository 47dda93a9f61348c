"""Hints, odds and reviews in words, always saying whether they are exact."""

from collections.abc import Sequence

from primeclimb._core import Move, State
from primeclimb._text import counted
from primeclimb.errors import InvalidArgument
from primeclimb.games import Analysis, Game, basis, costliest, review, solve_meanwhile
from primeclimb.judge import odds
from primeclimb.show import as_short, effects
from primeclimb.terminal._screen import Screen

_SLIPS_SHOWN = 3
"""With their reasons, no more fit on 24 lines."""


def spelling(move: Move, names: Sequence[str], screen: Screen) -> str:
    """`14−3 11×9`, with cards in plain words. A pipe gets the notation, which programs read."""
    if not screen.is_terminal:
        return str(move)
    return as_short(move, names)


def with_effects(move: Move, names: Sequence[str], screen: Screen) -> str:
    return f"{spelling(move, names, screen)} -> {effects(move)}"


def odds_by_seat(state: State) -> list[str]:
    solve_meanwhile(state)
    chances, exact = odds(state)
    return [f"{chance:5.1%} to win ({'exact' if exact else 'estimate'})" for chance in chances]


def show_review(game: Game, people: Sequence[int], names: Sequence[str], screen: Screen, whole: bool) -> None:
    """Everyone's luck and skill and the people's costliest moves, or the whole analysis."""
    analysis = review(game)
    if not analysis:
        raise InvalidArgument("There is no move to analyze yet.")
    solve_meanwhile(game.final)
    if whole:
        for line in str(analysis).splitlines():
            screen.say_whole(line)
        return
    screen.say(f"In points of winning chance ({basis(game.final, not analysis.estimate)}):")
    for seat, name in enumerate(names):
        screen.narrate(seat, [f"{name}: {_luck_and_skill(analysis, seat)}"])
    slips = costliest(analysis, people or range(len(names)))[: _SLIPS_SHOWN if screen.is_terminal else None]
    if slips:
        screen.say("The costliest moves:")
    for slip in slips:
        played, best = (spelling(move, names, screen) for move in (slip.played, slip.best))
        verdict = f"Turn {slip.turn}: {played} cost {100 * slip.loss:.1f} points; the best was {best}."
        screen.narrate(slip.played.player, [verdict, slip.explain(names)])
        screen.say_whole(f"    {slip.state}")
    screen.say("Type analyze all for every move.", "dim")


def _luck_and_skill(analysis: Analysis, seat: int) -> str:
    moves = counted(sum(entry.played.player == seat for entry in analysis), "move")
    luck = 100 * analysis.accounts[seat].luck
    return f"luck {luck:+z.1f}; skill: {100 * analysis.losses[seat]:.1f} given away in {moves}."
