"""Train on the arena's rules, and measure a 2048 AI with its referee.

    import gymnasium, arena2048

    envs = gymnasium.make_vec("arena2048/Game-v0", num_envs=1024)
    run = arena2048.evaluate({"ours": policy}, baselines=["expectimax"], games=1000)

In an array, a grid holds exponents: 0 for an empty cell, 1 for a 2, and 11 for a 2048. The actions
0 to 3 are up, down, left and right.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from . import _fast_grid, _native, _registration
from ._bot import DIRECTIONS, Grid, Turn, place, play

if TYPE_CHECKING:
    from ._arrays import afterstates
    from ._environment import GameEnv
    from ._players import Expectimax, Player, player
    from ._results import Run, load
    from ._tournaments import evaluate, run
    from ._vector_environment import VectorGameEnv

__version__: str = _native.VERSION

__all__ = [
    "DIRECTIONS",
    "Expectimax",
    "GameEnv",
    "Grid",
    "Player",
    "Run",
    "Turn",
    "VectorGameEnv",
    "afterstates",
    "evaluate",
    "load",
    "place",
    "play",
    "player",
    "run",
]

# These are imported when they are first used. A bot and the command need none of them, and would
# otherwise spend their start, and their memory, on NumPy.
_MODULE_OF = {
    "Expectimax": "_players",
    "GameEnv": "_environment",
    "Player": "_players",
    "Run": "_results",
    "VectorGameEnv": "_vector_environment",
    "afterstates": "_arrays",
    "evaluate": "_tournaments",
    "load": "_results",
    "player": "_players",
    "run": "_tournaments",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(_import_module(f".{_MODULE_OF[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


_fast_grid.install()
_registration.register_with_gymnasium()
