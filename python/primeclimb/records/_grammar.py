"""The grammar of a typed record. docs/records.md describes it for users.

    record  = line line ...
    line    = [marker] (header | turn | result | remark) [# comment]
    marker  = 1. | 1) | Turn 1: | - | 7:45
    header  = key: value | name A: Parent
    turn    = clause clause ... [remark]
    clause  = [who] action
    action  = [rolls] dice [move] | draws card [move] | [moves] move
            | skips [the draw] | puts back card | draws another card: name | by hand: 14 to 20
    result  = result: B wins | Winner: B | B wins | unfinished

The core reads a move. Anything else on a line, or in brackets, is a remark, and a remark that may change
the game is refused. This module knows no position: `_setup` reads the headers, and `_turns` plays the turns.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from primeclimb._core import GOAL, rules_named


@cache
def rule(text: str) -> re.Pattern[str]:
    """Compile a rule of the grammar. It ignores case, and allows a space wherever the rule has any."""
    return re.compile(" ?+".join(text.split()), re.IGNORECASE)


def words(phrases: str) -> str:
    """A pattern for any of these whole words or phrases. A `*` stands for any ending."""
    options = sorted((phrase.strip().replace("*", r"\w*") for phrase in phrases.split(",")), key=len)
    return rf"(?:(?<!{LETTER})(?:{'|'.join(reversed(options))})(?!{LETTER}))"


# The words.

LETTER = r"[^\W\d]"
NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
DIE = rf"(?:[0-9]{{1,2}}(?![0-9])|\b(?:{'|'.join(NUMBERS)})(?=(?:e?s)?\b))"
SPACE = rf"(?:[0-9]{{1,3}}|{words('start, the start, home')})"
SIGN = rf"(?:[-+*×·/÷–−]|{words('x, plus, minus, times, divided by')})"
TO = rf"(?:-*>|=>|[→⇒➔➜⟶]|{words('to')})"
A = words("a, an")
THEN = words("and, then, so, next, now, also, finally")
ROLLS = words("roll, rolls, rolled, rolling, throw, throws, threw, tossed, dice")
DRAWS = words("draw, draws, drew, drawn, picks up, picked up, picks, picked, pulls, pulled, card(?= :)")
GETS = words("gets, got, takes, took, has, had")
MOVES = words("move, moves, moved, play, plays, played, goes, went")
SKIPS = words("skip, skips, skipped, miss, misses, missed, pass, passes, passed")
FORGOT = words("forgets to, forgot to, doesn't, does not, didn't, did not")
KEEPER = words("shift, sweep, sweeps, swept, restrict*")
CARD = words(
    ",".join(["go again", *(card.family for card in rules_named("classic").cards)]).replace("-", ".?")
)
SUM = rf"[0-9] {SIGN} [0-9]"

# A turn.

DOUBLE = rf"(?:{words('double, doubles, doubles of, pair of')}|two(?= \w+'?s\b))"
DICE = rf"""{A}? (?:{DOUBLE} (?P<both>{DIE})(?:'?e?s)?
                  |(?P<a>{DIE}) (?:,? and|(?P<between>[,;&+/|–−-]))? {A}? (?P<b>{DIE})(?![-+*x×/÷][0-9]))"""
ACTIONS = {
    "by hand": rule(rf"""(?=.*by hand){MOVES}? :? (?P<said>by hand :?)?
                         (?:from)? (?P<source>{SPACE}) {TO} (?P<target>{SPACE})(?(said)| ,? by hand)"""),
    "skip": rule(rf"""(?:{SKIPS} {words("the, a, his, her, their, my")}?|{FORGOT}|{DRAWS} no)
                      (?P<what>turn|go|roll|move|draw(?:ing| a card)?|card|thing) (?=$|[,;.!])
                      |{words("skip, skips, skipped, pass, passes, passed")} (?=$|[,;.!])"""),
    "put back": rule("puts? back :?"),
    "roll": rule(rf"(?P<verb>{ROLLS}|{GETS})? (?:again)? [:=]? [(\[]? {DICE} (?P<closed>[)\]:])?"),
    "draw": rule(rf"(?:{DRAWS}(?! {words('rolls, rolled')})|{GETS}(?=.{{0,12}}?(?:{CARD}|[+±]))) :?"),
    "move": rule(rf"""{MOVES} [:=]?|(?={words("from, pawn")}? (?:\(?{SIGN}? [0-9]|{SPACE}? {TO} {SPACE})
                      |{KEEPER}|{words("magic, stay, stays, stayed, land* on, end* on")})"""),
}
"""What can follow a player's name. The first that matches counts."""

OTHER_CARD = rule(rf"(?P<who>[^#/:]{{0,100}}?) {DRAWS} another card : (?P<name>.+)")
SHIFT_FACE = rule(rf"^(?:±|\+ (?:/|or)? [-−–]|{words('plus or minus, add or subtract')}) (?=[0-9])")
WHO = rule(rf"(?:player|p) [1-4]|(?!.*{ROLLS}){LETTER}[^\d:;,|()]*")

# What stands between the parts of a turn, and means nothing.

BEFORE_LINE = rule(rf"(?:{THEN},? )*+")
BEFORE_CLAUSE = rule(rf"(?:[:,;.!|()\[\]–—\s]|-+\s)*+(?:{THEN},? )*+")
AFTER_WHO = rule(rf"(?:'s {words('turn, go, pawn')}?)?(?:[:,;.|>)–—\s]|-\s)*+(?:{THEN},? )*+")
BEFORE_MOVE = rule(r"(?:[:,;|=>→–—\s]|\.(?!\.)|-+[\s>])*+")
BEFORE_CARD = rule(rf"""(?:{words("a, an, the, red, prime, card, keeper, action")}|[\s:"“'])*+""")
AFTER_MOVE = rule(rf"\.\.\.|(?:[,;.!][^0-9,;.!]*?|\band )(?:{ROLLS}|{DRAWS})|\bcard :")
"""The core is not shown what follows this, since it might take a player's name for a part of the move."""

# A line.

BULLET = r"[>|`•◦▪‣·●]|\[[\sx]?\]|[-*+–—](?:\s(?![0-9]+ (?:$|=))|(?=[a-z]))"
CLOCK = rf"[0-9]{{1,2}}:[0-5][0-9] (?:[ap]m)?[\s,|]*(?={LETTER})"
TURN_NUMBER = rf"{words('turn, round, move, go, t')} #?[0-9]+(?:[.,:)]|\s[-–—|]\s|\s(?={LETTER}|\()|$)"
LIST_NUMBER = rf"""[(\[#]?[0-9]{{1,6}}[a-d]?(?:\.(?![0-9])|[)\]]
                   |(?:\s?[:,;|]|\s[-–—]|\s) (?={LETTER})(?!{TO}|{SIGN}|and\b|stay))"""
MARKER = rule(rf"(?:(?:{BULLET}|{CLOCK}|{TURN_NUMBER}|{LIST_NUMBER}) )*+")
COMMENT_LINE = re.compile(r"\s*(?:#(?![0-9]|[A-Z0/!?#]*[,;\t]| ?\|)|//)")
"""But `#1` begins a list, and `#,Player` or `#REF!,Parent` a spreadsheet's row."""
FORMAT = rule(r"prime[-\s]?climb\W*(?:game)? record\W*(?:version|v)?\.? (?P<version>[0-9]{1,9})\W*")
RESULT = rule(
    rf"(?:(?P<key>{words('result, final result, outcome, winner')}) (?:[:=,;|–—-]|is\b))? (?P<claim>.*)"
)
WINS = rule(r"(?P<who>.+?) (?:wins|won|is the winner)(?: the game)?")
UNFINISHED = rule(
    rf"(?:game)? {words('un finished, not finished, not yet finished, in progress, abandoned')}"
)
STARTS = rule(rf"""(?P<who>\D{{1,100}}?|player [1-4])
    {words("starts, started, begins, began, to start, goes first, went first, is first, plays first")}\W*""")
BRACKETED = rule(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")

# Remarks. The numbers in a date, a time or an age are harmless, and so is what might have been played.

MONTH = words("""jan, january, feb, february, mar, march, apr, april, may, jun, june, jul, july, aug, august,
    sep, sept, september, oct, october, nov, november, dec, december""")
DURATION = words("sec, secs, seconds, min, mins, minute, minutes, hour, hours, year, years")
DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = rf"""[0-9]{{4}}([-/.]){DAY}\1{DAY}|{DAY}([-/.]){DAY}\2(?:[0-9]{{2}}){{1,2}}|(?:19|20)[0-9]{{2}}
            |{DAY} (?:of|-)? {MONTH}|{MONTH}\.? {DAY}"""
TIME = rf"{DAY}(?:[:.][0-5][0-9])? [ap]\.?m\b|{DAY}:[0-5][0-9]|\w+ {DURATION}"
WHEN = rule(rf"\b(?:{DATE}|{TIME}|aged? [0-9]+)(?![0-9])")
ABOUT_THE_DAY = rule(
    rf"{words('date, day, time, when, where, place, venue, score')} [:,;|]|{words('age, ages')}"
)
WHAT_IF = rule(words("could have, would have, might have"))

TURN_LIKE = rule(rf"""{SUM}|^{SIGN} [0-9]|{SPACE} {TO} {SPACE}|{words("on, to, at, from")} [0-9]
    |{DIE} (?:[,;&|]|and {A}?)? [0-9]|^[0-9]{{1,3}}\W*$
    |(?:{ROLLS}|{DRAWS}|{words("move, moves, moved, land*")}).*(?:[0-9]|{DIE})|^(?:{ROLLS}|{DRAWS}|{CARD})
    |{KEEPER}|(?:{DRAWS}|{GETS}|{words("card, plays, played, uses, used")}).*{CARD}
    |(?:{SKIPS}|{words("loses, lost")}) \w* {words("turn, go, move, draw")}
    |{words("by hand, instead, actually, should be, should have been, doubled, halved, did the same")}""")
WORD_OF_PLAY = rule(rf"""[0-9]|{ROLLS}|{DRAWS}|{SKIPS}|{DIE},? (?:and|{DIE})
    |{words("move, moves, moved, swap*, steal*, stole, put* back, card, again")}""")
"""Enough to make a remark turn-like, if it begins with a player's name."""
MORE_OF_A_MOVE = rule(rf"""[0-9]|{words(",".join([*NUMBERS[2:], "eleven, twelve, *teen, twenty, thirty"]))}
    |{words("with, use*, using, play*")} (?:{A}|his|her)? {words("card, cards, keeper, keepers")}
    |{words("both, other, second")} {words("pawn, pawns, piece, pieces, one")}""")
"""Enough to make a remark turn-like, if it is on a turn's own line."""

PART_OF_THE_GAME = words("""pawn, pawns, piece, pieces, counter, counters, token, tokens, card, cards, deck,
    keeper*, doubles, magic, bump*, sided, multipl*, divid*, division, adding, subtract*, plus, minus,
    backward*, overshoot*, red space*, primes, player, players""")
PLAY = words("roll, rolls, turn, turns, move, moves, times, space, spaces, square, squares")
CHANGE = words("no, not, *n't, without, only, just, each, extra, allow*, ignor*, count, counts, from now")
RULE_LIKE = rule(rf"""{CHANGE}.*{PART_OF_THE_GAME}|{PART_OF_THE_GAME}.*{CHANGE}|^wrong$
    |{words("rule, rules, variant, handicap, head start, except, extra turn, extra roll, extra go")}
    |{words("undo, undid, t*k* (?:it|that)? back, crossed out, ignore, by mistake, correction, cancel*")}
    |{words("redo*, meant, re-?roll*, cocked, changed (?:his|her|their|my) mind, resign*, g[ai]ves? up")}
    |{words("cardless, no knock*, nobody (?:gets|is) (?:sent|bumped|knocked), start* halfway")}
    |{words("no wait, scratch that, *n't count, not count")}
    |{words("join*, t*k* over, drop* out, sits out, sat out, quit, quits, left the game, swap* seats")}""")
RULE_LIKE_TITLE = rule(rf"""{PART_OF_THE_GAME}|{CHANGE}.*{PLAY}|{PLAY}.*{CHANGE}|\w=\w|\b101\b
    |{words("dice, die, d[0-9]+, first to, starts, go* first, of us, play* too, also play*, exact*")}""")
"""Enough to make a remark rule-like, if it is above the turns."""
GAME_NAME = rule(words("duel, classic, junior, boxed") + "(?!')")
ANOTHER_GAME = rule(rf"""{words("game, match")} #?(?:[0-9]|two|three)
    |{words("second, third, new, next, another")} game
    |{words("rematch, start* again, start* over, play* again, from the beginning")}""")
BUMPED = rule(rf"""^(?!.*{words("nearly, almost, not, never, *n't, could, would")}).*
    (?:{words("bumped, sent (?:[a-z]+)? (?:home|back), back to (?:the)? (?:start|beginning)")}
    |{words("knocked")}(?!.*{words("over, door")}))""")
"""A remark that tells of a bump is harmless only if there was one. To knock a pawn over is no bump."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))


class Clause(NamedTuple):
    """One roll, draw, move or correction."""

    who: str
    """Empty if it names nobody."""
    action: str
    """A key of `ACTIONS`."""
    found: re.Match[str]
    rest: str
    """The text after that match: the move or the card, and anything that follows."""

    def is_surely_play(self) -> bool:
        """Whether this is so like a turn that `who` must be a player, even if nobody has that name."""
        match self.action:
            case "roll":
                has_move = re.search("[0-9]", WHEN.sub("", self.rest)) and max(dice_of(self.found)) <= 10
                return bool(has_move or rule(ROLLS).match(self.found["verb"] or ""))
            case "draw":
                return bool(rule(CARD).match(after(BEFORE_CARD, self.rest)))
            case "skip":
                return bool(self.found["what"])
        return len(rule(SUM).findall(self.rest)) > 1


def clause_in(text: str, *, first: bool = True) -> Clause | None:
    """The clause that the text begins with, if any. `first` says that the text begins a line."""
    text = after(BEFORE_LINE if first else BEFORE_CLAUSE, text)
    # A name may have several words, so an action is looked for after each in turn, and first after none.
    # But a capital A is always the seat, even in "A 3 4", where it could be the article.
    ends = [word.end() for word in re.finditer(rf"{LETTER}+|(?<={LETTER}) ?[1-4]\b", text[:45])]
    for end in ends if text.startswith("A ") else [0, *ends]:
        who, rest = text[:end], after(AFTER_WHO, text[end:]) if end else text
        if who and not WHO.fullmatch(who):
            continue
        if who.lower() in ("player", "p") and re.match(r"[1-4]\W+[^\W\d]", rest):
            continue
        for action, pattern in ACTIONS.items():
            if (found := pattern.match(rest)) and not (action == "roll" and _is_a_sum(found)):
                return Clause(
                    "" if who.lower() in ("he", "she", "they") else who, action, found, rest[found.end() :]
                )
    return None


def _is_a_sum(roll: re.Match[str]) -> bool:
    """With no word for rolling, `3-1` is a step, unless a colon or a bracket closes it."""
    return roll["between"] in tuple("+/–−-") and not roll["verb"] and not roll["closed"]


def later_rollers(text: str) -> Iterator[str]:
    """Who rolls in the rest of a line that has several turns."""
    for start in re.finditer(rf"(?<=[0-9,;.!|]) ?(?={LETTER})", text):
        clause = clause_in(text[start.end() : start.end() + 80])
        if clause and clause.who and clause.action == "roll" and clause.is_surely_play():
            yield clause.who


def turn_like(remark: str, also: re.Pattern[str] | None = None) -> bool:
    """Whether a remark may tell of a roll, a move or a card. `also` is another rule that makes it so."""
    remark = WHEN.sub("…", remark).strip()
    return bool(TURN_LIKE.search(remark) or (also and also.search(remark))) and not WHAT_IF.search(remark)


def rule_like(remark: str, also: re.Pattern[str] | None = None) -> bool:
    """Whether a remark may change the rules, the players or what was played."""
    return bool(RULE_LIKE.search(remark) or (also and also.search(remark)))


def visible(line: str) -> str:
    """The line with single spaces, and without the invisible characters that editors and chats put in."""
    return " ".join((line if line.isascii() else line.translate(_INVISIBLE)).split())


def after(start: re.Pattern[str], text: str) -> str:
    """The text without what the rule matches at its start."""
    found = start.match(text)
    return text[found.end() :] if found else text


def split_marker(line: str) -> tuple[str, str]:
    """A list's bullet or number, and the rest of the line."""
    rest = after(MARKER, line)
    marker = line[: len(line) - len(rest)]
    rest = re.sub(r"^\(([^\d()]+)\)(?=:)", r"\1", rest.removeprefix("**"))  # Turn 4 (Child): ...
    return marker, re.sub(r"(?i)^([a-d])(rolls|draws|moves)", r"\1 \2 ", rest)


def split_comment(line: str) -> tuple[str, list[str]]:
    """What stands before `#` or `//`, with plain digits and punctuation, and the comment if there is one."""
    body, *comment = re.split(r"#|//", line, maxsplit=1)
    body = unicodedata.normalize("NFKC", body).replace("\u2019", "'").replace("**", "")
    return visible(body.strip("`")), [text.strip() for text in comment if text.strip()]


def split_remarks(line: str) -> tuple[str, list[str]]:
    """What a line has to read, and its remarks. Brackets that may change the game stay in what is read."""
    body, comment = split_comment(line)
    remarks: list[str] = []

    def take_out(found: re.Match[str]) -> str:
        inside = found[0][1:-1].strip()
        is_about_a_bump = re.match(r"(?i)(?:no |without )?bump", inside)
        if is_about_a_bump or turn_like(inside, MORE_OF_A_MOVE) or rule_like(inside, GAME_NAME):
            return found[0]
        remarks.append(inside)
        return " "

    return visible(BRACKETED.sub(take_out, body)), remarks + comment


def number(word: str) -> int:
    """The value of a die or a space, in digits or in words."""
    if word.isdecimal():
        return int(word)
    values = {"start": 0, "the start": 0, "home": GOAL} | {name: value for value, name in enumerate(NUMBERS)}
    return next(value for name, value in values.items() if rule(name).fullmatch(word))


def dice_of(roll: re.Match[str]) -> tuple[int, int]:
    """The dice in a match of a roll. The face 0 is 10."""
    a, b = (number(roll["both"] or roll[die]) or 10 for die in "ab")
    return a, b
