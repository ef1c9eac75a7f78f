"""From keyword arguments to the keys of a tournament file, which the engine checks."""

import json
import operator
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Settings = list[tuple[str, str]]
"""The name of each argument, and `KEY=VALUE` as `--set` takes it."""


def settings_of(values: Mapping[str, Any], prefix: str = "") -> Settings:
    """Leaves out each value that is None. A dict stands for each of its keys."""
    settings = []
    for key, value in values.items():
        if isinstance(value, Mapping):
            settings += settings_of(value, f"{prefix}{key}.")
        elif f"{prefix}{key}" == "rules.size" and is_several(value):
            settings.append((key, f"rules.size={'x'.join(map(str, value))}"))
        elif value is not None:
            settings.append((key, f"{prefix}{key}={_as_toml(key, value)}"))
    return settings


def rule_settings(rules: Mapping[str, Any]) -> Settings:
    return settings_of(rules, "rules.")


def is_several(value: Any) -> bool:
    """Whether it is a list, a tuple, a range, or an array with an axis."""
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    refusal = f"expected {name} to be a whole number from {lowest} to {highest:,}, found {value!r}"
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(refusal) from None
    if not lowest <= number <= highest:
        raise ValueError(refusal)
    return number


def checked_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"expected {name} to be a path, found {value!r}")
    if value == "":
        raise ValueError(f"expected {name} to be a path, found an empty text")
    return Path(value)


def kind_text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected {name} to be a kind, like 'random', found {value!r}")
    return value


def _as_toml(key: str, value: Any) -> str:
    """JSON writes numbers, flags, texts and lists as TOML does."""

    def plain(item: Any) -> Any:
        if isinstance(item, os.PathLike):
            return os.fspath(item)
        if hasattr(item, "tolist"):
            return item.tolist()
        raise TypeError(f"expected {key} to be a number, a flag, a text or a list, found {item!r}")

    return json.dumps(value, ensure_ascii=False, default=plain)
