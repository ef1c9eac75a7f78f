"""Has the engine do the slow methods of a bot's `Grid`."""

from . import _native
from ._bot import Grid

_plain_slide = Grid.slide
_plain_legal_moves = Grid.legal_moves


def slide(self: Grid, direction: str) -> tuple[Grid, int]:
    """The grid after a move, before the new tile, and the points that the move scores."""
    slid = _native.slide(self.rows, direction)
    return (Grid(slid[0]), slid[1]) if slid else _plain_slide(self, direction)


def legal_moves(self: Grid) -> list[str]:
    """The moves that change the grid."""
    moves = _native.legal_moves(self.rows)
    return _plain_legal_moves(self) if moves is None else moves


def install() -> None:
    Grid.slide = slide  # type: ignore[method-assign]
    Grid.legal_moves = legal_moves  # type: ignore[method-assign]
