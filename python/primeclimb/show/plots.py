"""Heatmaps of the tables. Needs the extra `plot`."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

from primeclimb._core import GOAL, RED, State
from primeclimb._rules import RuleSet
from primeclimb.errors import InvalidState
from primeclimb.tables import value_table, win_table

_Grid = NDArray[np.float64]
_Pawns = Callable[[int, int], tuple[tuple[int, int], tuple[int, int]]]


def one_pawn(rules: str) -> Figure:
    """Expected turns for a last pawn, laid out as the board."""
    turns = value_table(rules).array[:GOAL, GOAL]
    figure = _figure(f"Expected turns to finish one pawn ({_alone(rules)})", 7.4, 6)
    axes = figure.subplots()
    grid = np.full((10, 11), np.nan)
    middle = (turns.min() + turns.max()) / 2
    for space, value in enumerate(turns):
        row = max(space - 1, 0) // 10
        column = space - 10 * row
        grid[row, column] = value
        ink = "white" if value > middle else "black"
        style: dict[str, Any] = {"ha": "center", "color": ink, "in_layout": False}
        weight = "bold" if space in RED else "normal"
        axes.text(column, row + 0.1, str(space or "Start"), size=8, weight=weight, **style)
        axes.text(column, row - 0.28, f"{value:.2f}", size=10, **style)
    mesh = axes.pcolormesh(
        np.arange(11), np.arange(10), grid, cmap="viridis_r", edgecolors="white", linewidth=1
    )
    axes.set_axis_off()
    figure.colorbar(mesh, label="turns (red spaces in bold)", shrink=0.8)
    return figure


def pawn_pairs(rules: str) -> Figure:
    """Expected turns for both pawns."""
    turns = value_table(rules).array
    figure = _figure(f"Expected turns to finish both pawns ({_alone(rules)})", 6.6, 5.6)
    axes = figure.subplots()
    grid = _grid(rules, lambda a, b: ((a, b), (0, 0)), lambda state: float(turns[state.pawns[0]]))
    image = _heatmap(axes, grid, "one pawn", "the other pawn", cmap="viridis_r")
    figure.colorbar(image, label="turns", shrink=0.8)
    return figure


def last_pawns(rules: str) -> Figure:
    """The mover's chance when each player has one pawn left."""
    figure = _figure(f"Chance that the player to roll wins ({rules})", 6.6, 5.8)
    panel = _Panel("(a, 101) against (b, 101)", "mover", "rival", lambda a, b: ((a, GOAL), (b, GOAL)))
    return _chances(figure, rules, panel)


def from_start(rules: str) -> Figure:
    """The mover's chance while pawns are still on Start."""
    figure = _figure(f"Chance that the player to roll wins ({rules})", 10.4, 5.2)
    each = _Panel("(Start, a) against (Start, b)", "mover", "rival", lambda a, b: ((0, a), (0, b)))
    both = _Panel("(a, b) against both pawns on Start", "mover", "mover", lambda a, b: ((a, b), (0, 0)))
    return _chances(figure, rules, each, both)


class _Panel(NamedTuple):
    title: str
    owner_of_a: str
    owner_of_b: str
    pawns: _Pawns


def _chances(figure: Figure, rules: str, *panels: _Panel) -> Figure:
    table = win_table(rules)
    grids = [_grid(rules, panel.pawns, lambda state: table.win_probability(state, 0)) for panel in panels]
    reach = float(np.nanmax(np.abs(np.array(grids) - 0.5)))
    scale = Normalize(0.5 - reach, 0.5 + reach)
    for axes, panel, grid in zip(
        figure.subplots(1, len(panels), squeeze=False)[0], panels, grids, strict=True
    ):
        labels = f"a: the {panel.owner_of_a}'s pawn", f"b: the {panel.owner_of_b}'s pawn"
        image = _heatmap(axes, grid, *labels, cmap="RdBu", norm=scale)
        axes.set_title(panel.title, size=10)
    figure.colorbar(image, ax=figure.axes, format=PercentFormatter(1, decimals=0), shrink=0.8)
    return figure


def _grid(rules: str, pawns: _Pawns, value: Callable[[State], float]) -> _Grid:
    """`[b, a]` for spaces short of 101, with a blank where the rules allow no such position."""
    grid = np.full((GOAL, GOAL), np.nan)
    for b, a in np.ndindex(grid.shape):
        try:
            state = State(pawns(a, b), rules=rules)
        except InvalidState:
            continue
        grid[b, a] = value(state)
    return grid


def _heatmap(axes: Axes, grid: _Grid, across: str, up: str, **colours: Any) -> Any:
    ticks = range(0, GOAL, 10)
    axes.set(xlabel=across, ylabel=up, xticks=ticks, yticks=ticks, facecolor="#555555")
    return axes.imshow(grid, origin="lower", interpolation="nearest", **colours)


def _figure(title: str, width: float, height: float) -> Figure:
    # Made without pyplot, so it needs no display and leaves the user's backend alone.
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(re.sub(r",(?=\S)", ", ", title), wrap=True)  # so that long house rules can wrap
    return figure


def _alone(rules: str) -> str:
    return f"{rules}, ignoring cards" if RuleSet(rules).red == "card" else rules
