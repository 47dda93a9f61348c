"""What a run's bots are called, in its results and in their tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from primeclimb.bots import BotSpec
from primeclimb.errors import InvalidArgument
from primeclimb.games import Entrant, enter
from primeclimb.show import short

_HEAD, _CONTEXT = 10, 6  # characters kept of a long name's start, and on either side of a difference


def entered(
    bots: Sequence[BotSpec] | Mapping[str, BotSpec], names: Sequence[str] | None
) -> tuple[Entrant, ...]:
    """The bots, under these `names` if there are any."""
    if names is None:
        return enter(bots)
    if isinstance(bots, Mapping):
        raise InvalidArgument("names cannot be given for a dict of bots, whose keys are their names")
    if (
        isinstance(names, str)
        or not isinstance(names, Sequence)
        or not all(isinstance(n, str) for n in names)
    ):
        raise TypeError("names must be a list of strings, one for each bot")
    if len(names) != len(bots):
        raise InvalidArgument(f"names must have one for each of the {len(bots)} bots, not {len(names)}")
    for name, count in Counter(names).items():
        if count > 1 or not name.strip():
            raise InvalidArgument(f"names must differ, and none may be blank: {name[:80]!r} will not do")
    return tuple(replace(entrant, name=str(name)) for entrant, name in zip(enter(bots), names, strict=True))


def short_names(names: Iterable[str]) -> dict[str, str]:
    """A form of each name that fits a column if it can, and is unlike the others in any case."""
    shown = {name: short(name) for name in names}
    for form in (_around_difference, lambda name, alike: name):
        groups: dict[str, list[str]] = {}
        for name, brief in shown.items():
            groups.setdefault(brief, []).append(name)
        shown |= {name: form(name, alike) for alike in groups.values() if len(alike) > 1 for name in alike}
    return shown


def _around_difference(name: str, alike: list[str]) -> str:
    at = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))))
    first, last = max(at - _CONTEXT, 0), at + 2 * _CONTEXT
    head = name[:first] if first <= _HEAD + 3 else f"{name[:_HEAD]}..."
    return head + name[first:last] + ("..." if len(name) > last + 3 else name[last:])
