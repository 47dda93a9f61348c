"""A rule set as the slow reference sees it: the settings, the deck, and which boards can be."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

KEEPERS = [f"shift-{n}" for n in range(1, 10)] + ["sweep", "restrict"] * 2
ACTIONS = ["roll-again"] * 3 + ["fifty", "double-or-back", "reverse-digits", "advance", "retreat"]
ACTIONS += ["swap", "sixty-four", "steal"]
BLANKS = {"shift": (10, 50), "forward": (1, 100), "back": (1, 100), "times": (2, 10), "goto": (0, 101)}


class House(NamedTuple):
    pawns: int = 2
    die: int = 10
    multiply: bool = True
    divide: bool = True
    doubles: int = 4
    bump: str = "start"
    bump_own: bool = True
    timing: str = "move"
    red: str = "nothing"
    without: tuple = ()
    blanks: tuple = ()

    @classmethod
    @cache
    def of(cls, rules):
        """The settings that a well-formed word such as `classic:pawns=1,without=sweep+steal` spells."""
        base, _, changes = str(rules).partition(":")
        settings = dict(change.split("=") for change in changes.split(",") if change)
        return PRESETS[base]._replace(**{name: read(name, text) for name, text in settings.items()})

    def __str__(self):
        return "duel:" + ",".join(f"{k}={spell(v)}" for k, v in self._asdict().items() if v != ())

    @property
    def cards(self):
        boxed = [card for card in KEEPERS + ACTIONS if card not in self.without]
        return sorted([*boxed, *self.blanks]) if self.red == "card" else []

    @property
    def rolls(self):
        return [(a, b) for a in range(1, self.die + 1) for b in range(a, self.die + 1)]

    def may_share(self, pawn, other):
        """Pawn `i` belongs to seat `i // 2`."""
        return self.bump == "none" or (pawn // 2 == other // 2 and not self.bump_own)

    def may_rest(self, at):
        """Whether pawns may stand on these spaces between turns."""
        met = [(a, b) for a, b in combinations(range(len(at)), 2) if 0 < at[a] == at[b] < 101]
        return all(self.may_share(a, b) for a, b in met)

    def may_begin(self, pawns):
        """Whether a turn can begin with each seat's pair of pawns so."""
        unfinished = [sum(space != 101 for space in pair) for pair in pawns]
        return all(1 <= n <= self.pawns for n in unfinished) and self.may_rest(sum(map(tuple, pawns), ()))


JUNIOR = House(multiply=False, divide=False, doubles=2, bump="back-10", red="magic")
PRESETS = {
    "duel": House(doubles=2, bump_own=False, timing="die"),
    "classic": House(red="card"),
    "classic-nocards": House(),
    "junior": JUNIOR,
    "junior-instant": JUNIOR._replace(timing="die"),
}


def is_keeper(card):
    return card in KEEPERS or card.startswith("shift-")


def read(name, text):
    if name in ("without", "blanks"):
        return tuple(sorted(text.split("+")))
    return int(text) if text.isdigit() else {"yes": True, "no": False}.get(text, text)


def spell(value):
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "+".join(value) if isinstance(value, tuple) else value
