"""Needs stable-baselines3 and sb3-contrib, so `pytest` runs it only with `-m sb3`."""

import importlib

import gymnasium
import numpy as np
import pytest
from support import GAME

import arena2048

pytestmark = [pytest.mark.sb3, pytest.mark.filterwarnings("default")]


@pytest.mark.parametrize("algorithm", ["PPO", "DQN"])
def test_it_trains_by_the_environments_name(algorithm):
    model = getattr(importlib.import_module("stable_baselines3"), algorithm)(
        "MlpPolicy", GAME, seed=1
    )
    before = model.policy.parameters_to_vector()
    model.learn(2048)
    assert len(model.ep_info_buffer) > 3
    assert not np.array_equal(before, model.policy.parameters_to_vector())


def test_a_maskable_model_trains_and_makes_no_illegal_move():
    maskable_ppo = importlib.import_module("sb3_contrib").MaskablePPO
    model = maskable_ppo("MlpPolicy", gymnasium.make(GAME), seed=1).learn(2048)

    def policy(grids, legal):
        return model.predict(grids, action_masks=legal, deterministic=True)[0]

    assert set(arena2048.evaluate({"ppo": policy}, games=50).games.outcome) == {"no_moves"}
