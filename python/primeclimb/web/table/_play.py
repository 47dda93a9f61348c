"""Carrying a game on by a single action."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Literal

from primeclimb._core import Move
from primeclimb.bots import BUILT_IN
from primeclimb.errors import IllegalMove
from primeclimb.games import HUMAN, LONGEST_NAME, without_waiting
from primeclimb.web._errands import stoppable
from primeclimb.web._frames import Moment, frame, moments
from primeclimb.web._offer import Offer
from primeclimb.web._requests import Json, Word
from primeclimb.web._situation import situation
from primeclimb.web.table._match import Match, Ticket, resume


class Play(Ticket):
    action: Literal["look", "chance", "step", "bot", "undo"]
    step: str = ""
    dice: tuple[int, int] | None = None
    card: Word | None = None


def act(offer: Offer, request: Play) -> Json:
    match = resume(offer, request)
    session, bot = match.session, match.bots[match.session.state.player]
    known = [] if request.action == "look" else moments(session)
    if request.action == "chance":
        _chance(match, request.dice or request.card)
    elif request.action == "undo":
        if not session.undo(match.people, chance=session.real_dice):
            raise IllegalMove("there is nothing to take back")
    elif request.action == "step":
        if bot is not None:
            raise IllegalMove(f"this move is {bot}'s to make")
        session.play(request.step)
    elif request.action == "bot":
        if bot is None:
            raise IllegalMove("this move is a person's to make")
        player = without_waiting(offer.bot(bot), session.state)
        # Ours always answer, and share their tables with the other tabs.
        with nullcontext() if bot in BUILT_IN else stoppable():
            session.ask(player)
    return reply(match, known)


def _chance(match: Match, outcome: tuple[int, int] | str | None) -> None:
    if match.session.real_dice == (outcome is None):
        raise IllegalMove("a game with real dice is told each roll and card, and no other game is")
    match.session.chance(outcome)


def reply(match: Match, known: Sequence[Moment] = ()) -> Json:
    """The game as it now stands. Of the `known` moments, `keep` still hold, and `frames` come after them."""
    session = match.session
    story = moments(session)
    shared = min(len(known), len(story))
    keep = next((index for index in range(shared) if known[index] != story[index]), shared)
    return {
        "ticket": match.ticket(),
        "keep": keep,
        "opening": [],
        "frames": [frame(moment, session.names) for moment in story[keep:]],
        "view": _view(match, story[-1].rolled if story else None),
    }


def _view(match: Match, rolled: tuple[int, ...] | None) -> Json:
    session, state, people = match.session, match.session.state, match.people
    undoable = (
        what.player in people if isinstance(what, Move) else session.real_dice
        for _, what, _ in session.history
    )
    return situation(state, session.names, rolled, choosing=state.player in people) | {
        "seats": [
            {"bot": bot, "name": "" if bot or seat.name == HUMAN else seat.name[:LONGEST_NAME], "sums": sums}
            for seat, bot, sums in zip(session.seats, match.bots, match.sums, strict=True)
        ],
        "turns": session.turns,
        "deck": state.deck,
        "can_undo": bool(session.pending) or any(undoable),
        "solving": match.solving(),
        "file": f"primeclimb-{state.rules.preset}-{session.seed}.txt",
    }
