"""Writing to whatever the standard streams turn out to be: a pipe, a plain terminal or a colourful one."""

import codecs
import errno
import io
import locale
import os
import sys
import warnings
from pathlib import Path

from primeclimb._text import printable

_RESPELL = "primeclimb-respell"
_PACKAGE = Path(__file__).parent.parent
_format_with_source = warnings.formatwarning


def _respell(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    # It would spell × as a star, which on our board marks a red space.
    return anyascii(error.object[error.start : error.end].replace("×", "x")), error.end


codecs.register_error(_RESPELL, _respell)


def _locale_is_ascii() -> bool:
    """Whether the user has asked for ASCII, as with `LC_ALL=C`. Python would write UTF-8 anyway."""
    overridden = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    return not overridden and codecs.lookup(locale.getencoding()).name == "ascii"


def prepare_streams() -> None:
    """Make sure that no character, read or written, ends the program."""
    encoding = "ascii" if _locale_is_ascii() else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=_RESPELL)
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")


def reader_has_gone(error: OSError) -> bool:
    """Whether a pipe's reader left early, as `head` does. Windows calls that an invalid argument."""
    if os.name == "nt" and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def shorten_warnings() -> None:
    """Show the package's warnings as sentences. A bot's keep their file and line."""

    def format_warning(
        message: Warning | str, category: type[Warning], filename: str, lineno: int, line: str | None = None
    ) -> str:
        if Path(filename).is_relative_to(_PACKAGE):
            return f"warning: {printable(str(message))}\n"
        return _format_with_source(message, category, filename, lineno, line)

    warnings.formatwarning = format_warning
