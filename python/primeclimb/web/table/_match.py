"""A game at the table, and the ticket that carries it from one request to the next."""

from typing import Annotated, NamedTuple

from pydantic import Field

from primeclimb._core import MAX_PLAYERS
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed
from primeclimb.bots import require_playable
from primeclimb.errors import InvalidArgument
from primeclimb.games import Session, how_far, seats_in_record, solve_meanwhile, without_waiting
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Body, Json, Seed, Word


class Ticket(Body):
    """A game in progress, whole: the server remembers nothing between requests."""

    record: str
    seed: Seed
    bots: Annotated[list[Word | None], Field(max_length=MAX_PLAYERS)]
    sums: list[bool] = Field(default_factory=list, max_length=MAX_PLAYERS)
    real: bool = False
    kept: Word | None = None
    """Its place on the shelf."""


class Match(NamedTuple):
    session: Session
    bots: list[str | None]
    """The name of the bot in each seat that has one."""
    sums: list[bool]
    """Whether the person in each seat does the sums."""
    kept: str | None = None

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    def ticket(self) -> Json:
        session = self.session
        return {
            "record": session.dumps(),
            "seed": str(session.seed),
            "bots": self.bots,
            "sums": self.sums,
            "real": session.real_dice,
            "kept": self.kept,
        }

    def solving(self) -> Json | None:
        """How far this game's solve has got, if one is under way, and what serves until it ends."""
        session, state = self.session, self.session.state
        done = solve_meanwhile(state)
        if done is None:
            return None
        waiting = [
            name
            for name, seat in zip(session.names, session.seats, strict=True)
            if seat.bot is not None and without_waiting(seat.bot, state) is not seat.bot
        ]
        stand_in = f", and a stand-in plays for {listed(waiting)}" if waiting else ""
        words = f"Solving the game, just this once ({how_far(state) or 'waiting its turn'})."
        return {"done": done, "words": f"{words} Play on: until then, figures are estimates{stand_in}."}


def resume(offer: Offer, ticket: Ticket) -> Match:
    session = Session.loads(ticket.record)
    session.seat(seats_in_record(session.names, session.start, offer.bots))
    session.seed, session.real_dice = chosen_seed(int(ticket.seed)), ticket.real
    return seated(offer, session, ticket.bots, ticket.sums)._replace(kept=ticket.kept)


def seated(offer: Offer, session: Session, bots: list[str | None], sums: list[bool]) -> Match:
    """The match, if these bots are on offer and can play it."""
    start = session.start
    if len(bots) != start.players:
        raise InvalidArgument(f"bots: this game has {start.players} seats, not {len(bots)}")
    for name in bots:
        if name is not None:
            require_playable(offer.bot(name), start.rules, start.players)
    doing = {seat for seat, does in enumerate(sums) if does}
    return Match(session, bots, [bot is None and seat in doing for seat, bot in enumerate(bots)])
