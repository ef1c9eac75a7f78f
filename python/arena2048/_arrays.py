"""Checking the arrays that users give, and the slides of many grids at once."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Grids = NDArray[np.uint8]
Actions = NDArray[np.int64]

_LARGEST_EXPONENT = 48
_GRIDS = "grids of exponents (0 for an empty cell, 11 for a 2048)"


def afterstates(grids: ArrayLike) -> tuple[Grids, NDArray[np.int64], NDArray[np.bool_]]:
    """The grid after each action and before the new tile, its points, and whether it is legal.

    For N grids the shapes are (N, 4, rows, columns), (N, 4) and (N, 4), and one grid has no N.
    An illegal action leaves the grid as it is, for 0 points.
    """
    batch, is_one = as_grids(grids)
    after, points, legal = _native.afterstates(batch)
    return (after[0], points[0], legal[0]) if is_one else (after, points, legal)


def as_grids(grids: ArrayLike) -> tuple[Grids, bool]:
    """An array of shape (N, rows, columns), and whether just one grid was given."""
    array = as_array(grids, _GRIDS, "iu")
    if array.ndim not in (2, 3) or not all(2 <= side <= 8 for side in array.shape[-2:]):
        raise ValueError(
            "expected grids of shape (N, rows, columns), or one of shape (rows, columns), with "
            f"2 to 8 cells a side; found the shape {array.shape}"
        )
    if array.size and (array.max() > _LARGEST_EXPONENT or array.min() < 0):
        found = array.min() if array.min() < 0 else array.max()
        raise ValueError(f"expected {_GRIDS} from 0 to {_LARGEST_EXPONENT}, found {found}")
    return np.ascontiguousarray(array.reshape(-1, *array.shape[-2:]), np.uint8), array.ndim == 2


def as_actions(actions: ArrayLike, count: int, whose: str = "") -> Actions:
    expected = f"{count} actions from 0 to 3{whose}"
    return np.ascontiguousarray(as_row(actions, count, expected, "iu"), np.int64)


def as_row(values: ArrayLike, count: int, expected: str, kinds: str) -> NDArray[Any]:
    """One value for each of `count` things. A column will do, and for one thing a scalar."""
    array = _to_array(values, expected)
    fits = array.shape in ((count,), (count, 1)) or (count, array.shape) == (1, ())
    if array.dtype != object and not fits:
        raise ValueError(f"expected {expected}, of shape ({count},); found the shape {array.shape}")
    return as_array(array if array.dtype != object else values, expected, kinds).reshape(count)


def as_array(values: ArrayLike, expected: str, kinds: str) -> NDArray[Any]:
    """`kinds` has NumPy's letter for each kind of number that will do."""
    array = _to_array(values, expected)
    if array.dtype.kind not in kinds and array.size:
        wanted = {"iu": "integers", "b": "booleans"}.get(kinds, "numbers")
        found = type(values).__name__ if array.dtype == object else array.dtype.name
        raise TypeError(f"expected {expected}, as {wanted}; found {found}")
    return array


def _to_array(values: ArrayLike, expected: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except (ValueError, RuntimeError) as error:
        found = f"a {type(values).__name__} that is no array"
        raise ValueError(f"expected {expected}; found {found}: {error}") from error
