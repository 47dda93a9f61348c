"""The loop of the terminal game: bots and dice go by themselves, and people are asked."""

from primeclimb._core import State, Step
from primeclimb._rules import seat_letter
from primeclimb._text import counted, listed
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.games import read_dice, spelt_out
from primeclimb.show import card_kinds, card_named, card_text, card_title, does
from primeclimb.terminal import _saving, _words
from primeclimb.terminal._menu import Menu
from primeclimb.terminal._setup import Wishes, lay_table
from primeclimb.terminal._table import Table


def play(wishes: Wishes) -> None:
    """Set the table, play, and keep the game on leaving."""
    try:
        table = lay_table(wishes)
    except (EOFError, KeyboardInterrupt):
        return
    table.show_odds = wishes.odds
    if wishes.save is not None:
        _saving.save(table, wishes.save)  # A bad path is better found now than after the game.
    try:
        _run(table, wishes.max_turns)
    except (EOFError, KeyboardInterrupt):
        if table.fault is not None and not table.people:
            raise table.fault from None
    finally:
        _saving.save_on_leaving(table, wishes.save)


def _run(table: Table, max_turns: int) -> None:
    """Play until a game among bots ends or is stopped, or a person leaves, which raises `EOFError`."""
    last_turn = table.session.turns + max_turns
    while True:
        state = table.state
        bot = table.seats[state.player].bot
        if state.phase == "roll" and table.session.turns >= last_turn and not table.people:
            table.show_board()
            table.screen.say(
                f"Nobody has won in {counted(max_turns, 'turn')}, so the game stops here.", "bold"
            )
            return
        if state.phase in ("roll", "draw") and not table.real_dice:
            table.chance()
        elif state.phase == "move" and bot is not None and table.fault is None:
            table.ask_bot(bot)
        elif state.phase == "over" and not table.people:
            _introduce(table)
            return
        else:
            _introduce(table)
            _converse(table)


def _introduce(table: Table) -> None:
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
        if table.people:
            screen.say("Type analyze to see the costliest moves, save to keep the game, or quit.")
    elif table.fault is not None:
        screen.complain(table.fault)
        screen.say("The game is safe. Type retry, or the bot's move, or save.")
        letter, spec = seat_letter(state.player), table.seats[state.player].spec
        screen.say(f"To load its file again once it is mended, type seat {letter} {spec}")
        screen.say(f"To give its seat to another player, type seat {letter} vtable")
    elif state.phase == "draw":
        screen.say("Which card came up? Type cards to see what each one does.")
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
    elif "*" not in state.rules.ops:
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


def _converse(table: Table) -> None:
    """Take lines until one changes the game."""
    changes = table.changes
    while table.changes == changes:
        try:
            _obey(table, table.keyboard.ask(_prompt(table), lambda: _completions(table.state)))
        except PrimeClimbError as error:
            table.screen.complain(error)


def _prompt(table: Table) -> str:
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


def _completions(state: State) -> list[str]:
    steps = [str(step) for step in state.steps()] if state.phase == "move" else []
    cards = sorted(set(state.deck)) if state.phase == "draw" else []
    return [*steps, *cards, *_words.NAMES]


def _obey(table: Table, line: str) -> None:
    state = table.state
    if not line or _words.obey(table, line):
        return
    try:
        if state.phase == "over":
            raise IllegalMove("The game is over. You can type analyze, save, undo or quit.")
        if state.phase == "roll":
            first, second = read_dice(line, 2, state.rules.die)
            table.chance((first, second))
        elif state.phase == "draw":
            picked = table.menu.pick(int(line)) if line.isdecimal() and table.menu else line
            table.chance(card_named(str(picked), state.rules))
        else:
            _move(table, line)
    except PrimeClimbError as error:
        if meant := _words.nearest(line):
            raise ParseError(f"There is no such command. Did you mean {meant}?") from error
        if isinstance(error, ParseError) and state.phase == "move" and line.isalpha():
            raise ParseError(f"{error}\nType steps or help for a list.") from error
        raise


def _move(table: Table, line: str) -> None:
    menu = table.menu
    if not line.isdecimal():
        table.play((menu and menu.pick_letter(line)) or spelt_out(table.state, line))
    elif menu is None:
        table.screen.say("A number picks from a list, so here is one.")
        _words.obey(table, "moves")
    elif menu.lettered and table.keyboard.typed:  # A script counts, and does not mean a die.
        raise ParseError("Type a letter from the list, like a.")
    else:
        table.play(menu.pick(int(line)))
