"""From keyword arguments to the keys of a tournament file, which the engine checks."""

import json
import operator
import os
from collections.abc import Mapping
from typing import Any

Settings = list[tuple[str, str]]
"""The name of each argument, and `KEY=VALUE` as `--set` takes it."""


def settings_of(values: Mapping[str, Any], prefix: str = "") -> Settings:
    """Leaves out each value that is None."""
    given = ((key, value) for key, value in values.items() if value is not None)
    return [(key, f"{prefix}{key}={_as_toml(key, value)}") for key, value in given]


def rule_settings(rules: Mapping[str, Any]) -> Settings:
    size = rules.get("size")
    if isinstance(size, tuple | list):
        size = "x".join(map(str, size))
    return settings_of({**rules, "size": size}, "rules.")


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    refusal = f"expected {name} to be a whole number from {lowest} to {highest:,}, found {value!r}"
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(refusal) from None
    if not lowest <= number <= highest:
        raise ValueError(refusal)
    return number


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
