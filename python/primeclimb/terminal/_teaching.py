"""Teaching at the keyboard: sums with help, puzzles, and the rules, cards and colours explained."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rich.text import Text

from primeclimb._core import GOAL, State, Step, factors
from primeclimb._text import counted, listed
from primeclimb.errors import IllegalMove, InvalidArgument, ParseError
from primeclimb.learn import (
    Fact,
    Help,
    ProgressStore,
    Puzzle,
    SumLog,
    check_answer,
    explain_refusal,
    in_play,
    instructions,
    read_answer,
)
from primeclimb.records import read_move, read_sum, steps_of
from primeclimb.show import (
    CREDITS,
    HOUSE_RULE,
    RULINGS,
    SIGNS,
    YOU,
    as_choice,
    card_kinds,
    explain_colors,
    in_colors,
    sections,
    summary,
)
from primeclimb.terminal._board import board, factor_shapes, tile, times_table
from primeclimb.terminal._console import Keyboard, Screen

_HELP_WORDS = ("help", "hint", "?")
_BACK_WORDS = ("back", "undo")
_PUZZLE_WORDS = ("hint", "answer", "skip", "undo", "quit")
_PUZZLE_HELP = (
    f"Type your sums, like 14+3 17x2, together or one at a time. Or type {listed(_PUZZLE_WORDS, 'or')}."
)


class Tutor:
    """Asks one player their sums and puzzles, and records how they do."""

    def __init__(self, name: str, screen: Screen, keyboard: Keyboard) -> None:
        self.log = SumLog()
        """The sums of this game."""
        self._name, self._screen, self._keyboard = name, screen, keyboard
        self._progress: ProgressStore | None = ProgressStore()

    def ask(
        self, fact: Fact, rules: str, given: int | None = None, *, may_go_back: bool = True
    ) -> str | None:
        """Ask until the answer is right, and return the praise for it. `None` means another step is wanted.

        `given` is an answer that was typed along with the sum.
        """
        helped = 0
        while True:
            if given is None:
                try:
                    line = self._keyboard.answer(f"{fact} = ")
                    if may_go_back and line in _BACK_WORDS:
                        return None
                    given = None if line in _HELP_WORDS else read_answer(line)
                except ParseError:
                    go_back = ", or back to choose another step" * may_go_back
                    self._screen.complain(f"Type the answer as a number, or help{go_back}.")
                    continue
            reply = check_answer(fact, given, helped, rules)
            self._record(ProgressStore.record_answer, fact, right=reply.right, helped=helped)
            if reply.help is None:
                self.log.add(fact, helped)
                return reply.words
            self._screen.say(reply.words)
            self._screen.say_in_color(reply.help.words)
            self._screen.draw(_picture(fact, reply.help, self._screen))
            given, helped = None, helped + 1

    def progress(self) -> list[str]:
        """Sentences on all of this player's games so far."""
        return self._record(lambda store, pupil: store.report(pupil).summary()) or []

    def set_puzzles(self, puzzles: Iterable[Puzzle]) -> None:
        """Go on until the puzzles run out, or the player leaves."""
        screen, solved = self._screen, 0
        try:
            for number, puzzle in enumerate(puzzles, 1):
                screen.say()
                screen.draw(board(puzzle.state, screen))
                if number == 1:
                    screen.say(f"You are A. {instructions(puzzle.state.rules)} {_PUZZLE_HELP}", "dim")
                screen.say(f"Puzzle {number}, level {puzzle.level}. {puzzle.question}", "bold")
                right = self._set_puzzle(puzzle)
                self._record(ProgressStore.record_puzzle, puzzle, solved=right)
                solved += right
        except EOFError:
            pass
        finally:
            screen.say(
                f"You solved {counted(solved, 'puzzle')}." if solved else "Come back and try again soon."
            )

    def _set_puzzle(self, puzzle: Puzzle) -> bool:
        screen = self._screen
        steps: list[Step] = []
        while True:
            try:
                line = self._keyboard.answer(_puzzle_prompt(steps), lambda: _PUZZLE_WORDS)
                if line in ("answer", "skip"):
                    screen.say(f"{'. Or '.join(puzzle.solutions)}." if line == "answer" else "Skipped.")
                    return False
                if line == "undo":
                    steps = steps[:-1]
                elif line in (*_HELP_WORDS, ""):
                    screen.say(puzzle.clue if line == "hint" else _PUZZLE_HELP)
                else:
                    steps += self._read_steps(steps[-1].after if steps else puzzle.state, line)
            except (IllegalMove, ParseError) as error:
                screen.complain(error)
            # A magic move with no alternative needs no typing.
            while steps and steps[-1].after.magic and len(forced := steps[-1].after.steps()) == 1:
                steps += forced
            if steps and steps[-1].after.phase != "move":
                right, reason = puzzle.check(" ".join(map(str, steps)))
                screen.say(f"Yes! {reason}" if right else f"Not yet. {reason}", "bold green" if right else "")
                if right:
                    return True
                steps = []

    def _read_steps(self, state: State, line: str) -> Sequence[Step]:
        """The steps in a line. A wrong result gets help, as it does in a game."""
        reading = read_move(state, line)
        if reading.refusal is not None:
            raise IllegalMove(explain_refusal(reading.refusal))
        for index, (step, claim) in enumerate(zip(reading.steps, reading.claims, strict=True)):
            if claim not in (None, step.target) and (fact := Fact.of(step)):
                praise = self.ask(fact, state.rules, claim)
                if praise is None:
                    return reading.steps[:index]
                self._screen.say(praise, "bold green")
        return reading.steps

    def _record(self, call: Callable[..., Any], *arguments: object, **options: object) -> Any:
        """Call the progress store for this player. If its file can't be used, say so once and play on."""
        if self._progress is None:
            return None
        try:
            return call(self._progress, self._progress.pupil(self._name), *arguments, **options)
        except OSError as error:
            self._progress = None
            self._screen.complain(f"Progress is not being kept: {error.strerror or error}")
            return None


def play_puzzles(puzzles: Iterable[Puzzle], screen: Screen) -> None:
    """Set puzzles outside a game."""
    Tutor("", screen, Keyboard()).set_puzzles(puzzles)


def _puzzle_prompt(steps: list[Step]) -> str:
    if not steps:
        return "> "
    state = steps[-1].after
    if state.magic:
        return f"Magic! Type {listed(state.steps(), 'or')} > "
    done = as_choice(steps[-1], [YOU] * state.players)
    return f"{done}. On {listed(in_play(state, mine=True))}, with {listed(state.dice)} to use > "


def _picture(fact: Fact, help: Help, screen: Screen) -> list[Text]:
    match help.kind:
        case "colors" if fact.source > 1 and fact.operand > 1:
            left, right = tile(fact.source, screen), tile(fact.operand, screen)
            answer = factor_shapes(fact.answer, screen)
            return [Text.assemble("  ", left, f" {SIGNS[fact.op]} ", right, " = ?", answer)]
        case "array" if help.picture["parts"]:
            return [_row_of_dots(help.picture["parts"], screen)] * help.picture["rows"]
        case "line":
            return _number_line(help.picture["ticks"], screen)
    return []


def _row_of_dots(parts: list[int], screen: Screen) -> Text:
    """Dots in tens, with a wider gap before the ones."""
    dot = "o" if screen.ascii else "●"
    tens = (" ".join(dot * min(10, part - done) for done in range(0, part, 10)) for part in parts)
    return Text(f"  {'   '.join(tens)}"[: screen.width - 1])


def _number_line(ticks: list[dict[str, Any]], screen: Screen) -> list[Text]:
    gap = max(0, min(4, (screen.width - 6) // len(ticks) - 1))
    line = Text("  " + ("-" * gap).join("|" * len(ticks)))
    labels = [" "] * (len(line) + 3)
    for index, tick in enumerate(ticks):
        place = 2 + index * (gap + 1)
        labels[place : place + len(tick["label"])] = tick["label"]
    return [line, Text("".join(labels), "bold")]


def show_rules(rules: str, screen: Screen, topic: str = "") -> None:
    """Print a rule set's whole book, or the paragraphs that mention a topic."""
    book = sections(rules)
    if topic:
        word = topic.lower()
        book = [(title, [p for p in texts if word in f"{title} {p}".lower()]) for title, texts in book]
        if not any(texts for _, texts in book):
            raise InvalidArgument(f"The rules of {rules} don't mention that.")
    else:
        book.append(("About these rules", [RULINGS, CREDITS]))
    screen.say(f"The rules of {rules}.", "bold")
    screen.say(summary(rules))
    for title, paragraphs in book:
        if paragraphs:
            screen.say()
            screen.say(title, "bold underline")
        for paragraph in paragraphs:
            screen.say_bullet(paragraph, "bold" if paragraph.startswith(HOUSE_RULE) else "")


def show_cards(state: State, screen: Screen) -> None:
    if not state.rules.cards:
        raise InvalidArgument(f"There are no cards in {state.rules}.")
    for keeper, heading in (True, "Keepers, to play during a later move:"), (False, "Actions, at once:"):
        if kinds := [kind for kind in card_kinds(state.rules) if kind.keeper == keeper]:
            screen.say(heading, "bold")
        for kind in kinds:
            screen.say(f"  {kind.title:<15} {kind.text}")
    screen.say(f"Cards in the deck: {len(state.deck)}. Discarded: {len(state.discard)}.")


def show_colors(space: str, screen: Screen) -> None:
    """Print the multiplication table, or the colours of one space."""
    if not space or space.lower() == "table":
        screen.draw(times_table(screen))
        screen.say("To multiply, put the colours together. To divide, take them away.")
        return
    if not space.isdecimal() or int(space) > GOAL:
        raise InvalidArgument(f"Type colors alone, or with a space from 0 to {GOAL}, like colors 84.")
    primes = factors(int(space))
    kinds = {0: "neither a prime nor a product of primes", 1: "a prime"}
    screen.say_in_color(f"{in_colors(int(space))} is {kinds.get(len(primes), ' × '.join(map(str, primes)))}.")


def steps_to_explain(text: str, state: State) -> list[Step]:
    """The steps that a text spells in this position, or else one sum on a board set up to suit it."""
    try:
        return steps_of(state, text)
    except IllegalMove:
        source, op, operand, _ = read_sum(text)
        if source >= GOAL:
            raise
        return steps_of(State([(source, 0), (0, 0)]).roll(operand, operand), f"{source}{op}{operand}")


def explain_steps(steps: Sequence[Step], screen: Screen) -> None:
    sums = [step for step in steps if step.op is not None]
    if not sums:
        raise InvalidArgument("Name a step to explain, like explain 14*3.")
    for step in sums:
        screen.say_in_color(explain_colors(step) or _explain_counting(step))


def _explain_counting(step: Step) -> str:
    assert step.source is not None and step.op is not None and step.target is not None
    way = "forward" if step.op == "+" else "back"
    return (
        f"{in_colors(step.source)} {SIGNS[step.op]} {step.operand} = {in_colors(step.target)}: "
        f"count {step.operand} {way}."
    )
