"""What an endpoint knows besides its request's body: how the server is set up, and who is asking."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from json import dumps, loads
from pathlib import Path
from typing import Any

from primeclimb._core import StopFlag, rules_named
from primeclimb._seeds import chosen_seed
from primeclimb._text import printable
from primeclimb.bots import BUILT_IN, Bot, BotSpec, players, unique_names
from primeclimb.errors import InvalidArgument, Stopped
from primeclimb.games import AutosaveStore
from primeclimb.learn import THIS_COMPUTER, Fact, ProgressStore, Pupil, Puzzle
from primeclimb.show import FAMILY_GAMES
from primeclimb.web._sharing import Sharing

_LONGEST_BOT_NAME = 60
_GENTLE_RIVAL = "easy"


@dataclass(frozen=True)
class Lesson:
    """What the pages propose, in place of what each browser played last. `None` leaves a choice open."""

    rules: str | None = None
    rival: str | None = None
    sums: bool | None = None
    puzzles: dict[str, Any] | None = None
    """The set that the puzzles page opens, as that page names it."""


class ServerConfig:
    """What the command set up. Bots are loaded here, once, and a request can only pick one by name."""

    def __init__(
        self,
        bots: Iterable[BotSpec] | Mapping[str, BotSpec] = (),
        *,
        rules: str | None = None,
        seed: int | None = None,
        sums: bool | None = None,
        folder: Path | None = None,
    ) -> None:
        self.seed = None if seed is None else chosen_seed(seed)
        self.games = AutosaveStore(folder)
        """The games of this computer's owner, which the terminal keeps in the same place."""
        self.progress = ProgressStore(self.games.folder / "progress.sqlite")
        self.progress_trouble: str | None = None
        """Why something could not be written to the progress file, if that has happened."""
        self.sharing: Sharing | None = None
        self.bots = dict(BUILT_IN)
        own = self._add_bots([bots] if isinstance(bots, str | os.PathLike) or callable(bots) else bots)
        self._asked = Lesson(None if rules is None else rules_named(rules), own[0] if own else None, sums)
        self.lesson = _for_pupils(self._asked) if rules and _is_for_learners(rules) else self._asked

    def share(self, port: int) -> Sharing:
        """Open the server to other devices, with the keys and the lesson that were kept last time."""
        settings = {}
        with self.keeping_progress():
            settings = self.progress.settings()
        self.sharing = Sharing(port, settings, self.save_settings)
        kept = Lesson(**loads(settings.get("lesson", "{}")))
        given = {name: value for name, value in asdict(self._asked).items() if value is not None}
        # The last lesson's rival and puzzles were chosen for its rules, so other rules start afresh.
        if self._asked.rules in (None, kept.rules):
            given = asdict(kept) | {"rival": kept.rival if kept.rival in self.bots else None} | given
        self.set_lesson(Lesson(**given))
        return self.sharing

    def set_lesson(self, lesson: Lesson) -> None:
        self.lesson = _for_pupils(lesson)
        self.save_settings(lesson=dumps(asdict(self.lesson)))

    def save_settings(self, **values: str) -> None:
        with self.keeping_progress():
            self.progress.save_settings(**values)

    @contextmanager
    def keeping_progress(self) -> Iterator[None]:
        """If the progress file fails within this block, tell the teacher and let play go on."""
        try:
            yield
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            trouble = f"Some progress could not be kept: {error.strerror}{where}."
            if trouble != self.progress_trouble:
                print(trouble, file=sys.stderr)
            self.progress_trouble = trouble

    def bot(self, name: str) -> Bot:
        if name not in self.bots:
            raise InvalidArgument(f"no bot called {name!r} is on offer here, only {', '.join(self.bots)}")
        return self.bots[name]

    def _add_bots(self, specs: Iterable[BotSpec] | Mapping[str, BotSpec]) -> list[str]:
        """Load the user's bots and put them on offer. Return the names that they are offered under."""
        names = []
        for player in players(specs):
            name = printable(player.name)[:_LONGEST_BOT_NAME] or "bot"
            if self.bots.get(name) is not player.bot:
                name = unique_names([*self.bots, name])[-1]
                self.bots[name] = player.bot
            names.append(name)
        return names


def _is_for_learners(rules: str) -> bool:
    preset = rules_named(rules).preset
    return any(game.learning and rules_named(game.rules).preset == preset for game in FAMILY_GAMES)


def _for_pupils(lesson: Lesson) -> Lesson:
    """Fill in what a lesson with rules leaves open: a gentle rival, and sums if the game is for learners."""
    if lesson.rules is None:
        return lesson
    sums = _is_for_learners(lesson.rules) if lesson.sums is None else lesson.sums
    return Lesson(lesson.rules, lesson.rival or _GENTLE_RIVAL, sums, lesson.puzzles)


@dataclass(frozen=True)
class Visit:
    """One request's view of the server."""

    config: ServerConfig
    browser: str | None = THIS_COMPUTER
    """A digest of a guest's token, `THIS_COMPUTER` for the owner, or `None` for a guest without cookies."""
    request_id: str | None = None
    """The page gives a request the same id when it sends it again."""
    abandoned: StopFlag = field(default_factory=StopFlag)
    """Set when the page no longer waits for the answer. The core's long calls then raise `Stopped`."""

    @property
    def is_teacher(self) -> bool:
        return self.browser == THIS_COMPUTER

    def stop_if_abandoned(self) -> None:
        """Raise `Stopped` if the page has gone. Long work in Python calls this often."""
        if self.abandoned.is_set():
            raise Stopped

    def pupil_name(self) -> str:
        """Return the name of whoever is using this browser, which is empty if they have not said."""
        with suppress(OSError):
            return self.config.progress.chosen_name(self._known_browser())
        return ""

    def choose_pupil(self, name: str) -> None:
        if self.browser is not None:
            with self.config.keeping_progress():
                self.config.progress.choose_pupil(name, self.browser)

    def games(self) -> AutosaveStore:
        """Return the store of this visitor's own games. It raises `OSError` for one who can have none."""
        return self.config.games if self.is_teacher else self.config.games.guest(self._pupil().id)

    def record_answer(self, fact: Fact, *, right: bool, helped: int, name: str = "") -> None:
        """Keep an answer by the player of that name, or else by whoever is using this browser."""
        if self.browser is not None:
            with self.config.keeping_progress():
                self.config.progress.record_answer(
                    self._pupil(name), fact, right=right, helped=helped, request=self.request_id
                )

    def record_puzzle(self, puzzle: Puzzle, *, solved: bool) -> None:
        if self.browser is not None:
            with self.config.keeping_progress():
                self.config.progress.record_puzzle(self._pupil(), puzzle, solved=solved)

    def _pupil(self, name: str = "") -> Pupil:
        progress, browser = self.config.progress, self._known_browser()
        return progress.pupil(name.strip() or progress.chosen_name(browser), browser)

    def _known_browser(self) -> str:
        if self.browser is None:
            raise OSError(errno.EPERM, "this browser has cookies turned off")
        return self.browser
