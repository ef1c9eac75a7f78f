"""The arena's Players, and its search over an evaluation of your own."""

import math
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Actions, Grids, as_grids, as_row
from ._settings import Settings, kind_text, rule_settings, whole_number

# The leaves of a deeper search would fill the memory.
_DEEPEST_IN_BATCHES = 6
_DEEPEST = 64
_LARGEST_SCORE = 1e36


class Player:
    """A Player that can be asked about any grids, or entered in `evaluate`. `player` makes one."""

    def __init__(self, kind: str, **rules: Any) -> None:
        self._kind = kind_text("a Player", kind)
        self._rules = rules
        self._prepared: dict[tuple[int, ...], _native.Player] = {}

    def moves(self, grids: ArrayLike) -> Actions:
        """Its action on each grid, or -1 where there is no move. One grid gives one action."""
        batch, is_one = as_grids(grids)
        actions = self._for(batch).moves(batch)
        return actions[0] if is_one else actions

    def values(self, grids: ArrayLike) -> NDArray[np.float64]:
        """What each action is worth on its own scale, of shape (N, 4), with -inf for illegal ones."""
        batch, is_one = as_grids(grids)
        values = self._for(batch).values(batch)
        return values[0] if is_one else values

    def __repr__(self) -> str:
        return f"arena2048.player({self._kind!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_prepared": {}}

    def _for(self, grids: Grids) -> _native.Player:
        size = grids.shape[1:]
        if size not in self._prepared:
            self._prepared[size] = self._prepare(rule_settings({"size": size, **self._rules}))
        return self._prepared[size]

    def _prepare(self, rules: Settings) -> _native.Player:
        return _native.Player(self._kind, rules)


def player(kind: str, **rules: Any) -> Player:
    """A built-in Player, named as on the command line: `ntuple:depth=2`.

    `rules` are the keys of `[rules]`, with the size taken from the grids. It has no time limit, and
    loads its weights or tables when it is first asked.
    """
    made = Player(kind, **rules)
    _native.check_player(kind, rule_settings(rules))
    return made


class Expectimax(Player):
    """The arena's search over an evaluation in Python. Higher is better. Give one of:

    - `line_score(line)`, which scores a row or a column, as a tuple of exponents. A grid is worth
      the sum. Each line is scored once, to seven digits, and the search runs at the engine's speed.
    - `evaluate(grids)`, which rates an array of grids, each just after a slide. It gets all the
      leaves of a move at once. With `adds_points`, the points on the way are added to its values.

    `depth` counts moves, and by default suits the board. A lost grid is worth its value less
    `loss_cost`, or without that is worse than any. With `line_score`, a deep search is much quicker
    if it sets aside the slides that look worse than the best by `margin`.
    """

    def __init__(
        self,
        *,
        line_score: Callable[[tuple[int, ...]], float] | None = None,
        evaluate: Callable[[Grids], ArrayLike] | None = None,
        depth: int | None = None,
        adds_points: bool = False,
        loss_cost: float | None = None,
        margin: float | None = None,
        **rules: Any,
    ) -> None:
        super().__init__("expectimax", **rules)
        function = evaluate if line_score is None else line_score
        if not callable(function) or (line_score is not None and evaluate is not None):
            raise TypeError("expected a function as either line_score or evaluate, and not both")
        self._scores_lines = line_score is not None
        if adds_points and self._scores_lines:
            raise ValueError("adds_points is for evaluate, and not for line_score")
        if margin is not None and not self._scores_lines:
            raise ValueError("margin is for line_score, and not for evaluate")
        deepest = _DEEPEST if self._scores_lines else _DEEPEST_IN_BATCHES
        self._depth = None if depth is None else whole_number("depth", depth, 1, deepest)
        self._function: Callable[[Any], Any] = function
        self._options = (
            bool(adds_points),
            _not_negative("loss_cost", loss_cost),
            _not_negative("margin", margin),
        )
        _native.check_player("random", rule_settings(rules))
        self._search = self._new_search()

    def __repr__(self) -> str:
        argument = "line_score" if self._scores_lines else "evaluate"
        return f"arena2048.Expectimax({argument}={self._function!r}, depth={self._depth})"

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_search": None}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(state)
        self._search = self._new_search()

    def _prepare(self, rules: Settings) -> _native.Player:
        return self._search.player(rules)

    def _recorded_options(self) -> str:
        keys = ("depth", "adds_points", "loss_cost", "margin")
        given = zip(keys, (self._depth, *self._options), strict=True)
        return "".join(f",{key}={str(value).lower()}" for key, value in given if value is not None)

    def _new_search(self) -> _native.Search:
        checked = _checked_line_score if self._scores_lines else _checked_evaluation
        return _native.Search(
            checked(self._function), self._scores_lines, self._depth, *self._options
        )


def _not_negative(name: str, value: Any) -> float | None:
    refusal = f"expected {name} to be a finite number from 0 up, found {value!r}"
    if value is not None and not isinstance(value, Real):
        raise TypeError(refusal)
    if value is not None and not 0 <= float(value) < math.inf:
        raise ValueError(refusal)
    return None if value is None else float(value)


def _checked_line_score(line_score: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def score(line: tuple[int, ...]) -> float:
        value = line_score(line)
        try:
            if abs(value) <= _LARGEST_SCORE:
                return float(value)
            error: type[Exception] = ValueError
        except TypeError:
            error = TypeError
        raise error(
            f"expected a finite number within ±1e36 from line_score, found {value!r} for {line}"
        )

    return score


def _checked_evaluation(evaluate: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def rate(grids: Grids) -> NDArray[np.float64]:
        count = len(grids)
        values = as_row(evaluate(grids), count, f"{count} values from evaluate", "biuf")
        if np.isnan(values).any():
            raise ValueError("expected numbers from evaluate, found nan")
        return np.ascontiguousarray(values, np.float64)

    return rate
