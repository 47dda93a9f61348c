"""The teacher's page: the lesson, each pupil's progress, and whose games are whose.

Without `--share` the same page is a family's, and needs no key. The endpoints that a pupil uses to join
are here too.
"""

import csv
import io
import time
from dataclasses import asdict
from datetime import date
from typing import Annotated

import segno
from pydantic import Field
from starlette.responses import JSONResponse, Response

from primeclimb._core import rules_named
from primeclimb._text import printable
from primeclimb.bots import require_playable
from primeclimb.errors import InvalidArgument
from primeclimb.games import LONGEST_NAME
from primeclimb.learn import THIS_COMPUTER, Pupil, PupilReport
from primeclimb.web._endpoints import Body, Endpoint, Json, Word
from primeclimb.web._learning import Choice, first_puzzles
from primeclimb.web._sharing import TEACHER_COOKIE, Sharing
from primeclimb.web._visit import Lesson, ServerConfig, Visit

_FACTS_ON_A_SHEET = 12
_CSV_COLUMNS = (
    "name",
    "sums tried",
    "right at the first try",
    "percent right at the first try",
    "kinds of sum missed",
    "puzzles tried",
    "puzzles solved",
    "last active",
)

_Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Name(Body):
    name: _Name


class Period(Body):
    days: Annotated[int, Field(ge=1, le=3660)] | None = None
    """How many days to look back, counting today. By default, all of them."""

    @property
    def start(self) -> float:
        if self.days is None:
            return 0
        first_day = date.fromordinal(date.today().toordinal() - self.days + 1)
        return time.mktime(first_day.timetuple())


class NewLesson(Body):
    rules: Word | None = None
    rival: Word | None = None
    sums: bool | None = None
    puzzles: Choice | None = None


class Host(Body):
    host: Word


class Target(Body):
    id: Word
    """A pupil's id, or the name of a folder of games that no pupil has."""


class Renaming(Target):
    name: _Name


class Gift(Target):
    to: Word


def give_name(visit: Visit, request: Name) -> Json:
    """Say who is using this browser."""
    visit.choose_pupil(request.name)
    return {"pupil": visit.pupil_name() or None}


def qr_code(visit: Visit, request: Body) -> Response:
    picture = io.BytesIO()
    code = segno.make_qr(_sharing(visit).class_addresses()[0])
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def overview(visit: Visit, request: Period) -> Json:
    """Return all that the page shows. It asks again every few seconds."""
    config, sharing = visit.config, visit.config.sharing
    reports = _reports(config, request)
    return {
        "lesson": asdict(config.lesson),
        "sharing": sharing and {"addresses": sharing.class_addresses(), "hosts": sharing.hosts()},
        "warnings": list(filter(None, [sharing and sharing.address_warning(), config.progress_trouble])),
        "pupils": [_pupil_row(report) for report in reports],
    }


def _reports(config: ServerConfig, period: Period) -> list[PupilReport]:
    return [config.progress.report(pupil, period.start) for pupil in config.progress.pupils()]


def _pupil_row(report: PupilReport) -> Json:
    return {
        "id": report.pupil.id,
        "name": report.pupil.name,
        "here": report.pupil.browser == THIS_COMPUTER,
        "tried": report.tried.total(),
        "right": report.right_at_first_try,
        "kinds": [{"kind": kind, "tried": tried, "missed": missed} for kind, tried, missed in report.kinds],
        "practise": [str(fact) for fact, _ in report.missed.most_common(_FACTS_ON_A_SHEET)],
        "puzzles_tried": report.puzzles_tried,
        "puzzles_solved": report.puzzles_solved,
        "last_active": report.last_active and report.last_active.isoformat(),
    }


def progress_csv(visit: Visit, request: Period) -> Response:
    text = io.StringIO()
    # Quoting every text keeps a name in one cell even where the spreadsheet splits on semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_COLUMNS)
    for report in _reports(visit.config, request):
        tried, right = report.tried.total(), report.right_at_first_try
        writer.writerow(
            [
                _spreadsheet_text(report.pupil.name),
                tried,
                right,
                round(100 * right / tried) if tried else "",
                ", ".join(f"{kind} ({missed} of {count})" for kind, count, missed in report.kinds if missed),
                report.puzzles_tried,
                report.puzzles_solved,
                f"{report.last_active:%Y-%m-%d %H:%M}" if report.last_active else "",
            ]
        )
    headers = {"content-disposition": f'attachment; filename="primeclimb-progress-{date.today()}.csv"'}
    # Without the byte order mark, Excel reads the names in the computer's own code page.
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")


def _spreadsheet_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula, a number or a date."""
    name = printable(name)
    return name if not name or name[0].isalpha() else f"'{name}"


def set_lesson(visit: Visit, request: NewLesson) -> Json:
    rules = None if request.rules is None else rules_named(request.rules)
    if request.rival is not None:
        rival = visit.config.bot(request.rival)
        if rules is not None:
            require_playable(rival, rules, 2)
    puzzles = request.puzzles and request.puzzles.seeded()
    if puzzles and puzzles.solving() is None:
        first_puzzles(
            puzzles, 1
        )  # so that the teacher, and not the class, hears of a set that cannot be made
    visit.config.set_lesson(
        Lesson(rules, request.rival, request.sums, puzzles.model_dump() if puzzles else None)
    )
    return {"lesson": asdict(visit.config.lesson)}


def choose_host(visit: Visit, request: Host) -> Json:
    sharing = _sharing(visit)
    if request.host not in sharing.hosts():
        raise InvalidArgument("This computer no longer has that address.")
    sharing.choose_host(request.host)
    return {}


def renew_keys(visit: Visit, request: Body) -> Json:
    sharing = _sharing(visit)
    sharing.renew_keys()
    return {"teacher_key": sharing.teacher_key}


def teacher_address(visit: Visit, request: Body) -> Json:
    """Return the address that opens this page on another of the teacher's devices."""
    sharing = _sharing(visit)
    return {"address": sharing.teacher_address(*sharing.hosts()[:1])}


def lock(visit: Visit, request: Body) -> Response:
    """Make this browser a pupil's, until the teacher's address is opened in it again."""
    response = JSONResponse({})
    response.delete_cookie(TEACHER_COOKIE, httponly=True)
    return response


def _sharing(visit: Visit) -> Sharing:
    if visit.config.sharing is None:
        raise InvalidArgument("This game is not shared. Run “primeclimb web --share”.")
    return visit.config.sharing


def unclaimed_games(visit: Visit, request: Body) -> Json:
    """List the folders of games that no pupil has. Version 0.1 kept one for each network address."""
    rows = []
    for folder in _unclaimed_folders(visit.config):
        if kept := list(visit.config.games.guest(folder).games(finished=None)):
            names = dict.fromkeys(name for each in kept for name in each.game.names)
            people = [name for name in names if name not in visit.config.bots]
            rows.append(
                {"id": folder, "names": people, "games": len(kept), "played": kept[0].played.isoformat()}
            )
    return {"folders": rows}


def _unclaimed_folders(config: ServerConfig) -> list[str]:
    return sorted(set(config.games.guests()) - {pupil.id for pupil in config.progress.pupils()})


def _pupil(config: ServerConfig, pupil_id: str) -> Pupil:
    for pupil in config.progress.pupils():
        if pupil.id == pupil_id:
            return pupil
    raise InvalidArgument("That pupil is no longer here.")


def _owner(config: ServerConfig, target: Target) -> Pupil | None:
    """Return the pupil that a request names, or `None` for an unclaimed folder. Any other id is refused."""
    return None if target.id in _unclaimed_folders(config) else _pupil(config, target.id)


def rename(visit: Visit, request: Renaming) -> Json:
    visit.config.progress.rename(_pupil(visit.config, request.id), request.name)
    return {}


def give(visit: Visit, request: Gift) -> Json:
    """Move a pupil's games and progress to another pupil, who is the same child in a new browser."""
    config = visit.config
    giver, taker = _owner(config, request), _pupil(config, request.to)
    if giver == taker:
        raise InvalidArgument("Choose another pupil to give these to.")
    games = config.games.guest(request.id)
    games.move_games_to(config.games if taker.browser == THIS_COMPUTER else config.games.guest(taker.id))
    games.delete_games()  # only games among bots are left
    if giver:
        config.progress.merge(giver, taker)
    return {}


def delete(visit: Visit, request: Target) -> Json:
    _delete(visit.config, request.id, _owner(visit.config, request))
    return {}


def delete_class(visit: Visit, request: Body) -> Json:
    """Delete every guest, with their games. Those who play as this computer's owner stay."""
    config = visit.config
    for pupil in config.progress.pupils():
        if pupil.browser != THIS_COMPUTER:
            _delete(config, pupil.id, pupil)
    for folder in _unclaimed_folders(config):
        _delete(config, folder, None)
    return {}


def _delete(config: ServerConfig, folder_name: str, pupil: Pupil | None) -> None:
    config.games.guest(folder_name).delete_games()
    if pupil:
        config.progress.delete(pupil)


ENDPOINTS = [
    Endpoint("name", Name, give_name),
    Endpoint("code.svg", Body, qr_code, method="GET"),
    Endpoint("teacher/overview", Period, overview, teacher_only=True),
    Endpoint("teacher/progress.csv", Period, progress_csv, teacher_only=True, method="GET"),
    Endpoint("teacher/lesson", NewLesson, set_lesson, teacher_only=True),
    Endpoint("teacher/host", Host, choose_host, teacher_only=True),
    Endpoint("teacher/renew", Body, renew_keys, teacher_only=True),
    Endpoint("teacher/address", Body, teacher_address, teacher_only=True),
    Endpoint("teacher/lock", Body, lock, teacher_only=True),
    Endpoint("teacher/unclaimed", Body, unclaimed_games, teacher_only=True),
    Endpoint("teacher/rename", Renaming, rename, teacher_only=True),
    Endpoint("teacher/give", Gift, give, teacher_only=True),
    Endpoint("teacher/delete", Target, delete, teacher_only=True),
    Endpoint("teacher/delete-class", Body, delete_class, teacher_only=True),
]
