"""Starting a game, and carrying one on by a single action."""

from typing import NamedTuple

from primeclimb._core import Move, State
from primeclimb._seeds import chosen_seed
from primeclimb.bots import require_playable
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import (
    Session,
    offered,
    person,
    roll_for_start,
    seats_in_record,
    solve_meanwhile,
    without_waiting,
)
from primeclimb.web._choices import choices
from primeclimb.web._frames import Moment, frame, moments, opening, position
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json, NewGame, Play, SavedGame, Ticket


class Match(NamedTuple):
    """A game, with the name of the bot in each seat that has one."""

    session: Session
    bots: list[str | None]

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]


def deal(offer: Offer, request: NewGame) -> Json:
    """A new game, in which the dice have decided who starts."""
    board = State(rules=request.rules, players=len(request.seats))
    bots = [seat.bot for seat in request.seats]
    _check_bots(offer, bots, board)
    seed = chosen_seed(None if request.seed is None else int(request.seed))
    starter, rounds = roll_for_start(seed, board.players, board.rules.die)
    start = State(rules=board.rules, players=board.players, player=starter)
    seats = [
        person(seat.name, offer.bots) if seat.bot is None else offered(seat.bot, offer.bots)
        for seat in request.seats
    ]
    session = Session(start, seed=seed)
    session.seat(seats)
    return _reply(Match(session, bots), []) | {"opening": opening(session, rounds)}


def open_record(offer: Offer, request: SavedGame) -> Json:
    """A saved game. A seat named after a bot that can play here is that bot's; the rest are people's."""
    session = _load(offer, request.record)
    bots = [None if seat.bot is None else seat.spec for seat in session.seats]
    return _reply(Match(session, bots), []) | {"opening": []}


def resume(offer: Offer, ticket: Ticket) -> Match:
    session = _load(offer, ticket.record)
    session.seed = chosen_seed(int(ticket.seed))
    _check_bots(offer, ticket.bots, session.start)
    return Match(session, ticket.bots)


def act(offer: Offer, request: Play) -> Json:
    match = resume(offer, request)
    session, bot = match.session, match.bots[match.session.state.player]
    known = [] if request.action == "look" else moments(session)
    if request.action == "chance":
        session.chance()
    elif request.action == "undo":
        if not session.undo(match.people):
            raise IllegalMove("there is nothing to take back")
    elif request.action == "step":
        if bot is not None:
            raise IllegalMove(f"this move is {bot}'s to make")
        session.play(request.step)
    elif request.action == "bot":
        if bot is None:
            raise IllegalMove("this move is a person's to make")
        session.ask(without_waiting(offer.bot(bot), session.state))
    return _reply(match, known)


def _load(offer: Offer, record: str) -> Session:
    session = Session.loads(record)
    session.seat(seats_in_record(session.names, session.start, offer.bots))
    return session


def _check_bots(offer: Offer, bots: list[str | None], state: State) -> None:
    if len(bots) != state.players:
        raise InvalidArgument(f"bots: this game has {state.players} seats, not {len(bots)}")
    for name in bots:
        if name is not None:
            require_playable(offer.bot(name), state.rules, state.players)


def _reply(match: Match, known: list[Moment]) -> Json:
    """The game as it now stands. Of the `known` moments, `keep` still hold, and `frames` come after them."""
    session = match.session
    story = moments(session)
    shared = min(len(known), len(story))
    keep = next((index for index in range(shared) if known[index] != story[index]), shared)
    return {
        "ticket": {"record": session.dumps(), "seed": str(session.seed), "bots": match.bots},
        "keep": keep,
        "frames": [frame(moment, session.names) for moment in story[keep:]],
        "view": _view(match, story[-1].rolled if story else session.start.dice),
    }


def _view(match: Match, rolled: tuple[int, ...]) -> Json:
    session, state, people = match.session, match.session.state, match.people
    movers = (event.what.player for event in session.history if isinstance(event.what, Move))
    return {
        "rules": state.rules,
        "names": session.names,
        "phase": state.phase,
        "player": state.player,
        "turns": session.turns,
        "position": position(state, rolled if state.dice else ()),
        "card": state.card,
        "magic": bool(state.magic),
        "choices": choices(state, session.names) if state.phase == "move" and state.player in people else [],
        "can_undo": bool(session.pending) or any(mover in people for mover in movers),
        "solving": solve_meanwhile(state),
    }
