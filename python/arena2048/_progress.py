"""The bar that long work shows on standard error."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_SHOWN = 1.0


class ProgressBar:
    def __init__(self, is_shown: bool) -> None:
        self._due = time.monotonic() + (_SECONDS_BEFORE_SHOWN if is_shown else float("inf"))
        self._work = ""
        self._bar: tqdm[NoReturn] | None = None

    def show(self, work: str, done: int, total: int) -> None:
        if time.monotonic() < self._due or not work:
            return
        if self._bar is None or work != self._work:
            from tqdm import tqdm

            self.close()
            self._work = work
            # A log keeps every drawing of the bar.
            self._bar = tqdm(
                mininterval=0.1 if sys.stderr.isatty() else 2,
                desc=work,
                initial=done,
                total=total,
                unit="",
                leave=False,
                miniters=0,
            )
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
