"""Small helpers for text that people read."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """The text with control characters spelt out, so that it cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def listed(items: Iterable[object], word: str = "and") -> str:
    """`1`, `1 and 2`, `1, 2 and 3`."""
    words = [str(item) for item in items]
    return f" {word} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    """`1 move`, `1,200 moves`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
