"""Hints and odds in words, always saying whether they are exact."""

from collections.abc import Sequence

from primeclimb._core import Move, State
from primeclimb._text import counted
from primeclimb.errors import InvalidArgument
from primeclimb.games import Game, basis, costliest, review, solve_meanwhile
from primeclimb.judge import odds
from primeclimb.show import effects
from primeclimb.terminal._screen import Screen


def scored(score: float, move: Move) -> str:
    return f"{score:7.2%}  {move} -> {effects(move)}"


def odds_by_seat(state: State) -> list[str]:
    solve_meanwhile(state)
    chances, exact = odds(state)
    return [f"{chance:5.1%} to win ({'exact' if exact else 'estimate'})" for chance in chances]


def show_review(game: Game, people: Sequence[int], names: Sequence[str], screen: Screen, whole: bool) -> None:
    """The people's costliest moves, or the whole analysis."""
    entries = review(game)
    if not entries:
        raise InvalidArgument("There is no move to analyze yet.")
    solve_meanwhile(game.final)
    if whole:
        for line in str(entries).splitlines():
            screen.say_whole(line)
        return
    screen.say(f"Chance of winning given away ({basis(game.final, not entries.estimate)}):")
    for seat, name in enumerate(names):
        losses = [entry.loss for entry in entries if entry.played.player == seat]
        screen.narrate(seat, [f"{name}: {100 * sum(losses):.1f} points in {counted(len(losses), 'move')}."])
    slips = costliest(entries, people or range(len(names)))
    if slips:
        screen.say("The costliest moves:")
    for slip in slips:
        verdict = f"{slip.played} cost {100 * slip.loss:.1f} points; the best was {slip.best}."
        screen.narrate(slip.played.player, [verdict])
        screen.say_whole(f"    {slip.state}")
    screen.say("Type analyze all for every move.", "dim")
