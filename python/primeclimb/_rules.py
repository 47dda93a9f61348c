"""Rule sets. Each is a string that also has its settings as attributes, which it gets from the core."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from primeclimb import _core
from primeclimb.errors import InvalidState

T = TypeVar("T")


class Card(NamedTuple):
    """A kind of card in a rule set's deck."""

    name: str
    family: str
    """The name less any number: `shift` for `shift-3`."""
    number: int | None
    copies: int
    keeper: bool


class _Facts(NamedTuple):
    settings: dict[str, Any]
    preset: str
    changed: tuple[str, ...]
    card_free: str
    ops: str
    cards: tuple[Card, ...]


def _value(setting: str, word: str) -> object:
    if setting not in dict(_core.SETTINGS):
        return tuple(word.split("+")) if word else ()
    return int(word) if word.isdigit() else {"yes": True, "no": False}.get(word, word)


def _word(setting: str, value: object) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str) and setting not in dict(_core.SETTINGS):
        # One more than the engine reads, so that an endless list is refused too.
        return "+".join(str(card) for card, _ in zip(value, range(_core.MAX_TEXT + 1), strict=False))
    return str(value)


@lru_cache(maxsize=256)
def _facts(rules: "Settings") -> _Facts:
    words, preset, changed, card_free, ops, cards = _core.describe_rules(str(rules))
    settings = {setting: _value(setting, word) for setting, word in words}
    return _Facts(settings, preset, tuple(changed), card_free, ops, tuple(map(Card._make, cards)))


class _Setting(Generic[T]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, rules: "Settings | None", owner: type) -> T:
        value: T = self if rules is None else _facts(rules).settings[self._name]  # type: ignore[assignment]
        return value

    def __set__(self, rules: "Settings", value: T) -> None:
        raise AttributeError(f"a rule set cannot change: make another, with RuleSet(rules, {self._name}=...)")


class Settings:
    """The attributes of a rule set, which `Rules` and `RuleSet` share."""

    __slots__ = ()

    pawns = _Setting[int]()
    """How many pawns each player has: 1 or 2."""
    die = _Setting[int]()
    """How many faces a die has, from 4 to 10."""
    multiply = _Setting[bool]()
    """Whether a die may multiply."""
    divide = _Setting[bool]()
    """Whether a die may divide."""
    doubles = _Setting[int]()
    """How many uses doubles give: 2 or 4."""
    bump = _Setting[Literal["start", "back-10", "none"]]()
    """Where a bumped pawn goes."""
    bump_own = _Setting[bool]()
    """Whether a pawn bumps its owner's other pawn."""
    timing = _Setting[Literal["die", "move"]]()
    """Whether bumps and magic come after each die or at the end of the move."""
    red = _Setting[Literal["nothing", "card", "magic"]]()
    """What landing on a red space earns."""
    without = _Setting[tuple[str, ...]]()
    """The cards left in the box, sorted."""
    blanks = _Setting[tuple[str, ...]]()
    """The blank cards written in, sorted."""

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, by name."""
        return dict(_facts(self).settings)

    @property
    def preset(self) -> "Rules":
        """The nearest preset, with which the rule set's text begins."""
        return Rules(_facts(self).preset)

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from `preset`'s."""
        return {setting: _facts(self).settings[setting] for setting in _facts(self).changed}

    @property
    def ops(self) -> str:
        """The operations of a die, out of `+-*/`."""
        return _facts(self).ops

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each kind of card in the deck: those from the box, keepers first, and then the blanks.

        A card has a `name`, a `family`, a `number` and `copies`, and says whether it is a `keeper`.
        """
        return _facts(self).cards

    @property
    def card_free(self) -> "Rules | RuleSet":
        """The same game with the deck left in the box."""
        return _core.rules_named(_facts(self).card_free)


class Rules(Settings, StrEnum):
    """One of the five presets. It equals its name, and has the same attributes as a `RuleSet`."""

    DUEL = "duel"
    CLASSIC = "classic"
    CLASSIC_NOCARDS = "classic-nocards"
    JUNIOR = "junior"
    JUNIOR_INSTANT = "junior-instant"

    @classmethod
    def _missing_(cls, value: object) -> "Rules | None":
        rules = _core.rules_named(value) if isinstance(value, str) else None
        if isinstance(rules, RuleSet):
            raise InvalidState(f"{rules} is not one of the five presets; RuleSet takes house rules")
        return rules


class RuleSet(Settings, str):
    """A preset or house rules: `RuleSet("classic", pawns=1)`, or `RuleSet("classic:pawns=1")`.

    `base` is a preset, another rule set or its text, and `changes` are settings by name. A setting that is
    not possible raises `InvalidState`, which lists the possible values.

    A rule set is immutable. It is a string, whose text is the same however the settings were spelt, and it
    works wherever `rules` is taken.
    """

    __slots__ = ()

    def __new__(cls, base: str = "duel", **changes: object) -> Self:
        words = [(setting, _word(setting, value)) for setting, value in changes.items()]
        return super().__new__(cls, _core.rules_named(base, words))

    def __repr__(self) -> str:
        return f"RuleSet({str(self)!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


Rules.__module__ = RuleSet.__module__ = "primeclimb"


def house_rules(word: str) -> RuleSet:
    """Wrap a rule set's text without checking it. The core calls this, having checked it."""
    return str.__new__(RuleSet, word)


def seat_letter(seat: int) -> str:
    """The letter that stands for a seat in move and state text."""
    return chr(ord("A") + seat)
