"""A grid as text or as pixels."""

import numpy as np
from numpy.typing import NDArray

from ._arrays import Grids

_CELL, _GAP = 72, 8
_BOARD, _DARK, _LIGHT = (175, 135, 135), (58, 58, 58), (255, 255, 255)

# By exponent, as the terminal draws them. The last serves all larger tiles.
_COLOURS = [
    ((215, 175, 175), _DARK),
    ((238, 238, 238), _DARK),
    ((255, 255, 215), _DARK),
    ((255, 175, 135), _DARK),
    ((255, 135, 95), _DARK),
    ((255, 95, 95), _LIGHT),
    ((215, 0, 0), _LIGHT),
    ((255, 255, 175), _DARK),
    ((255, 255, 135), _DARK),
    ((255, 255, 95), _DARK),
    ((255, 215, 95), _DARK),
    ((255, 215, 0), _DARK),
    ((48, 48, 48), _LIGHT),
]

# The digits 0 to 9, each three dots wide and followed by a gap.
_DIGITS = """
###  #  ### ### # # ### ### ### ### ###
# # ##    #   # # # #   #     # # # # #
# #  #  ### ### ### ### ###   # ### ###
# #  #  #     #   #   # # #   # # #   #
### ### ### ###   # ### ###   # ### ###
"""
_DOTS = np.array([[dot == "#" for dot in line.ljust(40)] for line in _DIGITS.split("\n")[1:-1]])


def as_text(grid: Grids, score: int) -> str:
    labels = [[str(2**exponent if exponent else ".") for exponent in row] for row in grid.tolist()]
    width = max(4, *(len(label) for row in labels for label in row))
    lines = (" ".join(label.rjust(width) for label in row) for row in labels)
    return "\n".join([*lines, f"Score: {score:,}", ""])


def as_pixels(grid: Grids) -> NDArray[np.uint8]:
    height, width = (_GAP + side * (_CELL + _GAP) for side in grid.shape)
    picture = np.full((height, width, 3), _BOARD, np.uint8)
    for (row, column), exponent in np.ndenumerate(grid):
        top, left = _GAP + row * (_CELL + _GAP), _GAP + column * (_CELL + _GAP)
        _draw_tile(picture[top : top + _CELL, left : left + _CELL], int(exponent))
    return picture


def _draw_tile(cell: NDArray[np.uint8], exponent: int) -> None:
    cell[:], ink = _COLOURS[min(exponent, len(_COLOURS) - 1)]
    if exponent:
        dots = np.hstack([_DOTS[:, 4 * int(digit) :][:, :4] for digit in str(2**exponent)])[:, :-1]
        scale = max(1, min(6, (_CELL - 8) // dots.shape[1]))
        dots = dots.repeat(scale, 0).repeat(scale, 1)
        top, left = ((_CELL - side) // 2 for side in dots.shape)
        cell[top : top + dots.shape[0], left : left + dots.shape[1]][dots] = ink
