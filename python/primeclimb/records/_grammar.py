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
BREAK = r"[_:,;.!|=()\[\]–—-]*+"

# Turns

DICE = rf"""(?: (?:an?_)? (?: doubles?(?:_of)? | pair_of | two(?=_\w+'?s\b) ) _?(?P<both>{DIE}) (?:'?e?s)?
              | (?:an?_)? (?P<a>{DIE}) (?: ,?_?and_? | _?(?P<between>[,;&+/|–−-])_? | _ ) (?:an?_)? (?P<b>{DIE})
            ) (?![-+*x×/÷][0-9])"""
ROLL = pattern(rf"(?: (?P<verb>{ROLLS}|{GETS}) (?:_again)? [_:=]*+ )? [(\[]? {DICE} (?P<closed>[)\]]|_?:)?")
DRAW = pattern(rf"(?: {DRAWS} | {GETS} (?=.{{0,12}}?(?:{CARD}|[+±])) ) [_:]*+")
MOVE = pattern(rf"""{MOVES}[_:=]*+ | (?= (?:from_|pawn_)? (?: \(?{SIGN}?_?[0-9] | start_?{ARROW} ) | {ARROW}
                  | {KEEPER} | shift\b | magic\b | stay | (?:land|end)\w*_(?:on|at)\b )""")
SKIP = pattern(rf"""(?: pass(?:es|ed)? | (?:skip|miss)(?:s|es|ed|ped)? (?:_(?:the|a|his|her|their|my))?
                      | (?:forg[eo]ts?_to | (?:does|did)_?n[o']t) (?=_(?:roll|move|draw)) | {DRAWS} _no(?=thing|_card)
                    ) _?(?P<what>turn|go|roll|move|draw(?:ing|_a_card)?|card|thing)? (?=$|[,;.!])""")
PUT_BACK = pattern(r"puts?_back[_:]*+")
OTHER_CARD = pattern(r"(?P<who>.{0,100}?)_?(?:draws?|drew)_another_card_?:_?(?P<name>.+)")
BY_HAND = pattern(rf"""(?=.*by_hand) (?:{MOVES}[_:]*)? (?P<before>by_hand[_:]*)?
                       (?:from_)?(?P<source>{SPACE})_?{ARROW}_?(?P<target>{SPACE}) (?(before)|,?_by_hand)""")
ACTIONS = {"by hand": BY_HAND, "skip": SKIP, "put back": PUT_BACK, "roll": ROLL, "draw": DRAW, "move": MOVE}
"""What can follow a player's name. The first that matches counts."""

LEAD_IN = pattern(rf"{BREAK} {THEN}")
NAME_END = pattern(rf"(?:'s(?:_turn|_go|_pawn)?)? (?:[_:,;.|>)–—]|-_)*+ {THEN}")
BEFORE_MOVE = pattern(r"(?: [_:,;|=>→–—] | \.(?!\.) | -+[_>] )*+")
NEXT_CLAUSE = pattern(rf"\.\.\. | [,;.!] [^0-9,;.!]*? \b(?:{ROLLS}|{DRAWS}) | \bcard_?:")
BEFORE_CARD = pattern(r"""(?: (?:an?|the|red|prime|card|keeper|action)\b[_:]* | ["“'] )*+""")
SHIFT_FACE = pattern(r"^(?: ± | \+_?(?:/|or)?_?[-−–] | plus_or_minus | add_or_subtract )_?(?=[0-9])")

# Lines

MARKER = pattern(rf"""(?: [>|`•◦▪‣·●]_? | \[[_x]?\]_?                              # a quotation or a bullet
    | [-*+–—] (?: _(?![0-9]+_?(?:$|=)) | (?=[a-z]) )                               # a dash, but not "- 3 = 11"
    | [0-9]{{1,2}}:[0-5][0-9] (?:_?[ap]m)? [_,|]+ (?={LETTER})                     # a time
    | (?:turn|round|move|go|t)_?\#?[0-9]+ (?: [.,:)]_? | _[-–—|]_ | _(?={LETTER}|\() | $ )
    | [(\[\#]? (?P<number>[0-9]{{1,6}})[a-d]?                                      # a number in a list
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
BRACKETED = pattern(r"\( [^()]* \) | \[ [^\[\]]* \] | \{ [^{}]* \}")

# Remarks

_MONTH = r"(?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec )(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
WHEN = pattern(rf"""\b(?: [0-9]{{4}}([-/.])[0-9]{{1,2}}\1[0-9]{{1,2}} | [0-9]{{1,2}}([-/.])[0-9]{{1,2}}\2(?:[0-9]{{2}}){{1,2}}
    | [0-9]{{1,2}}(?:st|nd|rd|th)?(?:_of)?[-_]{_MONTH} | {_MONTH}_[0-9]{{1,2}}(?:st|nd|rd|th)? | (?:19|20)[0-9]{{2}}
    | [0-9]{{1,2}}(?:[:.][0-5][0-9])?_?[ap]\.?m | [0-9]{{1,2}}:[0-5][0-9]
    | [0-9]+_?(?:sec|min|hour|year|yr)[a-z]* | aged?_[0-9]+ )(?![0-9])""")
ABOUT_THE_DAY = pattern(r"(?:date|day|time|when|where|place|venue|location|score|ages?)_?[:,;|]")
NOTE = pattern(r"(?:notes?|n\.?b\.?|p\.?s\.?|comments?|remarks?)_?:")
BUMP = pattern(r"(?:no_|without_)?bump")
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
    """Whether a remark on a turn's own line may change the game. There, any number may be a space."""
    has_number = re.search("[0-9]", WHEN.sub("", remark)) and not _WHAT_IF.search(remark)
    return bool(has_number) or turn_like(remark) or rule_like(remark)


def visible(line: str) -> str:
    """The line with single spaces, and without the invisible characters that editors and chats put in."""
    return " ".join((line if line.isascii() else line.translate(_INVISIBLE)).split())


def split_comment(line: str) -> tuple[str, list[str]]:
    """What stands before `#` or `//`, with plain digits and punctuation, and the comment if there is one."""
    body, *comment = re.split(r"#|//", line, maxsplit=1)
    body = unicodedata.normalize("NFKC", body).replace("\u2019", "'").replace("**", "").strip(" `")
    return body, [text.strip() for text in comment if text.strip()]


def cells(line: str) -> list[str]:
    """The cells of a spreadsheet's row. Commas and semicolons stay in a line that has no quoted cell."""
    quoted = _QUOTED_CELL.search(line)
    separator = next((mark for mark in "\t|" if mark in line.strip()), None)
    separator = (quoted and (quoted["before"] or quoted["after"] or ",")) or separator
    return split_row(line, separator) if separator else [visible(line)]


def split_row(line: str, separator: str) -> list[str]:
    return [visible(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def match_action(text: str) -> tuple[str, re.Match[str]] | None:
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
