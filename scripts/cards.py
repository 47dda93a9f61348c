"""Print the tables of docs/cards.md, from games of `expert` against itself. It takes a few minutes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

import primeclimb as pc

GAMES = {2: 1500, 4: 300}
RULES = pc.Rules.CLASSIC


def table(heading: list[str], rows: Iterable[Iterable[object]]) -> None:
    for row in [heading, ["---"] * len(heading), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print()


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


def shifts(games: list[pc.Game]) -> None:
    spent = Counter(purpose(move) for game in games for move, step in steps_of(game) if step.kind == "shift")
    table(
        ["a shift is spent", "share"], [[why, f"{n / spent.total():.0%}"] for why, n in spent.most_common()]
    )


def turns_with(games: list[pc.Game], card: str) -> Iterator[tuple[pc.Move, bool]]:
    """Each move that could have spent this card, short of winning, and whether it did."""
    for state, move in (decision for game in games for decision in game.decisions):
        if state.card is None and card in state.hands[state.player] and move.after.winner is None:
            yield move, any(step.kind == card for step in move.steps)


def restricts(games: list[pc.Game]) -> None:
    played = defaultdict(list)
    for move, spent in turns_with(games, "restrict"):
        low, high = move.after.pawns[1 - move.player]
        leader = low if high == 101 else high
        played[high == 101, np.digitize(leader, [10, 26, 51, 85])].append(spent)
    bands = ["0 to 9", "10 to 25", "26 to 50", "51 to 84", "85 to 100"]
    rows = [
        [name, *(f"{np.mean(played[last, band]):.0%}" for band in range(5))]
        for last, name in enumerate(["two", "one"])
    ]
    table(["the rival's pawns left ↓, the leading one on →", *bands], rows)


def sweeps(games: list[pc.Game]) -> None:
    moves = [move for move, spent in turns_with(games, "sweep") if spent]
    victims = [
        max((space for seat, space, _ in move.bumps if seat != move.player), default=0) for move in moves
    ]
    shares = np.bincount(np.digitize(victims, [26, 51, 85])) / len(victims)
    table(
        ["the swept pawn was on", "0 to 25", "26 to 50", "51 to 84", "85 to 100"],
        [["share", *map("{:.0%}".format, shares)]],
    )


def seats() -> None:
    rows = []
    for players in (2, 3, 4):
        chances = pc.rollout(pc.State(rules=RULES, players=players), seed=1).win_probability
        rows.append([players, *map("{:.1%}".format, chances), *[""] * (4 - players)])
    table(["players", "first", "second", "third", "fourth"], rows)


def main() -> None:
    games = {n: [pc.play(["expert"] * n, rules=RULES, seed=seed) for seed in range(GAMES[n])] for n in GAMES}
    two, four = (worth_of_cards(games[players][:300]) for players in GAMES)
    ranked = sorted(two, key=lambda card: -np.mean(two[card]))
    rows = [
        [
            card,
            *(f"{np.mean(each[card]):+.1f}" for each in (two, four)),
            f"{np.mean(np.less(two[card], -1)):.0%}",
        ]
        for card in ranked
    ]
    table(["card", "two players", "four players", "costs a point or more"], rows)
    shifts(games[2])
    restricts(games[2])
    sweeps(games[2])
    seats()


if __name__ == "__main__":
    main()
