"""What a record says before its first turn: which game it is, who plays, and who starts."""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher, get_close_matches
from typing import Any

from primeclimb._core import MAX_PLAYERS, State, rules_named
from primeclimb._rules import Rules, RuleSet, seat_letter
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.errors import InvalidState, ParseError, PrimeClimbError
from primeclimb.records._grammar import (
    BRACKETED,
    GAME_NAME,
    NUMBERS,
    RULE_LIKE_TITLE,
    STARTS,
    number,
    rule,
    rule_like,
    split_comment,
    words,
)
from primeclimb.records._saved import MAX_NAME, RulesNotGiven
from primeclimb.show import FAMILY_GAMES, SETTINGS, rules_title

LETTERS = [seat_letter(seat) for seat in range(MAX_PLAYERS)]

_KEYS = {
    "rules": "rule, rules, rule set, variant",
    "players": "players, names, seats, number of players",
    "first": "first, first player, first to play, first to go, starts, starter, starting player, who starts",
    "start": "start, starting position",
    "seed": "seed",
    "sums": "sums",
}
_IS = r"(?: [:=|]|\s[–—-])[\s,;|]*+"
_KEY = "|".join(f"(?P<{key}>{words(names)})" for key, names in _KEYS.items())
_HEADER = rule(rf"(?:{_KEY})(?:{_IS}|[,;]) (?P<value>.*)")
_NAME = rule("name (?P<seat>[a-d1-4]) [:=] (?P<name>.*)")
_SHORT_NAME = rule(rf"(?:player|seat|p(?=[1-4])|(?=[a-d])) (?P<seat>[a-d1-4])(?:{_IS}|\sis\s)(?P<name>.+)")
_NAME_AND_SEAT = rule(r"(?P<name>.+?) \((?P<seat>[a-d])\)")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|[“„\u2018].*?[”“\u2019])\s*(?:(?:#|//)(.*)|\((.*)\))?""")
_VERSUS = rule(r"\s(?:vs?\.?|versus|against)\s")
_BETWEEN_NAMES = rule(rf"[,;/&|](?: and\s)?|\sand\s|{_VERSUS.pattern}")
_COUNT = rf"(?P<count>[0-9]{{1,40}}|{'|'.join(NUMBERS)})"

_TITLE_BREAK = rule(r"[,;:|()\[\]!]|(?<!vs)\.(?:\s|$)|\s[–—-]+\s|\bwith\b|\b(?=(?:but|no|without)\s|\w+=)")
_PADDING = rule(
    words("prime climb, the, a, we, played, playing, using, of, and, but, game, rules, set, version, edition")
)


def _key(phrase: str) -> str:
    """A phrase without what people vary: case, punctuation, and words such as `the` and `rules`."""
    return re.sub(r"[\W_]", "", _PADDING.sub("", phrase)).lower()


_GAMES = {_key(name): rules for rules in Rules for name in (rules, rules_title(rules))} | {
    "box": Rules.CLASSIC
}
_EVERYDAY_TITLES = {_key(game.title): game.rules for game in FAMILY_GAMES if _key(game.title) not in _GAMES}
"""`First game` may only mean the first of the day, so these count when nothing else names the game."""
_NO_CARDS = ("nocards", "withoutcards")
_HOUSE_RULES = {
    _key(phrase): (setting, value)
    for setting, words in SETTINGS.items()
    for value, phrase in words.answers.items()
} | {
    "onepawn": ("pawns", "1"),
    "1pawn": ("pawns", "1"),
    "1pawneach": ("pawns", "1"),
    "instantmagic": ("timing", "die"),
}


class Setup:
    """Gathers the headers and titles, and then makes the starting position from them.

    `default_rules` is the caller's word on which game this is.
    """

    def __init__(self, default_rules: str | None) -> None:
        self.names: dict[int, str] = {}
        self.seed: int | None = None
        self.given: set[str] = set()
        """The keys of the headers so far."""
        self.saved = False
        """Whether the record has the line `primeclimb record v1`, or a later version's, as ours do."""
        self._default_rules = None if default_rules is None else rules_named(default_rules)
        self._rules: Rules | RuleSet | None = None
        self._everyday_rules: str | None = None
        """The game that a title such as `First game` may name."""
        self._mentions: list[str] = []
        """Games that a title mentions without saying that they were played."""
        self._changes: dict[str, str] = {}
        self._no_cards = False
        self._start: State | None = None
        self._players: int | None = None
        self._titled_names: list[str] = []
        self._first = self._titled_first = self._sums = ""

    @property
    def names_its_game(self) -> bool:
        return bool(self._rules or self._start or self._everyday_rules)

    @property
    def knows_the_game(self) -> bool:
        """Whether the record names its game, or the caller does."""
        return self.names_its_game or self._default_rules is not None

    def has_seats(self, first: str) -> bool:
        """Whether the headers say how many play and what they are called, given who plays first."""
        return bool(self._players or self._start) and bool(self.names or self.seat(first) is not None)

    def read_header(self, line: str, remarks: list[str], *, late: bool) -> str | None:
        """Take the line if it is a header, and return its key. It is `late` after the first turn."""
        if found := _NAME.fullmatch(line):
            return self._name(found["seat"], found["name"], remarks, late)
        body, comment = split_comment(line)
        found = _HEADER.fullmatch(body.rstrip(" ."))
        if not found:
            return None
        key, value = next(key for key in _KEYS if found[key]), found["value"]
        key = "first" if key == "start" and "/" not in value else key
        self._give(key, late)
        if key == "rules":
            self._read_rules(value, remarks)
            if not self.saved and any(rule_like(remark, RULE_LIKE_TITLE) for remark in comment):
                raise ParseError("write house rules like 'classic:pawns=1', and a comment on its own line")
        elif key == "players":
            self._read_players(value)
        else:
            remarks += map(self._harmless, _asides(value))
            self._read_value(key, BRACKETED.sub("", value).strip())
        remarks += comment
        return key

    def _read_value(self, key: str, value: str) -> None:
        if key == "start":
            self._start = State.parse(value)
        elif key == "first":
            self._first = value
        elif key == "sums":
            self._sums = value
        elif re.fullmatch(r"-?[0-9]{1,40}", value):
            self.seed = chosen_seed(int(value))
        else:
            raise ParseError(f"'seed' must be a whole number, not {value[:40]!r}")

    def read_names(self, line: str, remarks: list[str]) -> str | None:
        """As `read_header`, for `A: Parent` or `Player 1 is Parent`, once it is known to be no turn."""
        found, (body, comment) = _SHORT_NAME.fullmatch(line), split_comment(line)
        if found and sum(bool(_SHORT_NAME.fullmatch(name)) for name in _names_in(body)) > 1:
            self._give("players", late=False)
            self._read_players(body.rstrip(" ."))
            remarks += comment
            return "players"
        return found and self._name(found["seat"], found["name"], remarks, late=False)

    def read_title(self, title: str) -> None:
        """Take what a line above the turns says of the game, or refuse it if that cannot be read."""
        key, colon, _ = title.partition(":")
        meant = get_close_matches(key.strip().lower(), [*_KEYS, "name"], 1, 0.76)
        if colon and meant and key.lower() != "played":
            header = meant[0].replace("name", "name A")
            raise ParseError(f"there is no header {key.strip()!r}: did you mean '{header}'?")
        for part in self._take_rules(title):
            if found := STARTS.fullmatch(part):
                self._titled_first = found["who"].strip()
            elif found := rule(rf"(?:for)? {_COUNT} -?players?(?: game)?").fullmatch(part):
                self._count_players(number(found["count"]))
            elif _VERSUS.search(part) and not re.search("[0-9]", part):
                self._titled_names = _names_in(self._harmless(part))
            elif part.lower().startswith("but ") and GAME_NAME.search(title):
                raise _unreadable_rule(part)
            else:
                self._harmless(part)

    def seat(self, who: str) -> int | None:
        """The seat with this letter, number or name, if there is one."""
        if who.upper() in LETTERS:
            return LETTERS.index(who.upper())
        label = re.sub(r"^(?:PLAYER|SEAT|P(?=[1-4])) ?", "", who.upper())
        seats = [seat for seat, name in self.names.items() if _folded(name) == _folded(who)]
        if len(seats) > 1:
            raise ParseError(f"more than one seat is called {who!r}: use their letters")
        if not seats and label != who.upper():
            return _seat_labelled(label) if label in (*LETTERS, *"1234") else self.seat(label)
        return seats[0] if seats else None

    def known_seat(self, who: str) -> int:
        seat = self.seat(who)
        if seat is None:
            known = listed([*self.names.values(), "a seat's letter"], "or")
            raise ParseError(f"nobody here is called {who[:40]!r}: write {known}")
        return seat

    def sums(self, players: int) -> frozenset[int]:
        names = [name for name in _names_in(self._sums) if name.lower() not in ("none", "nobody", "-")]
        seats = frozenset(map(self.known_seat, names))
        if max(seats, default=0) >= players:
            raise InvalidState(f"'sums' names a seat that a game of {players} lacks")
        return seats

    def begins_with_a_player(self, remark: str) -> bool:
        names = [re.escape(name) for name in self.names.values() if name]
        letter = r"[b-d]\b|a\b(?! [a-z]+ )|a (?=is |[a-z]+(?:s|ed|ew) )"  # but not the A of "A game for 3"
        return bool(re.match(rf"(?i)(?:\w+: ?|and |then |player )*(?:{'|'.join([letter, *names])})", remark))

    def with_first_letter(self, line: str) -> str:
        """The line with a seat's letter for the name that it begins with, which may hold any character."""
        if line.partition(" ")[0].upper() in LETTERS or line.lower().startswith("result"):
            return line
        for name in sorted(filter(None, self.names.values()), key=len, reverse=True):
            if re.match(rf"(?i)(?!\d+\b){re.escape(name)}(?!\w)", line):
                return LETTERS[self.known_seat(name)] + line[len(name) :]
        return line

    def with_letters(self, move: str) -> str:
        """A move with each seat's letter for its name, as the core reads it, padded to the same length."""
        for name in sorted(self.names.values(), key=len, reverse=True):
            pattern = rf"(?i)(?<!\w){re.escape(name)}(?!\w)"
            if len(name) > 1 and name[0].isalpha() and re.search(pattern, move):
                move = re.sub(pattern, LETTERS[self.known_seat(name)].rjust(len(name)), move)
        return move

    def may_change(self, remark: str) -> bool:
        """Whether a remark among the turns may change the game. It may name one only as a player's name."""
        games = {name.casefold() for name in GAME_NAME.findall(remark)}
        return rule_like(remark) or bool(games - {*map(_folded, self.names.values())})

    def name_seats(self, order: list[str]) -> tuple[str, str] | None:
        """Name the seats, if only the turns or a title do. `order` is who plays each of the first turns.

        If a name may be only another spelling of an earlier one, return the two instead.
        """
        if self.names or not order or any(self.seat(who) is not None for who in order):
            return None
        if {*map(_folded, order)} & {*map(_folded, self._titled_names)}:
            self.names = dict(enumerate(self._titled_names[:MAX_PLAYERS]))
            return None
        names, again = _first_round(order)
        if self._players is None and again:
            return names[-again], names[0]
        if self._players is None and again is None:
            for name in names[2:]:
                if _alike(name, names[0]):
                    return name, names[0]
        self.names = dict(enumerate(names[: self._players or MAX_PLAYERS]))
        return None

    def start(self, order: list[str]) -> State:
        """The starting position. `order`, who plays the first turns, supplies what the headers omit."""
        told: dict[str, Any] = {"rules": self._game()}
        if self._players is not None:
            told["players"] = self._players
        # A title such as "The rain started" matters only if the first turn does not say whose it is.
        is_needed = self._titled_first and (self.seat(self._titled_first) is not None or not any(order[:1]))
        if self._first or is_needed:
            told["player"] = self.known_seat(self._first or self._titled_first)
        seats = [self.seat(who) if who else None for who in order]
        needed = max([1, *self.names, len(self._titled_names) - 1 if not self.names else 0]) + 1
        implied: dict[str, Any] = {
            "players": max([needed, *(seat + 1 for seat in seats if seat is not None)]),
            "player": (seats[0] or 0) if seats else 0,
        }
        try:
            start = self._start or State(**implied | told)
        except InvalidState as error:
            raise InvalidState(f"the headers above do not fit together: {error}") from None
        if any(getattr(start, key) != value for key, value in told.items()):
            raise InvalidState("'start' contradicts another header above")
        if needed > start.players:
            raise InvalidState(f"a name above is for a seat that a game of {start.players} lacks")
        self.sums(start.players)
        return start

    def _game(self) -> Rules | RuleSet:
        named = self._rules or (self._start and self._start.rules)
        fallback = self._default_rules or self._everyday_rules or (Rules.DUEL if self.saved else None)
        base = named or fallback
        if base is None:
            doubt = f"a line above mentions {self._mentions[0]}, but " if self._mentions else ""
            others = listed((rules for rules in Rules if rules != Rules.CLASSIC), "or")
            raise RulesNotGiven(
                f"{doubt}nothing says which game this is: begin the record with 'rules: classic' "
                f"for the boxed game, or with {others}"
            )
        rules = rules_named(RuleSet(base, **self._changes))
        rules = rules.card_free if self._no_cards else rules
        if self._default_rules not in (None, rules):
            raise ParseError(f"this record is of {rules}, and it was asked for as {self._default_rules}")
        for word in self._mentions:
            is_a_player = word.casefold() in map(_folded, self.names.values())
            if not is_a_player and not rules.preset.startswith(_GAMES[_key(word)]):
                raise ParseError(
                    f"a line above mentions {word}, but the game is {rules}: put # before a remark"
                )
        return rules

    def _read_rules(self, value: str, remarks: list[str]) -> None:
        try:
            self._name_game(rules_named(value))
        except PrimeClimbError:
            for part in self._take_rules(value):
                if not any(part in aside for aside in _asides(value)):
                    if self.names_its_game and ":" not in value:
                        raise _unreadable_rule(part) from None
                    raise
                remarks.append(self._harmless(part))
            self._rules = self._rules or rules_named(self._everyday_rules or value)

    def _take_rules(self, text: str) -> list[str]:
        """Take each part of the text that names a game or a house rule, and return the other parts."""
        others = []
        for part in filter(None, (part.strip(' "“”*=#') for part in _TITLE_BREAK.split(text))):
            key, (setting, equals, value) = _key(part), part.partition("=")
            if key.removeprefix("our") in _GAMES:
                self._name_game(_GAMES[key.removeprefix("our")])
            elif key in _EVERYDAY_TITLES:
                self._everyday_rules = _EVERYDAY_TITLES[key]
            elif key in _NO_CARDS:
                self._no_cards = True
            elif key in _HOUSE_RULES:
                self._changes.update([_HOUSE_RULES[key]])
            elif equals and setting.lower() in SETTINGS:
                self._changes[setting.lower()] = value
            elif key:
                others.append(part)
        return others

    def _name_game(self, rules: Rules | RuleSet) -> None:
        """A title that gives only the preset agrees with a header that adds house rules to it."""
        earlier = self._rules or rules
        plain, full = sorted([earlier, rules], key=len)
        if not full.startswith(plain):
            raise ParseError(f"this names {rules}, and a line above names {earlier}: say which game this is")
        self._rules = full

    def _harmless(self, remark: str) -> str:
        """Return a remark above the turns, unless it may change the game."""
        if rule_like(remark, RULE_LIKE_TITLE):
            raise _unreadable_rule(remark)
        self._mentions += GAME_NAME.findall(remark)
        return remark

    def _give(self, key: str, late: bool) -> None:
        if late:
            raise ParseError(f"'{key}' belongs before the first turn, and a file holds one game")
        if key in self.given:
            raise ParseError(f"'{key}' is given twice")
        self.given.add(key)

    def _name(self, label: str, text: str, remarks: list[str], late: bool) -> str:
        seat = _seat_labelled(label)
        key = f"name {LETTERS[seat]}"
        self._give(key, late)
        # We save a name in curly quotes as it stands, so in such a record they are part of the name.
        name, remark = (text, "") if self.saved and not text.startswith('"') else unquoted(text)
        self.names[seat] = name[:MAX_NAME]
        remarks += filter(None, [remark])
        return key

    def _count_players(self, count: int) -> None:
        if self._players not in (None, count):
            raise ParseError(f"this gives {count} players, and there are {self._players} above")
        self._players = count

    def _read_players(self, text: str) -> None:
        if found := rule(rf"{_COUNT}(?: players)?(?: \((?P<names>.*)\))?").fullmatch(text):
            self._count_players(number(found["count"]))
            text = found["names"] or ""
            if len(_names_in(text)) < 2:
                self._harmless(text)
                return
        names = _names_in(text)
        if not 2 <= len(names) <= MAX_PLAYERS:
            raise ParseError(f"'players' is a number, or 2 to 4 names with commas between, not {text[:40]!r}")
        self._count_players(len(names))
        for label, name in zip(LETTERS, names, strict=False):
            if found := _SHORT_NAME.fullmatch(name) or _NAME_AND_SEAT.fullmatch(name):
                label, name = found["seat"], found["name"]
            for aside in _asides(name):
                if re.search(r"(?i)\b(?:first|start)", self._harmless(aside)):
                    raise _unreadable_rule(aside)
            if name.upper() not in LETTERS:
                self._name(label, name, [], late=False)


def unquoted(text: str) -> tuple[str, str]:
    """A name, and the remark after it. Without quotes, all of the text is the name."""
    if found := _QUOTED.fullmatch(text):
        with suppress(ValueError):
            name = json.loads(found[1]) if text.startswith('"') else found[1][1:-1]
            return name, (found[2] or found[3] or "").strip()
    return text, ""


def _unreadable_rule(remark: str) -> ParseError:
    return ParseError(
        f"{remark[:60]!r} may change the game, and cannot be read: use a header like "
        "'rules: classic:pawns=1', 'players: Parent, Child' or 'first: Child', or put # before a remark"
    )


def _first_round(order: list[str]) -> tuple[list[str], int | None]:
    """The names until one plays again after another's turn, and the index of that one, if any does."""
    names: list[str] = []
    for who in order:
        folded = [*map(_folded, names)]
        if _folded(who) in folded[:-1]:
            return names, folded.index(_folded(who))
        if _folded(who) not in folded:
            names.append(who)
    return names, None


def _alike(name: str, other: str) -> bool:
    name, other = _folded(name), _folded(other)
    return name[:1] == other[:1] or SequenceMatcher(None, name, other).ratio() >= 0.6


def _asides(text: str) -> list[str]:
    return [aside[1:-1] for aside in BRACKETED.findall(text)]


def _seat_labelled(label: str) -> int:
    return int(label) - 1 if label.isdecimal() else LETTERS.index(label.upper())


def _names_in(text: str) -> list[str]:
    return [name.strip() for name in _BETWEEN_NAMES.split(text) if name.strip()]


def _folded(name: str) -> str:
    """A name as a turn may give it: in any case, and without a remark in brackets."""
    return split_comment(BRACKETED.sub("", name).replace("#", " "))[0].casefold()
