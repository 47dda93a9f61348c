"""Sitting down to a game: a new one, one from a file or the shelf, or the same one with other players."""

from typing import Annotated

from pydantic import Field

from primeclimb import games
from primeclimb._core import MAX_PLAYERS, State
from primeclimb._seeds import chosen_seed
from primeclimb.games import LONGEST_NAME, Session
from primeclimb.show import rules_title
from primeclimb.web._frames import opening
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Body, Json, Seed, Word, file_text
from primeclimb.web.table._match import Match, Ticket, resume, seated
from primeclimb.web.table._play import reply

_RECENT = 6


class Seat(Body):
    """A bot that the command offered, or else a person."""

    bot: Word | None = None
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""
    sums: bool = False


_Seats = Annotated[list[Seat], Field(max_length=MAX_PLAYERS)]


class NewGame(Body):
    rules: Word
    seats: _Seats
    seed: Seed | None = None
    real: bool = False
    first: int = 0
    """Who starts at a real table, where the players have rolled for it."""


class SavedFile(Body):
    data: str
    seats: _Seats | None = None
    """Those that the user chose, in place of the record's."""
    real: bool = False


class Recent(Body):
    finished: bool | None = False
    """With `None`, both kinds."""


class KeptGame(Body):
    kept: Word
    seats: _Seats | None = None
    sums: list[bool] = Field(default_factory=list, max_length=MAX_PLAYERS)


class NewSeats(Ticket):
    seats: _Seats


def deal(offer: Offer, request: NewGame) -> Json:
    board = State(rules=request.rules, players=len(request.seats))
    seed = chosen_seed(None if request.seed is None else int(request.seed))
    starter, rounds = (
        (request.first, []) if request.real else games.roll_for_start(seed, board.players, board.rules.die)
    )
    session = Session(State(rules=board.rules, players=board.players, player=starter), seed=seed)
    session.real_dice = request.real
    return reply(_with_seats(offer, session, request.seats)) | {"opening": opening(session, rounds)}


def open_file(offer: Offer, request: SavedFile) -> Json:
    session = Session.loads(file_text(request.data))
    session.real_dice |= request.real
    return reply(_carried_on(offer, session, request.seats or [], []))


def recent(offer: Offer, request: Recent) -> Json:
    def row(kept: games.Kept) -> Json:
        game = kept.game
        return {
            "kept": kept.ticket,
            "names": games.seat_names(games.seats_in_record(game.names, game.start, offer.bots)),
            "title": rules_title(game.rules),
            "turns": game.turns,
            "played": kept.played.isoformat(),
        }

    return {"games": [row(kept) for kept in offer.shelf.recent(_RECENT, finished=request.finished)]}


def open_kept(offer: Offer, request: KeptGame) -> Json:
    kept = offer.shelf.open(request.kept)
    session = Session.resume(kept.game)
    return reply(_carried_on(offer, session, request.seats or [], request.sums)._replace(kept=kept.ticket))


def reseat(offer: Offer, request: NewSeats) -> Json:
    return reply(
        _with_seats(offer, resume(offer, request).session, request.seats)._replace(kept=request.kept)
    )


def reopen(offer: Offer, ticket: Ticket) -> Json:
    """The same game, with a person for each bot that is not on offer."""
    bots = [bot if bot in offer.bots else None for bot in ticket.bots]
    return reply(resume(offer, ticket.model_copy(update={"bots": bots})))


def _with_seats(offer: Offer, session: Session, seats: list[Seat]) -> Match:
    match = seated(offer, session, [seat.bot for seat in seats], [seat.sums for seat in seats])
    session.seat(
        [
            games.person(seat.name, offer.bots) if seat.bot is None else games.offered(seat.bot, offer.bots)
            for seat in seats
        ]
    )
    return match


def _carried_on(offer: Offer, session: Session, chosen: list[Seat], sums: list[bool]) -> Match:
    """The `chosen` take the first seats, and the record's players the rest. A name left blank is kept."""
    seats = []
    for index, was in enumerate(games.seats_in_record(session.names, session.start, offer.bots)):
        recorded = Seat(bot=was.spec if was.bot else None, sums=any(sums[index : index + 1]))
        seat = chosen[index] if index < len(chosen) else recorded
        seats.append(seat.model_copy(update={"name": seat.name or ("" if was.bot else was.name)}))
    return _with_seats(offer, session, seats)
