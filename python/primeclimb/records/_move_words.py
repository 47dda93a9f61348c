"""A move as people write it, taken apart into claims. It knows no position."""

import re
from collections.abc import Iterator
from operator import add, floordiv, mul, sub

from primeclimb._core import GOAL
from primeclimb.errors import ParseError
from primeclimb.records._fitting import Claim, Journey, Keeper
from primeclimb.records._phrases import ARROW, KEEPER, may_be_a_turn, pattern

_SPACE = r"(?:[0-9]{1,3}(?![0-9])|start\b|home\b|finish\b)"
_SIGNS = {
    "+": r"\+|plus|add(?:s|ed)?",
    "-": r"[-\u2010-\u2015−](?!-*>)|minus|take away|subtract(?:s|ed)?",
    "*": r"[*x×·✕✖]|times|multipl(?:y|ies|ied) by",
    "/": r"[/÷:]|divide[sd]? by",
}
_SIGN = f"(?:{'|'.join(_SIGNS.values())})"
_WORK = {"+": add, "-": sub, "*": mul, "/": floordiv}
_GIVES = rf"(?:{ARROW}|=|equals|is|makes|gives)"
_LINK = pattern(
    rf"(?P<gap> ?)(?P<sign>{_SIGN})(?P<pad> ?)(?P<by>[0-9]{{1,3}})(?![0-9])(?P<shut>\))?"
    rf"(?: ?{_GIVES} ?(?P<result>{_SPACE}))?"
)
_FILLER = pattern(
    r"(?:[ ,;|&.!?]|[:/–—-]+ (?![0-9]+ ?(?:$|[=,]| [-+*x×/÷]))"
    r"|(?:and|then|so|also|move[sd]?|moving"
    r"|goes|went|from|the|an?|his|her|my|their|other|one|first|second|pawn|piece"
    r"|play(?:s|ed|ing)?|use[sd]?|using|with|card|keeper)\b:?)*+"
)
_SHIFT = pattern(rf"shift(?:[ _-]?(?P<amount>[0-9])\b(?! ?{_SIGN}[0-9] ?(?:$|[ ,;=])))?[ :]*(?:on )?")
_CARD_STEP = pattern(
    r"end\b(?! (?:up )?(?:on|at))|magic(?: move)?[ :]*[0-9]+ ?(?:" + ARROW + r"|=) ?[0-9]+"
    r"|sweep[ :]*(?:on |at |around )?[0-9]+|restrict(?:s|ed)?[ :]*[a-d]\b"
)
_KEEPER = pattern(rf"{KEEPER}(?:s|ed)?\b")
_START = pattern(_SPACE)
_LEG = pattern(rf" ?(?:(?:up|back|goes|moves|went) )?{ARROW} ?(?P<target>{_SPACE})")
_ARRIVAL = pattern(
    rf"(?:(?:(?:back|up) )?{ARROW}|(?:land|end|finish)(?:s|es|ed|ing)?(?: up)? (?:on|at)|now (?:on|at))"
    rf" ?(?P<target>{_SPACE})"
    rf"(?: and (?P<other>{_SPACE})(?! ?(?:{_SIGN}|{ARROW})))?"
)
_STAY = pattern(
    rf"(?:(?P<at>{_SPACE}) )?stay(?:s|ed)?(?: put)?(?: (?:on|at) (?P<on>{_SPACE}))?"
    r"|no move|can(?:'|no)t move|stuck"
)
_ASIDE = pattern(
    r"[ ,;.]*(?:[–—-]+ ?[^\W\d]|(?:and )?(?:bump|knock|sen[dt]|keep|kept|sav|hold)\w*\b"
    r"(?!.*[0-9] ?[-+*x×/÷] ?[0-9]))"
)


def claims_in(text: str) -> tuple[list[Claim], str]:
    """What the text claims of a move, and the remark that follows. A step like `+3` names no pawn."""
    claims: list[Claim] = []
    text = re.sub(r"^(?=[0-9]{1,3}[.!]?$)", "to ", text)
    done = 0
    while True:
        filler = _FILLER.match(text, done)
        start = filler.end() if filler else done
        found = next(_next_claims(text, start), None)
        if found is None:
            break
        done, more = found
        claims += more
    rest = text[done:]
    unread = re.search("[0-9]", rest) or may_be_a_turn(rest, of_a_seat=False)
    if not claims or (unread and not _ASIDE.match(rest)):
        raise ParseError(
            f"cannot read {(text[start:] or text)[:40]!r}: write steps like 14-3 11*9, "
            "or where a pawn went like 14 to 99; put a remark in brackets"
        )
    return claims, rest.lstrip(" ,;.!?:|–—-").rstrip(" |")


def _next_claims(text: str, at: int) -> Iterator[tuple[int, list[Claim]]]:
    """What may be read here, the likeliest first, with where it ends."""
    if found := _CARD_STEP.match(text, at):
        step = re.sub(r"(?i)\b(?:move|on|at|around)\b|(?<=restrict)(?:s|ed)", "", found[0])
        yield found.end(), [re.sub(f"(?i){ARROW}", ">", step)]
    if (found := _SHIFT.match(text, at)) and (sums := _sums(text, found.end())):
        end, (first, *others) = sums
        if found["amount"] is None or re.search(rf"[-+]{found['amount']}\b", first):
            yield end, [f"shift:{first}", *others]
    if found := _KEEPER.match(text, at):
        card = re.sub(r"(?:s|ed)$", "", re.sub(r"[ _-]?(?=[0-9])", "-", found[0].lower(), count=1))
        yield found.end(), [Keeper(card)]
    if sums := _sums(text, at):
        yield sums[0], [*sums[1]]
    yield from _journeys(text, at)


def _journeys(text: str, at: int) -> Iterator[tuple[int, list[Claim]]]:
    if found := _START.match(text, at):
        source, end, legs = _space(found[0]), found.end(), list[Claim]()
        while leg := _LEG.match(text, end):
            legs.append(Journey(source, source := _space(leg["target"])))
            end = leg.end()
        if legs:
            yield end, legs
    if found := _ARRIVAL.match(text, at):
        yield found.end(), [Journey(None, _space(space)) for space in found.group("target", "other") if space]
    if found := _STAY.match(text, at):
        space = found["at"] or found["on"]
        yield found.end(), [Journey(_space(space), _space(space)) if space else Journey(None, None)]


def _sums(text: str, at: int) -> tuple[int, list[str]] | None:
    """A sum, or a chain of them such as `0+10=10+3=13`, as single steps."""
    start = _START.match(text, at)
    space, end = (_space(start[0]), start.end()) if start else (None, at)
    steps: list[str] = []
    doubtful = loose = False
    while link := _LINK.match(text, end):
        # In `0+10 +3` the second step may be the other pawn's, and `0+10 / 0+3` divides nothing.
        apart = link["gap"] and (not link["pad"] or re.match(rf"{_SIGN}[0-9]", text[link.end("by") :]))
        if steps and (space is None or apart):
            break
        sign = next(
            sign for sign, words in _SIGNS.items() if re.fullmatch(words, link["sign"], re.IGNORECASE)
        )
        by, result = int(link["by"]), _space(link["result"]) if link["result"] else None
        steps.append(f"{'' if space is None else space}{sign}{by}{'' if result is None else f'={result}'}")
        settled = result is not None or link["shut"]
        doubtful = (doubtful or (loose and sign in "*/")) and result is None
        loose = (loose or sign in "+-") and not settled
        if result is None and space is not None:
            result = max(_WORK[sign](space, by or 1), 0)
        space, end = result, link.end()
    if doubtful:
        raise ParseError(
            f"{text[at:end][:40]} could be read two ways: give its result, or write {' '.join(steps[:4])}"
        )
    return (end, steps) if steps else None


def _space(word: str) -> int:
    return int(word) if word.isdecimal() else 0 if word.casefold() == "start" else GOAL
