"""Reading lines: with history and completion on a terminal, and plainly from a pipe."""

import os
import sys
from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.shortcuts import CompleteStyle

from primeclimb._text import printable
from primeclimb.errors import ParseError

LONGEST_LINE = 4096
LEAVING = ("quit", "exit", "q")


class Keyboard:
    """`ask` raises `EOFError` at the end of the input, and `KeyboardInterrupt` on Ctrl-C."""

    def __init__(self) -> None:
        self._editor: PromptSession[str] | None = None
        self.typed = sys.stdin is not None and sys.stdin.isatty()
        if self.typed and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
            # A one-line prompt has no need of the cursor's position, which some terminals never report.
            os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
            self._editor = PromptSession(complete_style=CompleteStyle.READLINE_LIKE)

    def ask(self, prompt: str, completions: Callable[[], Iterable[str]] = tuple) -> str:
        if self._editor is None:
            line = self._read(prompt)
        else:
            words = WordCompleter(lambda: list(completions()), ignore_case=True, WORD=True)
            line = self._editor.prompt([("bold", prompt)], completer=words)
        if len(line) > LONGEST_LINE:
            raise ParseError(f"That line is longer than {LONGEST_LINE} characters.")
        return line.replace("\ufeff", "").strip()

    def answer(self, question: str, completions: Callable[[], Iterable[str]] = tuple) -> str:
        """Like `ask`, in lower case, where there are no commands but those for leaving."""
        line = self.ask(question, completions).lower()
        if line in LEAVING:
            raise EOFError
        return line

    def _read(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        try:
            line = rest = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
            if not line:
                raise EOFError
            while rest and not rest.endswith("\n") and len(line) > LONGEST_LINE:
                rest = sys.stdin.readline(LONGEST_LINE)
        except (EOFError, KeyboardInterrupt):
            print()
            raise
        if not (self.typed and sys.stdout.isatty()):
            print(printable(line.strip()[:200]))  # Nothing else echoes it into the transcript.
        return line
