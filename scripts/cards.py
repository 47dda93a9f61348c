"""Regenerate what docs/strategy.md says about cards, from games of `expert` against itself.

python scripts/cards.py
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
from strategy import refresh, table

import primeclimb as pc

GAMES = {2: 1500, 4: 300}
RULES = pc.Rules.CLASSIC


@cache
def games(players: int) -> list[pc.Game]:
    return [pc.play(["expert"] * players, rules=RULES, seed=seed) for seed in range(GAMES[players])]


def worth_of_cards(games: list[pc.Game]) -> dict[str, list[float]]:
    """For each card, what drawing it added each time it could have been drawn, against drawing nothing."""
    worth = defaultdict(list)
    for state in (event.before for game in games for event in game.history if event.before.phase == "draw"):
        seat = state.player
        passed = pc.State(
            state.pawns,
            rules=RULES,
            player=(seat + 1) % state.players,
            hands=state.hands,
            discard=state.discard,
            restricted=state.restricted,
        )
        shares, cards, afters = zip(*state.chances(), strict=True)
        nothing, *drawn = pc.evaluate([passed, *afters])[:, seat]
        for card, chance in [*zip(cards, drawn, strict=True), ("any", np.dot(shares, drawn))]:
            worth[card].append(100 * (chance - nothing))
    return worth


def worth() -> str:
    two, four = (worth_of_cards(games(players)[:300]) for players in GAMES)

    def row(card: str) -> list[str]:
        means = (f"{np.mean(each[card]):+z.1f}".replace("-", "−") for each in (two, four))
        return [
            "any card" if card == "any" else f"`{card}`",
            *means,
            f"{np.mean(np.less(two[card], -1)):.0%}",
        ]

    ranked = sorted(two, key=lambda card: -np.mean(two[card]))
    return table(["card", "two players", "four players", "costs a point or more, with two"], map(row, ranked))


def purpose(move: pc.Move) -> str:
    before, after, seat = move.before, move.after, move.player
    if after.winner is not None:
        return "to win"
    if after.pawns[seat].count(101) > before.pawns[seat].count(101):
        return "to get the first pawn home"
    if any(after.pawns[rival] != before.pawns[rival] for rival in range(before.players) if rival != seat):
        return "to send a rival back"
    return "to land on red" if after.phase == "draw" else "for a better space"


def steps_of(game: pc.Game) -> Iterator[tuple[pc.Move, pc.Step]]:
    return ((move, step) for _, move in game.decisions for step in move.steps)


def shifts() -> str:
    spent = Counter(
        purpose(move) for game in games(2) for move, step in steps_of(game) if step.kind == "shift"
    )
    rows = ([why, f"{count / spent.total():.0%}"] for why, count in spent.most_common())
    return table(["a shift is spent", "share"], rows)


def turns_with(card: str) -> Iterator[tuple[pc.Move, bool]]:
    """Each move that could have spent this card, short of winning, and whether it did."""
    for state, move in (decision for game in games(2) for decision in game.decisions):
        if state.card is None and card in state.hands[state.player] and move.after.winner is None:
            yield move, any(step.kind == card for step in move.steps)


def restricts() -> str:
    played = defaultdict(list)
    for move, spent in turns_with("restrict"):
        low, high = move.after.pawns[1 - move.player]
        leader = low if high == 101 else high
        played[high == 101, np.digitize(leader, [10, 26, 51, 85])].append(spent)
    bands = ["0 to 9", "10 to 25", "26 to 50", "51 to 84", "85 to 100"]
    rows = [
        [name, *(f"{np.mean(played[last, band]):.0%}" for band in range(5))]
        for last, name in enumerate(["two", "one"])
    ]
    return table(["the rival's pawns left ↓, the leading one on →", *bands], rows)


def sweeps() -> str:
    moves = [move for move, spent in turns_with("sweep") if spent]
    victims = [
        max((space for seat, space, _ in move.bumps if seat != move.player), default=0) for move in moves
    ]
    shares = np.bincount(np.digitize(victims, [26, 51, 85])) / len(victims)
    return table(
        ["the swept pawn was on", "0 to 25", "26 to 50", "51 to 84", "85 to 100"],
        [["share", *map("{:.0%}".format, shares)]],
    )


def seats() -> str:
    rows = []
    for players in (2, 3, 4):
        chances = pc.rollout(pc.State(rules=RULES, players=players), margin=0.003, seed=1).win_probability
        rows.append([players, *map("{:.1%}".format, chances), *[""] * (4 - players)])
    return table(["players", "first", "second", "third", "fourth"], rows)


if __name__ == "__main__":
    refresh(seats, worth, shifts, restricts, sweeps)
