"""The commands that can be typed during a game. Each one's docstring is its line in `help`."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from primeclimb._core import Move, State
from primeclimb._rules import seat_letter
from primeclimb._text import counted, listed
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import basis, seat_from, seat_lettered, solve_meanwhile
from primeclimb.judge import advise
from primeclimb.learn import nudge
from primeclimb.show import as_rivals, reading_order
from primeclimb.terminal import _advice, _lessons, _untidy
from primeclimb.terminal._keyboard import LEAVING
from primeclimb.terminal._leaving import report_saved
from primeclimb.terminal._menu import Menu
from primeclimb.terminal._practice import practise
from primeclimb.terminal._saving import failure
from primeclimb.terminal._table import Table

_LEFT_OUT = "Moves that spend many cards are left out, but you can play them step by step."
_HINTS_SHOWN = 5
_DEFAULT_FILE = "primeclimb-game.txt"


def _deciding(table: Table) -> State:
    state = table.state
    if state.phase != "move":
        reason = "the game is over" if state.phase == "over" else f"type the {state.phase} first"
        raise IllegalMove(f"There is no move to make: {reason}.")
    return state


def _moves(table: Table, space: str) -> None:
    """List your moves, or those that end on a space."""
    state = _deciding(table)
    if table.doing_sums:  # A list of moves is a list of answers.
        table.offer_steps()
        return
    if space and not space.isdecimal():
        raise InvalidArgument("Type moves alone, or with a space to end on, like moves 42.")
    moves = state.moves()
    order = reading_order(moves, state.player, int(space) if space else None)
    if not order:
        raise InvalidArgument(f"No listed move leaves a pawn of yours on {space}.")
    ordering = "the fewest cards first" if state.hands[state.player] else "the furthest first"
    key = "letter" if table.by_letter else "number"
    table.screen.say(f"{counted(len(order), 'move')}, {ordering}. Type a {key} to play one.")
    if not moves.complete:
        table.screen.say(_LEFT_OUT)
    ordered = [moves[index] for index in order]
    label = partial(_advice.with_effects, names=table.names, screen=table.screen)
    table.offer(Menu(ordered, lambda index: label(ordered[index]), across=2, lettered=table.by_letter))


def _steps(table: Table, _: str) -> None:
    """List the single steps: each die, card or choice."""
    _deciding(table)
    table.offer_steps()


def _more(table: Table, _: str) -> None:
    """Show the next page of a list."""
    if table.menu is None or not table.menu.unseen:
        raise InvalidArgument("There is no more to show.")
    table.menu.show_page(table.screen)


def _hint(table: Table, _: str) -> None:
    """Rank your moves by their chance of winning, and say why."""
    state = _deciding(table)
    ranked = advise(state)
    solve_meanwhile(state)
    if table.doing_sums:
        table.screen.say(nudge(ranked[0][1], table.names))
        return
    table.screen.say(f"Chance of winning ({basis(state, ranked.exact)}):")
    if not ranked.complete:
        table.screen.say(_LEFT_OUT)

    def label(index: int) -> str:
        score, move = ranked[index]
        return f"{score:7.2%}  {_advice.with_effects(move, table.names, table.screen)}"

    table.offer(Menu([move for _, move in ranked], label, across=1, lettered=table.by_letter), _HINTS_SHOWN)
    compared = "Why the first? " * (len(ranked) > 1)
    table.screen.say(compared + ranked.why(names=as_rivals(table.names)))


def _odds(table: Table, setting: str) -> None:
    """Show or hide everyone's chance of winning as you play."""
    if setting.lower() not in ("", "on", "off"):
        raise InvalidArgument("Type odds, odds on or odds off.")
    table.show_odds = setting.lower() == "on" if setting else not table.show_odds
    table.screen.say(f"The odds are {'on' if table.show_odds else 'off'}.")
    if table.show_odds:
        table.show_players()


def _undo(table: Table, _: str) -> None:
    """Take back your last move, or a roll, card or correction."""
    if not table.session.undo(table.people, chance=table.real_dice):
        raise InvalidArgument("There is nothing to undo.")
    table.screen.say("Taken back.")
    table.changed()


def _board(table: Table, _: str) -> None:
    """Draw the board again."""
    table.show_board()


def _state(table: Table, _: str) -> None:
    """Print the position as a line for `primeclimb moves`."""
    table.screen.say_whole(str(table.state))


def _cards(table: Table, _: str) -> None:
    """Say who holds which cards, and what each card does."""
    _lessons.show_cards(table.state, table.screen)
    table.show_players()


def _explain(table: Table, text: str) -> None:
    """Explain a step like 14*3 in colours, or else the last move."""
    if text.isdecimal():
        _lessons.show_colors(text, table.screen)
        return
    session = table.session
    moves = [event.what for event in session.history if isinstance(event.what, Move)]
    mine = [move for move in moves if move.player in table.people] or moves
    last = session.pending or (mine[-1].steps if mine else ())
    _lessons.explain(_lessons.steps_in(text, table.state) if text else last, table.screen)


def _colors(table: Table, space: str) -> None:
    """Show the colour multiplication table, or a space's colours."""
    _lessons.show_colors(space, table.screen)


def _rules(table: Table, topic: str) -> None:
    """Read the rules of this game, or the part about a word."""
    _lessons.show_rules(table.state.rules, table.screen, topic)


def _save(table: Table, name: str) -> None:
    """Save the game, to go on with `primeclimb play --resume`."""
    name = name.strip("\"'")
    if not name.isprintable():
        raise InvalidArgument("A file's name can't hold control characters.")
    path = Path(name) if name else table.saver.named or Path(_DEFAULT_FILE)
    try:
        path = path.expanduser()
        if path != table.saver.named and path.is_file():
            answer = table.keyboard.ask(f"{table.state.rules.preset} | {path} exists. Replace it? (y/n)> ")
            if answer.lower() not in ("y", "yes"):
                raise InvalidArgument("Not saved. To choose another file, type save and its name.")
        table.saver.save(table.session.game(), path)
    except (OSError, RuntimeError) as error:  # The second is for an unknown ~user.
        raise InvalidArgument(failure(path, error)) from error
    report_saved(table, path)


def _analyze(table: Table, which: str) -> None:
    """Review luck, skill and the costliest moves, or every move."""
    if which.lower() not in ("", "all"):
        raise InvalidArgument("Type analyze, or analyze all.")
    _advice.show_review(table.session.game(), table.people, table.names, table.screen, whole=bool(which))


def _seat(table: Table, text: str) -> None:
    """Give a seat to a bot or a human, like seat B greedy."""
    letter, _, spec = text.partition(" ")
    if not spec.strip():
        raise InvalidArgument("Type a seat and who takes it, like seat B greedy.")
    index = seat_lettered(letter, len(table.seats))
    table.seat(index, seat_from(spec.strip()))
    table.changed()


def _sums(table: Table, letter: str) -> None:
    """Turn doing the sums yourself on or off, for you or a seat."""
    index = seat_lettered(letter, len(table.seats), table.session.names) if letter else table.state.player
    if index not in table.people:
        raise InvalidArgument("Name a person's seat, like sums A.")
    table.sums ^= {index}
    table.screen.say(f"Doing the sums is {'on' if index in table.sums else 'off'} for {seat_letter(index)}.")
    table.changed()


def _retry(table: Table, _: str) -> None:
    """Ask a bot that has failed for its move again."""
    if table.fault is None:
        raise InvalidArgument("No bot has failed.")
    table.changed()


def _help(table: Table, _: str) -> None:
    """Show this list."""
    table.screen.say("Type a step (14-3), a whole move (14-3 11*9), or pick from a list.")
    table.screen.say("Tab completes a step or a command, and the up arrow brings back a line.")
    for usage, action in _COMMANDS.items():
        if usage not in _OFFERED:
            table.screen.say(f"  {usage:<16} {action.__doc__}")
    table.screen.say(f"When they apply, the game offers {listed(_OFFERED)}.")


def _quit(table: Table, _: str) -> None:
    """Leave, as Ctrl-C and Ctrl-D do. The game is kept."""
    raise EOFError


_COMMANDS: dict[str, Callable[[Table, str], None]] = {
    "moves [SPACE]": _moves,
    "steps": _steps,
    "more": _more,
    "hint": _hint,
    "odds": _odds,
    "undo": _undo,
    "board": _board,
    "cards": _cards,
    "explain [STEP]": _explain,
    "colors [SPACE]": _colors,
    "rules [WORD]": _rules,
    "analyze [all]": _analyze,
    "state": _state,
    "save [FILE]": _save,
    "seat SEAT WHO": _seat,
    "sums [SEAT]": _sums,
    "put SEAT FROM TO": _untidy.put,
    "skip": _untidy.skip,
    "other NAME": _untidy.other,
    "retry": _retry,
    "puzzles": practise,
    "help": _help,
    "quit": _quit,
}
_OFFERED = ("more", "other NAME", "retry", "puzzles")
"""Left out of the list in `help`, so that it fits on 24 lines."""
_ACTIONS = {usage.split()[0]: action for usage, action in _COMMANDS.items()}
NAMES = list(_ACTIONS)
_ALIASES = {"colours": "colors", "table": "colors", "analyse": "analyze", "hand": "cards", "?": "help"}
_ACTIONS |= {alias: _ACTIONS[name] for alias, name in _ALIASES.items()} | dict.fromkeys(LEAVING, _quit)


def obey(table: Table, line: str) -> bool:
    """Carry out the line if it is a command, and say whether it was."""
    word, *rest = line.split(maxsplit=1)
    action = _ACTIONS.get(word.lower())
    if action is not None:
        action(table, "".join(rest))
    return action is not None


def nearest(line: str) -> str | None:
    """The command that a single mistyped word resembles."""
    close = get_close_matches(line.lower(), NAMES, n=1, cutoff=0.75) if line.isalpha() else []
    return close[0] if close else None
