"""A state as an SVG picture, for notebooks.

It uses no ids, classes or style sheets, since many boards share one page, and it paints its own
background, since that page may be dark.
"""

import math
from functools import cache
from html import escape

from primeclimb._core import State
from primeclimb.show._picture import PAPER, WIDTH, Arc, Disc, Shape, height, position, spaces


def board_svg(state: State) -> str:
    """The board with its pawns, under a line that says whose turn it is and over each seat's cards."""
    size = f'width="{WIDTH}" height="{height(state)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {height(state)}" '
        'style="max-width:100%;height:auto" role="img" '
        'font-family="Helvetica,Arial,sans-serif" text-anchor="middle">'
        f'<title>{escape(str(state))}</title><rect {size} rx="10" fill="{PAPER}"/>'
        f"{_empty_board()}{''.join(map(_element, position(state)))}</svg>"
    )


@cache
def _empty_board() -> str:
    return "".join(map(_element, spaces()))


def _element(shape: Shape) -> str:
    x, y = f"{shape.x:g}", f"{shape.y:g}"
    if isinstance(shape, Disc):
        return f'<circle cx="{x}" cy="{y}" r="{shape.radius:g}" fill="{shape.fill}"/>'
    if isinstance(shape, Arc):
        dash = math.radians(shape.sweep) * shape.radius
        part = f' stroke-dasharray="{dash:.1f} 200" transform="rotate({shape.start:.0f} {x} {y})"'
        return (
            f'<circle cx="{x}" cy="{y}" r="{shape.radius:g}" fill="none" stroke="{shape.color}" '
            f'stroke-width="{shape.width:g}"{part * (shape.sweep < 360)}/>'
        )
    style = ' font-weight="bold"' * shape.bold + ' text-anchor="start"' * (not shape.centred)
    return (
        f'<text x="{x}" y="{shape.y + 0.35 * shape.size:.1f}" font-size="{shape.size}" '
        f'fill="{shape.color}"{style}>{escape(shape.words)}</text>'
    )
