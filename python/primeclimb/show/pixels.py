"""A state as an RGB picture, for the videos of an environment. Pillow comes with the adapters' extras."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from primeclimb._core import State
from primeclimb.show._board import PAPER, WIDTH, Arc, Disc, Shape, greatest_height, position, spaces

_SCALE = 2  # Pillow does not smooth its curves, so they are drawn large and then shrunk.


def board_pixels(state: State) -> NDArray[np.uint8]:
    """The shape `(height, width, 3)` is the same all through a game, as a video needs."""
    image = _empty_board(greatest_height(state)).copy()
    _draw(image, position(state))
    return np.array(image.reduce(_SCALE))


@cache
def _empty_board(height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), PAPER)
    _draw(image, spaces())
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


def _draw(image: Image.Image, shapes: Iterable[Shape]) -> None:
    pen = ImageDraw.Draw(image)
    for shape in shapes:
        x, y = shape.x * _SCALE, shape.y * _SCALE
        if isinstance(shape, Disc):
            pen.ellipse(_box(x, y, shape.radius), shape.fill)
        elif isinstance(shape, Arc):
            box = _box(x, y, shape.radius + shape.width / 2)
            pen.arc(box, shape.start, shape.start + shape.sweep, shape.color, round(shape.width * _SCALE))
        else:
            anchor = "mm" if shape.centred else "lm"
            pen.text(
                (x, y), shape.words, shape.color, _font(shape.size), anchor, stroke_width=int(shape.bold)
            )


def _box(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    reach = radius * _SCALE
    return x - reach, y - reach, x + reach, y + reach
