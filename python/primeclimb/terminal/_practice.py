"""After doing the sums: what was practised, and puzzles on what took help."""

from primeclimb.errors import InvalidArgument
from primeclimb.learn import PRACTICE_ROUND, Fact, practice
from primeclimb.terminal._puzzles import play_puzzles
from primeclimb.terminal._table import Table


def show_summaries(table: Table) -> None:
    """What each player has practised, unless they have been told already."""
    told = sum(len(tally.sums) for tally in table.tallies.values())
    if told > table.sums_told:
        table.sums_told = told
        for seat, tally in sorted(table.tallies.items()):
            if lines := tally.summary():
                table.screen.narrate(seat, lines)


def missed_facts(table: Table) -> list[Fact]:
    tallies = (table.tallies[seat] for seat in sorted(table.tallies))
    return list(dict.fromkeys(fact for tally in tallies for fact in tally.to_practise(table.state.rules)))


def practise(table: Table, _: str) -> None:
    """Solve puzzles on the sums that took help."""
    missed = missed_facts(table)
    count = max(PRACTICE_ROUND, len(missed))
    puzzles = practice(missed, count, rules=table.state.rules, seed=table.session.seed)
    if not puzzles:
        raise InvalidArgument("No sum has been missed. For other puzzles, run primeclimb puzzles.")
    play_puzzles(puzzles, table.screen, table.keyboard)
    if table.state.winner is None:
        table.show_board()
