"""One game as a Gymnasium environment."""

from __future__ import annotations

import copy
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _episodes
from ._arrays import Grids


class GameEnv(gymnasium.Env[Grids, Any]):
    """What `gymnasium.make("arena2048/Game-v0")` gives.

    `rules` are the keys of `[rules]` in a tournament file, and `computer` is a kind with any
    options. An illegal action changes nothing, or ends the episode if `end_on_illegal`.
    """

    metadata = _episodes.METADATA

    def __init__(
        self,
        *,
        computer: str = "random",
        end_on_illegal: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.render_mode = _episodes.checked_render_mode(render_mode)
        self._engine = _episodes.make_engine(rules, computer, end_on_illegal, None)
        self.observation_space = _episodes.grid_space(self._engine)
        self.action_space = gymnasium.spaces.Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Grids, dict[str, Any]]:
        """Starts an episode; from `options["grid"]`, if that is given."""
        starts, seed = (
            _episodes.start_grids({} if options is None else options, 1, {"grid"}),
            _episodes.checked_seed(seed),
        )
        super().reset(seed=seed)
        self._engine.reset(
            [_episodes.engine_seed(seed, self._engine, self.np_random)], [True], starts
        )
        grids, masks, scores = self._engine.observe()
        return grids[0], {"action_mask": masks[0], "score": int(scores[0])}

    def step(self, action: Any) -> tuple[Grids, float, bool, bool, dict[str, Any]]:
        return self._engine.step_one(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions change the grid, for sb3-contrib's `MaskablePPO`."""
        masks: NDArray[np.bool_] = self._engine.observe()[1][0].astype(bool)
        return masks

    def render(self) -> Any:
        return _episodes.frames(self._engine, self.render_mode)[0] if self.render_mode else None

    def close(self) -> None:
        self._engine.close()

    def __copy__(self) -> GameEnv:
        return copy.deepcopy(self)
