"""The game at the table: what is on offer, sitting down to a game, and carrying it on by one action.

The server remembers no game between requests. Each request carries a `Ticket` with the whole record.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from primeclimb import games
from primeclimb._core import GOAL, MAX_PLAYERS, State, colors, factors, rules_named
from primeclimb._rules import Rules
from primeclimb._seeds import chosen_seed
from primeclimb._text import listed, printable
from primeclimb.bots import BUILT_IN, describe, require_playable
from primeclimb.errors import IllegalMove, InvalidArgument
from primeclimb.games import HUMAN, LONGEST_NAME, USUAL_RIVAL, Session
from primeclimb.learn import LEVELS, MAX_PRINTED
from primeclimb.records import RulesNotGiven
from primeclimb.show import CREDITS, FAMILY_GAMES, HEX, SEAT_HEX, SIGNS, bot_title, rules_title, summary
from primeclimb.web._endpoints import MAX_FILE, NEEDS_RULES, Body, Endpoint, Json, Seed, Word, file_text
from primeclimb.web._views import Scene, frame, opening, scenes, situation
from primeclimb.web._visit import Visit

_LADDER = ("easy", "medium", "hard", "expert", "perfect")
_RECENT_GAMES = 6


def catalog(visit: Visit, request: Body) -> Json:
    """Return all that a page needs before a game: the games and bots on offer, and the board's colours."""
    config, lesson = visit.config, visit.config.lesson
    is_set = lesson.sums is not None  # `--rules` alone, for a grown-up's game, sets no lesson
    puzzle_rules = lesson.rules if is_set and lesson.rules else Rules.CLASSIC_NOCARDS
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
        "boxed": Rules.CLASSIC,
        "bots": [
            {
                "name": name,
                "title": bot_title(name),
                "group": _bot_group(name),
                "description": printable(describe(bot))[:200] or "A bot of your own.",
            }
            for name, bot in ({name: config.bots[name] for name in _LADDER} | config.bots).items()
        ],
        "defaults": {
            "rules": lesson.rules,
            "seed": None if config.seed is None else str(config.seed),
            "opponent": lesson.rival,
            "sums": lesson.sums,
            "puzzles": lesson.puzzles,
            "lesson": is_set,
            "usual": USUAL_RIVAL,
            "understudy": "expert",
        },
        "puzzles": {"rules": puzzle_rules, "levels": LEVELS, "most": MAX_PRINTED},
        "spaces": [_patches(space) for space in range(GOAL + 1)],
        "palette": HEX | {f"seat-{seat}": color for seat, color in enumerate(SEAT_HEX)},
        "credits": CREDITS,
        "shared": config.sharing and config.sharing.class_addresses(),
        "teacher": "teacher.html" if visit.is_teacher else None,
        "pupil": visit.pupil_name() or None,
        "known": visit.browser is not None,
        "limits": {"name": LONGEST_NAME, "seats": MAX_PLAYERS, "file": MAX_FILE},
    }


def _bot_group(bot: str) -> str:
    if bot in _LADDER:
        return "Bots, from gentle to strong"
    return "Other bots" if bot in BUILT_IN else "Your own bots"


def _patches(space: int) -> list[Json]:
    """Return a patch of colour for each prime factor. A space with none has one patch, with no prime."""
    primes = factors(space) or (None,)
    return [{"prime": prime, "color": color} for prime, color in zip(primes, colors(space), strict=True)]


class Ticket(Body):
    """A game in progress, as the page holds it. Browsers store these, so old ones must stay valid."""

    record: str
    seed: Seed
    bots: Annotated[list[Word | None], Field(max_length=MAX_PLAYERS)]
    sums: list[bool] = Field(default_factory=list, max_length=MAX_PLAYERS)
    """Who does the sums. If it is left out, the record says."""
    real: bool = False
    kept: Word | None = None
    """Which of the saved games this is."""


class Match(NamedTuple):
    """A game in progress, as the server holds it during one request."""

    session: Session
    bots: list[str | None]
    """The name of the bot in each seat that has one."""
    kept: str | None = None

    @property
    def people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.bots) if bot is None]

    @property
    def sums(self) -> list[bool]:
        """Whether the person in each seat does the sums."""
        return [seat in self.session.sums for seat in range(len(self.bots))]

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
        """Say how far the solve of these rules has got, if one is under way."""
        session, state = self.session, self.session.state
        done = games.solve_meanwhile(state)
        if done is None:
            return None
        waiting = [
            name
            for name, seat in zip(session.names, session.seats, strict=True)
            if not seat.is_person and games.without_waiting(seat.bot, state) is not seat.bot
        ]
        stand_in = f", and a stand-in plays for {listed(waiting)}" if waiting else ""
        words = f"Solving the game, just this once ({games.how_far(state) or 'waiting its turn'})."
        return {"done": done, "words": f"{words} Play on: until then, figures are estimates{stand_in}."}


def resume(visit: Visit, ticket: Ticket) -> Match:
    session = Session.loads(ticket.record)
    session.seat(games.seats_in_record(session.names, session.start, visit.config.bots))
    session.seed, session.real_dice = chosen_seed(int(ticket.seed)), ticket.real
    return _match(visit, session, ticket.bots, ticket.sums)._replace(kept=ticket.kept)


def game_endpoint(path: str, answer: Callable[[Match], Json]) -> Endpoint:
    """Return an endpoint that takes only a ticket, and answers a question about its game."""
    return Endpoint(path, Ticket, lambda visit, ticket: answer(resume(visit, ticket)))


def _match(visit: Visit, session: Session, bots: list[str | None], sums: list[bool]) -> Match:
    """Check that these bots are on offer and can play this game, and note who does the sums."""
    start = session.start
    if len(bots) != start.players:
        raise InvalidArgument(f"bots: this game has {start.players} seats, not {len(bots)}")
    for name in bots:
        if name is not None:
            require_playable(visit.config.bot(name), start.rules, start.players)
    doing = {seat for seat, does in enumerate(sums) if does} if sums else session.sums
    session.sums = frozenset(seat for seat, bot in enumerate(bots) if bot is None and seat in doing)
    return Match(session, bots)


def _reply(match: Match, known: Sequence[Scene] = ()) -> Json:
    """Describe the game as it now stands.

    The page has shown the `known` scenes. The first `keep` of them still hold, and `frames` follow those.
    """
    session, state, people = match.session, match.session.state, match.people
    story = scenes(session)
    shared = min(len(known), len(story))
    keep = next((index for index in range(shared) if known[index] != story[index]), shared)
    rolled = story[-1].rolled if story else None
    view = situation(state, session.names, rolled, choosing=state.player in people) | {
        "seats": [
            {"bot": bot, "name": "" if bot or seat.name == HUMAN else seat.name[:LONGEST_NAME], "sums": sums}
            for seat, bot, sums in zip(session.seats, match.bots, match.sums, strict=True)
        ],
        "turns": session.turns,
        "can_undo": session.can_undo(people, chance=session.real_dice),
        "solving": match.solving(),
        "file": f"primeclimb-{state.rules.preset}-{session.seed}.txt",
    }
    frames = [frame(scene, session.names) for scene in story[keep:]]
    return {"ticket": match.ticket(), "keep": keep, "opening": [], "frames": frames, "view": view}


class Seat(Body):
    """A bot that is on offer, or else a person."""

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


class RecordFile(Body):
    data: str
    seats: _Seats | None = None
    """The players that the user chose, in place of the record's."""
    rules: Word | None = None
    """For a typed record that does not say which game it is."""
    real: bool = False


class Recent(Body):
    finished: bool | None = False
    """`None` asks for both finished and unfinished games."""


class KeptGame(Body):
    kept: Word
    seats: _Seats | None = None
    sums: list[bool] = Field(default_factory=list, max_length=MAX_PLAYERS)
    """Who does the sums. Version 0.1 noted this in the browser, and not in the record."""


class NewSeats(Ticket):
    seats: _Seats


def new_game(visit: Visit, request: NewGame) -> Json:
    board = State(rules=request.rules, players=len(request.seats))
    seed = chosen_seed(None if request.seed is None else int(request.seed))
    starter, rounds = (
        (request.first, []) if request.real else games.roll_for_start(seed, board.players, board.rules.die)
    )
    session = Session(State(rules=board.rules, players=board.players, player=starter), seed=seed)
    session.real_dice = request.real
    match = _with_seats(visit, session, request.seats)
    names = [seat.name for seat in request.seats if seat.bot is None and seat.name.strip()]
    if names and not visit.is_teacher and not visit.pupil_name():
        visit.choose_pupil(names[0])
    _refuse_if_full(visit)
    return _reply(match) | {"opening": opening(session, rounds)}


def _refuse_if_full(visit: Visit) -> None:
    """Refuse a guest's new game if there is no room to keep it. Any other trouble is reported in play."""
    try:
        visit.games().check_room()
    except games.StoreFull as full:
        raise InvalidArgument(f"{full.strerror}.") from None
    except OSError:
        pass


def open_file(visit: Visit, request: RecordFile) -> Json:
    try:
        session = Session.loads(file_text(request.data), rules=request.rules)
    except RulesNotGiven:
        return NEEDS_RULES
    session.real_dice |= request.real
    return _reply(_carried_on(visit, session, request.seats or [], []))


def recent_games(visit: Visit, request: Recent) -> Json:
    kept = []
    with suppress(OSError):  # a visitor whose games cannot be kept has none
        kept = visit.games().recent(_RECENT_GAMES, finished=request.finished)
    bots = visit.config.bots
    rows = [
        {
            "kept": saved.ticket,
            "names": games.seat_names(games.seats_in_record(saved.game.names, saved.game.start, bots)),
            "title": rules_title(saved.game.rules),
            "turns": saved.game.turns,
            "played": saved.played.isoformat(),
        }
        for saved in kept
    ]
    return {"games": rows}


def open_kept(visit: Visit, request: KeptGame) -> Json:
    saved = visit.games().open(request.kept)
    match = _carried_on(visit, Session.resume(saved.game), request.seats or [], request.sums)
    return _reply(match._replace(kept=saved.ticket))


def reseat(visit: Visit, request: NewSeats) -> Json:
    match = _with_seats(visit, resume(visit, request).session, request.seats)
    return _reply(match._replace(kept=request.kept))


def reopen(visit: Visit, ticket: Ticket) -> Json:
    """Go on with the same game, with a person in the seat of each bot that is no longer on offer."""
    bots = [bot if bot in visit.config.bots else None for bot in ticket.bots]
    return _reply(resume(visit, ticket.model_copy(update={"bots": bots})))


def _with_seats(visit: Visit, session: Session, seats: list[Seat]) -> Match:
    match = _match(visit, session, [seat.bot for seat in seats], [seat.sums for seat in seats])
    bots = visit.config.bots
    session.seat(
        [
            games.person(seat.name, bots) if seat.bot is None else games.offered(seat.bot, bots)
            for seat in seats
        ]
    )
    return match


def _carried_on(visit: Visit, session: Session, chosen: list[Seat], sums: list[bool]) -> Match:
    """Seat the `chosen` first, and the record's players in the other seats. A blank name is left alone."""
    seats = []
    for index, was in enumerate(games.seats_in_record(session.names, session.start, visit.config.bots)):
        does_sums = index in session.sums if session.sums else any(sums[index : index + 1])
        recorded = Seat(bot=None if was.is_person else was.spec, sums=does_sums)
        seat = chosen[index] if index < len(chosen) else recorded
        seats.append(seat.model_copy(update={"name": seat.name or (was.name if was.is_person else "")}))
    return _with_seats(visit, session, seats)


class Play(Ticket):
    action: Literal["look", "chance", "step", "bot", "undo", "skip", "by-hand"]
    step: str = ""
    dice: tuple[int, int] | None = None
    card: Word | None = None
    pawn: tuple[int, int, int] | None = None
    """A seat, and the spaces that its pawn is moved from and to."""


def play(visit: Visit, request: Play) -> Json:
    match = resume(visit, request)
    if request.action == "look":
        return _reply(match)
    known = scenes(match.session)
    _apply(visit, match, request)
    try:
        kept = visit.games().save(match.session.game(), match.kept, bots_only=not match.people)
    except OSError as error:
        answer = _reply(match, known)
        answer["view"]["unkept"] = f"This game cannot be kept ({error.strerror}), so Save it before you go."
        return answer
    return _reply(match._replace(kept=kept), known)


def _apply(visit: Visit, match: Match, request: Play) -> None:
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
            _ask_bot(visit, session, bot)
        case _ if session.real_dice:
            _follow_the_real_table(session, request)
        case "chance" if request.dice is None and request.card is None:
            session.chance()
        case _:
            raise IllegalMove("only a game with real dice is told its rolls and cards, or put right")


def _ask_bot(visit: Visit, session: Session, name: str) -> None:
    """Have a bot move. A user's bot is interrupted, as by Ctrl-C, if the page stops waiting.

    Such a bot may loop for ever without calling the core, and would then slow every other game. Tracing
    it makes its Python code about four times slower, so the built-in bots are not traced.
    """

    def interrupt_if_abandoned(*event: object) -> Any:
        visit.stop_if_abandoned()
        return interrupt_if_abandoned

    bot, tracer = games.without_waiting(visit.config.bot(name), session.state), sys.gettrace()
    try:
        sys.settrace(tracer if name in BUILT_IN else interrupt_if_abandoned)
        session.ask(bot)
    finally:
        sys.settrace(tracer)


def _follow_the_real_table(session: Session, request: Play) -> None:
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


ENDPOINTS = [
    Endpoint("catalog", Body, catalog, method="GET"),
    Endpoint("new", NewGame, new_game),
    Endpoint("open", RecordFile, open_file),
    Endpoint("recent", Recent, recent_games),
    Endpoint("resume", KeptGame, open_kept),
    Endpoint("reseat", NewSeats, reseat),
    Endpoint("reopen", Ticket, reopen),
    Endpoint("play", Play, play),
]
