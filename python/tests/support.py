"""What several test files need."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import numpy as np

import arena2048

REPOSITORY = Path(__file__).parents[2]
HELPER = REPOSITORY / "bots/arena2048.py"
COMMAND = Path(sys.executable).with_name("arena2048")
GAME = "arena2048/Game-v0"
RESULT = ["game", "score", "moves", "outcome", "final_grid"]


def command(*arguments, code=0):
    done = subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def python(script, *flags):
    done = subprocess.run(
        [sys.executable, *flags, "-c", script], capture_output=True, text=True, check=False
    )
    return done.stdout + done.stderr


def plain_helper():
    """`bots/arena2048.py`, whose rules are written apart from the engine's."""
    spec = importlib.util.spec_from_file_location("plain_helper", HELPER)
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def tiles(grid):
    return tuple(tuple(2**rank if rank else 0 for rank in row) for row in np.asarray(grid).tolist())


def random_grids(count, shape=(4, 4), highest=5, lift=0):
    grids = np.random.default_rng(1).integers(highest + 1, size=(count, *shape))
    return np.where(grids > 0, grids + lift, 0)


def most_points(grids, legal):
    return np.where(legal, arena2048.afterstates(grids)[1], -1).argmax(axis=1)


def results(run, player):
    games = run.games[run.games.player == player]
    return games.sort_values(["computer", "game"])[RESULT].values.tolist()
