"""What the terminal game writes. All of it is plain text, whoever supplied it."""

import re
import textwrap
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from primeclimb._rules import seat_letter
from primeclimb._text import printable
from primeclimb.show import HEX, SEAT_HEX

_PROSE_WIDTH = 100
_MARGIN = len("[A] ")
_COLOR_NAME = re.compile(rf"\b({'|'.join(HEX)})\b")


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self.is_terminal = self._console.file.isatty()
        self.ascii = not self._console.encoding.startswith("utf")

    @property
    def width(self) -> int:
        return self._console.width

    def say(self, text: str | Text = "", style: str = "") -> None:
        """Prose, wrapped on a terminal. In a pipe a line stays whole, for `grep`."""
        line = Text(printable(text), style) if isinstance(text, str) else text
        self._console.print(line, soft_wrap=not self._console.is_terminal)

    def say_whole(self, text: str) -> None:
        """A line to copy and paste, so never broken."""
        self._console.print(printable(text), soft_wrap=True)

    def say_hanging(self, line: Text) -> None:
        """A line that begins with a badge, and goes on under it if it must."""
        line.rstrip()
        if not self.is_terminal or line.cell_len <= self.width:
            self.say(line)
            return
        for index, part in enumerate(line.wrap(self._console, max(1, self.width - _MARGIN))):
            part.rstrip()
            self.say(Text(" " * _MARGIN * bool(index)) + part)

    def say_indented(self, paragraph: str, style: str = "") -> None:
        """A paragraph of a list, with a hanging indent."""
        lines = textwrap.wrap(
            paragraph,
            min(self.width, _PROSE_WIDTH) - 1,
            initial_indent="- ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        for line in lines:
            self._console.print(printable(line), style=style, soft_wrap=True)

    def draw(self, lines: Iterable[Text]) -> None:
        """Lines that are laid out already, and so are cut short on a narrow terminal."""
        for line in lines:
            line.rstrip()
            self._console.print(line, no_wrap=True, overflow="crop")

    def complain(self, problem: object) -> None:
        for line in str(problem).splitlines():
            self.say(line, "bold yellow")

    def say_in_color(self, text: str) -> None:
        """Prose with each colour's name in that colour."""
        line = Text(printable(text))
        for name in _COLOR_NAME.finditer(line.plain):
            line.stylize(HEX[name[0]], *name.span())
        self.say(line)

    def seat_style(self, seat: int) -> str:
        return "bold reverse" if self._console.no_color else f"bold #000000 on {SEAT_HEX[seat]}"

    def badge(self, seat: int) -> Text:
        return Text.assemble((f"[{seat_letter(seat)}]", self.seat_style(seat)))

    def narrate(self, seat: int, sentences: Iterable[str]) -> None:
        """Sentences under a seat's badge, as many to a line as fit."""
        margin = self.badge(seat)
        line = margin.copy()
        for sentence in map(printable, sentences):
            if len(line) > len(margin) and line.cell_len + len(sentence) + 1 >= self.width:
                self.say_hanging(line)
                line = Text(" " * len(margin))
            line.append(" ").append(sentence, "bold" if sentence.endswith("!") or "! " in sentence else None)
        self.say_hanging(line)
