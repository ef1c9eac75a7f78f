"""The course's Computer, for a submission that imports it. It runs under Python 2.7 and 3."""

import random

MYPY = False
if MYPY:
    from typing import Any, Optional, Tuple  # noqa: F401


class ComputerAI(object):
    def getMove(self, grid):
        # type: (Any) -> Optional[Tuple[int, int]]
        empty = grid.getAvailableCells()
        return random.choice(empty) if empty else None
