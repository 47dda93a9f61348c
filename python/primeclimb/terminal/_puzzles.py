"""Puzzles at the keyboard, with a reason after each try."""

from collections.abc import Iterable

from primeclimb._core import Step
from primeclimb._text import counted, listed
from primeclimb.errors import IllegalMove, ParseError
from primeclimb.games import spelt_out
from primeclimb.learn import Puzzle, in_play, instructions
from primeclimb.show import YOU, describe_step
from primeclimb.terminal._board import board
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._screen import Screen

_WORDS = ("hint", "answer", "skip", "undo", "quit")
_HELP = f"Type your sums, like 14+3 17x2, together or one at a time. Or type {listed(_WORDS, 'or')}."


def play_puzzles(puzzles: Iterable[Puzzle], screen: Screen, keyboard: Keyboard | None = None) -> None:
    """Until they run out, or the solver leaves."""
    keyboard = keyboard or Keyboard()
    solved = 0
    try:
        for number, puzzle in enumerate(puzzles, 1):
            screen.say()
            screen.draw(board(puzzle.state, screen))
            if number == 1:
                screen.say(f"You are A. {instructions(puzzle.state.rules)} {_HELP}", "dim")
            screen.say(f"Puzzle {number}, level {puzzle.level}. {puzzle.question}", "bold")
            solved += _solve(puzzle, screen, keyboard)
    except EOFError:
        pass
    finally:
        screen.say(f"You solved {counted(solved, 'puzzle')}." if solved else "Come back and try again soon.")


def _solve(puzzle: Puzzle, screen: Screen, keyboard: Keyboard) -> bool:
    steps: list[Step] = []
    while True:
        state = steps[-1].after if steps else puzzle.state
        try:
            line = keyboard.answer(_prompt(steps), lambda: _WORDS)
            if line in ("answer", "skip"):
                screen.say(f"{'. Or '.join(puzzle.solutions)}." if line == "answer" else "Skipped.")
                return False
            if line == "undo":
                steps = steps[:-1]
            elif line in ("hint", "help", "?", ""):
                screen.say(puzzle.clue if line == "hint" else _HELP)
            else:
                steps += state._spell(spelt_out(state, line))
        except (IllegalMove, ParseError) as error:
            screen.complain(error)
        # A magic move with no alternative needs no typing.
        while steps and steps[-1].after.magic and len(forced := steps[-1].after.steps()) == 1:
            steps += forced
        if steps and steps[-1].after.phase != "move":
            right, reason = puzzle.check(" ".join(map(str, steps)))
            screen.say(f"Yes! {reason}" if right else f"Not yet. {reason}", "bold green" if right else "")
            if right:
                return True
            steps = []


def _prompt(steps: list[Step]) -> str:
    if not steps:
        return "> "
    state = steps[-1].after
    if state.magic:
        return f"Magic! Type {listed(state.steps(), 'or')} > "
    done = describe_step(steps[-1], [YOU] * state.players)
    return f"{done}. On {listed(in_play(state, mine=True))}, with {listed(state.dice)} to use > "
