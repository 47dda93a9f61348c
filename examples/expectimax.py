"""An expectimax bot: it averages over the next roll and assumes the best reply to each.

primeclimb match examples/expectimax.py greedy --games 200
"""

from random import Random

import primeclimb as pc

WIDTH = 3  # Searching a move costs 55 rolls, so only the most promising few get it.
WON = 1000.0


def lead(state: pc.State, me: int) -> float:
    """How many turns I am ahead of my nearest rival, if nobody were ever bumped."""
    if state.winner is not None:
        return WON if state.winner == me else -WON
    table = pc.value_table(state.rules)
    turns = [table.expected_turns(*pawns) for pawns in state.pawns]
    mine = turns.pop(me)
    return min(turns) - mine


def search(state: pc.State, me: int, depth: int) -> float:
    """The expected `lead` after `depth` more decisions, with every rival playing against me."""
    if depth == 0 or state.phase == "over":
        return lead(state, me)
    if state.phase == "move":
        pick = max if state.player == me else min
        return pick(search(move.after, me, depth - 1) for move in state.moves(limit=200))
    return sum(chance * search(after, me, depth) for chance, _, after in state.chances())


def bot(state: pc.State, rng: Random) -> pc.Move:
    """Take a win, or else look one reply ahead from each of the most promising moves."""
    if win := state.winning_move():
        return win
    me = state.player
    promising = sorted(state.moves(limit=2000), key=lambda move: -lead(move.after, me))[:WIDTH]
    return max(promising, key=lambda move: search(move.after, me, depth=1))


if __name__ == "__main__":
    print(pc.match(bot, "greedy", games=50, seed=1))
