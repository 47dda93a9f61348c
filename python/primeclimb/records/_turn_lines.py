"""What a line of a record says was rolled, drawn, moved or put right. It knows no position."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from primeclimb.records._phrases import (
    ARROW,
    DICE,
    DRAWS,
    JOURNEY,
    KEEPER,
    MOVES,
    ROLLS,
    SUM,
    number,
    pattern,
)


class Said(NamedTuple):
    """One roll, draw, move or correction. `who` is empty if the line names nobody."""

    who: str
    dice: tuple[int, int] | None = None
    card: str = ""
    """The card, and whatever follows it."""
    steps: str = ""
    skipped: str = ""
    """The phase that is skipped, or `any`."""
    put_back: str = ""
    by_hand: tuple[int, int] | None = None


_NAME = r"(?!move[sd]?\b)[^\W\d][^\d:;,|]{0,40}?(?![^\W\d])"
_WHO = rf"(?P<who>[a-d]|{_NAME}|player ?[1-4]|p[1-4]|)[ :,;.)|>–—-]*+"
_THEN = r"(?:(?:and|then|so|next|now|finally)\b,? ?)*+"
_REST = r"(?P<rest>.*)"
_ROLL = pattern(rf"{_THEN}{_WHO}{_THEN}(?:{ROLLS}|gets|got|had|has)(?: again)?[ :=]*+{DICE}{_REST}")
_BARE_ROLL = pattern(rf"{_THEN}{_WHO}{DICE}{_REST}")
_DRAW = pattern(rf"{_THEN}{_WHO}{_THEN}(?:{DRAWS}|card(?= ?:)|(?:gets|got|takes|took)\b)[ :]*+(?P<rest>.+)")
_MOVE = pattern(
    rf"{_THEN}{_WHO}(?:{MOVES}(?![^\W\d])[ :=]*+"
    rf"|(?=from |start\b|[-+*x×/÷]? ?[0-9]|{KEEPER}|magic\b)){_REST}"
)
_SKIP = pattern(
    rf"{_THEN}{_WHO}(?:pass(?:es|ed)?|(?:skip(?:s|ped)?|miss(?:es|ed))(?: (?:the|a|his|her|their|my))?"
    r"(?: (?P<what>turn|go|roll|move|draw|drawing|card))?"
    r"|(?:forg[eo]ts? to|(?:does|did) ?n[o']t) (?P<deed>roll|move|draw)(?: a card)?"
    rf"|(?P<none>{DRAWS} (?:nothing|no card)))[ .!]*"
)
_PHASES = {"turn": "any", "go": "any", "drawing": "draw", "card": "draw"}
_PUT_BACK = pattern(rf"{_WHO}puts? back:? (?P<card>.+?)[ .]*")
_SPACES = rf"(?:from )?(?P<source>[0-9]{{1,3}}|start) ?{ARROW} ?(?P<target>[0-9]{{1,3}}|start)"
_BY_HAND = (
    pattern(rf"{_WHO}(?:{MOVES} )?by hand[ :]*{_SPACES}[ .]*"),
    pattern(rf"{_WHO}(?:{MOVES}[ :]*)?{_SPACES},? by hand[ .]*"),
)
_NEXT = pattern(
    r"(?<=[0-9;.,|!])(?<!player [1-4])(?<!player[1-4])(?<!\bp[1-4])"
    r"(?:[^0-9;.,:|!]*?\b(?=(?:and|then|so) ))?(?P<clause>[^0-9;.,:|!]{0,40}?"
    rf"\b(?:{ROLLS}[ :]*{DICE}|{DRAWS}\b|card ?:))"
)
_STEP = pattern(f"{SUM}|{JOURNEY}")
_ONLY_A_NAME = pattern(r"[^\W\d]+[,.]")
_ROLLING = pattern(rf"\b{ROLLS}\b")
_NOBODY = pattern(r"s?he|they|")
_TITLES = pattern(r"^(?:player|seat) (?=\D)|'s (?:turn|go|pawn)$|'s$")


def turns_in(text: str) -> list[Said] | None:
    """All that a line without remarks says, or `None` if any of it is not a turn."""
    starts = [found.start("clause") for found in _NEXT.finditer(text)]
    starts = [start for start in starts if not _ONLY_A_NAME.fullmatch(text[:start])]
    said: list[Said] = []
    for start, end in pairwise([0, *starts, len(text)]):
        clause = text[start:end].strip(" ;,|")
        now = next(_readings(clause), None)
        if now is None or _ROLLING.search(now.who):
            return None
        who = _TITLES.sub("", now.who.strip())
        now = now._replace(who="" if _NOBODY.fullmatch(who) else who)
        if said and now == Said("", now.dice) and said[-1] == Said(said[-1].who, steps=said[-1].steps):
            now = said.pop()._replace(dice=now.dice)  # the dice, told after their move
        said.append(now)
    return said


def _readings(text: str) -> Iterator[Said]:
    if found := _ROLL.fullmatch(text):
        yield _roll(found)
    if found := _SKIP.fullmatch(text):
        what = "draw" if found["none"] else (found["what"] or found["deed"] or "any").lower()
        yield Said(found["who"], skipped=_PHASES.get(what, what))
    if found := _PUT_BACK.fullmatch(text):
        yield Said(found["who"], put_back=found["card"])
    for found in filter(None, (form.fullmatch(text) for form in _BY_HAND)):
        source, target = (int(space) if space.isdecimal() else 0 for space in found.group("source", "target"))
        yield Said(found["who"], by_hand=(source, target))
    if found := _DRAW.fullmatch(text):
        yield Said(found["who"], card=found["rest"])
    # With no word for rolling, 3-1 is a step unless a colon follows it.
    if (found := _BARE_ROLL.fullmatch(text)) and (
        (found["between"] or ",") in ",;&|" or found["rest"].lstrip().startswith(":")
    ):
        yield _roll(found)
    if found := _MOVE.fullmatch(text):
        yield Said(found["who"], steps=found["rest"])


def _roll(found: re.Match[str]) -> Said:
    a, b = (number(found["both"] or found[die]) or 10 for die in "ab")
    return Said(found["who"], (a, b), steps=re.sub(r"^(?:[ :,;|=>→–—]|\.(?!\.)|-+[ >])+", "", found["rest"]))


def is_play(said: Said) -> bool:
    """Whether this has the numbers of a turn, so that whoever it names must be a player."""
    return bool(said.dice and said.steps) or len(_STEP.findall(said.steps)) > 1
