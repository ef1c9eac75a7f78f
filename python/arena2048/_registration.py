"""Registers the environment with Gymnasium, whichever of the two packages is imported first."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


def register_with_gymnasium() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _GymnasiumFinder())


def _register(gymnasium: ModuleType) -> None:
    if "arena2048/Game-v0" not in gymnasium.registry:
        gymnasium.register(
            "arena2048/Game-v0",
            entry_point="arena2048:GameEnv",
            vector_entry_point="arena2048:VectorGameEnv",
        )


class _GymnasiumFinder:
    """Finds Gymnasium as the other finders do, and has it loaded by `_RegisteringLoader`."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, _GymnasiumFinder))
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _RegisteringLoader(name, spec.loader.path)
        return spec


class _RegisteringLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register(module)
