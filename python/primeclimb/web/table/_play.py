"""Carrying a game on by a single action."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Literal

from primeclimb.bots import BUILT_IN
from primeclimb.errors import IllegalMove
from primeclimb.games import HUMAN, LONGEST_NAME, Session, without_waiting
from primeclimb.web._errands import stoppable
from primeclimb.web._frames import Scene, frame, scenes
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json, Word
from primeclimb.web._situation import situation
from primeclimb.web.table._match import Match, Ticket, resume


class Play(Ticket):
    action: Literal["look", "chance", "step", "bot", "undo", "skip", "by-hand"]
    step: str = ""
    dice: tuple[int, int] | None = None
    card: Word | None = None
    pawn: tuple[int, int, int] | None = None
    """A seat, and the spaces that its pawn is moved from and to."""


def act(offer: Offer, request: Play) -> Json:
    match = resume(offer, request)
    if request.action == "look":
        return reply(match)
    known = scenes(match.session)
    _apply(offer, match, request)
    try:
        return reply(match._replace(kept=offer.shelf.keep(match.session.game(), match.kept)), known)
    except OSError as error:
        answer = reply(match, known)
        answer["view"]["unkept"] = f"This game cannot be kept ({error.strerror}), so Save it before you go."
        return answer


def _apply(offer: Offer, match: Match, request: Play) -> None:
    session, bot = match.session, match.bots[match.session.state.player]
    match request.action:
        case "undo":
            if not session.undo(match.people, chance=session.real_dice):
                raise IllegalMove("there is nothing to take back")
        case "step":
            if bot is not None:
                raise IllegalMove(f"this move is {bot}'s to make")
            session.play(request.step)
        case "bot":
            if bot is None:
                raise IllegalMove("this move is a person's to make")
            player = without_waiting(offer.bot(bot), session.state)
            # Ours always answer, and share their tables with the other tabs.
            with nullcontext() if bot in BUILT_IN else stoppable():
                session.ask(player)
        case _ if session.real_dice:
            _follow_the_table(session, request)
        case "chance" if request.dice is None and request.card is None:
            session.chance()
        case _:
            raise IllegalMove("only a game with real dice is told its rolls and cards, or put right")


def _follow_the_table(session: Session, request: Play) -> None:
    if request.action == "skip":
        session.skip()
    elif request.action == "by-hand" and request.pawn:
        session.move_by_hand(*request.pawn)
    elif request.action == "chance" and request.dice:
        session.chance(request.dice)
    elif request.action == "chance" and request.card is not None:
        session.draw_any(request.card)
    else:
        raise IllegalMove("a game with real dice must be told the dice, the card or the pawn")


def reply(match: Match, known: Sequence[Scene] = ()) -> Json:
    """The game as it now stands. Of the `known` scenes, `keep` still hold, and `frames` come after them."""
    session = match.session
    story = scenes(session)
    shared = min(len(known), len(story))
    keep = next((index for index in range(shared) if known[index] != story[index]), shared)
    return {
        "ticket": match.ticket(),
        "keep": keep,
        "opening": [],
        "frames": [frame(scene, session.names) for scene in story[keep:]],
        "view": _view(match, story[-1].rolled if story else None),
    }


def _view(match: Match, rolled: tuple[int, ...] | None) -> Json:
    session, state, people = match.session, match.session.state, match.people
    return situation(state, session.names, rolled, choosing=state.player in people) | {
        "seats": [
            {"bot": bot, "name": "" if bot or seat.name == HUMAN else seat.name[:LONGEST_NAME], "sums": sums}
            for seat, bot, sums in zip(session.seats, match.bots, match.sums, strict=True)
        ],
        "turns": session.turns,
        "can_undo": session.can_undo(people, chance=session.real_dice),
        "solving": match.solving(),
        "file": f"primeclimb-{state.rules.preset}-{session.seed}.txt",
    }
