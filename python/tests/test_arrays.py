import numpy as np
import pytest
from support import plain_helper, random_grids, tiles

import arena2048


@pytest.mark.parametrize("shape", [(4, 4), (2, 2), (3, 5), (8, 8)])
@pytest.mark.parametrize("lift", [0, 12, 43])
def test_afterstates_agree_with_the_plain_rules(shape, lift):
    plain, grids = plain_helper(), random_grids(100, shape, lift=lift)
    for grid, after, points, legal in zip(grids, *arena2048.afterstates(grids), strict=True):
        start = plain.Grid(tiles(grid))
        for action, direction in enumerate(arena2048.DIRECTIONS):
            expected, scored = start.slide(direction)
            assert (tiles(after[action]), points[action]) == (expected.rows, scored)
            assert legal[action] == (expected != start)


def test_lists_and_arrays_of_any_layout_give_the_same():
    grids = random_grids(20).astype(np.uint8)
    expected = arena2048.afterstates(grids)
    assert [part.dtype for part in expected] == [np.uint8, np.int64, np.bool_]
    strided = np.repeat(grids, 2, axis=2)[:, :, ::2]
    for given in (grids.tolist(), np.asfortranarray(grids), strided, grids.astype(">i4")):
        np.testing.assert_equal(arena2048.afterstates(given), expected)
    np.testing.assert_equal(arena2048.afterstates(grids[3]), [part[3] for part in expected])
    assert arena2048.afterstates(grids[:0])[0].shape == (0, 4, 4, 4)


@pytest.mark.parametrize(
    ("grids", "error", "words"),
    [
        (np.zeros(16, int), ValueError, r"shape \(N, rows, columns\)"),
        (np.zeros((5, 16), int), ValueError, "2 to 8 cells a side"),
        (np.zeros((2, 4, 4, 1), int), ValueError, r"found the shape \(2, 4, 4, 1\)"),
        ([], ValueError, "shape"),
        ([[1, 2], [3]], ValueError, "a list that is no array"),
        ([[0, 2048], [0, 0]], ValueError, "exponents.*found 2048"),
        ([[0, 256], [0, 0]], ValueError, "found 256"),
        ([[0, -1], [0, 0]], ValueError, "found -1"),
        (np.zeros((4, 4)), TypeError, "as integers; found float64"),
        (None, TypeError, "found NoneType"),
        ("2,0/0,2", TypeError, "as integers"),
    ],
)
def test_what_is_no_grid_is_refused_with_what_was_expected(grids, error, words):
    for function in (arena2048.afterstates, arena2048.player("greedy").moves):
        with pytest.raises(error, match=words):
            function(grids)
