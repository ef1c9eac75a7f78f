"""Learns 2048 with NumPy in about a minute, and measures the result against the built-in Players.

The value of a grid is a sum of weights, one for what is on each row, column and 2x2 square. They
are learnt by TD(0) on the grids just after a slide, as Szubert and Jaśkowski did (2014).
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import arena2048

Grids = NDArray[np.uint8]

CELLS = np.arange(16).reshape(4, 4)
SQUARES = [CELLS[row : row + 2, at : at + 2].ravel() for row in range(3) for at in range(3)]
TUPLES = np.array([*CELLS, *CELLS.T, *SQUARES])
STEP_SIZE = 0.1 / len(TUPLES)


def features(grids: Grids) -> NDArray[np.int32]:
    """For each grid, the number of its weight in each tuple."""
    cells = np.minimum(grids, 15).reshape(*grids.shape[:-2], 16).astype(np.int32)
    index = np.arange(len(TUPLES), dtype=np.int32)
    for cell_of_each_tuple in TUPLES.T:
        index = index * 16 + cells[..., cell_of_each_tuple]
    return index


class Model:
    def __init__(self) -> None:
        self.weights = np.zeros(len(TUPLES) * 16**4, np.float32)

    def rate(self, grids: Grids) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
        """What each action is worth, and the features of the grid that it leads to."""
        after, points, legal = arena2048.afterstates(grids)
        index = features(after)
        return np.where(legal, points + self.weights[index].sum(axis=-1), -np.inf), index

    def policy(self, grids: Grids, legal: NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.asarray(self.rate(grids)[0].argmax(axis=1))


def train(seed: int, steps: int = 30_000, games_at_once: int = 256) -> Model:
    model, each = Model(), np.arange(games_at_once)
    envs = gymnasium.make_vec("arena2048/Game-v0", num_envs=games_at_once)
    grids, _ = envs.reset(seed=seed * games_at_once)
    values, index = model.rate(grids)
    for _ in range(steps):
        actions = values.argmax(axis=1)
        # An environment whose game is over takes this step to start the next.
        is_playing = np.isfinite(values[each, actions])
        chosen = index[each, actions][is_playing]
        grids, _, terminated, _, _ = envs.step(actions)
        values, index = model.rate(grids)
        target = np.where(terminated, 0, values.max(axis=1))[is_playing]
        error = target - model.weights[chosen].sum(axis=1)
        model.weights[chosen] += STEP_SIZE * error[:, None]
    return model


policies = {f"td-{seed}": train(seed).policy for seed in (1, 2, 3)}
run = arena2048.evaluate(policies, baselines=["greedy", "expectimax:depth=2"], games=1000)
run = run.pooled({"td": "td-*"})
print(run.table("markdown"))

pair = run.pairs.query("player_a == 'td' and player_b == 'greedy'")
if not (pair.p_adjusted < 0.05).any():
    raise SystemExit("td is not shown to beat greedy")
print(f"td beats greedy by {pair.diff_low.item():,.0f} to {pair.diff_high.item():,.0f} points")
