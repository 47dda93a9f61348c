"""What one player practised in a game."""

from collections import Counter
from collections.abc import Iterable

from primeclimb._text import counted, listed
from primeclimb.learn._facts import Fact
from primeclimb.learn._setter import practice

_NAMED = 4
"""A summary names no more facts than this, to stay short and kind."""


class Tally:
    """The sums that were answered, each with the steps of help that it took."""

    def __init__(self, sums: Iterable[tuple[Fact, int]] = ()) -> None:
        self.sums = list(sums)

    def add(self, fact: Fact, helped: int) -> None:
        self.sums.append((fact, helped))

    @property
    def missed(self) -> list[Fact]:
        """Each fact that took help, the one that took most first."""
        help_taken: Counter[Fact] = Counter()
        for fact, helped in self.sums:
            help_taken[fact] += helped
        return [fact for fact, helped in help_taken.most_common() if helped]

    def to_practise(self, rules: str) -> list[Fact]:
        """The missed facts that the summary names, but for any on which these rules have no puzzle."""
        return [fact for fact in self.missed[:_NAMED] if practice([fact], 1, rules=rules, seed=0)]

    def summary(self) -> list[str]:
        """A few sentences for the player; none if they did no sums."""
        if not self.sums:
            return []
        kinds = Counter(fact.doing for fact, _ in self.sums).most_common()
        practised = listed(f"{count} {doing}" for doing, count in kinds)
        lines = [f"You worked out {counted(len(self.sums), 'sum')}: {practised}."]
        at_once = sum(not helped for _, helped in self.sums)
        if not (missed := self.missed):
            return [*lines, "You got every one at the first try!"]
        if at_once:
            lines.append(f"You got {at_once} at the first try, and kept going on the rest.")
        else:
            lines.append("You kept going until you had every one.")
        return [*lines, f"Good to practise next: {listed(fact.solved for fact in missed[:_NAMED])}."]
