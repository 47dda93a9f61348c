"""The commands that can be typed during a game. Each one's docstring is its line in `help`."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from rich.text import Text

from primeclimb._core import GOAL, Move, State
from primeclimb._files import check_output
from primeclimb._rules import seat_letter
from primeclimb._text import counted, listed
from primeclimb.errors import IllegalMove, InvalidArgument, PrimeClimbError
from primeclimb.games import (
    Analysis,
    Decision,
    basis,
    costliest,
    highlights,
    review,
    seat_from,
    seat_lettered,
    solve_meanwhile,
)
from primeclimb.judge import VISIBLE_GAP, advise
from primeclimb.learn import PRACTICE_ROUND, practice, sum_hint
from primeclimb.show import (
    MOST_LISTED,
    as_rivals,
    as_short,
    card_named,
    card_title,
    does,
    effects,
    reading_order,
)
from primeclimb.terminal import _teaching
from primeclimb.terminal._console import QUIT_WORDS, Menu, Screen
from primeclimb.terminal._game import TerminalGame
from primeclimb.terminal._saving import could_not_save

RECORD_SUFFIX = ".txt"
_DEFAULT_FILE = f"primeclimb-game{RECORD_SUFFIX}"
_HINTS_SHOWN = 5
_SLIPS_SHOWN = 3
"""With their reasons, no more fit on 24 lines."""
_LEFT_OUT = "Moves that spend many cards are left out, but you can play them step by step."
_ENDS = {"start": 0, "finish": GOAL}
_SPACE = rf"([0-9]{{1,3}}|{'|'.join(_ENDS)})"
_PUT = re.compile(rf"(?:([a-z]):? *)?(?:from +)?{_SPACE}(?: *(?:to|on|->|→|,) *| +){_SPACE}\.?")


class Rematch(Exception):
    """The players want another game."""


def _deciding(game: TerminalGame) -> State:
    state = game.state
    if state.phase != "move":
        reason = "the game is over" if state.phase == "over" else f"type the {state.phase} first"
        raise IllegalMove(f"There is no move to make: {reason}.")
    return state


def _spelt(move: Move, names: Sequence[str], screen: Screen) -> str:
    """A pipe gets the notation, which programs read."""
    return as_short(move, names) if screen.is_terminal else str(move)


def _list_line(game: TerminalGame, move: Move) -> str:
    return f"{_spelt(move, game.names, game.screen)} -> {effects(move)}"


# Choosing a move


def _moves(game: TerminalGame, space: str) -> None:
    """List your moves, or those that end on a space."""
    state = _deciding(game)
    if game.doing_sums:  # A list of moves is a list of answers.
        game.offer(game.step_menu())
        return
    if space and not space.isdecimal():
        raise InvalidArgument("Type moves alone, or with a space to end on, like moves 42.")
    moves = state.moves(MOST_LISTED)
    order = reading_order(moves, state.player, int(space) if space else None)
    if not order:
        raise InvalidArgument(f"No listed move leaves a pawn of yours on {space}.")
    ordering = "the fewest cards first" if state.hands[state.player] else "the furthest first"
    menu = Menu(
        len(order),
        lambda index: moves[order[index]],
        lambda index: _list_line(game, moves[order[index]]),
        across=2,
        lettered=game.by_letter,
    )
    key = "letter" if menu.lettered else "number"
    game.screen.say(f"{counted(len(order), 'move')}, {ordering}. Type a {key} to play one.")
    if not moves.complete:
        game.screen.say(_LEFT_OUT)
    game.offer(menu)


def _steps(game: TerminalGame, _: str) -> None:
    """List the single steps: each die, card or choice."""
    _deciding(game)
    game.offer(game.step_menu())


def _more(game: TerminalGame, _: str) -> None:
    """Show the next page of a list."""
    if game.menu is None or not game.menu.unseen:
        raise InvalidArgument("There is no more to show.")
    game.menu.show_page(game.screen)


def _hint(game: TerminalGame, _: str) -> None:
    """Rank your moves by their chance of winning, and say why."""
    state = _deciding(game)
    ranked = advise(state)
    solve_meanwhile(state)
    if game.doing_sums:
        game.screen.say(sum_hint(ranked[0][1], game.names))
        return
    game.screen.say(f"Chance of winning ({basis(state, ranked.exact)}):")
    if not ranked.complete:
        game.screen.say(_LEFT_OUT)
    menu = Menu(
        len(ranked),
        lambda index: ranked[index][1],
        lambda index: f"{ranked[index][0]:7.2%}  {_list_line(game, ranked[index][1])}",
        across=1,
        lettered=game.by_letter,
        more="Type more for the next best.",
    )
    game.offer(menu, _HINTS_SHOWN)
    game.screen.say("Why the first? " * (len(ranked) > 1) + ranked.why(names=as_rivals(game.names)))


def _undo(game: TerminalGame, _: str) -> None:
    """Take back your last move, or a roll, card or correction."""
    if not game.session.undo(game.people, chance=game.session.real_dice):
        raise InvalidArgument("There is nothing to undo.")
    game.notice("Taken back.")
    game.changed()


# Looking at the game


def _board(game: TerminalGame, _: str) -> None:
    """Show the board and the news again."""
    game.show_again()


def _odds(game: TerminalGame, setting: str) -> None:
    """Show or hide everyone's chance of winning as you play."""
    if setting.lower() not in ("", "on", "off"):
        raise InvalidArgument("Type odds, odds on or odds off.")
    game.show_odds = setting.lower() == "on" if setting else not game.show_odds
    game.screen.say(f"The odds are {'on' if game.show_odds else 'off'}.")
    if game.show_odds:
        game.show_players()


def _state(game: TerminalGame, _: str) -> None:
    """Print the position as a line for `primeclimb moves`."""
    game.screen.say_whole(str(game.state))


def _cards(game: TerminalGame, _: str) -> None:
    """Say who holds which cards, and what each card does."""
    _teaching.show_cards(game.state, game.screen)
    game.show_players()


def _explain(game: TerminalGame, text: str) -> None:
    """Explain a step like 14*3 in colours, or else the last move."""
    if text.isdecimal():
        _teaching.show_colors(text, game.screen)
        return
    moves = [event.what for event in game.session.history if isinstance(event.what, Move)]
    mine = [move for move in moves if move.player in game.people] or moves
    last = game.session.pending or (mine[-1].steps if mine else ())
    _teaching.explain_steps(_teaching.steps_to_explain(text, game.state) if text else last, game.screen)


def _colors(game: TerminalGame, space: str) -> None:
    """Show the colour multiplication table, or a space's colours."""
    _teaching.show_colors(space, game.screen)


def _rules(game: TerminalGame, topic: str) -> None:
    """Read the rules of this game, or the part about a word."""
    _teaching.show_rules(game.state.rules, game.screen, topic)


# Looking back


def _analyze(game: TerminalGame, which: str) -> None:
    """Look back at the moves that mattered, or at every move."""
    if which.lower() not in ("", "all"):
        raise InvalidArgument("Type analyze, or analyze all.")
    analysis = replace(review(game.session.game()), names=game.names)
    if not analysis:
        raise InvalidArgument("There is no move to analyze yet.")
    solve_meanwhile(game.state)
    if which:
        _show_every_move(analysis, game)
    elif game.session.sums:
        show_highlights(analysis, game.session.sums, game.names, game.screen)
    else:
        _show_costliest(analysis, game)


def _show_every_move(analysis: Analysis, game: TerminalGame) -> None:
    screen = game.screen
    if not screen.is_terminal:
        for line in str(analysis).splitlines():
            screen.say_whole(line)
        return
    screen.say(f"In points of winning chance ({basis(game.state, not analysis.estimate)}):")
    for decision in analysis:
        screen.show(_verdict(decision, game, with_reason=decision.mark is not None))


def _verdict(decision: Decision, game: TerminalGame, *, with_reason: bool) -> list[Text]:
    played, best = (_spelt(move, game.names, game.screen) for move in (decision.played, decision.best))
    words = f"{_occasion(decision)}: {played}"
    if decision.loss >= VISIBLE_GAP:
        words += f" cost {100 * decision.loss:.1f} points; the best was {best}"
    reason = f" {decision.explain(game.names)}" if with_reason else ""
    return game.screen.about_seat(decision.played.player, [f"{words}.{reason}"])


def _show_costliest(analysis: Analysis, game: TerminalGame) -> None:
    screen, names = game.screen, game.names
    screen.say(f"In points of winning chance ({basis(game.state, not analysis.estimate)}):")
    for seat, name in enumerate(names):
        moves = counted(sum(entry.played.player == seat for entry in analysis), "move")
        luck, lost = 100 * analysis.accounts[seat].luck, 100 * analysis.losses[seat]
        line = f"{name}: luck {luck:+z.1f}; skill: {lost:.1f} given away in {moves}."
        screen.show(screen.about_seat(seat, [line]))
    slips = costliest(analysis, game.people or range(len(names)))
    if slips:
        screen.say("The costliest moves:")
    for slip in slips[: _SLIPS_SHOWN if screen.is_terminal else None]:
        screen.show(_verdict(slip, game, with_reason=True))
    screen.say("Type analyze all for every move.", "dim")


def show_highlights(analysis: Analysis, seats: Collection[int], names: Sequence[str], screen: Screen) -> None:
    """Print the review for players who do the sums: a best move and a few chances, with no marks."""
    for seat in sorted(seats):
        best, missed = highlights(analysis, seat, names)
        if best is None and not missed:
            screen.show(
                screen.about_seat(seat, [f"{does(names[seat], 'need')} a few more moves for a review."])
            )
            continue
        if best is not None:
            screen.say(screen.badge(seat).append(" Your best move", "bold"))
            screen.say_bullet(
                f"{_occasion(best.decision)}: {as_short(best.decision.played, names)}. {best.words}"
            )
        heading = "Chances to look for next time" if missed else "You took every chance!"
        screen.say(screen.badge(seat).append(f" {heading}", "bold"))
        for chance in missed:
            played, better = (
                as_short(move, names) for move in (chance.decision.played, chance.decision.best)
            )
            screen.say_bullet(
                f"{_occasion(chance.decision)}: you played {played}. {chance.words} Try {better}."
            )


def _occasion(decision: Decision) -> str:
    """`Turn 7, on 14 and 30, rolling 3 and 9`."""
    state = decision.state
    spaces = listed(space or "Start" for space in dict.fromkeys(state.pawns[state.player]) if space != GOAL)
    cause = f"drawing {card_title(state.card)}" if state.card else f"rolling {listed(state.dice[:2])}"
    return f"Turn {decision.turn}, on {spaces}, {cause}"


def _puzzles(game: TerminalGame, _: str) -> None:
    """Solve puzzles on the sums that took help."""
    seats = [seat for seat in game.people if game.missed_sums([seat])]
    if not seats:
        raise InvalidArgument("No sum has been missed. For other puzzles, run primeclimb puzzles.")
    for seat in seats:
        missed = game.missed_sums([seat])
        patterns = listed(dict.fromkeys(fact.pattern for fact in missed))
        game.screen.show(game.screen.about_seat(seat, [f"Practising {patterns}."]))
        count = max(PRACTICE_ROUND, len(missed))
        game.tutor(seat).set_puzzles(practice(missed, count, rules=game.state.rules, seed=game.session.seed))
    if game.state.winner is None:
        game.show_again()


def _progress(game: TerminalGame, _: str) -> None:
    """Say how the sums have gone, over all your games."""
    for seat in sorted(game.session.sums) or game.people:
        game.screen.show(game.screen.about_seat(seat, game.tutor(seat).progress()))


# Following a real table


def draw_named(game: TerminalGame, name: str) -> None:
    """Draw a real card. A name that is not in our deck may be a slip, so it takes `other` to insist."""
    state = game.state
    try:
        event = game.session.chance(card_named(name, state.rules))
    except PrimeClimbError as error:
        close = get_close_matches(name.capitalize(), map(card_title, set(state.deck)), n=1, cutoff=0.75)
        meant = f" Did you mean {close[0]}?" if close and not name[-1].isdecimal() else ""
        way_out = "If it really came up, type other and its name. To draw none, type skip."
        raise InvalidArgument(f"{name[:60]!r} is not in our deck.{meant}\n{way_out}") from error
    game.took(event)


def _other(game: TerminalGame, name: str) -> None:
    """Name a real card that our deck lacks, or has discarded."""
    if game.state.phase != "draw":
        raise IllegalMove("No card is due. To move a pawn by hand, type put.")
    game.took(*game.session.draw_any(name or "a card"))


def _skip(game: TerminalGame, _: str) -> None:
    """Go without the draw, the move or the turn that is due."""
    game.took(game.session.skip())


def _put(game: TerminalGame, text: str) -> None:
    """Move a pawn by hand, like put A 14 20. It bumps nobody."""
    found = _PUT.fullmatch(text.lower())
    if not found:
        raise InvalidArgument("Type the seat, where its pawn is and where it goes, like put A 14 20.")
    source, target = (int(_ENDS.get(word, word)) for word in found.groups()[1:])
    seat = seat_lettered(found[1], game.state.players) if found[1] else _owner(game.state, source, target)
    game.took(game.session.move_by_hand(seat, source, target))


def _owner(state: State, source: int, target: int) -> int:
    seats = [seat for seat, pair in enumerate(state.pawns) if source in pair[: state.rules.pawns]]
    if not seats:
        raise IllegalMove(f"There is no pawn on {source}.")
    if len(seats) > 1:
        ways = (f"put {seat_letter(seat)} {source} {target}" for seat in seats)
        raise InvalidArgument(f"Whose pawn? Type {listed(ways, 'or')}.")
    return seats[0]


# Players, files and leaving


def _seat(game: TerminalGame, text: str) -> None:
    """Give a seat to a bot or a human, like seat B greedy."""
    letter, _, spec = text.partition(" ")
    if not spec.strip():
        raise InvalidArgument("Type a seat and who takes it, like seat B greedy.")
    game.reseat(seat_lettered(letter, game.state.players), seat_from(spec.strip()))


def _sums(game: TerminalGame, who: str) -> None:
    """Turn doing the sums yourself on or off, for you or a seat."""
    seat = seat_lettered(who, game.state.players, game.names) if who else game.state.player
    if seat not in game.people:
        raise InvalidArgument("Name a person's seat, like sums A.")
    game.session.sums ^= {seat}
    game.notice(f"Doing the sums is {'on' if seat in game.session.sums else 'off'} for {seat_letter(seat)}.")
    game.changed()


def _retry(game: TerminalGame, _: str) -> None:
    """Ask a bot that has failed for its move again."""
    if game.fault is None:
        raise InvalidArgument("No bot has failed.")
    game.changed()


def _save(game: TerminalGame, name: str) -> None:
    """Save the game, to go on with `primeclimb play --resume`."""
    name, saver = name.strip("\"'"), game.saver
    if not name.isprintable():
        raise InvalidArgument("A file's name can't hold control characters.")
    path = Path(name) if name else saver.last_file or Path(_DEFAULT_FILE)
    try:
        path = path.expanduser()
        if path != saver.last_file:
            if not path.suffix and not path.exists():
                path = path.with_suffix(RECORD_SUFFIX)
            check_output(path, RECORD_SUFFIX)
        if path != saver.last_file and path.is_file():
            answer = game.keyboard.ask(f"{game.state.rules.preset} | {path} exists. Replace it? (y/n)> ")
            if answer.lower() not in ("y", "yes"):
                game.screen.complain("Not saved. To choose another file, type save and its name.")
                return
        saver.save_as(game.session.game(), path)
    except (OSError, InvalidArgument, RuntimeError) as error:  # The last is for an unknown ~user.
        raise InvalidArgument(could_not_save(path, error)) from error
    saver.say_saved(game.session, path)


def _rematch(game: TerminalGame, _: str) -> None:
    """Play a new game with the same players and rules."""
    if game.state.winner is None:
        raise InvalidArgument("This game is not over. To leave it for another, type quit.")
    raise Rematch


def _help(game: TerminalGame, _: str) -> None:
    """Show this list."""
    game.screen.say("Type a step (14-3), a whole move (14-3 11*9), or pick from a list.")
    game.screen.say("Tab completes a step or a command, and the up arrow brings back a line.")
    for usage, command in _COMMANDS.items():
        if usage not in _OCCASIONAL:
            game.screen.say(f"  {usage:<16} {command.__doc__}")
    game.screen.say(f"At times the game offers {listed(_OCCASIONAL)}.")


def _quit(game: TerminalGame, _: str) -> None:
    """Leave, as Ctrl-C and Ctrl-D do. The game is kept."""
    raise EOFError


_COMMANDS: dict[str, Callable[[TerminalGame, str], None]] = {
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
    "put SEAT FROM TO": _put,
    "skip": _skip,
    "other NAME": _other,
    "retry": _retry,
    "puzzles": _puzzles,
    "progress": _progress,
    "rematch": _rematch,
    "help": _help,
    "quit": _quit,
}
_OCCASIONAL = ("more", "other NAME", "retry", "puzzles", "progress", "rematch")
"""These share a line in `help`, so that it fits on 24 lines."""
_BY_NAME = {usage.split()[0]: command for usage, command in _COMMANDS.items()}
COMMAND_NAMES = list(_BY_NAME)
_BY_NAME |= dict.fromkeys(QUIT_WORDS, _quit) | {
    "colours": _colors,
    "table": _colors,
    "analyse": _analyze,
    "review": _analyze,
    "hand": _cards,
    "again": _rematch,
    "?": _help,
}


def run_command(game: TerminalGame, line: str) -> bool:
    """Carry out the line if it is a command, and return whether it was."""
    word, *rest = line.split(maxsplit=1)
    command = _BY_NAME.get(word.lower())
    if command is not None:
        command(game, "".join(rest))
    return command is not None


def nearest_command(line: str) -> str | None:
    """The command that a single mistyped word resembles."""
    close = get_close_matches(line.lower(), COMMAND_NAMES, n=1, cutoff=0.75) if line.isalpha() else []
    return close[0] if close else None
