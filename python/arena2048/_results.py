"""A saved run, as DataFrames and as tables for a paper."""

from __future__ import annotations

import io
import json
import os
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from . import _native

_TEXT_COLUMNS = ["player", "computer", "outcome", "rules", "final_grid", "detail"]
_OTHER_TEXT_COLUMNS = ["player_a", "player_b", "method"]


class Run:
    """The games of one run or more. `evaluate`, `run` and `load` give one."""

    def __init__(self, folders: Sequence[Path], pools: Mapping[str, str]) -> None:
        self._folders, self._pools = list(folders), dict(pools)
        self._report = _native.Report(self._folders, list(self._pools.items()))

    @property
    def folder(self) -> Path:
        """Where the games are saved; of several runs, the first."""
        return self._folders[0]

    @cached_property
    def games(self) -> pd.DataFrame:
        """`games.csv`: a row for each game. With several runs, the column `run` tells them apart."""
        frames = [_read_games(folder) for folder in self._folders]
        if len(frames) == 1:
            return frames[0]
        named = zip(frames, self._folders, strict=True)
        return pd.concat(
            [frame.assign(run=str(folder)) for frame, folder in named], ignore_index=True
        )

    @cached_property
    def summary(self) -> pd.DataFrame:
        """`summary.csv`: a row for each Player against each Computer, the best first."""
        return _as_frame(self._tables["summary"], self._report.column_names[0])

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """`pairs.csv`: a row for each two Players. They differ if `p_adjusted` is below 0.05."""
        return _as_frame(self._tables["pairs"], self._report.column_names[1])

    def pooled(self, pools: Mapping[str, str]) -> Run:
        """The same games, with training seeds counted as one method: `{"ours": "ours-*"}`."""
        is_mapping = isinstance(pools, Mapping)
        if not is_mapping or not all(isinstance(text, str) for text in [*pools, *pools.values()]):
            raise TypeError(
                f"expected patterns by name, like {{'ours': 'ours-*'}}; found {pools!r}"
            )
        return Run(self._folders, {**self._pools, **pools})

    def table(self, format: Literal["latex", "markdown"] = "markdown") -> str:
        """The standings for a paper, as `arena2048 report --table` prints them."""
        if format not in ("latex", "markdown"):
            raise ValueError(f"expected 'latex' or 'markdown', found {format!r}")
        return self._report.table(format)

    def __repr__(self) -> str:
        return self._report.table("text").rstrip() or f"No games in {self.folder}"

    def _repr_html_(self) -> str | None:
        return self._report.table("html") or None

    def __reduce__(self) -> tuple[type[Run], tuple[list[Path], dict[str, str]]]:
        return Run, (self._folders, self._pools)

    @cached_property
    def _tables(self) -> Any:
        return json.loads(self._report.json())


def load(folder: str | os.PathLike[str], *more: str | os.PathLike[str]) -> Run:
    """Reads a run's folder, or several as one."""
    folders = [Path(each).absolute() for each in (folder, *more)]
    for each in folders:
        os.stat(each)
    loaded = Run(folders, {})
    for warning in loaded._report.warnings:
        warnings.warn(warning, stacklevel=2)
    return loaded


def _read_games(folder: Path) -> pd.DataFrame:
    """A Player may be called `NA` or `007`, so text is never taken for anything else."""
    text = io.BytesIO(_native.games_csv(folder))
    return pd.read_csv(text, dtype=dict.fromkeys(_TEXT_COLUMNS, str), keep_default_na=False)


def _as_frame(rows: list[dict[str, Any]], columns_if_empty: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=None if rows else columns_if_empty)
    numbers = frame.columns.difference(_TEXT_COLUMNS + _OTHER_TEXT_COLUMNS)
    return frame.assign(**{name: pd.to_numeric(frame[name]) for name in numbers})
