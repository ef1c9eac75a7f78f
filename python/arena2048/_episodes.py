"""What the single environment and the vector one have in common."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native, _pictures
from ._arrays import Grids, as_grids
from ._settings import kind_text, rule_settings, whole_number

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}

# No game gets past this, even from a grid that is full of the largest tiles.
_HIGHEST_EXPONENT = 63

Frame = str | NDArray[np.uint8]


def make_engine(
    rules: Mapping[str, Any], computer: str, end_on_illegal: bool, max_steps: int | None
) -> _native.Environments:
    if not isinstance(end_on_illegal, bool | np.bool_):
        raise TypeError(f"expected end_on_illegal to be True or False, found {end_on_illegal!r}")
    if max_steps is not None:
        max_steps = whole_number("max_episode_steps", max_steps, 1, 2**63)
    computer = kind_text("computer", computer)
    return _native.Environments(rule_settings(rules), computer, bool(end_on_illegal), max_steps)


def grid_space(engine: _native.Environments) -> spaces.Space[Any]:
    return spaces.Box(0, _HIGHEST_EXPONENT, engine.shape, np.uint8)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"expected render_mode to be 'ansi', 'rgb_array' or None, found {mode!r}")
    return mode


def checked_seed(seed: Any) -> int | None:
    return None if seed is None else whole_number("a seed", seed, 0, 2**128)


def engine_seed(
    seed: int | None, engine: _native.Environments, random: np.random.Generator
) -> int | None:
    """None goes on to the next episode of the last seed. If there was none, one is drawn."""
    if seed is not None:
        return seed % 2**64
    return None if engine.has_started else int(random.integers(2**63))


def start_grids(options: Mapping[str, Any], count: int, known: set[str]) -> Grids | None:
    """The grid for each environment that `options` give, if they give any."""
    if not isinstance(options, Mapping):
        raise TypeError(f"expected options like {{'grid': grid}}, found {type(options).__name__}")
    if unknown := set(options) - known:
        raise ValueError(f"expected only the options {sorted(known)}, found {sorted(unknown)}")
    if options.get("grid") is None:
        return None
    grids, _ = as_grids(options["grid"])
    if len(grids) not in (1, count):
        raise ValueError(f"expected one grid, or one for each of {count}; found {len(grids)}")
    return grids.repeat(count // len(grids), axis=0)


def frames(engine: _native.Environments, mode: str) -> tuple[Frame, ...]:
    grids, _, scores = engine.observe()
    if mode == "ansi":
        return tuple(map(_pictures.as_text, grids, scores.tolist()))
    return tuple(map(_pictures.as_pixels, grids))
