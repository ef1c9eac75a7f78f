"""The course's displayers, for a submission that imports one. It runs under Python 2.7 and 3."""

import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class BaseDisplayer(object):
    def display(self, grid):
        # type: (Any) -> None
        pass


class Displayer(BaseDisplayer):
    """What it shows goes to the log, so it has no colours."""

    def display(self, grid):
        # type: (Any) -> None
        for row in grid.map:
            sys.stdout.write("".join("%7d" % tile for tile in row) + "\n")

    winDisplay = unixDisplay = display
