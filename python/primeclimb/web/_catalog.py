"""All that a page needs before a game: the games and bots on offer, and the board's colours."""

from primeclimb._core import GOAL, MAX_PLAYERS, colors, factors, rules_named
from primeclimb._rules import Rules
from primeclimb._text import printable
from primeclimb.bots import BUILT_IN, describe
from primeclimb.games import FAMILY_GAMES, LONGEST_NAME, USUAL_RIVAL
from primeclimb.learn import LEVELS, MAX_PRINTED
from primeclimb.show import CREDITS, HEX, SEAT_HEX, SIGNS, bot_title, rules_title, summary
from primeclimb.web._offer import Offer
from primeclimb.web._requests import MAX_FILE, Json

_LADDER = ("easy", "medium", "hard", "expert", "perfect")


def catalog(offer: Offer) -> Json:
    return {
        "games": [
            {
                "rules": game.rules,
                "title": game.title,
                "about": game.about,
                "minutes": game.minutes,
                "signs": " ".join(SIGNS[op] for op in rules_named(game.rules).ops),
                "opponent": game.rival,
                "learning": game.learning,
            }
            for game in FAMILY_GAMES
        ],
        "presets": [
            {"rules": rules, "title": rules_title(rules), "about": summary(rules)} for rules in Rules
        ],
        "bots": [
            {
                "name": name,
                "title": bot_title(name),
                "group": _group(name),
                "description": printable(describe(bot))[:200] or "A bot of your own.",
            }
            for name, bot in ({name: offer.bots[name] for name in _LADDER} | offer.bots).items()
        ],
        "defaults": {
            "rules": offer.rules,
            "seed": None if offer.seed is None else str(offer.seed),
            "opponent": offer.opponent,
            "usual": USUAL_RIVAL,
            "understudy": "expert",
        },
        "puzzles": {"rules": Rules.CLASSIC_NOCARDS, "levels": LEVELS, "most": MAX_PRINTED},
        "spaces": [_patches(space) for space in range(GOAL + 1)],
        "palette": HEX | {f"seat-{seat}": color for seat, color in enumerate(SEAT_HEX)},
        "credits": CREDITS,
        "shared": offer.invitation and offer.invitation.addresses,
        "limits": {"name": LONGEST_NAME, "seats": MAX_PLAYERS, "file": MAX_FILE},
    }


def _group(bot: str) -> str:
    if bot in _LADDER:
        return "Bots, from gentle to strong"
    return "Other bots" if bot in BUILT_IN else "Your own bots"


def _patches(space: int) -> list[Json]:
    """A patch of colour for each prime factor; a space with none has one patch and no prime."""
    primes = factors(space) or (None,)
    return [{"prime": prime, "color": color} for prime, color in zip(primes, colors(space), strict=True)]
