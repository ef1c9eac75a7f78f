"""The compiled part of the package. python/src has its code."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

_Settings: TypeAlias = Sequence[tuple[str, str]]
_Path: TypeAlias = str | PathLike[str]
_Grids: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]
_Rows: TypeAlias = tuple[tuple[int, ...], ...]

__all__ = [
    "VERSION",
    "Environments",
    "Player",
    "Report",
    "Search",
    "Tournament",
    "afterstates",
    "check_player",
    "games_csv",
    "legal_moves",
    "main",
    "slide",
]

VERSION: str

def afterstates(grids: _Grids) -> tuple[_Grids, NDArray[np.int64], _Flags]: ...
def check_player(argument: str, settings: _Settings) -> None: ...
def games_csv(folder: _Path) -> bytes: ...
def legal_moves(rows: object) -> list[str] | None: ...
def main(arguments: Sequence[str]) -> int: ...
def slide(rows: object, direction: object) -> tuple[_Rows, int] | None: ...

@final
class Environments:
    def __new__(
        cls, settings: _Settings, computer: str, ends_on_illegal: bool, max_steps: int | None
    ) -> Self: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def has_started(self) -> bool: ...
    def reset(
        self, seeds: Sequence[int | None], chosen: Sequence[bool], grids: _Grids | None
    ) -> None: ...
    def reset_ended(self) -> None: ...
    def observe(self) -> tuple[_Grids, NDArray[np.int8], NDArray[np.int64]]: ...
    def step_all(
        self, actions: NDArray[np.int64], resets: bool
    ) -> tuple[NDArray[np.float64], _Flags, _Flags]: ...
    def step_one(self, action: object) -> tuple[_Grids, float, bool, bool, dict[str, Any]]: ...
    def close(self) -> None: ...
    def __getnewargs__(self) -> tuple[_Settings, str, bool, int | None]: ...
    def __getstate__(self) -> list[Any]: ...
    def __setstate__(self, state: list[Any]) -> None: ...

@final
class Player:
    def __new__(cls, argument: str, settings: _Settings) -> Self: ...
    def moves(self, grids: _Grids) -> NDArray[np.int64]: ...
    def values(self, grids: _Grids) -> NDArray[np.float64] | None: ...

@final
class Search:
    def __new__(
        cls,
        function: Callable[[Any], Any],
        scores_lines: bool,
        depth: int | None,
        adds_points: bool,
        loss_cost: float | None,
        margin: float | None,
    ) -> Self: ...
    def player(self, settings: _Settings) -> Player: ...

@final
class Tournament:
    def __new__(
        cls,
        file: _Path | None,
        settings: _Settings,
        players: Sequence[tuple[str | None, object, str]],
        computers: Sequence[str],
        out: _Path | None,
        resumes: bool,
    ) -> Self: ...
    @property
    def folder(self) -> Path: ...
    @property
    def warnings(self) -> list[str]: ...
    def play(self, shows_progress: bool) -> list[str]: ...
    def close(self) -> None: ...

@final
class Report:
    def __new__(cls, paths: Sequence[_Path], pools: Sequence[tuple[str, str]]) -> Self: ...
    @property
    def warnings(self) -> list[str]: ...
    @property
    def column_names(self) -> list[list[str]]: ...
    def json(self) -> str: ...
    def table(self, markup: str) -> str: ...
