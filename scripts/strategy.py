"""Regenerate the pictures and the numbers of docs/strategy.md.

    python scripts/strategy.py

Each result stands between `<!-- name -->` and `<!-- /name -->`, and is replaced with what the
function of that name returns.
"""

import io
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

import primeclimb as pc
from primeclimb import arena
from primeclimb.show import plots

DOCS = Path(__file__).resolve().parent.parent / "docs"
SOLVED = ("duel", "classic-nocards")
COMPARED = (
    *SOLVED,
    "junior",
    "junior-instant",
    "junior:die=6",
    "duel:pawns=1",
    "classic-nocards:pawns=1",
    "junior:pawns=1",
    "junior:pawns=1,die=6",
    "junior:pawns=1,bump=start",
    "junior:pawns=1,bump=none",
    "junior:pawns=1,red=nothing",
    "junior:pawns=1,multiply=yes,divide=yes",
)
FIGURES = (plots.one_pawn, plots.pawn_pairs, plots.last_pawns, plots.from_start)
GAMES = 20_000
FEWER_GAMES = 2_000


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))


def edge() -> str:
    def row(rules: str) -> list[str]:
        turns = pc.value_table(rules).expected_turns
        return [f"`{rules}`", f"{turns(0, 101):.2f}", f"{turns(0, 0):.2f}"]

    return table(["rules", "turns alone, one pawn", "both pawns"], map(row, SOLVED))


def spaces() -> str:
    turns = pc.value_table().array[:101, 101]
    wins = pc.win_table()
    chance = np.array([wins.win_probability(pc.State([(0, a), (0, 0)], player=1), 0) for a in range(101)])
    by_turns, by_chance = turns.argsort(kind="stable"), (-chance).argsort(kind="stable")

    def quick(some: Iterable[int]) -> str:
        return ", ".join(f"**{space or 'Start'}** ({turns[space]:.2f})" for space in some)

    def likely(some: Iterable[int]) -> str:
        return ", ".join(f"**{space or 'Start'}** ({chance[space]:.1%})" for space in some)

    def worse(where: np.ndarray) -> str:
        return ", ".join(map(str, np.flatnonzero(where))) or "none"

    rows = [
        ("best", quick(by_turns[:4]), likely(by_chance[:4])),
        ("best up to 50", quick(by_turns[by_turns <= 50][:4]), likely(by_chance[by_chance <= 50][:4])),
        ("worst", quick(by_turns[::-1][:4]), likely(by_chance[::-1][:4])),
        ("worse than Start", worse(turns > turns[0]), worse(chance < chance[0])),
    ]
    return table(["", "for your last pawn (turns left)", "for your first pawn out (chance to win)"], rows)


def openings() -> str:
    def best(roll: tuple[int, int]) -> str:
        chance, move = pc.win_table().rank(pc.State().roll(*roll))[0]
        spaces = ", ".join(str(space) for space in move.after.pawns[0] if space)
        return f"**{spaces or 'Start'}**<br>{100 * chance:.1f}"

    faces = range(1, 11)
    cells = {roll: best(roll) for roll in combinations_with_replacement(faces, 2)}
    return table(["", *map(str, faces)], ([a, *(cells.get((a, b), "") for b in faces)] for a in faces))


def detours() -> Iterable[tuple[float, float, bool]]:
    """From perfect games: the turns that a bump costs its maker and its victim, and whether it is right."""
    wins, turns, rng = pc.win_table(), pc.value_table().array, Random(1)
    for _ in range(GAMES):
        state = pc.State()
        while state.winner is None:
            me = state.player
            ranked = [move for _, move in wins.rank(state.sample(rng))]
            bump = next((move for move in ranked if move.bumps), None)
            quiet = next((move for move in ranked if not move.bumps), None)
            if bump and quiet and ranked[0].after.winner is None:
                cost, harm = (turns[bump.after.pawns[s]] - turns[quiet.after.pawns[s]] for s in (me, 1 - me))
                yield cost, harm, bump == ranked[0]
            state = ranked[0].after


def bumps() -> str:
    cost, harm, right = np.array(list(detours())).T
    edges = (0.25, 0.5, 1, 2)
    bands = ["under 0.25", "0.25 to 0.5", "0.5 to 1", "1 to 2", "2 or more"]

    def share(costs: int, harms: int) -> str:
        cases = right[(cost > 0) & (np.digitize(cost, edges) == costs) & (np.digitize(harm, edges) == harms)]
        return f"{cases.mean():.0%}" if len(cases) >= 30 else "–"

    rows = ([band, *(share(costs, harms) for harms in range(len(bands)))] for costs, band in enumerate(bands))
    detour = cost > 0
    agrees = ((harm > cost) == right)[detour].mean()
    return (
        f"In {GAMES:,} perfect games there were {detour.sum():,} such choices, and the bump was right in "
        f"{right[detour].mean():.0%} of them. The rule of thumb gave the right answer in {agrees:.0%}.\n\n"
        + table(["you lose ↓, the rival loses →", *bands], rows)
    )


def effects() -> str:
    def row(rules: str) -> list[str]:
        wins = pc.win_table(rules)
        played = arena.effects(wins, FEWER_GAMES, seed=1)
        first = wins.win_probability(pc.State(rules=rules), 0)
        return [
            f"`{rules}`",
            f"{first:.2%}",
            f"{played.mean_turns:.1f}",
            f"{played.perfect_beats_greedy:.0%}",
        ]

    return table(
        ["rules", "first player wins", "turns in a game", "`perfect` beats `greedy`"], map(row, COMPARED)
    )


def magic_choices() -> Iterable[tuple[int, int, bool]]:
    """From perfect `junior` games: the next red space's gain, the other pawn, and whether to double that."""
    wins, rng = pc.win_table("junior"), Random(1)
    for _ in range(FEWER_GAMES):
        state = pc.State(rules="junior")
        while state.winner is None:
            state = state.sample(rng)
            move = wins.best(state)
            if move.steps[-1].magic:
                for step in move.steps[:-1]:
                    state = state.play(step)
                options = state.steps()
                hops = [step.target - step.source for step in options if step.magic != "double"]
                doubled = [step.source for step in options if step.magic == "double"]
                if len(hops) == len(doubled) == 1:
                    yield hops[0], doubled[0], move.steps[-1].magic == "double"
            state = move.after


def magic() -> str:
    hop, other, doubled = np.array(list(magic_choices())).T
    edges, bands = (6, 11, 21, 31, 41), ["1 to 5", "6 to 10", "11 to 20", "21 to 30", "31 to 40", "41 to 50"]

    def share(gain: int, band: int) -> str:
        cases = doubled[(hop == gain) & (np.digitize(other, edges) == band)]
        return f"{cases.mean():.0%}" if len(cases) >= 30 else "–"

    rows = ([gain, *(share(gain, band) for band in range(len(bands)))] for gain in np.unique(hop))
    agrees = ((other > hop) == doubled).mean()
    return (
        f"In {FEWER_GAMES:,} perfect games there were {len(hop):,} such choices, and doubling was right in "
        f"{doubled.mean():.0%} of them. Going further was right in {agrees:.0%}.\n\n"
        + table(["the next red space is ahead by ↓, the other pawn is on →", *bands], rows)
    )


def save_figures() -> None:
    for draw in FIGURES:
        buffer = io.BytesIO()
        draw("duel").savefig(buffer, dpi=90)
        small = Image.open(buffer).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
        small.save(DOCS / f"images/duel-{draw.__name__.replace('_', '-')}.png", optimize=True)


def refreshed(page: str, *blocks: Callable[[], str]) -> str:
    for block in blocks:
        name = block.__name__
        before, _, after = re.split(rf"<!-- /?{name} -->", page)
        page = f"{before}<!-- {name} -->\n\n{block()}\n\n<!-- /{name} -->{after}"
    return page


def refresh(*blocks: Callable[[], str]) -> None:
    path = DOCS / "strategy.md"
    path.write_text(refreshed(path.read_text(encoding="utf-8"), *blocks), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    save_figures()
    refresh(edge, spaces, openings, bumps, effects, magic)
