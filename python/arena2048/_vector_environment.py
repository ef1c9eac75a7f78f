"""Many games as one Gymnasium vector environment."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _episodes
from ._arrays import Grids, as_actions, as_row
from ._settings import is_several, whole_number

_MOST_ENVIRONMENTS = 1 << 22

Flags = NDArray[np.bool_]


class ActionsSpace(spaces.MultiDiscrete):
    """Its `sample` also takes the masks as one array, which is how `info` has them."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if isinstance(mask, np.ndarray) and mask.shape == (len(self), 4) and probability is None:
            chosen: NDArray[Any] = (self.np_random.random(mask.shape) + (mask != 0)).argmax(axis=1)
            return chosen
        return super().sample(mask, probability)


class VectorGameEnv(VectorEnv[Grids, Any, Any]):
    """What `gymnasium.make_vec("arena2048/Game-v0")` gives.

    It takes the arguments of `GameEnv`, and plays the episodes that a `SyncVectorEnv` of those would.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        computer: str = "random",
        end_on_illegal: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, _MOST_ENVIRONMENTS)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = {**_episodes.METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = _episodes.checked_render_mode(render_mode)
        self._engine = _episodes.make_engine(rules, computer, end_on_illegal, max_episode_steps)
        self.single_observation_space = _episodes.grid_space(self._engine)
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = ActionsSpace(np.full(self.num_envs, 4))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Grids, dict[str, Any]]:
        """Starts an episode in each environment, or in those of `options["reset_mask"]`.

        One seed gives environment `i` the seed `seed + i`. `options["grid"]` is a start for all, or
        one for each.
        """
        count, options = self.num_envs, {} if options is None else options
        starts = _episodes.start_grids(options, count, {"grid", "reset_mask"})
        chosen = options.get("reset_mask", np.ones(count, bool))
        chosen = as_row(chosen, count, f"a reset_mask of {count} flags", "b").copy()
        if is_several(seed):
            seeds = [_episodes.checked_seed(each) for each in cast("Sequence[int]", seed)]
            if len(seeds) != count:
                raise ValueError(f"expected one seed, or {count} of them; found {len(seeds)}")
        else:
            first = _episodes.checked_seed(seed)
            super().reset(seed=first)
            seeds = [None if first is None else first + index for index in range(count)]
        seeds = [_episodes.engine_seed(each, self._engine, self.np_random) for each in seeds]
        self._engine.reset(seeds, chosen.tolist(), starts)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Grids, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        mode = self.autoreset_mode
        actions = as_actions(actions, self.num_envs)
        rewards, terminated, truncated = self._engine.step_all(
            actions, mode is AutoresetMode.NEXT_STEP
        )
        grids, info = self._observe()
        if mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            final = _final_info(grids, info, ended)
            self._engine.reset_ended()
            grids, info = self._observe()
            info.update(final)
        return grids, rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Which actions change each grid, of shape (N, 4)."""
        return self._engine.observe()[1].astype(bool)

    def render(self) -> Any:
        return _episodes.frames(self._engine, self.render_mode) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        # Gymnasium 1.1 also closes an environment whose arguments were refused.
        if hasattr(self, "_engine"):
            self._engine.close()

    def __copy__(self) -> VectorGameEnv:
        return copy.deepcopy(self)

    def _observe(self) -> tuple[Grids, dict[str, Any]]:
        grids, masks, scores = self._engine.observe()
        return grids, _info(masks, scores, np.ones(self.num_envs, bool))


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        modes = [each.value for each in AutoresetMode]
        raise ValueError(f"expected autoreset_mode to be one of {modes}, found {mode!r}") from None


def _info(masks: NDArray[Any], scores: NDArray[Any], has_them: Flags) -> dict[str, Any]:
    """Gymnasium wants to be told, under `_KEY`, which environments have each key."""
    return {
        "action_mask": masks,
        "_action_mask": has_them,
        "score": scores,
        "_score": has_them.copy(),
    }


def _final_info(grids: Grids, info: dict[str, Any], ended: Flags) -> dict[str, Any]:
    final_grids = np.full(len(grids), None, object)
    for index in np.flatnonzero(ended):
        final_grids[index] = grids[index].copy()
    return {
        "final_obs": final_grids,
        "_final_obs": ended,
        "final_info": _info(
            info["action_mask"] * ended[:, None], info["score"] * ended, ended.copy()
        ),
        "_final_info": ended.copy(),
    }
