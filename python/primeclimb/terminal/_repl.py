"""The loop of the terminal game: bots and dice go by themselves, and people are asked."""

from functools import partial

from primeclimb._core import State
from primeclimb._text import counted
from primeclimb.arena import Signalled, orderly_signals
from primeclimb.errors import IllegalMove, ParseError, PrimeClimbError
from primeclimb.games import read_dice, spelt_out
from primeclimb.terminal import _words
from primeclimb.terminal._leaving import leave
from primeclimb.terminal._prompts import introduce, prompt
from primeclimb.terminal._setup import Wishes, lay_table
from primeclimb.terminal._sums import work_through
from primeclimb.terminal._table import Table
from primeclimb.terminal._untidy import draw_named

_LONG_GAME = 200
_SIGNALLED = 128


def play(wishes: Wishes) -> None:
    """Set the table, play, and say where the game is kept."""
    try:
        table = lay_table(wishes)
    except (EOFError, KeyboardInterrupt):
        return
    if wishes.save is not None:
        table.saver.save(table.session.game(), wishes.save)  # A bad path is best found now.
    try:
        with orderly_signals():
            _run(table, wishes.max_turns)
    except Signalled as stop:
        raise SystemExit(_SIGNALLED + stop.signal) from None
    except (EOFError, KeyboardInterrupt):
        if table.fault is not None and not table.people:
            raise table.fault from None
    finally:
        leave(table)


def _run(table: Table, max_turns: int) -> None:
    """Play until a game among bots ends or is stopped, or a person leaves, which raises `EOFError`."""
    last_turn, kept_turns = table.session.turns + max_turns, 0
    table.saver.shelving |= not table.people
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
            continue
        # A record is written whole, so bots that play on and on would spend all their time on it.
        if table.people or not _LONG_GAME < table.session.turns < 1.1 * kept_turns:
            table.saver.keep(table.session.game())
            kept_turns = table.session.turns
        if state.phase == "move" and bot is not None and table.fault is None:
            table.ask_bot(bot)
        elif state.phase == "over" and not table.people:
            introduce(table)
            return
        else:
            introduce(table)
            _converse(table)


def _converse(table: Table) -> None:
    """Take lines until one changes the game."""
    changes = table.changes
    while table.changes == changes:
        try:
            _obey(table, table.keyboard.ask(prompt(table), lambda: _completions(table.state)))
        except PrimeClimbError as error:
            table.screen.complain(error)
        finally:
            table.saver.shelving |= table.changes != changes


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
            draw_named(table, str(picked))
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
    take = partial(work_through, table) if table.doing_sums else table.play
    if not line.isdecimal():
        take((table.lettered and table.lettered.pick_letter(line)) or spelt_out(table.state, line))
    elif menu is None:
        table.screen.say("A number picks from a list, so here is one.")
        _words.obey(table, "moves")
    elif menu.lettered and table.keyboard.typed:  # A script counts, and does not mean a die.
        raise ParseError("Type a letter from the list, like a.")
    else:
        take(menu.pick(int(line)))
