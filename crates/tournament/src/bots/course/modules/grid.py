"""The course's grid, for a submission that comes with none. It runs under Python 2.7 and 3."""

import os
from copy import deepcopy  # noqa: F401 (`from Grid import *` brings it in the course)

MYPY = False
if MYPY:
    from typing import Any, Iterable, List, Optional, Sequence, Tuple  # noqa: F401

UP, DOWN, LEFT, RIGHT = vecIndex = range(4)
UP_VEC, DOWN_VEC, LEFT_VEC, RIGHT_VEC = directionVectors = ((-1, 0), (1, 0), (0, -1), (0, 1))

# The adapter sets this: whether `getAvailableMoves` gives (number, grid) pairs, or numbers.
RETURNS_PAIRS = os.environ.get("ARENA2048_FLAVOUR") == "pairs"


def _slide(line):
    # type: (Sequence[int]) -> List[int]
    """Slides a line toward its start."""
    slid = []  # type: List[int]
    can_merge = False
    for tile in filter(None, line):
        if can_merge and slid[-1] == tile:
            slid[-1] *= 2
            can_merge = False
        else:
            slid.append(tile)
            can_merge = True
    return slid + [0] * (len(line) - len(slid))


class Grid(object):
    """`map[row][column]` is a tile's value, or 0. A position is (row, column)."""

    def __init__(self, size=4):
        # type: (int) -> None
        self.size = size
        self.map = [[0] * size for _ in range(size)]

    def clone(self):
        # type: () -> Grid
        twin = Grid(0)
        twin.size, twin.map = self.size, [list(row) for row in self.map]
        return twin

    def crossBound(self, pos):
        # type: (Sequence[int]) -> bool
        """The course's two flavours give opposite answers: inside with pairs, else outside."""
        return self._holds(pos) == RETURNS_PAIRS

    def _holds(self, pos):
        # type: (Sequence[int]) -> bool
        return min(pos) >= 0 and max(pos) < self.size

    def getCellValue(self, pos):
        # type: (Sequence[int]) -> Optional[int]
        row, column = pos
        return self.map[row][column] if self._holds(pos) else None

    def setCellValue(self, pos, value):
        # type: (Sequence[int], int) -> None
        row, column = pos
        if self._holds(pos):
            self.map[row][column] = value

    def canInsert(self, pos):
        # type: (Sequence[int]) -> bool
        return self.getCellValue(pos) == 0

    def insertTile(self, pos, value):
        # type: (Sequence[int], int) -> None
        """Only the flavour with numbers overwrites a tile."""
        if not RETURNS_PAIRS or self.canInsert(pos):
            self.setCellValue(pos, value)

    def getAvailableCells(self):
        # type: () -> List[Tuple[int, int]]
        rows = enumerate(self.map)
        return [(row, column) for row, line in rows for column, tile in enumerate(line) if not tile]

    def getMaxTile(self):
        # type: () -> int
        return max(map(max, self.map))

    def move(self, direction):
        # type: (int) -> bool
        """Slides the tiles, and says whether that changed anything."""
        direction = int(direction)
        step = -1 if direction in (DOWN, RIGHT) else 1
        if direction in (UP, DOWN):
            columns = [_slide(column[::step])[::step] for column in zip(*self.map)]
            rows = [list(row) for row in zip(*columns)]
        else:
            rows = [_slide(row[::step])[::step] for row in self.map]
        has_changed = rows != self.map
        self.map = rows
        return has_changed

    def moveUD(self, down=False):
        # type: (bool) -> bool
        return Grid.move(self, DOWN if down else UP)

    def moveLR(self, right=False):
        # type: (bool) -> bool
        return Grid.move(self, RIGHT if right else LEFT)

    def merge(self, cells):
        # type: (List[int]) -> None
        """Merges, in place, the equal neighbours in a line that has no empty cell."""
        cells[:] = filter(None, _slide(cells))

    def canMove(self, dirs=vecIndex):
        # type: (Iterable[int]) -> bool
        """As in the course, any empty cell counts as a yes, whatever the directions."""
        return any(0 in row for row in self.map) or any(self.clone().move(way) for way in dirs)

    def getAvailableMoves(self, dirs=vecIndex):
        # type: (Iterable[int]) -> List[Any]
        tried = [(way, self.clone()) for way in dirs]
        pairs = [(way, after) for way, after in tried if after.move(way)]
        return pairs if RETURNS_PAIRS else [way for way, _ in pairs]
