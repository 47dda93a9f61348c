"""Saying where the game stands, and what is wanted of a person."""

from primeclimb._core import State, Step
from primeclimb._rules import seat_letter
from primeclimb._text import counted, listed
from primeclimb.games import USUAL_RIVAL
from primeclimb.show import card_kinds, card_text, card_title, does
from primeclimb.terminal._menu import Menu
from primeclimb.terminal._practice import missed_facts, show_summaries
from primeclimb.terminal._table import Table


def introduce(table: Table) -> None:
    """Say where things stand, and what is wanted."""
    state, screen = table.state, table.screen
    if table.drawn and (table.session.pending or state.card is not None):
        table.show_players()
    elif state.phase != "draw" and not _just_typed_the_roll(table):
        table.show_board()
    if state.winner is not None:
        result = does(table.names[state.winner], "win")
        screen.say(
            f"{result} this game of {state.rules}, after {counted(table.session.turns, 'turn')}!", "bold"
        )
        show_summaries(table)
        if missed_facts(table):
            screen.say("Type puzzles to try some puzzles on those sums.")
        if table.people:
            screen.say("Type analyze to see the costliest moves, save to keep the game, or quit.")
    elif table.fault is not None:
        screen.complain(table.fault)
        screen.say("The game is safe. Type retry, or the bot's move, or save.")
        letter, spec = seat_letter(state.player), table.seats[state.player].spec
        screen.say(f"To load its file again once it is mended, type seat {letter} {spec}")
        screen.say(f"To give its seat to another player, type seat {letter} {USUAL_RIVAL}")
    elif state.phase == "draw":
        screen.say("Which card came up? Or type cards to read them, other NAME, or skip.")
        names = sorted(set(state.deck))
        table.offer(Menu(names, lambda index: card_title(names[index])))
    elif state.phase == "move":
        _introduce_move(table)


def _just_typed_the_roll(table: Table) -> bool:
    """With real dice the board was drawn before the roll, and nothing has moved since."""
    return table.real_dice and table.state.phase == "move" and table.drawn == table.state.pawns


def _introduce_move(table: Table) -> None:
    state, screen = table.state, table.screen
    if state.card is not None:
        question = f"Choose how to play {card_title(state.card)}:"
    elif state.magic:
        question = "Choose your magic move:"
    elif not any(step.kind == "die" for step in state.steps()):
        question = "Play a card, or end your move:"
    elif table.doing_sums:
        question = f"Pick a sum by its letter, or type it, like {_example(state)}:"
    elif not state.rules.multiply:
        question = f"Pick a step by its letter, or type it, like {_example(state)}:"
    else:
        if not table.session.pending:
            _remind_of_keepers(table)
        if state.hands[state.player] and not table.session.pending:
            screen.say("Type steps to pick a card or a die from a list, or moves, hint or help.", "dim")
        elif not table.has_moved:
            screen.say(f"Type a step like {_example(state)}, or moves, hint or help.", "dim")
        return
    screen.say(question)
    table.offer_steps()


def _example(state: State) -> Step:
    return max((step for step in state.steps() if step.kind == "die"), key=lambda step: step.target or 0)


def _remind_of_keepers(table: Table) -> None:
    hand = set(table.state.hands[table.state.player])
    for kind in card_kinds(table.state.rules):
        if held := [card for card in kind.names if card in hand]:
            text = card_text(held[0]) if len(held) == 1 else kind.text
            table.screen.say(f"{listed(map(card_title, held))}: {text}")


def prompt(table: Table) -> str:
    state = table.state
    if state.phase == "over":
        return f"{state.rules.preset} | game over> "
    if state.phase == "move":
        dice = f"{'dice' if len(state.dice) > 1 else 'die'} {' '.join(map(str, state.dice))}"
        wanted = (
            card_title(state.card)
            if state.card
            else ("magic" if state.magic else dice if state.dice else "card or end")
        )
    else:
        wanted = "type the roll" if state.phase == "roll" else "type the card"
    return f"{state.rules.preset} | {seat_letter(state.player)}: {table.names[state.player]} | {wanted}> "
