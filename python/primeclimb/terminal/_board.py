"""The board, the players and the news, drawn to fit 80 columns."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.text import Text

from primeclimb._core import GOAL, RED, Move, State, Step, colors
from primeclimb._rules import seat_letter
from primeclimb._text import listed, printable
from primeclimb.records import Correction, Event, narrate_correction
from primeclimb.show import (
    HEX,
    NOTHING_HAPPENS,
    as_sentences,
    as_short,
    card_title,
    columns,
    does,
    narrate_chance,
    rules_title,
    whose,
)
from primeclimb.terminal._console import Screen

_ROW = 10
_CELL = len("[14 AA]")
_SHAPES = {"orange": "●", "green": "▲", "blue": "◆", "purple": "■", "red": "▼"}
"""Each factor has a shape as well as a colour, for those who cannot see the colours."""
_ASCII_SHAPES = {"orange": ".", "green": "^", "blue": "~", "purple": "#", "red": "v"}
_RED_SPACE = f"bold {HEX['red']}"
_SMALL_PRIMES = (2, 3, 5, 7)


def _shape(color: str, screen: Screen) -> tuple[str, str]:
    return (_ASCII_SHAPES if screen.ascii else _SHAPES)[color], HEX[color]


def factor_shapes(space: int, screen: Screen) -> Text:
    """`●■` for 14."""
    return Text.assemble(*(_shape(name, screen) for name in colors(space) if name in _SHAPES))


def tile(space: int, screen: Screen) -> Text:
    """`14●■`, or `13*` for a red space."""
    if space in RED:
        return Text.assemble((f"{space}*", _RED_SPACE))
    return Text(str(space)) + factor_shapes(space, screen)


def _legend(screen: Screen) -> Text:
    primes = [(colors(prime)[0], f" {prime}") for prime in _SMALL_PRIMES] + [("red", " 11+")]
    keys = [Text.assemble(_shape(name, screen), prime) for name, prime in primes]
    return Text("  ").join([*keys, Text.assemble(("*", _RED_SPACE), " red prime")])


def times_table(screen: Screen) -> list[Text]:
    """The multiplication table, with the colours of every product, and a key."""

    def cell(product: int) -> Text:
        return Text("  " if product < 10 else " ") + tile(product, screen)

    faces = range(1, 11)
    heading = [Text(" x|"), *(Text(f" {n:>2}", "bold") for n in faces)]
    rows = [[Text(f"{a:>2}|", "bold"), *(cell(a * b) for b in faces)] for a in faces]
    keys = [Text.assemble(_shape(colors(n)[0], screen), f" {n} is {colors(n)[0]}") for n in _SMALL_PRIMES]
    return [*columns([heading, *rows]), Text(), Text("   ").join(keys)]


def _pawns_on(state: State, space: int, screen: Screen) -> Text | None:
    """`[14 A]`, in the colour of its owner, if there is a pawn on this space."""
    seats = [
        seat for seat, pair in enumerate(state.pawns) for pawn in pair[: state.rules.pawns] if pawn == space
    ]
    if not seats:
        return None
    gap = "*" if space in RED else " " if len(seats) < 3 or space == 0 else ""
    letters = [(seat_letter(seat), screen.seat_style(seat)) for seat in seats]
    return Text.assemble((f"[{space}{gap}", letters[0][1]), *letters, ("]", letters[-1][1]))


def board(state: State, screen: Screen) -> list[Text]:
    """Start is at the bottom and 101 at the top, so that ten back is one row down."""

    def cell(space: int) -> Text:
        empty = Text(" ") + tile(space, screen)
        shown = _pawns_on(state, space, screen) or empty
        # A pawn takes at least the room of its tile, so that the columns stay put from turn to turn.
        return Text(" " * (space < _ROW)) + shown + " " * (len(empty) - len(shown))

    def end(space: int, name: str) -> Text:
        return Text.assemble(_pawns_on(state, space, screen) or f" {space:>2}", " ", (name, "bold"))

    def spread(left: Text, right: Text) -> Text:
        return left + " " * max(2, width - len(left) - len(right)) + right

    spaces = [range(first, first + _ROW) for first in reversed(range(1, GOAL, _ROW))]
    rows = columns([[cell(space) for space in row] for row in spaces], narrowest=_CELL)
    width = len(rows[0])
    top = spread(end(GOAL, "Finish"), Text(f"Prime Climb: {rules_title(state.rules)}", "dim"))
    return [top, *rows, spread(end(0, "Start"), _legend(screen))]


def players(
    state: State, names: Sequence[str], odds: Sequence[str], screen: Screen, *, brief: bool = False
) -> list[Text]:
    """A line for each seat, with its pawns, its odds and its cards.

    With `brief`, a seat that has only pawns is left out, since the board shows those.
    """
    rows = []
    for seat, name in enumerate(names):
        pawns = Text(" and ").join(
            Text(f"{GOAL} (done)") if space == GOAL else tile(space, screen)
            for space in state.pawns[seat][: state.rules.pawns]
        )
        notes = [odds[seat]] if odds else []
        if seat in state.restricted:
            notes.append("restricted")
        if state.hands[seat]:
            notes.append(f"holds {', '.join(map(card_title, state.hands[seat]))}")
        if notes or not brief:
            rows.append([screen.badge(seat) + f" {printable(name)}", pawns, Text("; ".join(notes))])
    return [part for line in columns(rows, gap=2) for part in screen.beside_badge(line)] if rows else []


class NewsItem(NamedTuple):
    """A roll, a drawn card, a step or a correction, and the state in which it happened."""

    before: State
    what: tuple[int, int] | str | Step | Correction

    @property
    def seat(self) -> int:
        return self.what.seat if isinstance(self.what, Correction) else self.before.player


def news_items(events: Iterable[Event], steps: Iterable[Step] = ()) -> list[NewsItem]:
    """The items for these events, and then for the steps of a move that may be unfinished."""
    items = []
    for before, what, _ in events:
        items += news_items((), what.steps) if isinstance(what, Move) else [NewsItem(before, what)]
    return items + [NewsItem(step.before, step) for step in steps]


def news(
    items: Iterable[NewsItem], names: Sequence[str], screen: Screen, *, brief: Collection[int] = ()
) -> list[Text]:
    """What happened, as a paragraph for each seat in turn. The seats in `brief` are told in few words."""
    lines = []
    for seat, group in groupby(items, lambda item: item.seat):
        run = list(group)
        # A roll by itself is the one to be played now, so its player must hear of any restriction.
        only_a_roll = len(run) == 1 and isinstance(run[0].what, tuple)
        tell = _briefly if seat in brief and not only_a_roll else _in_full
        lines += screen.about_seat(seat, tell(run, names))
    return lines


def _runs(
    items: Iterable[NewsItem],
) -> Iterator[tuple[State, tuple[int, int] | str | Correction | list[Step]]]:
    """The items, with the steps that follow each other gathered into lists."""
    steps: list[Step] = []
    for before, what in items:
        if isinstance(what, Step):
            steps.append(what)
            continue
        if steps:
            yield steps[0].before, steps
            steps = []
        yield before, what
    if steps:
        yield steps[0].before, steps


def _in_full(items: Iterable[NewsItem], names: Sequence[str]) -> list[str]:
    sentences = []
    for before, what in _runs(items):
        if isinstance(what, list):
            sentences += as_sentences(what, names)
        elif isinstance(what, Correction):
            sentences.append(narrate_correction(what, before, names))
        else:
            sentences += narrate_chance(before, what, names)
    return sentences


def _briefly(items: Iterable[NewsItem], names: Sequence[str]) -> list[str]:
    """`Fox rolls 3 and 9: 14−3 11×9, bumping your 99 to Start. Fox draws Fifty: 53 to 3.`"""
    sentences: list[str] = []
    for before, what in _runs(items):
        name = names[before.player]
        if isinstance(what, Correction):
            sentences.append(narrate_correction(what, before, names))
        elif isinstance(what, tuple):
            restricted = ", restricted" * (before.player in before.restricted)
            sentences.append(f"{does(name, 'roll')} {listed(what)}{restricted}.")
        elif isinstance(what, str):
            forced = before._forced(what)
            effect = f": {_steps_briefly([forced], names)}" if forced else ""
            if NOTHING_HAPPENS in narrate_chance(before, what, names):
                effect = ", which does nothing"
            sentences.append(f"{does(name, 'draw')} {card_title(what)}{effect}.")
        else:
            opening = f"{sentences.pop().removesuffix('.')}:" if sentences else does(name, "play")
            sentences.append(f"{opening} {_steps_briefly(what, names)}.")
    # As one sentence they fill each line to its end.
    return [" ".join(sentences)]


def _steps_briefly(steps: Sequence[Step], names: Sequence[str]) -> str:
    bumps = [bump for step in steps for bump in step.bumps]
    sent_back = (
        f"{listed(f'{whose(names[seat])} {source}' for seat, source, _ in same)} to {target or 'Start'}"
        for target, same in groupby(bumps, lambda bump: bump[2])
    )
    return as_short(steps, names) + (f", bumping {listed(sent_back)}" if bumps else "")
