"""All that the page needs before a game: rule sets, bots, the board's colours and the rule book."""

from primeclimb._core import MAX_PLAYERS, colors, factors
from primeclimb._rules import Rules
from primeclimb._text import printable
from primeclimb.bots import Need, describe, needs_of
from primeclimb.show import CREDITS, FINISH, HEX, SEAT_HEX, card_text, sections, summary
from primeclimb.tables import is_solvable
from primeclimb.web._offer import Offer
from primeclimb.web._requests import MAX_BODY, MAX_NAME, Json


def catalog(offer: Offer) -> Json:
    return {
        "rules": [_rule_set(rules) for rules in Rules],
        "bots": [
            {
                "name": name,
                "description": printable(describe(bot))[:200] or "A bot of your own.",
                "solved_only": Need.SOLVED_GAME in needs_of(bot),
            }
            for name, bot in offer.bots.items()
        ],
        "defaults": {
            "rules": offer.rules,
            "seed": None if offer.seed is None else str(offer.seed),
            "opponent": offer.opponent,
            "understudy": "expert",
        },
        "spaces": [_patches(space) for space in range(FINISH + 1)],
        "palette": HEX | {f"seat-{seat}": color for seat, color in enumerate(SEAT_HEX)},
        "cards": {card.name: card_text(card.name) for card in Rules.CLASSIC.cards},
        "credits": CREDITS,
        "limits": {"name": MAX_NAME, "body": MAX_BODY},
    }


def _rule_set(rules: Rules) -> Json:
    most = MAX_PLAYERS
    return {
        "name": rules,
        "summary": summary(rules),
        "max_players": most,
        "solved_for": [players for players in range(2, most + 1) if is_solvable(rules, players)],
        "sections": sections(rules),
    }


def _patches(space: int) -> list[Json]:
    """A patch of colour for each prime factor; a space with none has one patch and no prime."""
    primes = factors(space) or (None,)
    return [{"prime": prime, "color": color} for prime, color in zip(primes, colors(space), strict=True)]
