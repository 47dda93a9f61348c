"""Regenerate the tables about suites in docs/training.md. Name some of them to regenerate only those.

python scripts/suites.py [scores] [duel] [classic]
"""

import sys
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
from strategy import DOCS, refreshed, table

import primeclimb as pc

DECISIONS = 1000
BUILT_IN = ["expert", "vtable", "aggressive", "positional", "hard", "medium", "greedy", "easy", "random"]


@cache
def named_suite(rules: str) -> pc.Suite:
    return pc.Suite.sample(DECISIONS, rules=rules, seed=1, depth=1)


def counter(spite: float, card: float = 0) -> pc.bots.Bot:
    """`vtable`, with a rival's turn worth `spite` of its own, and a draw or a keeper worth `card` turns."""

    def score(options: pc.Options) -> pc.bots.Scores:
        mine, theirs = pc.value_table(options.rules).array[options.pawns[..., 0], options.pawns[..., 1]].T
        return mine == 0, spite * theirs - mine + card * (options.draws + options.hands[:, 0].sum(axis=1))

    return pc.scorer(score, limit=500)


def blurred(points: float) -> pc.bots.Bot:
    """The engine without its search, misjudging each move by about this many points."""

    def bot(state: pc.State, rng: Random) -> pc.Move:
        moves = state.moves(limit=2000)
        error = np.random.default_rng(rng.getrandbits(64)).normal(0, points / 100, len(moves))
        return state.winning_move() or moves[(pc.evaluate(moves)[:, state.player] + error).argmax()]

    return bot


def field(rules: str) -> dict[str, str | pc.bots.Bot]:
    bots: dict[str, str | pc.bots.Bot] = {f"`{name}`": name for name in BUILT_IN}
    bots |= {f"the engine, blurred by {points}": blurred(points) for points in (1, 3, 10)}
    bots |= {f"`vtable`, with spite {spite}": counter(spite) for spite in (0, 2)}
    if pc.RuleSet(rules).cards:
        bots |= {f"`vtable`, with a card worth {turns}": counter(1, turns) for turns in (0.5, 1.5, 3)}
    return bots


def measured(rules: str, games: int) -> list[tuple[str, pc.SuiteResult, pc.arena.GradeResult]]:
    """Each bot's name, its result on the suite, and its luck-free win rate against `expert`, best first."""
    rows = [
        (name, named_suite(rules).grade(bot), pc.grade(bot, rules=rules, games=games, seed=2))
        for name, bot in field(rules).items()
    ]
    return sorted(rows, key=lambda row: row[1].loss_per_move)


def agreement(rows: list[tuple[str, pc.SuiteResult, pc.arena.GradeResult]]) -> tuple[float, int, int]:
    """The rank correlation, the pairs that the games tell apart, and those that the suite orders alike."""
    rates = np.array([played.win_rate for _, _, played in rows])
    correlation = np.corrcoef(np.arange(len(rows)), (-rates).argsort().argsort())[0, 1]
    intervals = [played.interval for _, _, played in rows]
    right = sum(better[0] > worse[1] for better, worse in combinations(intervals, 2))
    wrong = sum(better[1] < worse[0] for better, worse in combinations(intervals, 2))
    return float(correlation), right + wrong, right


def evidence(rules: str, games: int) -> str:
    rows = measured(rules, games)
    cells = [
        [
            name,
            f"{100 * graded.loss_per_move:.2f}",
            f"{played.win_rate:.1%} ± {50 * np.ptp(played.interval):.1f}",
        ]
        for name, graded, played in rows
    ]
    correlation, apart, right = agreement(rows)
    return (
        f"{table([f'bot in `{rules}`', 'loss per move', 'wins against `expert`'], cells)}\n\n"
        f"The two orders have a rank correlation of {correlation:.2f}. With {games:,} games for each bot, "
        f"{apart} pairs of bots have\nintervals that do not overlap, and the suite puts {right} of those in "
        "the same order."
    )


def duel() -> str:
    return evidence("duel", 1000)


def classic() -> str:
    return evidence("classic", 300)


def scores() -> str:
    def row(name: str) -> list[str]:
        return [
            f"`{name}`",
            *(f"{100 * named_suite(each).grade(name).loss_per_move:.2f}" for each in pc.Rules),
        ]

    return table(["bot", *(f"`{rules}`" for rules in pc.Rules)], map(row, BUILT_IN))


if __name__ == "__main__":
    for block in scores, duel, classic:
        if block.__name__ in sys.argv[1:] or not sys.argv[1:]:
            page = DOCS / "training.md"
            page.write_text(
                refreshed(page.read_text(encoding="utf-8"), block), encoding="utf-8", newline="\n"
            )
