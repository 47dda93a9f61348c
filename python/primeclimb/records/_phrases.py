"""The words in which people write a game down, and how a remark is told from a turn."""

import re
import unicodedata

from primeclimb._core import rules_named


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ROLLS = r"(?:roll(?:s|ed|ing)?|throws?|threw|tossed|tosses|dice)"
DRAWS = r"(?:draws?|drew|draw(?:n|ed)|pick(?:s|ed)(?: up)?|pull(?:s|ed))"
MOVES = r"(?:move[sd]?|play(?:s|ed)?|goes|went)"
ARROW = r"(?:-+>|=+>|>|[→⇒➔➜⟶]|(?<![a-z])to(?![a-z]))"
KEEPER = r"(?:shift[ _-]?[0-9]|sweep|restrict)"
_DIE = rf"(?:[0-9]{{1,2}}(?![0-9])|(?:{'|'.join(NUMBER_WORDS)})(?![a-z]))"
DICE = (
    rf"(?:(?:an? )?(?:doubles?(?: of)?|pair of|two(?= \w+'?s\b)) ?"
    rf"(?P<both>[0-9]{{1,2}}|{'|'.join(NUMBER_WORDS)})"
    rf"(?:'?e?s)?\b|(?:an? )?(?P<a>{_DIE})(?:,? ?and ?| ?(?P<between>[,;&+/|–−-]) ?| )(?:an? )?(?P<b>{_DIE}))"
    r"(?![-+*x×/÷][0-9])"
)
SUM = r"[0-9] ?(?:[-+*x×·/÷–−]|plus|minus|times|divided by) ?[0-9]"
JOURNEY = rf"(?:[0-9]|start) ?{ARROW} ?(?:[0-9]|start|home)"

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_MARKER = pattern(
    r"(?:[>|`\"“] ?|[0-9]{1,2}:[0-5][0-9] (?=[^\W\d])"
    r"|[•◦▪‣·●] ?|[-*+–—](?: (?![0-9]+ ?(?:$|=))|(?=[a-z]))|\[[ x]?\] ?"
    r"|(?:turn|round|move|go|t) ?#?[0-9]+(?:[.,:)] ?| [-–—|] | (?=[^\W\d]|\()|$)"
    r"|[(\[#]?[0-9]{1,6}[a-d]?(?:\.(?![0-9])|[)\]]|:(?= ?[^\W\d])| [-–—|](?= [^\W\d])"
    r"|,? ?(?<![a-d])(?<=[ ,])(?=[^\W\d])(?!(?:to|x|and|plus|minus|times|divided)\b)) ?)*+"
)
_BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|\{([^{}]*)\}")
_PLAYED = pattern(
    rf"(?:and |then )?(?:{ROLLS} .*[0-9]|{DRAWS}\b.*|card:.*)"
    rf"|(?:(?:with|using|use[sd]|play\w*) (?:an? |the )?)?{KEEPER}[^a-z]*"
)
_ONLY_STEPS = pattern(r"(?:[^a-z]|x|to|then|and)*")
_STEP = pattern(f"{SUM}|{JOURNEY}")
_DICE = pattern(DICE)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WHEN = pattern(
    r"\b(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:[0-9]{2}){1,2}"
    rf"|[0-9]{{1,2}}(?:st|nd|rd|th)?(?: of)?[ -]{_MONTH}|{_MONTH} [0-9]{{1,2}}(?:st|nd|rd|th)?"
    r"|[0-9]{1,2}(?:[:.][0-5][0-9])? ?[ap]\.?m|[0-9]{1,2}:[0-5][0-9]|(?:19|20)[0-9]{2})(?![0-9])"
)
_CARD = "|".join(["go.?again", *(card.family.replace("-", ".?") for card in rules_named("classic").cards)])
_TURNLIKE = pattern(
    rf"(?:{DRAWS}|\bg[eo]ts?\b|\btakes\b|\btook\b|\bcard\b).*(?:{_CARD})|^(?:{_CARD})\b"
    r"|\bskip\w* (?:\w+ )?(?:turn|move|draw)\b|"
    rf"{SUM}|{JOURNEY}|\b{_DIE}(?: ?[,;&] ?| and (?:an? )?| ){_DIE}(?<=[0-9])|^[-+*x×/÷] ?[0-9]"
    r"|^[0-9]{1,3}\W*$"
    rf"|\b(?:{ROLLS}|{DRAWS}|move[sd]?|lands?|landed)\b.*(?:[0-9]|\b{_DIE})|\b{KEEPER}|^(?:{ROLLS}|{DRAWS})\b"
)
_DEED = pattern(
    rf"[0-9]|\b(?:{ROLLS}|{DRAWS}|move[sd]?|skip\w*|pass\w*|miss\w*|swap\w*"
    rf"|st(?:eal|ole)\w*|puts? back|card|again|{_DIE},? (?:and|{_DIE}))\b"
)


def visible(line: str) -> str:
    """The line without what an editor or a chat slips in unseen."""
    return line if line.isascii() and line.isprintable() else " ".join(line.translate(_INVISIBLE).split())


def unlisted(line: str) -> str:
    """The line without its bullet, number or emphasis."""
    marker = _MARKER.match(line)
    line = line[marker.end() :] if marker else line
    line = re.sub(r"^\(([^\d()]+)\)(?=:)", r"\1", line)  # Turn 4 (Child): ...
    return line.replace("**", "").lstrip() if line.startswith("**") else line


def without_comment(line: str) -> tuple[str, list[str]]:
    """What stands before `#` or `//`, with plain digits and punctuation; and what follows."""
    body, *comment = re.split(r"#|//", line, maxsplit=1)
    return unicodedata.normalize("NFKC", body).replace("\u2019", "'").strip(), [
        *filter(None, map(str.strip, comment))
    ]


def without_remarks(line: str) -> tuple[str, list[str]]:
    """A line's play, and its remarks. Brackets hold one, unless they hold the dice, a card or the move."""
    body, comment = without_comment(line)
    remarks: list[str] = []
    has_steps = _STEP.search(_BRACKETED.sub(" ", body))

    def opened(found: re.Match[str]) -> str:
        inside, before, after = found[0][1:-1].strip(), body[: found.start()], body[found.end() :]
        if _DICE.fullmatch(inside) and not re.search("[0-9]", before) and not re.match(" ?[*x×/÷]", after):
            return f" {inside}: "
        if _ONLY_STEPS.fullmatch(inside) and _STEP.search(inside):
            if re.match(" ?[-+*x×/÷] ?[0-9]", after):
                return f"{inside})"
            if not has_steps:
                return f" {inside} "
        if _PLAYED.fullmatch(inside):
            return f", {inside}, "
        remarks.extend(filter(None, [inside]))
        return " "

    return " ".join(_BRACKETED.sub(opened, body).split()), remarks + comment


def may_be_a_turn(text: str, *, of_a_seat: bool) -> bool:
    """Whether text that cannot be read as a turn is too like one to be kept as a remark."""
    text = _WHEN.sub("…", text)
    return bool(_TURNLIKE.search(text) or (of_a_seat and _DEED.search(text)))


def number(word: str) -> int:
    if word.isdecimal():
        return int(word)
    return next(value for value, name in enumerate(NUMBER_WORDS) if pattern(name).fullmatch(word))
