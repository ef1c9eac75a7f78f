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
from ._settings import checked_path

_TEXT_COLUMNS = ["player", "computer", "outcome", "rules", "final_grid", "detail"]
_SAME_GAME = ["rules", "computer", "player", "seed", "game", "score", "moves", "final_grid"]
_OTHER_TEXT_COLUMNS = ["player_a", "player_b", "method"]


class Run:
    """The games of one run or more. `evaluate`, `run` and `load` give one."""

    def __init__(self, folders: Sequence[Path], pools: Mapping[str, str]) -> None:
        self._folders, self._pools = list(folders), dict(pools)
        self._report = _native.Report(self._folders, list(self._pools.items()))
        # Read now, so that the games are those of the summary even if a run is resumed later.
        self._saved_games = [_native.games_csv(it) if _is_run(it) else None for it in folders]

    @property
    def folder(self) -> Path:
        """Where the games are saved; of several runs, the first."""
        return self._folders[0]

    @cached_property
    def games(self) -> pd.DataFrame:
        """`games.csv`: a row for each game that the summary counts, by Computer, Player and game.

        With several runs it also has the column `run`, and with pools the column `pool`.
        """
        frames = [self._games_of(number) for number in range(len(self._folders))]
        games = pd.concat(frames, ignore_index=True).drop_duplicates(_SAME_GAME)
        return games.sort_values(_SAME_GAME[:5], kind="stable", ignore_index=True)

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

    def _games_of(self, number: int) -> pd.DataFrame:
        text, folder = self._saved_games[number], self._folders[number]
        if text is None:
            raise ValueError(f"expected the folder of a run; {folder} gives only summary and pairs")
        # A Player may be called `NA` or `007`, so text is never taken for anything else.
        kinds = dict.fromkeys(_TEXT_COLUMNS, str)
        columns = pd.read_csv(io.BytesIO(text), nrows=0).columns
        empty = {column: [""] for column in columns if column not in kinds}
        games = pd.read_csv(io.BytesIO(text), dtype=kinds, keep_default_na=False, na_values=empty)
        own = [label[1:] for label in self._report.labels if label[0] == number]
        if self._pools:
            games["pool"] = games.player.map(
                {name: pool for role, name, _, pool in own if role == "player"}
            )
        for side in ("player", "computer"):
            games[side] = games[side].map(
                {name: label for role, name, label, _ in own if role == side}
            )
        return games.assign(run=str(folder)) if len(self._folders) > 1 else games

    @cached_property
    def _tables(self) -> Any:
        return json.loads(self._report.json())


def load(folder: str | os.PathLike[str], *more: str | os.PathLike[str]) -> Run:
    """Reads a run's folder, or several as one."""
    paths = [checked_path("each folder", each).absolute() for each in (folder, *more)]
    for each in paths:
        os.stat(each)
    folders = [it.parent if it.name == "games.csv" and _is_run(it.parent) else it for it in paths]
    loaded = Run(folders, {})
    for warning in loaded._report.warnings:
        warnings.warn(warning, stacklevel=2)
    return loaded


def _is_run(folder: Path) -> bool:
    return (folder / "run.toml").is_file()


def _as_frame(rows: list[dict[str, Any]], columns_if_empty: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=None if rows else columns_if_empty)
    numbers = frame.columns.difference(_TEXT_COLUMNS + _OTHER_TEXT_COLUMNS)
    return frame.assign(**{name: pd.to_numeric(frame[name]) for name in numbers})
