"""Takes the move that scores most, leaves most room, and keeps the tiles in order."""

from __future__ import annotations

import argparse

import arena2048

# Each option can be set, swept or tuned as `params.room` or `params.order`.
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--room", type=float, default=8, help="points that an empty cell is worth")
parser.add_argument("--order", type=float, default=0, help="cost of a point of disorder")
options = parser.parse_args()


def disorder(grid: arena2048.Grid) -> int:
    """How far the tiles rise on the way to the right, and on the way down."""
    lines = (*grid.rows, *zip(*grid.rows))
    return sum(max(0, after - before) for line in lines for before, after in zip(line, line[1:]))


def rate_moves(turn: arena2048.Turn) -> dict[str, float]:
    def worth(direction: str) -> float:
        grid, points = turn.grid.slide(direction)
        room = len(grid.empty_cells())
        return float(points + options.room * room - options.order * disorder(grid))

    # The highest is played. A bot may also return just its move.
    return {direction: worth(direction) for direction in turn.legal_moves}


arena2048.play(rate_moves)
