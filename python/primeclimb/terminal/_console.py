"""The screen, the keyboard, and lists to pick from. All that is shown is plain text, whoever supplied it."""

import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Generic, TypeVar

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.shortcuts import CompleteStyle
from rich.console import Console
from rich.text import Text

from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.errors import InvalidArgument, ParseError
from primeclimb.show import HEX, SEAT_HEX, columns

_PROSE_WIDTH = 100
_BADGE_WIDTH = len("[A] ")
_COLOR_NAME = re.compile(rf"\b({'|'.join(HEX)})\b")

_LONGEST_LINE = 4096
QUIT_WORDS = ("quit", "exit", "q")

PAGE_LINES = 8
_COLUMN_GAP = 4
_ALPHABET = ascii_lowercase.replace("q", "")  # which quits
_LETTERS = [*_ALPHABET, *map("".join, product(_ALPHABET, repeat=2))]

T = TypeVar("T", covariant=True)


class Screen:
    """The `say` methods print at once. Those that return lines let the caller count them before `show`."""

    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self.is_terminal = self._console.file.isatty()
        self.ascii = not self._console.encoding.startswith("utf")

    @property
    def width(self) -> int:
        return self._console.width

    @property
    def height(self) -> int:
        return self._console.height

    def show(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self._console.print(line, soft_wrap=True)

    def draw(self, lines: Iterable[Text]) -> None:
        """Show a picture. A narrow terminal cuts its lines short, since wrapping would scramble it."""
        for line in lines:
            line.rstrip()
            self._console.print(line, no_wrap=True, overflow="crop")

    def wrapped(self, text: str | Text, style: str = "", indent: int = 0) -> list[Text]:
        """Prose as lines, all but the first indented. In a pipe it stays one line, for `grep`."""
        line = Text(printable(text), style) if isinstance(text, str) else text
        line.rstrip()
        if not self.is_terminal or line.cell_len <= self.width:
            return [line]
        first, *rest = line.wrap(self._console, max(1, self.width - indent))
        lines = [first, *(Text(" " * indent) + part for part in rest)]
        for part in lines:
            part.rstrip()
        return lines

    def beside_badge(self, line: Text) -> list[Text]:
        """Wrap a line that begins with a seat's badge, keeping the badge's column clear."""
        return self.wrapped(line, indent=_BADGE_WIDTH)

    def about_seat(self, seat: int, sentences: Iterable[str]) -> list[Text]:
        """Sentences beside a seat's badge, as many whole ones to a line as fit. Exclamations are bold."""
        lines = [self.badge(seat)]
        for sentence in map(printable, sentences):
            if len(lines[-1]) > _BADGE_WIDTH and lines[-1].cell_len + len(sentence) + 1 >= self.width:
                lines.append(Text(" " * (_BADGE_WIDTH - 1)))
            lines[-1].append(" ").append(sentence, "bold" if "! " in f"{sentence} " else None)
        return [part for line in lines for part in self.beside_badge(line)]

    def say(self, text: str | Text = "", style: str = "") -> None:
        self.show(self.wrapped(text, style))

    def say_whole(self, text: str) -> None:
        """Print a line that is meant to be copied, such as a command."""
        self.show([Text(printable(text))])

    def say_bullet(self, paragraph: str, style: str = "") -> None:
        width = min(self.width, _PROSE_WIDTH) - 1
        lines = textwrap.wrap(
            paragraph, width, initial_indent="- ", subsequent_indent="  ", break_on_hyphens=False
        )
        self.show(Text(printable(line), style) for line in lines)

    def say_in_color(self, text: str) -> None:
        """Print prose with each colour's name in that colour."""
        line = Text(printable(text))
        for name in _COLOR_NAME.finditer(line.plain):
            line.stylize(HEX[name[0]], *name.span())
        self.say(line)

    def complaint(self, problem: object) -> list[Text]:
        return [part for line in str(problem).splitlines() for part in self.wrapped(line, "bold yellow")]

    def complain(self, problem: object) -> None:
        self.show(self.complaint(problem))

    def seat_style(self, seat: int) -> str:
        return "bold reverse" if self._console.no_color else f"bold #000000 on {SEAT_HEX[seat]}"

    def badge(self, seat: int) -> Text:
        return Text.assemble((f"[{seat_letter(seat)}]", self.seat_style(seat)))


class Keyboard:
    """Reads lines: with history and completion on a terminal, and plainly from a pipe.

    Reading raises `EOFError` at the end of the input, and `KeyboardInterrupt` on Ctrl-C.
    """

    def __init__(self) -> None:
        self._editor: PromptSession[str] | None = None
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        if self.is_terminal and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
            # A one-line prompt has no need of the cursor's position, which some terminals never report.
            os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
            self._editor = PromptSession(complete_style=CompleteStyle.READLINE_LIKE)

    def ask(self, prompt: str, completions: Callable[[], Iterable[str]] = tuple) -> str:
        if self._editor is None:
            line = self._read_plainly(prompt)
        else:
            words = WordCompleter(lambda: list(completions()), ignore_case=True, WORD=True)
            line = self._editor.prompt([("bold", prompt)], completer=words)
        if len(line) > _LONGEST_LINE:
            raise ParseError(f"That line is longer than {_LONGEST_LINE} characters.")
        return line.replace("\ufeff", "").strip()

    def answer(self, question: str, completions: Callable[[], Iterable[str]] = tuple) -> str:
        """Like `ask`, but the answer is in lower case, and `quit` raises `EOFError`."""
        line = self.ask(question, completions).lower()
        if line in QUIT_WORDS:
            raise EOFError
        return line

    def _read_plainly(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        try:
            line = rest = sys.stdin.readline(_LONGEST_LINE + 1) if sys.stdin else ""
            if not line:
                raise EOFError
            while rest and not rest.endswith("\n") and len(line) > _LONGEST_LINE:
                rest = sys.stdin.readline(_LONGEST_LINE)
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not (self.is_terminal and sys.stdout.isatty()):
            print(printable(line.strip()[:200]))  # Nothing else echoes it into the transcript.
        return line


class Menu(Generic[T]):
    """A list to pick from, shown a page at a time.

    There may be thousands of items, so `item(index)` and `label(index)` are called only for those that
    are shown or picked. A list of sums is `lettered`, so that no key can be mistaken for a die.
    """

    def __init__(
        self,
        length: int,
        item: Callable[[int], T],
        label: Callable[[int], str],
        *,
        across: int = 5,
        lettered: bool = False,
        more: str = "Type more for the other {:,}.",
    ) -> None:
        self._length, self._item, self._label, self._across, self._more = length, item, label, across, more
        self.lettered = lettered and length <= len(_LETTERS)
        self._shown = 0

    @property
    def unseen(self) -> int:
        return self._length - self._shown

    def pick(self, number: int) -> T:
        if not 1 <= number <= self._length:
            raise InvalidArgument(f"There is no number {number} in the list, which ends at {self._length}.")
        return self._item(number - 1)

    def pick_letter(self, line: str) -> T | None:
        letter = line.lower().removesuffix(")")
        keys = _LETTERS[: self._length] if self.lettered else []
        return self._item(keys.index(letter)) if letter in keys else None

    def page_height(self, screen: Screen) -> int:
        """How many lines the next page takes when it has all the room that it wants."""
        rows, count = self._lay_out(screen, PAGE_LINES)
        return len(rows) + (count < self.unseen)

    def show_page(self, screen: Screen, lines: int = PAGE_LINES) -> None:
        """Show the next items on at most so many lines. If some are left, one more line says so."""
        rows, count = self._lay_out(screen, lines)
        for row in rows:
            screen.say(row)
        self._shown += count
        if self.unseen:
            screen.say(self._more.format(self.unseen), "dim")

    def _lay_out(self, screen: Screen, lines: int) -> tuple[Sequence[Text], int]:
        """The next page in as many columns as fit, and how many items it holds."""
        indices = range(self._length)[self._shown : self._shown + lines * self._across]
        labels = {index: printable(self._label(index)) for index in indices}
        for across in range(self._across, 0, -1):
            page = indices[: lines * across]
            width = len(self._key(page[-1]))
            cells = [Text.assemble((f"{self._key(i):>{width}})", "bold"), f" {labels[i]}") for i in page]
            height = -(-len(cells) // across)
            rows = columns([cells[row::height] for row in range(height)], gap=_COLUMN_GAP)
            if rows[0].cell_len < screen.width:
                break
        return rows, len(page)

    def _key(self, index: int) -> str:
        return _LETTERS[index] if self.lettered else str(index + 1)
