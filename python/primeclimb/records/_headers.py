"""What a record says before its first turn: the rules, the seats and their names, and who starts."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from primeclimb._core import MAX_PLAYERS, State, rules_named
from primeclimb._rules import Rules, seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.errors import InvalidState, ParseError, PrimeClimbError
from primeclimb.records._phrases import NUMBER_WORDS, pattern, without_comment, without_remarks
from primeclimb.records._saved import MAX_NAME

LETTERS = [seat_letter(seat) for seat in range(MAX_PLAYERS)]
_KEYS = {
    "rules": "rules?|rule ?set|variant",
    "players": "players|names|seats|number of players",
    "first": "first(?: player| to (?:play|go|roll))?|starts|starter|starting player|who starts|goes first",
    "start": "start|starting position",
    "seed": "seed",
    "sums": "sums",
}
_HEADER = pattern(
    "(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _KEYS.items())
    + r")(?: ?[:=]| [–—-]) ?(?P<value>.*)"
)
_NAME = pattern(
    r"(?:(?:name|player|seat)(?: of)? ?|p(?=[1-4]))([a-d1-4])(?:'s name)?(?: ?[:=]| [–—-]| is) ?(.*)"
)
_SHORT_NAME = pattern(r"([a-d])(?: ?[:=]| [–—-]| is) ?(.+)")
_STARTS = pattern(r"(.{1,100}?) (?:starts|started|begins|began|to start|(?:goes|went|is|plays) first)[ .!]*")
_PRESET = "|".join(sorted((rules.replace("-", "[ -]") for rules in Rules), key=len, reverse=True))
_NAMED_RULES = pattern(
    rf"\b({_PRESET}) (?:rules|game)\b|\b(?:rules|prime ?climb)\W+({_PRESET})\b(?!')|^\W*({_PRESET})\W*$"
)
_ANY_PRESET = pattern(rf"\b(?:{_PRESET})\b")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|[“„\u2018].*?[”“\u2019])\s*(?:(?:#|//)(.*)|\((.*)\))?""")
_BETWEEN_NAMES = pattern(r" ?[,;/&] ?(?:and )?| (?:and|vs?\.?|versus|against) ")
_LETTERED = pattern(r"([a-d])(?: ?[:=]| is| -) ?(.+)|(.+?) ?\(([a-d])\)")
_VERSUS = pattern(r"(?:.*[:–—-] )?([^\d:,]+? (?:vs?\.?|versus) [^\d:,(]+).*")
_NUMBERED = pattern(r"(?:player ?|p)([1-4])")


class Headers:
    def __init__(self) -> None:
        self.seed: int | None = None
        self.names: dict[str, str] = {}
        self.given: set[str] = set()
        self.ours = False
        """Whether the record has the format's own first line. Curly quotes are then part of a name."""
        self._setup: dict[str, Any] = {}
        self._start: State | None = None
        self._first = self._sums = ""
        self._titles: list[str] = []

    def read(self, line: str, remarks: list[str], *, late: bool) -> str | None:
        """Take the line if it is a header, and return its key. It is `late` after the first turn."""
        if found := _NAME.fullmatch(line):
            letter = LETTERS[int(found[1]) - 1] if found[1].isdecimal() else found[1].upper()
            if not line.lower().startswith("name") and re.search("[0-9]", found[2]) and " " in found[2]:
                return None  # Player A: rolls 3 9
            return self._name(letter, found[2], remarks, late)
        found = _HEADER.fullmatch(line)
        if not found:
            return None
        key = next(key for key in _KEYS if found[key])
        value, aside = without_remarks(found["value"])
        value = value.rstrip(" .")
        if key == "start" and not re.search("[/÷]", value):
            key = "first"
        self._give(key, late)
        if key == "players":
            value, aside = without_comment(found["value"])
            self._players(value.rstrip(" ."))
        elif key == "seed":
            if not re.fullmatch(r"-?[0-9]{1,40}", value):
                raise ParseError(f"'seed' must be a whole number, not {value[:40]!r}")
            self.seed = chosen_seed(int(value))
        elif key == "sums":
            self._sums = value
        elif key == "rules":
            self._setup[key] = _rules(value, aside)
        elif key == "start":
            self._start = State.parse(value)
        else:
            self._first = value
        remarks += aside
        return key

    def read_sentence(self, line: str, remarks: list[str]) -> str | None:
        """As `read`, for a line before the first turn that is no turn, such as `A is Parent`."""
        body, aside = without_comment(line)
        if _SHORT_NAME.fullmatch(body) and len(self._listed(body)) > 1:
            self._give("players", late=False)
            self._players(body.rstrip(" ."))
            remarks += aside
            return "players"
        if found := _SHORT_NAME.fullmatch(line):
            return self._name(found[1].upper(), found[2], remarks, late=False)
        key, colon, _ = body.partition(":")
        if (
            colon
            and key.lower() != "played"
            and (meant := get_close_matches(key.strip().lower(), [*_KEYS, "name"], 1, 0.76))
        ):
            raise ParseError(
                f"there is no header {key.strip()!r}: did you mean '{meant[0].replace('name', 'name A')}'?"
            )
        return None

    def sums(self) -> frozenset[int]:
        return frozenset(map(self.known_seat, self._listed(self._sums)))

    def note_title(self, line: str) -> None:
        """A title may be all that names the rules, the players or who starts."""
        self._titles.append(line)

    def seat(self, who: str) -> int | None:
        """The seat with this letter, number or name."""
        if who.upper() in LETTERS:
            return LETTERS.index(who.upper())
        seats = [LETTERS.index(at) for at, name in self.names.items() if _folded(name) == _folded(who)]
        if len(seats) > 1:
            raise ParseError(f"more than one seat is called {who!r}: use their letters")
        numbered = _NUMBERED.fullmatch(who)
        return seats[0] if seats else int(numbered[1]) - 1 if numbered else None

    def known_seat(self, who: str) -> int:
        seat = self.seat(who)
        if seat is None:
            known = listed([*self.names.values(), "a seat's letter"], "or")
            raise ParseError(f"nobody here is called {who[:40]!r}: write {known}")
        return seat

    def lettered(self, text: str) -> str:
        """The text with each seat's letter for its name."""
        names = [name for name in self.names.values() if len(name) > 1 and re.search(r"[^\W\d]", name)]
        if not names:
            return text
        anyone = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

        def letter(found: re.Match[str]) -> str:
            seat = self.seat(found[0])
            return found[0] if seat is None else LETTERS[seat]

        return re.sub(rf"(?i)(?<!\w)(?:{anyone})(?!\w)", letter, text)

    def start(self, players: Iterable[str]) -> State:
        """The board, once all the headers are in. What they leave out follows from who plays, in order."""
        setup = dict(self._setup)
        if self._start is None and "rules" not in setup:
            setup |= self._rules_in_title()
        settled = self._start is not None or "players" in setup
        order = [next(iter(players), "")] if settled and self.names else list(dict.fromkeys(players))
        self._seat_strangers([who for who in order if who])
        seats = [seat for who in order if who and (seat := self.seat(who)) is not None]
        named = max((LETTERS.index(letter) + 1 for letter in self.names), default=0)
        if self._first:
            setup["player"] = self.known_seat(self._first)
        told = (self.seat(found[1]) for found in map(_STARTS.fullmatch, self._titles) if found)
        starters = [*seats[: bool(order and order[0])], *(seat for seat in told if seat is not None), 0]
        implied: dict[str, Any] = {
            "players": max(2, named, *(seat + 1 for seat in seats)),
            "player": starters[0],
        }
        try:
            start = self._start or State(**implied | setup)
        except InvalidState as error:
            raise InvalidState(f"the headers above do not fit together: {error}") from None
        if any(getattr(start, key) != value for key, value in setup.items()):
            raise InvalidState("'start' contradicts another header above")
        if named > start.players:
            raise InvalidState(f"a name above is for a seat that a game of {start.players} lacks")
        return start

    def _seat_strangers(self, order: list[str]) -> None:
        """Where only the turns have names, the players sit as a title lists them, or else as they play."""
        if self.names or not order or any(self.seat(who) is not None for who in order):
            return
        names = list({_folded(who): who for who in reversed(order)}.values())
        names.sort(key=[*order].index)
        for found in filter(None, map(_VERSUS.fullmatch, self._titles)):
            titled = self._listed(found[1])
            names = titled if {*map(_folded, names)} <= {*map(_folded, titled)} else names
        for index, name in enumerate(names):
            alike = get_close_matches(name, names[:index], 1, 0.75)
            if alike or index >= MAX_PLAYERS:
                doubt = f"is {name!r} the same as {alike[0]!r}" if alike else "who plays"
                raise ParseError(f"{doubt}? Name the players above, as in 'players: Parent, Child'")
        self.names = dict(zip(LETTERS, names, strict=False))

    def _rules_in_title(self) -> dict[str, Any]:
        named = {
            _rules(found[found.lastindex or 0], [])
            for title in self._titles
            for found in _NAMED_RULES.finditer(title)
        }
        if len(named) == 1:
            return {"rules": named.pop()}
        for found in filter(None, map(_ANY_PRESET.search, self._titles)):
            raise ParseError(
                f"a line above mentions {found[0]}: say which game this is, as in 'rules: classic'"
            )
        return {}

    def _give(self, key: str, late: bool) -> None:
        if late:
            raise ParseError(f"'{key}' belongs before the first turn")
        if key in self.given:
            raise ParseError(f"'{key}' is given twice")
        self.given.add(key)

    def _name(self, letter: str, text: str, remarks: list[str], late: bool) -> str:
        self._give(f"name {letter}", late)
        name, remark = (text, "") if self.ours and not text.startswith('"') else unquoted(text)
        self.names[letter] = name[:MAX_NAME]
        remarks += filter(None, [remark])
        return f"name {letter}"

    def _players(self, text: str) -> None:
        count = re.fullmatch(
            rf"(-?[0-9]{{1,40}}|{'|'.join(NUMBER_WORDS)})(?: players)?(?: ?\((.*)\))?", text.lower()
        )
        if count:
            self._setup["players"] = NUMBER_WORDS.index(count[1]) if count[1].isalpha() else int(count[1])
            text = text[count.start(2) : count.end(2)] if count[2] else ""
        names = self._listed(text)
        if count and len(names) != self._setup["players"]:
            return
        if not 2 <= len(names) <= MAX_PLAYERS:
            raise ParseError(f"'players' is a number, or 2 to 4 names with commas between, not {text[:40]!r}")
        self._setup["players"] = len(names)
        for letter, name in zip(LETTERS, names, strict=False):
            if found := _LETTERED.fullmatch(name):
                letter, name = (found[1] or found[4]).upper(), found[2] or found[3]
            if name.upper() not in LETTERS:
                self._name(letter, name, [], late=False)

    @staticmethod
    def _listed(text: str) -> list[str]:
        return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def unquoted(text: str) -> tuple[str, str]:
    """A name, and the remark after it. Without quotes, all of the text is the name."""
    if found := _QUOTED.fullmatch(text):
        with suppress(ValueError):
            name = json.loads(found[1]) if text.startswith('"') else found[1][1:-1]
            return name, (found[2] or found[3] or "").strip()
    return text, ""


def _rules(text: str, remarks: list[str]) -> str:
    """`Classic rules`, `classic, no cards` and `classic (no cards)` are rule sets too."""
    plain = re.sub(r"(?i)^the | (?:rules|game)$|[\"“”]", "", text)
    joined = re.sub(
        r"(?:no|without)-cards", "nocards", re.sub(r"[ ,]+", "-", " ".join([plain, *remarks[:1]]).lower())
    )
    for spelling in (joined, plain):
        with suppress(PrimeClimbError):
            return rules_named(spelling)
    return rules_named(text)


def _folded(name: str) -> str:
    return without_comment(name.replace("#", " "))[0].casefold()
