"""A scorer: one function over the moves of a decision, or of thousands of games at once.

primeclimb match examples/numpy_bot.py greedy --games 100000
"""

import numpy as np

import primeclimb as pc


@pc.scorer
def bot(options: pc.Options) -> pc.bots.Scores:
    """Win, or else get as many expected turns ahead of the nearest rival as this move allows."""
    pawns = options.pawns  # shape (options, players, 2), with the mover first
    turns = pc.value_table(options.rules).array[pawns[..., 0], pawns[..., 1]]
    mine, nearest_rival = turns[:, 0], turns[:, 1:].min(axis=1)
    return np.where(mine == 0, np.inf, nearest_rival - mine)


if __name__ == "__main__":
    print(pc.match(bot, "greedy", games=20_000, seed=1))
