"""From what `evaluate` is given to what the referee can call."""

import inspect
import time
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Actions, Grids, as_actions
from ._bot import DIRECTIONS, Grid, Turn, _reply
from ._players import Expectimax, Player
from ._settings import Settings, rule_settings

Policy = Callable[[Grids, NDArray[np.bool_]], ArrayLike]
_NAMES_OF_ARRAYS = {"grid", "grids", "board", "boards", "obs", "observation", "observations", "x"}

Entrant = Policy | Callable[[Turn], str | int] | Player | str


def entered(
    name: str, entrant: Any, rules: Settings, batch_size: int, code_id: str
) -> tuple[str, object, str]:
    """Its name, what plays, and the options that the run records for Python code."""
    options = f"id={code_id}"
    if isinstance(entrant, Player) and not set(rule_settings(entrant._rules)) <= set(rules):
        raise ValueError(
            f"{name!r} was made for the rules {entrant._rules}; give evaluate those too"
        )
    if isinstance(entrant, Expectimax):
        return name, entrant._prepare(rules), options + entrant._recorded_options()
    if isinstance(entrant, Player | str):
        return name, entrant if isinstance(entrant, str) else entrant._kind, ""
    if callable(entrant) and _is_bot(entrant):
        return name, TurnBot(entrant), options
    if callable(entrant) and _takes(entrant, 2):
        return name, (_checked(name, entrant), batch_size), f"{options},batch_size={batch_size}"
    raise TypeError(
        f"expected {name!r} to be a policy(grids, legal), a bot(turn), a Player or a kind; "
        f"found {entrant!r}"
    )


def _takes(function: Callable[..., Any], count: int) -> bool:
    """Whether it can be called with `count` arguments, as far as its signature tells."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        pass
    return True


def _is_bot(function: Callable[..., Any]) -> bool:
    """Tells `bot(turn)` and `bot(t, depth=2)` from `policy(grids, mask=None)` and `policy(grids)`."""
    if _takes(function, 0) or not _takes(function, 1):
        return False
    first, *others = inspect.signature(function).parameters.values()
    if first.name in _NAMES_OF_ARRAYS:
        return False
    return first.name == "turn" or not _takes(function, 2) or others[0].default is not None


def _checked(name: str, policy: Policy) -> Callable[[Grids, NDArray[np.bool_]], Actions]:
    def choose(grids: Grids, legal: NDArray[np.bool_]) -> Actions:
        count = len(grids)
        return as_actions(policy(grids, legal), count, f" from the policy {name!r}")

    return choose


class TurnBot:
    """Gives a bot the `Turn` that it would get under `arena2048.play`."""

    def __init__(self, choose_move: Callable[[Turn], Any]) -> None:
        self._choose_move = choose_move
        self._rules: dict[str, str] = {}
        self._random = Random()

    def greet(self, line: str) -> None:
        self._rules = {key: value for key, _, value in (w.partition("=") for w in line.split()[1:])}

    def __call__(
        self,
        rows: tuple[tuple[int, ...], ...],
        score: int,
        number: int,
        legal: list[str],
        seed: int,
        bank: float,
    ) -> str:
        if number == 1:
            self._random = Random(seed)
        deadline = time.monotonic() + (float(self._rules["turn_ms"]) / 1000 or float("inf"))
        grid, clock = Grid(rows), time.monotonic
        turn = Turn(grid, score, number, legal, self._rules, self._random, clock, deadline, bank)
        move = self._choose_move(turn)
        is_action = hasattr(move, "__index__") and 0 <= move < len(DIRECTIONS)
        return _reply(turn, DIRECTIONS[move] if is_action else move)
