"""The rules, the cards and the colours, as the terminal teaches them."""

import re
from collections.abc import Sequence

from primeclimb._core import GOAL, State, Step
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.show import (
    CREDITS,
    HOUSE_RULE,
    RULINGS,
    SIGNS,
    card_kinds,
    explain_colors,
    in_colors,
    sections,
    summary,
)
from primeclimb.terminal._colors import describe_space, times_table
from primeclimb.terminal._screen import Screen


def show_rules(rules: str, screen: Screen, topic: str = "") -> None:
    """A rule set's whole book, or the paragraphs that mention a topic."""
    book = sections(rules)
    if topic:
        word = topic.lower()
        book = [(title, [p for p in texts if word in f"{title} {p}".lower()]) for title, texts in book]
        if not any(texts for _, texts in book):
            raise InvalidArgument(f"The rules of {rules} don't mention that.")
    screen.say(f"The rules of {rules}.", "bold")
    screen.say(summary(rules))
    for title, paragraphs in book:
        if paragraphs:
            screen.say()
            screen.say(title, "bold underline")
        for paragraph in paragraphs:
            screen.say_indented(paragraph, "bold" if paragraph.startswith(HOUSE_RULE) else "")
    if not topic:
        screen.say()
        screen.say("About these rules", "bold underline")
        screen.say_indented(RULINGS)
        screen.say_indented(CREDITS)
        screen.say()


def show_cards(state: State, screen: Screen) -> None:
    if not state.rules.cards:
        raise InvalidArgument(f"There are no cards in {state.rules}.")
    for keeper, heading in (True, "Keepers, to play during a later move:"), (False, "Actions, at once:"):
        if kinds := [kind for kind in card_kinds(state.rules) if kind.keeper == keeper]:
            screen.say(heading, "bold")
        for kind in kinds:
            screen.say(f"  {kind.title:<15} {kind.text}")
    screen.say(f"Cards in the deck: {len(state.deck)}. Discarded: {len(state.discard)}.")


def show_colors(space: str, screen: Screen) -> None:
    """The multiplication table, or the colours of one space."""
    if not space or space.lower() == "table":
        screen.draw(times_table(screen.ascii))
        screen.say("To multiply, put the colours together. To divide, take them away.")
    elif space.isdecimal() and int(space) <= GOAL:
        screen.say_in_color(describe_space(int(space)))
    else:
        raise InvalidArgument(f"Type colors alone, or with a space from 0 to {GOAL}, like colors 84.")


def steps_in(text: str, state: State) -> list[Step]:
    """The steps that a text spells in this position, or else on a board that is set up to suit it."""
    try:
        return state._spell(text)
    except IllegalMove:
        numbers = [int(number) for number in re.findall(r"\d+", text)]
        if len(numbers) < 2 or numbers[0] >= GOAL:
            raise
        space, die = numbers[:2]
        return State([(space, 0), (0, 0)], rules="duel").roll(die, die)._spell(text)


def explain(steps: Sequence[Step], screen: Screen) -> None:
    sums = [step for step in steps if step.op is not None]
    if not sums:
        raise InvalidArgument("Name a step to explain, like explain 14*3.")
    for step in sums:
        screen.say_in_color(explain_colors(step) or _explain_sum(step))


def _explain_sum(step: Step) -> str:
    assert step.source is not None and step.op is not None and step.target is not None
    way = "forward" if step.op == "+" else "back"
    return (
        f"{in_colors(step.source)} {SIGNS[step.op]} {step.operand} = {in_colors(step.target)}: "
        f"count {step.operand} {way}."
    )
