"""Times the package beside its peers, in CPU time. It needs `pip install pgx gymnasium-2048`.

Each environment plays legal moves, which are chosen outside the time that is counted. The two of
each row take turns, and the row is the round with the median ratio.
"""

import importlib
import itertools
import runpy
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import arena2048

GAMES_AT_ONCE = 1024
ROUNDS = 7
random = np.random.default_rng(1)

Timer = Callable[[], float]
"""Does some work, and returns the CPU seconds for each step of it."""


def legal_actions(masks: Any) -> Any:
    return (random.random(masks.shape) + np.asarray(masks)).argmax(axis=-1)


def time_batches(step: Callable[[Any], Any], masks: Any, calls: int) -> Timer:
    """`step` takes the actions, and returns the next masks."""

    def timer() -> float:
        nonlocal masks
        total = 0.0
        for _ in range(calls):
            actions = legal_actions(masks)
            started = time.process_time()
            masks = step(actions)
            total += time.process_time() - started
        return total / calls / GAMES_AT_ONCE

    timer()
    return timer


def our_vector() -> Timer:
    envs = gymnasium.make_vec("arena2048/Game-v0", num_envs=GAMES_AT_ONCE)
    masks = envs.reset(seed=1)[1]["action_mask"]
    return time_batches(lambda actions: envs.step(actions)[4]["action_mask"], masks, 3000)


def pgx_vector() -> Timer:
    jax, pgx = importlib.import_module("jax"), importlib.import_module("pgx")
    env = pgx.make("2048")
    restarting = importlib.import_module("pgx.experimental").auto_reset(env.step, env.init)

    def step_all(state: Any, actions: Any, key: Any) -> Any:
        keys = jax.random.split(key, GAMES_AT_ONCE + 1)
        return jax.vmap(restarting)(state, actions, keys[1:]), keys[0]

    compiled, key = jax.jit(step_all), jax.random.PRNGKey(1)
    state = jax.vmap(env.init)(jax.random.split(key, GAMES_AT_ONCE))

    def step(actions: Any) -> Any:
        nonlocal state, key
        state, key = compiled(state, actions, key)
        return state.legal_action_mask.block_until_ready()

    return time_batches(step, state.legal_action_mask, 200)


def single(name: str, steps: int) -> Timer:
    """Finds legal moves by trying, and then times them from the same seed."""
    env, actions = gymnasium.make(name), list[int]()
    grid = env.reset(seed=1)[0].copy()
    while len(actions) < steps:
        action = int(random.integers(4))
        after, _, terminated, _, _ = env.step(action)
        if not np.array_equal(after, grid):
            actions.append(action)
            grid = (env.reset()[0] if terminated else after).copy()

    def timer() -> float:
        env.reset(seed=1)
        started = time.process_time()
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return (time.process_time() - started) / steps

    return timer


def in_evaluate(entrant: Any, games: int, own_time: Callable[[], float] = lambda: 0.0) -> Timer:
    """All that `evaluate` takes for a move, with the saving and the report, less `own_time`."""

    def timer() -> float:
        with tempfile.TemporaryDirectory() as folder:
            started = time.process_time() - own_time()
            run = arena2048.evaluate({"it": entrant}, games=games, out=folder, progress=False)
            return (time.process_time() - own_time() - started) / int(run.games.moves.sum())

    return timer


def batched_policy() -> tuple[Timer, Timer]:
    """The time that `evaluate` adds to a greedy policy, and the policy's own."""
    spent, moves = 0.0, 0

    def policy(grids: Any, legal: Any) -> Any:
        nonlocal spent, moves
        started = time.thread_time()
        actions = np.where(legal, arena2048.afterstates(grids)[1], -1).argmax(axis=1)
        spent, moves = spent + time.thread_time() - started, moves + len(grids)
        return actions

    return in_evaluate(policy, 1000, lambda: spent), lambda: spent / moves


def line_score(line: tuple[int, ...]) -> float:
    steps = [after**4 - before**4 for before, after in itertools.pairwise(line)]
    disorder = min(sum(s for s in steps if s > 0), -sum(s for s in steps if s < 0))
    return float(270 * line.count(0) - 47 * disorder - 11 * sum(rank**3.5 for rank in line))


def bot_grid(grid_class: Any) -> Timer:
    grid = grid_class.parse("2,4,8,16/0,2,2,4/0,0,0,2/0,0,0,0")

    def timer() -> float:
        started = time.process_time()
        for _ in range(2000):
            for move in grid.legal_moves():
                grid.slide(move)
        return (time.process_time() - started) / 2000

    return timer


def compare(what: str, ours: Timer, whom: str, theirs: Timer) -> None:
    rounds = sorted(((ours(), theirs()) for _ in range(ROUNDS)), key=lambda pair: pair[1] / pair[0])
    our_time, their_time = rounds[ROUNDS // 2]
    print(
        f"{what}: {our_time * 1e9:,.0f} ns; {whom}: {their_time * 1e9:,.0f} ns, "
        f"or {their_time / our_time:.2f} times as long",
        flush=True,
    )


def main(chosen: list[str]) -> None:
    if "vector" in chosen:
        compare("a step of the vector environment", our_vector(), "pgx", pgx_vector())
    if "single" in chosen:
        peer = single("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0", 3000)
        compare(
            "a step of one environment",
            single("arena2048/Game-v0", 200_000),
            "gymnasium-2048",
            peer,
        )
    if "evaluate" in chosen:
        added, own = batched_policy()
        compare("what evaluate adds to a move", added, "a greedy policy in NumPy", own)
    if "line_score" in chosen:
        bot = in_evaluate(arena2048.Expectimax(line_score=line_score, depth=3), 40)
        compare("a move of line_score", bot, "expectimax", in_evaluate("expectimax:depth=3", 20))
    if "grid" in chosen:
        helper = runpy.run_path(str(Path(__file__).parents[2] / "bots/arena2048.py"))
        compare(
            "a Grid's legal slides",
            bot_grid(arena2048.Grid),
            "bots/arena2048.py",
            bot_grid(helper["Grid"]),
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["vector", "single", "evaluate", "line_score", "grid"])
