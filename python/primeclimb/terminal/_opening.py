"""Rolling for who starts."""

from collections.abc import Sequence

from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb.errors import ParseError
from primeclimb.games import leaders, read_dice, roll_for_start, roll_off
from primeclimb.show import does
from primeclimb.terminal._keyboard import Keyboard
from primeclimb.terminal._screen import Screen


def seeded_starter(seed: int, faces: int, names: Sequence[str], screen: Screen) -> int:
    starter, rounds = roll_for_start(seed, len(names), faces)
    for dice in rounds:
        _report(dice, names, screen)
    return starter


def real_starter(rules: Rules | RuleSet, names: Sequence[str], screen: Screen, keyboard: Keyboard) -> int:
    def die(seat: int) -> int:
        return _ask_die(
            f"{rules.preset} | {seat_letter(seat)}: {names[seat]} | one die> ", rules.die, screen, keyboard
        )

    screen.say("Everyone rolls one die, and the highest starts.")
    for dice in roll_off(len(names), die):
        _report(dice, names, screen)
    return leaders(dice)[0]


def _ask_die(prompt: str, faces: int, screen: Screen, keyboard: Keyboard) -> int:
    while True:
        try:
            return read_dice(keyboard.answer(prompt), 1, faces)[0]
        except ParseError as error:
            screen.complain(error)


def _report(dice: dict[int, int], names: Sequence[str], screen: Screen) -> None:
    highest = leaders(dice)
    result = f"{does(names[highest[0]], 'start')}." if len(highest) == 1 else "A tie: roll again."
    screen.say(f"Who starts? {', '.join(f'{names[seat]} {die}' for seat, die in dice.items())}. {result}")
