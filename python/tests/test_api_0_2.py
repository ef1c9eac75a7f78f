"""A user's calls, written against every public name of version 0.2 of the package.

**Never edit this file.** If it stops passing, the package has broken its users: mend the package.
Names of a later version get a file of their own.
"""

import inspect

import gymnasium
import numpy as np
import pytest

import arena2048

# Parameters in the order in which they may be given, and then those that are given by name.
SIGNATURES = {
    "afterstates": ("grids", ""),
    "evaluate": (
        "players",
        "baselines computer games seed out resume batch_size turn_ms jobs progress size",
    ),
    "load": ("folder", ""),
    "place": ("choose_cell", ""),
    "play": ("choose_move", ""),
    "player": ("kind", "size"),
    "run": ("config", "overrides out resume progress"),
    "Expectimax": ("", "line_score evaluate depth adds_points loss_cost margin size"),
    "GameEnv": ("", "computer end_on_illegal render_mode size"),
    "VectorGameEnv": (
        "num_envs",
        "autoreset_mode max_episode_steps computer end_on_illegal render_mode size",
    ),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_each_function_takes_its_arguments(name):
    in_order, by_name = (names.split() for names in SIGNATURES[name])
    signature = inspect.signature(getattr(arena2048, name))
    signature.bind(*in_order, **dict.fromkeys(by_name))
    signature.bind(**dict.fromkeys(in_order + by_name))


def test_environments_step():
    env = gymnasium.make("arena2048/Game-v0", size=3, render_mode="ansi")
    grid, info = env.reset(seed=1, options={"grid": [[1, 1, 0], [0, 0, 0], [0, 0, 0]]})
    assert (grid.dtype, info["action_mask"].tolist()) == (np.uint8, [0, 1, 1, 1])
    assert env.unwrapped.action_masks().tolist() == [False, True, True, True]
    assert env.step(2)[1:4] == (4, False, False)
    assert "4" in env.render()

    envs = gymnasium.make_vec("arena2048/Game-v0", num_envs=5)
    grids, info = envs.reset(seed=1)
    assert envs.step(info["action_mask"].argmax(axis=1))[0].shape == grids.shape == (5, 4, 4)


def test_players_rate_and_choose():
    grids = np.zeros((1, 4, 4), np.uint8)
    grids[0, 0, :2] = 1
    after, points, legal = arena2048.afterstates(grids)
    assert (after.shape, points.tolist()) == ((1, 4, 4, 4), [[0, 0, 4, 4]])
    for player in [
        arena2048.player("expectimax:depth=1"),
        arena2048.Expectimax(line_score=lambda line: line.count(0), depth=1),
        arena2048.Expectimax(evaluate=lambda leaves: (leaves == 0).sum(axis=(1, 2)), depth=1),
    ]:
        assert isinstance(player, arena2048.Player)
        assert legal[0, player.moves(grids)[0]]
        assert player.values(grids).shape == (1, 4)


def test_a_run_is_played_loaded_and_tabulated():
    def policy(grids, legal):
        return legal.argmax(axis=1)

    def bot(turn):
        assert isinstance(turn, arena2048.Turn) and isinstance(turn.grid, arena2048.Grid)
        assert turn.bank == 0 and turn.legal_moves[0] in arena2048.DIRECTIONS
        turn.report(ideas=1)
        return dict.fromkeys(turn.legal_moves, 1.0)

    played = arena2048.evaluate({"a": policy, "b": bot}, baselines="random", games=2, out="out")
    run = arena2048.load(played.folder)
    assert isinstance(run, arena2048.Run)
    assert (len(run.games), len(run.summary), len(run.pairs)) == (6, 3, 3)
    assert "tabular" in run.table("latex") and "|" in run.table(format="markdown")
    assert len(run.pooled({"ours": "[ab]"}).summary) == 2
    assert arena2048.__version__
