import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from support import GAME, tiles

import arena2048

STUCK_LEFT = [[1, 2, 0], [2, 1, 0]]


def play(env, steps, info):
    """Makes the first legal move, and returns all that it saw."""
    seen = []
    for _ in range(steps):
        *step, info = env.step(info["action_mask"].argmax(axis=-1))
        seen.append((*step, info))
        if np.ndim(step[2]) == 0 and (step[2] or step[3]):
            info = env.reset()[1]
    return seen, info


@pytest.mark.parametrize(
    "arguments",
    [{}, {"size": "3x5", "preset": "double"}, {"computer": "adversarial", "render_mode": "ansi"}],
)
def test_gymnasium_has_no_complaint(arguments):
    check_env(gymnasium.make(GAME, **arguments).unwrapped)


@pytest.mark.parametrize("computer", ["random", "adversarial:depth=1,picks_value=true"])
def test_a_step_is_a_slide_and_a_new_tile(computer):
    env = gymnasium.make(GAME, computer=computer)
    (grid, info), total, terminated = env.reset(seed=1), 0, False
    env.action_space.seed(1)
    while not terminated:
        after, points, legal = arena2048.afterstates(grid)
        assert (
            info["action_mask"].tolist() == legal.tolist() == env.unwrapped.action_masks().tolist()
        )
        action = env.action_space.sample(info["action_mask"])
        grid, reward, terminated, truncated, info = env.step(action)
        total += reward
        (new,) = np.argwhere(grid != after[action])
        assert after[action][tuple(new)] == 0 and grid[tuple(new)] in (1, 2)
        assert (reward, truncated, info["score"]) == (points[action], False, total)
    assert total > 100 and not arena2048.afterstates(grid)[2].any()


def test_an_illegal_action_changes_nothing_or_ends_the_episode():
    def after_going_left(times, **arguments):
        env = gymnasium.make(GAME, size=(2, 3), **arguments)
        env.reset(seed=1, options={"grid": STUCK_LEFT})
        return [env.step(action)[:4] for action in [2] * times + [3]]

    *idle, moved = after_going_left(3)
    assert all(data_equivalence(step, (np.uint8(STUCK_LEFT), 0.0, False, False)) for step in idle)
    assert data_equivalence(moved, after_going_left(0)[0])
    for grid, *rest in after_going_left(1, end_on_illegal=True):
        assert (grid.tolist(), rest) == (STUCK_LEFT, [0, True, False])
    assert np.count_nonzero(after_going_left(1, allow_idle_moves=True)[0][0]) == 5


def test_a_win_terminates_and_a_limit_truncates():
    env = gymnasium.make(GAME, size=2, win_tile=8, stop_at_win=True)
    env.reset(options={"grid": [[2, 2], [0, 0]]})
    assert env.step(2)[1:4] == (8, True, False)
    env = gymnasium.make(GAME, max_moves=5)
    seen, _ = play(env, 5, env.reset(seed=1)[1])
    assert [step[2:4] for step in seen] == [(False, False)] * 4 + [(False, True)]
    assert seen[-1][4]["action_mask"].any()


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    "arguments", [{"size": 3}, {"max_episode_steps": 9, "computer": "adversarial"}]
)
def test_the_vector_environment_is_gymnasiums_loop_over_single_ones(mode, arguments):
    ours = gymnasium.make_vec(GAME, 5, autoreset_mode=mode, **arguments)
    theirs = gymnasium.make_vec(GAME, 5, "sync", {"autoreset_mode": mode}, **arguments)
    assert isinstance(ours, arena2048.VectorGameEnv) and ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(seed=7), theirs.reset(seed=7))
    ours.action_space.seed(1)
    episodes = 0
    for _ in range(300):
        actions = ours.action_space.sample()
        step, expected = ours.step(actions), theirs.step(actions)
        finals = [list(each[4].pop("final_obs", [])) for each in (step, expected)]
        np.testing.assert_equal((step, finals[0]), (expected, finals[1]))
        ended = step[2] | step[3]
        episodes += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            grids = [envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)]
            np.testing.assert_equal(*grids)
    assert episodes > 10


def test_the_vector_masks_suit_sample_and_a_teachers_moves_suit_step():
    envs, teacher = gymnasium.make_vec(GAME, 64, size=2), arena2048.player("greedy")
    grids, info = envs.reset(seed=1)
    for _ in range(30):
        masks = info["action_mask"]
        for given in (masks, tuple(masks)):
            chosen = masks[np.arange(64), envs.action_space.sample(given)]
            assert chosen.tolist() == masks.any(axis=1).tolist()
        grids, *_, info = envs.step(teacher.moves(grids))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("computer", ["random", "random:", "adversarial:depth=1"])
@pytest.mark.parametrize("make", [gymnasium.make, lambda *a, **k: gymnasium.make_vec(*a, 3, **k)])
def test_a_copy_plays_on_as_the_original_does(duplicate, computer, make):
    env = duplicate(make(GAME, size=3, computer=computer))
    _, info = play(env, 70, env.reset(seed=2)[1])
    twin = duplicate(env)
    np.testing.assert_equal(play(twin, 100, info), play(env, 100, info))


def test_a_shallow_copy_shares_no_game():
    env = arena2048.GameEnv()
    _, info = env.reset(seed=1)
    twin = copy.copy(env)
    np.testing.assert_equal(play(twin, 20, info), play(env, 20, info))


def test_with_no_seed_each_environment_has_its_own_episodes():
    def grids(env):
        return [step[0].tolist() for step in play(env, 30, env.reset()[1])[0]]

    assert grids(gymnasium.make(GAME)) != grids(gymnasium.make(GAME))
    last = grids(gymnasium.make_vec(GAME, 2))[-1]
    assert last[0] != last[1]


def test_no_episode_is_a_deal_of_the_tournament_with_its_seed():
    starts = set()

    def note_starts(grids, legal):
        starts.update(map(tiles, grids))
        return legal.argmax(axis=1)

    rules = {"size": 8, "start_tiles": 20, "max_moves": 1}
    arena2048.evaluate({"it": note_starts}, games=50, seed=1, **rules)
    env = gymnasium.make(GAME, **rules)
    episodes = {tiles(env.reset(seed=seed)[0]) for seed in [1] + [None] * 49}
    assert len(starts) == len(episodes) == 50 and not starts & episodes


def test_rendering():
    start = {"grid": [[11, 0, 1], [0, 17, 0]]}
    text, pixels = (
        gymnasium.make(GAME, size="2x3", render_mode=mode) for mode in ("ansi", "rgb_array")
    )
    text.reset(options=start)
    assert text.render() == "  2048      .      2\n     . 131072      .\nScore: 0\n"
    pixels.reset(options=start)
    picture = pixels.render()
    assert (picture.shape, picture.dtype) == ((168, 248, 3), np.uint8)
    # The corner cell has a background and digits, and the empty one beside it no digits.
    assert [
        len(np.unique(picture[8:80, left : left + 72].reshape(-1, 3), axis=0)) for left in (8, 88)
    ] == [2, 1]
    envs = gymnasium.make_vec(GAME, 2, size="2x3", render_mode="rgb_array")
    envs.reset(options=start)
    np.testing.assert_equal(envs.render(), (picture, picture))


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"size": 9}, ValueError, "2 to 8"),
        ({"sise": 4}, ValueError, "size"),
        ({"four_chance": "often"}, ValueError, "a number from 0 to 1"),
        ({"four_chance": object()}, TypeError, "four_chance"),
        ({"computer": "adversary"}, ValueError, "adversarial"),
        ({"computer": "greedy"}, ValueError, "greedy"),
        ({"computer": 3}, TypeError, "computer"),
        ({"end_on_illegal": "no"}, TypeError, "True or False"),
        ({"render_mode": "human"}, ValueError, "rgb_array"),
    ],
)
def test_wrong_arguments_are_refused(arguments, error, words):
    for make in (arena2048.GameEnv, arena2048.VectorGameEnv):
        with pytest.raises(error, match=words):
            make(**arguments)


def test_wrong_actions_and_starts_are_refused_and_change_nothing():
    env, envs = (
        arena2048.GameEnv(size=2, render_mode="ansi"),
        arena2048.VectorGameEnv(2, size=2, render_mode="ansi"),
    )
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)
    env.reset(seed=1), envs.reset(seed=1)
    before = env.render(), envs.render()
    for call, error, words in [
        (lambda: env.step(4), ValueError, r"0 \(up\).*found 4"),
        (lambda: env.step(-1), ValueError, "found -1"),
        (lambda: env.step("left"), TypeError, "found 'left'"),
        (lambda: env.step(1.0), TypeError, "found 1.0"),
        (lambda: envs.step([1, 7]), ValueError, "7 for environment 1"),
        (lambda: envs.step([1]), ValueError, r"shape \(2,\)"),
        (lambda: envs.step([0.5, 1]), TypeError, "integers"),
        (lambda: env.reset(seed=-1), ValueError, "seed"),
        (lambda: envs.reset(seed=[1]), ValueError, "2 of them"),
        (lambda: env.reset(options={"board": 1}), ValueError, "grid"),
        (lambda: env.reset(options={"grid": np.eye(3, dtype=int)}), ValueError, "2x2"),
        (lambda: env.reset(options={"grid": [[1, 2], [2, 1]]}), ValueError, "a move to make"),
        (lambda: envs.reset(options={"grid": [[0, 0], [0, 0]]}), ValueError, "a move to make"),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert (env.render(), envs.render()) == before
