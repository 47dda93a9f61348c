"""Saying where the game is kept, and how to take it up again."""

from pathlib import Path

from primeclimb._rules import seat_letter
from primeclimb.bots import BUILT_IN
from primeclimb.learn import write_facts
from primeclimb.terminal._practice import missed_facts, show_summaries
from primeclimb.terminal._saving import command_line
from primeclimb.terminal._table import Table


def leave(table: Table) -> None:
    game, saver = table.session.game(), table.saver
    told = saver.wanted is None and saver.has_saved(game)
    path = saver.keep(game, last=True)
    show_summaries(table)
    if missed := missed_facts(table):
        words = ["puzzles", "--facts", write_facts(missed), "--rules", game.rules]
        table.screen.say("For puzzles on those sums:")
        table.screen.say_whole(f"  {command_line(words)}")
    # A seeded game that a script plays to its end prints the same each time, so no new file's name.
    of_interest = game.winner is None or saver.wanted or (table.people and table.keyboard.typed)
    if told or not of_interest:
        return
    if path is not None:
        report_saved(table, path)
    elif saver.shelving or saver.wanted:
        table.screen.say("Here is the game's record instead:")
        for line in game.dumps().splitlines():
            table.screen.say_whole(line)


def report_saved(table: Table, path: Path) -> None:
    if table.state.winner is not None:
        purpose, words = "To review it", ["analyze", str(path)]
    else:
        purpose, words = "To go on", ["play", "--resume", str(path)]
        if any(seat.bot and seat.bot is not BUILT_IN.get(seat.name) for seat in table.seats):
            words += [seat.spec for seat in table.seats]
        if table.sums:
            words += ["--sums", ",".join(map(seat_letter, sorted(table.sums)))]
    table.screen.say(f"Saved. {purpose}:")
    table.screen.say_whole(f"  {command_line(words)}")
