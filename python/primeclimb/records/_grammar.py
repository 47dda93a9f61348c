"""The grammar of a record. docs/records.md describes it for users.

    record  = line ...
    line    = [marker] (header | turn | result | remark) [# comment]
    marker  = 1. | 1) | Turn 1: | - | 7:45
    header  = key: value | name A: Parent
    turn    = clause clause ... [remark]
    clause  = [who] action
    action  = [rolls] DICE [MOVE] | draws CARD [MOVE] | [moves] MOVE
            | skips [the draw] | puts back CARD | draws another card: NAME | by hand: 14 to 20
    result  = result: B wins | Winner: B | B wins | unfinished

The core reads MOVE. Whatever else is on a line, or in brackets, is a remark. A remark that may change the
game is refused: `turn_like` and `rule_like` say which those are.

This module knows no position. `_setup` reads the headers and titles, and `_reader` plays the turns.
"""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from primeclimb._core import rules_named
from primeclimb.errors import ParseError


def pattern(text: str) -> re.Pattern[str]:
    """A pattern that ignores case and layout. In it, `_` stands for a space."""
    return re.compile(text.replace("_", "\\ "), re.IGNORECASE | re.VERBOSE)


# Words

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
LETTER = r"[^\W\d]"
DIE = rf"(?: [0-9]{{1,2}}(?![0-9]) | (?:{'|'.join(NUMBER_WORDS)})(?=(?:'?e?s)?\b) )"
SIGN = r"(?: [-+*x×·/÷–−] | plus | minus | times | divided_by )"
ARROW = r"(?: -*> | => | [→⇒➔➜⟶] | (?<![a-z])to(?![a-z]) )"
SPACE = r"(?: [0-9]{1,3} | start | home )"
ROLLS = r"(?: roll(?:s|ed|ing)? | throws? | threw | tossed | dice )"
DRAWS = r"(?: draws | (?:drew|draw|drawn|pick(?:s|ed)(?:_up)?|pull(?:s|ed))\b | card(?=_?:) )"
GETS = r"(?: gets | got | takes | took | has | had )\b"
MOVES = r"(?: move[sd]? | play(?:s|ed)? | goes | went )\b"
KEEPER = r"(?: shift[-_]?[0-9] | sweep | swept | restrict )"
CARD = "|".join(["go.?again", *(card.family.replace("-", ".?") for card in rules_named("classic").cards)])
THEN = r"(?: (?:and|then|so|next|now|also|finally)\b,?_? )*+"

# Turns

DICE = rf"""(?: (?:an?_)? (?: doubles?(?:_of)? | pair_of | two(?=_\w+'?s\b) ) _?(?P<both>{DIE}) (?:'?e?s)?
              | (?:an?_)? (?P<a>{DIE}) (?: ,?_?and_? | _?(?P<between>[,;&+/|–−-])_? | _ ) (?:an?_)? (?P<b>{DIE})
            ) (?![-+*x×/÷][0-9])"""
ROLL = pattern(rf"(?: (?P<verb>{ROLLS}|{GETS}) (?:_again)? [_:=]*+ )? [(\[]? {DICE} (?P<closed>[)\]]|_?:)?")
DRAW = pattern(rf"(?: {DRAWS} (?!_(?:rolls|rolled|threw)\b) | {GETS} (?=.{{0,12}}?(?:{CARD}|[+±])) ) [_:]*+")
MOVE = pattern(rf"""{MOVES}[_:=]*+ | (?= (?:from_|pawn_)? (?: \(?{SIGN}?_?[0-9] | start_?{ARROW} ) | {ARROW}
                  | {KEEPER} | shift\b | magic\b | stay(?:s|ed)?\b | (?:land|end)\w*_(?:on|at)\b )""")
SKIP = pattern(rf"""(?: pass(?:es|ed)? | (?:skip|miss)(?:s|es|ed|ped)? (?:_(?:the|a|his|her|their|my))?
                      | (?:forg[eo]ts?_to | (?:does|did)_?n[o']t) (?=_(?:roll|move|draw)) | {DRAWS} _no(?=thing|_card)
                    ) _?(?P<what>turn|go|roll|move|draw(?:ing|_a_card)?|card|thing)? (?=$|[,;.!])""")
PUT_BACK = pattern(r"puts?_back[_:]*+")
OTHER_CARD = pattern(r"(?P<who>.{0,100}?)_?(?:draws?|drew)_another_card_?:_?(?P<name>.+)")
BY_HAND = pattern(rf"""(?=.*by_hand) (?:{MOVES}[_:]*)? (?P<before>by_hand[_:]*)?
                       (?:from_)?(?P<source>{SPACE})_?{ARROW}_?(?P<target>{SPACE}) (?(before)|,?_by_hand)""")
ACTIONS = {"by hand": BY_HAND, "skip": SKIP, "put back": PUT_BACK, "roll": ROLL, "draw": DRAW, "move": MOVE}
"""What can follow a player's name. The first that matches counts."""

BEFORE_LINE = pattern(THEN)
BEFORE_CLAUSE = pattern(rf"(?: [_:,;.!|()\[\]–—] | -+_ )*+ {THEN}")
NAME = pattern(rf"(?:player_?|p)[1-4]\b | ^[a-d](?=rolls|draws|moves|skips) | {LETTER}+ \b")
WHO = pattern(rf"(?:player_?|p)[1-4] | (?!.*\b{ROLLS}\b) {LETTER}[^\d:;,|()]*")
PRONOUN = pattern(r"(?:s?he|they)$")
NAME_END = pattern(rf"(?:'s(?:_turn|_go|_pawn)?)? (?:[_:,;.|>)–—]|-_)*+ {THEN}")
BEFORE_MOVE = pattern(r"(?: [_:,;|=>→–—] | \.(?!\.) | -+[_>] )*+")
NEXT_CLAUSE = pattern(rf"\.\.\. | (?: [,;.!] [^0-9,;.!]*? | \band_ ) \b(?:{ROLLS}|{DRAWS}) | \bcard_?:")
BEFORE_CARD = pattern(r"""(?: (?:an?|the|red|prime|card|keeper|action)\b[_:]* | ["“'] )*+""")
SHIFT_FACE = pattern(r"^(?: ± | \+_?(?:/|or)?_?[-−–] | plus_or_minus | add_or_subtract )_?(?=[0-9])")

# Lines

MARKER = pattern(rf"""(?: [>|`•◦▪‣·●]_? | \[[_x]?\]_?                              # a quotation or a bullet
    | [-*+–—] (?: _(?![0-9]+_?(?:$|=)) | (?=[a-z]) )                               # a dash, but not "- 3 = 11"
    | [0-9]{{1,2}}:[0-5][0-9] (?:_?[ap]m)? [_,|]+ (?={LETTER})                     # a time
    | (?:turn|round|move|go|t)_?\#?[0-9]+ (?: [.,:)]_? | _[-–—|]_ | _(?={LETTER}|\() | $ )
    | [(\[\#]? [0-9]{{1,6}}[a-d]?                                                  # a number in a list
      (?: \.(?![0-9]) | [)\]] | (?:_?[:,;|]|_[-–—]|_)(?=_?{LETTER}) (?!_?(?:to|and|stays?|{SIGN})\b) )_?
    )*+""")
FORMAT = pattern(r"prime[-_]?climb \W* (?:game_)?record \W* (?:v|version)?\.?_?(?P<version>[0-9]{1,9}) \W*")
RESULT = pattern(
    r"(?: (?P<key>(?:final_)?result|outcome|winner) (?:_?[:=,;|]|_is|_[–—-]) _? )? (?P<claim>.*?) [_.!]*"
)
WINS = pattern(r"(?P<who>.+?) _? (?:wins|won|is_the_winner) (?:_the_game)?")
UNFINISHED = pattern(
    r"(?:game_)? (?: un_?finished | not_(?:yet_)?finished | in_progress | abandoned | incomplete )"
)
ANOTHER_GAME = pattern(r"""\b(?: (?:game|match)_?\#?(?:[0-9]+|two|three) | (?:second|third|2nd|3rd|new|next|another)_game
                               | rematch | (?:start|began|play)\w*_(?:again|over) )\b""")
COLUMN = pattern(r"""(?P<turn> turn | round | go | no\.? | \# | time ) | (?P<who> player | who | name | seat )
    | (?P<dice> (?:dice|die|rolls?|rolled|d)_?[12]? ) | (?P<move> (?:moves?|steps?|sums?|working)_?[1-4]? )
    | (?P<source> from | start ) | (?P<to> to | end | (?:new_)?(?:position|space) | (?:ends|lands|landed)_on ) | (?P<pawn> pawn_?[12] )
    | (?P<card> cards?(?:_drawn)? | draws? | drew ) | (?P<remark> notes? | comments? | remarks? )""")
BRACKETED = pattern(r"\( [^()]* \) | \[ [^\[\]]* \] | \{ [^{}]* \}")

# Remarks

_MONTH = r"(?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec )(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
WHEN = pattern(rf"""\b(?: [0-9]{{4}}([-/.])[0-9]{{1,2}}\1[0-9]{{1,2}} | [0-9]{{1,2}}([-/.])[0-9]{{1,2}}\2(?:[0-9]{{2}}){{1,2}}
    | [0-9]{{1,2}}(?:st|nd|rd|th)?(?:_of)?[-_]{_MONTH} | {_MONTH}_[0-9]{{1,2}}(?:st|nd|rd|th)? | (?:19|20)[0-9]{{2}}
    | [0-9]{{1,2}}(?:[:.][0-5][0-9])?_?[ap]\.?m | [0-9]{{1,2}}:[0-5][0-9]
    | (?:[0-9]+_?|\w+_)(?:sec(?:ond)?|min(?:ute)?|hour|year|yr)s?\b | aged?_[0-9]+ )(?![0-9])""")
ABOUT_THE_DAY = pattern(r"(?:date|day|time|when|where|place|venue|location|score)_?[:,;|] | ages?\b")
NOTE = pattern(r"^(?:notes?|n\.?b\.?|p\.?s\.?|comments?|remarks?)_?:")
GAME_NAME = pattern(r"\b(?: duel | classic | junior | boxed )\b(?!')")
DAY = pattern(r"[1-9][0-9]?/[0-9]{1,2}")
STARTS = pattern(r"""(?P<who>\D{1,100}?|player_?[1-4]) _(?: starts | started | begins | began | to_start
                     | (?:goes|went|is|plays)_first ) \W*""")
BUMP = pattern(r"(?:no_|without_)?bump")
_MORE_OF_A_MOVE = pattern(rf"""[0-9] | \b(?: {"|".join(NUMBER_WORDS[2:])} | eleven | twelve | \w+teen | twenty | thirty
    | (?:with|us[ei]\w*|play\w*)_(?:\w+_)?(?:card|keeper)s? | (?:both|other|second)_(?:pawn|piece|one)s? )\b""")
_SUM = pattern(rf"[0-9]_?{SIGN}_?[0-9]")
_WHAT_IF = pattern(r"\b(?:could|would|might)(?:_have|'ve)\b")
_TURN_LIKE = pattern(rf"""[0-9]_?{SIGN}_?[0-9] | ^{SIGN}_?[0-9] | (?:[0-9]|start)_?{ARROW}_?{SPACE}    # a step
    | \b{DIE} (?:_?[,;&|]_?|_and_(?:an?_)?|_) [0-9] | ^[0-9]{{1,3}}\W*$                           # dice, or a space
    | \b(?:{ROLLS}|{DRAWS}|move[sd]?|land(?:s|ed)?)\b.*(?:[0-9]|\b{DIE}) | \b(?:on|to|at|from)_[0-9] | ^(?:{ROLLS}|{DRAWS})\b
    | \b{KEEPER} | ^(?:{CARD})\b | \b(?:{DRAWS}|{GETS}|card|play(?:s|ed)|use[sd]).*\b(?:{CARD})\b  # a card
    | \b(?:skip|miss|los[et])\w*_(?:\w+_)?(?:turn|go|move|draw)\b | \bby_hand\b""")
_WORD_OF_PLAY = pattern(rf"""[0-9] | \b(?: {ROLLS} | {DRAWS} | move[sd]? | skip\w* | pass(?:es|ed)? | swap\w* | st(?:eal|ole)\w*
    | puts?_back | card | again | {DIE},?_(?:and|{DIE}) )\b""")
_PART_OF_THE_GAME = r"""\b(?: pawns? | pieces? | cards? | deck | keepers? | doubles | magic | bump\w* | sided
    | multipl\w+ | divi[ds]\w+ | adding | subtract\w* | reds? | primes | players? )\b"""
_A_CHANGE = r"\b(?: no | not | \w+n't | without | only | just | each | extra | allow\w* | ignor\w+ | count\w* | from_now )\b"
_RULE_LIKE = pattern(rf"""\b(?: rules? | variant | handicap | head_start | except | instead | actually | should_(?:have_)?be\w*
    | undo | undid | t(?:ake|akes|ook|aken)_(?:\w+_){{0,2}}back | crossed_out | ignore | mistake | correction
    | join\w* | t(?:akes?|ook)_over | drop\w*_out | sits?_out | quits? | left_the_game | swap\w*_(?:seats|places) )\b
    | {_A_CHANGE}.*{_PART_OF_THE_GAME} | {_PART_OF_THE_GAME}.*{_A_CHANGE}""")
_RULE_LIKE_TITLE = pattern(rf"""{_PART_OF_THE_GAME} | \b(?: dice | die | d[0-9]+ | but | first_(?:to|one)
    | starts | (?:goes|went|plays)_first )\b | \w=\w""")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))
_QUOTED_CELL = re.compile(r'(?:^|(?P<before>[,;\t]) ?)"(?:[^"]|"")*"(?: ?(?P<after>[,;\t])|$)')


def turn_like(text: str, *, about_a_player: bool = False) -> bool:
    """Whether a remark may tell of a roll, a move or a card. Dates, times and what might have been do not."""
    text = WHEN.sub("…", text).strip()
    is_like = _TURN_LIKE.search(text) or (about_a_player and _WORD_OF_PLAY.search(text))
    return bool(is_like) and not _WHAT_IF.search(text)


def rule_like(text: str, *, title: bool = False) -> bool:
    """Whether a remark may change the rules, the players or what was played. Above the turns, more of them do."""
    return bool(_RULE_LIKE.search(text) or (title and _RULE_LIKE_TITLE.search(text)))


def changes_a_move(remark: str) -> bool:
    """Whether a remark on a turn's own line may change the game. There, any number or card may."""
    adds_to_it = _MORE_OF_A_MOVE.search(WHEN.sub("", remark)) and not _WHAT_IF.search(remark)
    return bool(adds_to_it) or turn_like(remark) or rule_like(remark)


def visible(line: str) -> str:
    """The line with single spaces, and without the invisible characters that editors and chats put in."""
    return " ".join((line if line.isascii() else line.translate(_INVISIBLE)).split())


def split_comment(line: str) -> tuple[str, list[str]]:
    """What stands before `#` or `//`, with plain digits and punctuation, and the comment if there is one."""
    body, *comment = re.split(r"#|//", line, maxsplit=1)
    body = unicodedata.normalize("NFKC", body).replace("\u2019", "'").replace("**", "").strip(" `")
    return body, [text.strip() for text in comment if text.strip()]


def is_comment(line: str) -> bool:
    """Whether a typed line is all a comment. `#1` begins a list, and `#,Player` a spreadsheet."""
    return bool(re.match(r"\s*(?:#(?![0-9,;\t]| ?\|)|//)", line))


def split_marker(line: str) -> tuple[str, str]:
    """A list's bullet or number, and the rest of the line."""
    rest = after(MARKER, line)
    # Turn 4 (Child): ...
    return line[: len(line) - len(rest)], re.sub(r"^\(([^\d()]+)\)(?=:)", r"\1", rest.removeprefix("**"))


def split_remarks(line: str) -> tuple[str, list[str]]:
    """What a line has to read, and its remarks. Brackets that may change the game stay, to be read or refused."""
    body, comment = split_comment(line)
    remarks: list[str] = []

    def take_out(found: re.Match[str]) -> str:
        inside = found[0][1:-1].strip()
        if changes_a_move(inside) or BUMP.match(inside) or GAME_NAME.search(inside):
            return found[0]
        remarks.append(inside)
        return " "

    return " ".join(BRACKETED.sub(take_out, body).split()), remarks + comment


def after(start: re.Pattern[str], text: str) -> str:
    """The text without what the pattern matches at its start."""
    found = start.match(text)
    return text[found.end() :] if found else text


def has_sum(text: str) -> bool:
    return bool(_SUM.search(text))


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
        if self.action == "roll":
            has_move = re.search("[0-9]", WHEN.sub("", self.rest)) and max(dice_of(self.found)) <= 10
            return bool(has_move or pattern(ROLLS).match(self.found["verb"] or ""))
        if self.action == "skip":
            return bool(self.found["what"])
        if self.action == "draw":
            return bool(pattern(CARD).match(after(BEFORE_CARD, self.rest)))
        return len(_SUM.findall(self.rest)) > 1


def clause_in(text: str, *, first: bool = True) -> Clause | None:
    """The clause that the text begins with, if any. `first` says that this is the start of a line."""
    text = after(BEFORE_LINE if first else BEFORE_CLAUSE, text)
    name_ends = [0, *(word.end() for word in NAME.finditer(text[:45]))]
    for end in name_ends:
        who, rest = text[:end], after(NAME_END, text[end:]) if end else text
        if end and not WHO.fullmatch(who):
            break
        if action := _action_in(rest):
            return Clause(after(PRONOUN, who), *action, rest[action[1].end() :])
    return None


def later_rollers(text: str) -> Iterator[str]:
    """Who rolls in the rest of a line that has several turns."""
    for start in re.finditer(rf"(?<=[0-9,;.!|]) ?(?={LETTER})", text):
        clause = clause_in(text[start.end() : start.end() + 80])
        if clause and clause.who and clause.action == "roll" and clause.is_surely_play():
            yield clause.who


class Sheet:
    """Turns the rows of a spreadsheet into lines. A row of column names says what the cells below it are."""

    def __init__(self) -> None:
        self._separator = ""
        self._columns: list[tuple[str, str]] = []
        """Each column's kind, which is a group of `COLUMN` or else empty, and its name."""

    def is_heading(self, row: str) -> bool:
        """Whether the row names the columns. If so, they apply from now on."""
        for separator in (mark for mark in ",;\t|" if mark in row):
            names = _cells(row, separator)
            kinds = [found.lastgroup or "" if found else "" for found in map(COLUMN.fullmatch, names)]
            if len({*kinds} - {""}) > 1 and {*kinds} & {"dice", "move", "to"} and not has_sum(row):
                self._separator, self._columns = separator, list(zip(kinds, names, strict=True))
                return True
        return False

    def as_line(self, row: str) -> str:
        """The row without its quotes and empty cells. Under column names, it is worded as a turn."""
        if self._separator and (turn := self._as_turn(_cells(row, self._separator))):
            return turn
        if quoted := _QUOTED_CELL.search(row.strip()):
            row = ", ".join(filter(None, _cells(row.strip(), quoted["before"] or quoted["after"] or ",")))
        return visible(row).strip(" ,;|")

    def _as_turn(self, cells: list[str]) -> str:
        told: dict[str, list[str]] = {kind: [] for kind in (*COLUMN.groupindex, "")}
        for (kind, name), cell in zip_longest(self._columns[: len(cells)], cells, fillvalue=("move", "")):
            if isinstance(cell, str) and cell.strip("-–—"):
                told[kind].append(cell if kind else f"{name} {cell}")
        played = " ".join(told["dice"] + told["move"] + told["pawn"] + told["to"])
        if not (re.search("[0-9]", played) or told["card"]) or re.search(
            r"[^\W\d]{3}", "".join(told["turn"])
        ):
            return ""
        ends_on = len(told["pawn"]) == 2 and "".join(told["pawn"]).isdecimal()
        parts = [
            *told["move"],
            *([f"ends on {' and '.join(told['pawn'])}"] if ends_on else told["pawn"]),
            *(f"{''.join(told['source'][index : index + 1])} to {to}" for index, to in enumerate(told["to"])),
            *(f"({remark})" for remark in told["remark"] + told[""]),
            *(f"draws {card}" for card in told["card"] if card.lower() not in ("no", "none")),
        ]
        marker = "".join(f"{cell}. " for cell in told["turn"][:1] if cell.isdecimal())
        roll = f" rolls {' '.join(told['dice'])}" if told["dice"] else ""
        return visible(f"{marker}{' '.join(told['who'])}{roll}: {', '.join(parts)}").lstrip(": ")


def _cells(row: str, separator: str) -> list[str]:
    return [visible(cell) for cell in next(csv.reader([row], delimiter=separator, skipinitialspace=True))]


def _action_in(text: str) -> tuple[str, re.Match[str]] | None:
    """The name of the action that the text begins with, and its match."""
    for name, action in ACTIONS.items():
        found = action.match(text)
        # With no word for rolling, 3-1 is a step, unless a colon or a bracket closes it.
        is_sum = found and name == "roll" and found["between"] in tuple("+/–−-")
        if found and not (is_sum and not found["verb"] and not found["closed"]):
            return name, found
    return None


def number(word: str) -> int:
    """The value of a die or a space, in digits or in words."""
    names = {"start": 0, "home": 101} | {name: value for value, name in enumerate(NUMBER_WORDS)}
    return (
        int(word) if word.isdecimal() else next(n for name, n in names.items() if pattern(name).match(word))
    )


def dice_of(roll: re.Match[str]) -> tuple[int, int]:
    """The dice in a match of `ROLL`. The face 0 is 10."""
    a, b = (number(roll["both"] or roll[die]) or 10 for die in "ab")
    return a, b


def read_dice(text: str, count: int = 2, faces: int = 10) -> list[int]:
    """The one or two dice that a person has typed, written as a record may write them."""
    text, zero = split_comment(visible(text[:100]))[0].strip(" .!,"), faces == 10
    roll = ROLL.fullmatch(text) if count == 2 else None
    if roll:
        words = [roll["both"] or roll["a"], roll["both"] or roll["b"]]
    else:
        words = text.split()
        if len(words) != count or not all(word.isdecimal() or word.lower() in NUMBER_WORDS for word in words):
            wanted = "the die, like 3" if count == 1 else f"both dice, like 3 {min(faces, 9)}"
            raise ParseError(f"Type {wanted}.{' The face 0 is 10.' * zero}")
    for word in words:
        if (number(word) or 10) > faces:
            advice = f"they go from 1 to {faces}{', and the face 0 is 10' * zero}"
            raise ParseError(f"No die shows {word[:20]}: {advice}.")
    return [number(word) or 10 for word in words]
