"""What `expert` sees in a position: a few numbers for each seat, all looked up in tables."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from primeclimb import tables
from primeclimb._core import RED
from primeclimb.judge._seats import SHIFT_CARDS, Positions
from primeclimb.tables import PAIR_INDEX

Floats: TypeAlias = NDArray[np.float64]

_IS_RED = np.array([space in RED for space in range(102)])
_CARDS_HELD = np.array([hand.bit_count() for hand in range(1 << len(SHIFT_CARDS))])


class Features:
    """The features of one rule set.

    `facts` are the tables that scripts/expert_facts.py works out with the engine, and describes.
    `table` is the solved card-free game, for two players.
    """

    def __init__(self, rules: str, facts: Mapping[str, NDArray[Any]], table: tables.WinTable | None) -> None:
        self._facts = {name: fact.astype(np.float64) for name, fact in facts.items()}
        self._table = table
        self._turns = tables.value_table(rules).array
        self._bump_cost = self._turns[facts["bumped_to"]] - self._turns

    def __call__(self, positions: Positions) -> dict[str, Floats]:
        """Each feature by name, as an array that broadcasts to `(players, n)`."""
        low, high, shifts, sweeps, restricts, restricted, landed = positions.astype(np.intp)
        players = len(low)
        wait = np.arange(players, dtype=np.float64)[:, None]
        alone = high == 101
        finish = self._facts["finish"]
        danger = self._danger(low, high, alone + 2 * (sweeps > 0))
        # Only a rival who rolls first finds the pawns where they stand.
        sooner = (wait < wait.T)[:, :, None]
        features = {
            "one": np.ones((1, 1)),
            "rivals": np.full((1, 1), players - 2.0),
            "wait": wait,
            "rolls next": (wait == 0) * 1.0,
            "turns": self._turns[low, high],
            "turns, low pawn": self._turns[101][low],
            "turns, high pawn": self._turns[101][high],
            "low": low / 64,
            "high": high / 64,
            "alone": alone * 1.0,
            "can win": finish[shifts, low] * alone,
            "can finish a pawn": finish[shifts, high],
            "danger now": (danger * sooner).sum(axis=0),
            "danger": danger.sum(axis=0),
            "threat": danger.sum(axis=1),
        }
        for index, within in enumerate(self._facts.get("within", ())):
            features[f"within {index}"] = 2 * within[low, high]
        if "saving" in self._facts:
            saving, held, setback = (
                self._facts["saving"],
                _CARDS_HELD[shifts],
                self._facts["setback"][low, high],
            )
            reach = np.minimum(held, 2) - 2 * restricted
            features |= {
                "shifts": held * 1.0,
                "saving": saving[shifts, 0],
                "saving, low pawn": saving[shifts, low] * alone,
                "saving, high pawn": saving[shifts, np.where(alone, low, high)],
                "danger from cards": (danger * sooner * reach[:, None]).sum(axis=0),
                "sweeps": sweeps * 1.0,
                "restricts": restricts * 1.0,
                "setback if restricted": setback,
                "setback": setback * restricted,
                "draws": (landed > 0) * 1.0,
                "fate": self._fate(low, high, landed),
            }
        if self._table is not None:
            mover, rival = PAIR_INDEX[low, high]
            chance = self._table.array[mover, rival].astype(np.float64).clip(1e-4, 1 - 1e-4)
            features["solved odds"] = np.log(chance / (1 - chance)) * (0.5 - wait)
        return features

    def promise(self, positions: Positions) -> Floats:
        """The last mover's lead in turns, roughly and cheaply: good enough to pick out a shortlist."""
        low, high, shifts, sweeps, restricts, restricted, landed = positions
        turns = self._turns[low, high] + restricted
        lead: Floats = turns[:-1].sum(axis=0) / (len(turns) - 1) - turns[-1] + 1000 * (low[-1] == 101)
        if "saving" in self._facts:
            lead += self._facts["saving"][shifts[-1], low[-1] * (high[-1] == 101)]
            lead += (landed[-1] > 0) + sweeps[-1] + restricts[-1]
        return lead

    def _danger(self, low: NDArray[np.intp], high: NDArray[np.intp], kind: NDArray[np.intp]) -> Floats:
        """`[attacker, victim, n]`: the turns that a bump would cost, times the chance of a roll for it."""
        hit = self._facts["hit"].ravel()
        from_low, from_high = (((kind * 102 + space) * 102)[:, None] for space in (low, high))
        danger: Floats = (hit[from_low + low] + hit[from_high + low]) * self._bump_cost[low, high]
        danger += (hit[from_low + high] + hit[from_high + high]) * self._bump_cost[high, low]
        seats = np.arange(len(low))
        danger[seats, seats] = 0
        return danger

    def _fate(self, low: NDArray[np.intp], high: NDArray[np.intp], landed: NDArray[np.intp]) -> Floats:
        """The turns that an action card is expected to save by moving the pawn that landed."""
        fate = self._facts["fate"]
        either = (fate[low] + fate[high]) / (1 + (_IS_RED[low] & _IS_RED[high]))
        return np.where(landed == 2, np.maximum(fate[low], fate[high]), either * landed)
