"""All that a Python bot needs to play in arena2048. Copy this file next to your own.

    import arena2048

    arena2048.play(lambda turn: turn.random.choice(turn.legal_moves))

Whatever the bot prints goes to its log. It needs Python 3.8, and nothing else.

The package `arena2048` has all of this, and more. If that is installed, an unchanged copy of this
file gives way to it.
"""

from __future__ import annotations

import filecmp
import os
import sys
import time
import warnings
from dataclasses import dataclass, field
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from random import Random
from typing import TYPE_CHECKING, Callable, Mapping, Sequence

DIRECTIONS = ("up", "down", "left", "right")


@dataclass(frozen=True)
class Grid:
    """The tiles, row by row from the top, with 0 for an empty cell. It can be a key of a dict."""

    rows: tuple[tuple[int, ...], ...]

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Reads a grid like `2,0/0,4`."""
        return cls(tuple(tuple(map(int, row.split(","))) for row in text.split("/")))

    def __str__(self) -> str:
        return "/".join(",".join(map(str, row)) for row in self.rows)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.rows[cell[0]][cell[1]]

    def max_tile(self) -> int:
        return max(map(max, self.rows))

    def empty_cells(self) -> list[tuple[int, int]]:
        """Each as (row, column), counting from 0."""
        rows = enumerate(self.rows)
        return [(row, column) for row, line in rows for column, tile in enumerate(line) if not tile]

    def with_tile(self, cell: tuple[int, int], value: int) -> Grid:
        rows = [list(row) for row in self.rows]
        rows[cell[0]][cell[1]] = value
        return Grid(tuple(map(tuple, rows)))

    def slide(self, direction: str) -> tuple[Grid, int]:
        """The grid after a move, before the new tile, and the points that the move scores."""
        if direction not in DIRECTIONS:
            raise ValueError(f"expected one of {DIRECTIONS}, found {direction!r}")
        is_vertical = direction in ("up", "down")
        step = 1 if direction in ("up", "left") else -1
        slid = [_slide(line[::step]) for line in (zip(*self.rows) if is_vertical else self.rows)]
        lines = tuple(line[::step] for line, _ in slid)
        return Grid(tuple(zip(*lines)) if is_vertical else lines), sum(score for _, score in slid)

    def legal_moves(self) -> list[str]:
        """The moves that change the grid."""
        return [direction for direction in DIRECTIONS if self.slide(direction)[0] != self]


def _slide(line: Sequence[int]) -> tuple[tuple[int, ...], int]:
    """Slides a line toward its start."""
    tiles = [tile for tile in line if tile]
    points = at = 0
    while at + 1 < len(tiles):
        if tiles[at] == tiles[at + 1]:
            tiles[at] += tiles.pop(at + 1)
            points += tiles[at]
        at += 1
    return tuple(tiles) + (0,) * (len(line) - len(tiles)), points


@dataclass(frozen=True)
class Turn:
    """What a bot is told when it is asked."""

    grid: Grid
    score: int
    number: int
    """From 1 in each game."""
    legal_moves: list[str]
    """For a Player; never empty."""
    rules: dict[str, str]
    """The fields of the arena's first line, such as `four_chance` and `picks_value`."""
    random: Random
    """Seeded for this game. Draw from this alone, and a seed repeats the game."""
    _clock: Callable[[], float] = field(repr=False)
    _deadline: float = field(repr=False)
    bank: float = 0.0
    """The seconds left of this game's `bank_ms`, which a late turn draws on."""
    _reported: dict[str, float] = field(default_factory=dict, repr=False, compare=False)

    def time_left(self) -> float:
        """The seconds until `turn_ms` is up; infinite if there is no limit."""
        return self._deadline - self._clock()

    def report(self, **numbers: float) -> None:
        """Adds numbers of the bot's own to the results, like `turn.report(nodes=120, depth=3)`."""
        self._reported.update(numbers)


def play(choose_move: Callable[[Turn], str | Mapping[str, float]]) -> None:
    """Plays as a Player until told to quit.

    `choose_move` returns one of `turn.legal_moves`, or a dict with a value for each. The first of
    the highest is then played, and hints and reviews show them all.
    """
    _serve("player", lambda turn: _reply(turn, choose_move(turn)))


def _reply(turn: Turn, choice: str | Mapping[str, float]) -> str:
    if isinstance(choice, Mapping):
        turn.report(**choice)
        choice = max(choice, key=choice.__getitem__)
    fields = (f" {name}={float(number)!r}" for name, number in turn._reported.items())
    return f"{choice}{''.join(fields)}"


def place(choose_cell: Callable[[Turn], Sequence[int]]) -> None:
    """Plays as a Computer. `choose_cell` returns (row, column), or (row, column, value)."""
    _serve("computer", lambda turn: " ".join(map(str, choose_cell(turn))))


def _serve(role: str, answer: Callable[[Turn], str]) -> None:
    # Replies keep the real stdout to themselves, so that a stray print is never taken for one.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr

    rules: dict[str, str] = {}
    random = Random()
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        fields = {key: value for key, _, value in (part.partition("=") for part in rest)}
        if word == "arena":
            rules = fields
            fits = rules.get("role", role) == role
            # The line break ends any line that was left unfinished while the bot loaded.
            print("\nready" if fits else f"\nerror this bot is a {role}", file=replies)
        elif word == "game":
            random = Random(int(fields["seed"]))
        elif word in ("move", "place"):
            print(answer(_read_turn(fields, rules, random)), file=replies)
        elif word == "quit":
            break


def _read_turn(fields: dict[str, str], rules: dict[str, str], random: Random) -> Turn:
    clock = time.process_time if rules.get("clock") == "cpu" else time.monotonic
    seconds = float(rules.get("turn_ms", 0)) / 1000 or float("inf")
    return Turn(
        grid=Grid.parse(fields["grid"]),
        score=int(fields.get("score", 0)),
        number=int(fields.get("turn", 1)),
        legal_moves=fields["legal"].split(",") if "legal" in fields else [],
        rules=rules,
        random=random,
        _clock=clock,
        _deadline=clock() + seconds,
        bank=float(fields.get("bank_ms", 0)) / 1000,
    )


def _give_way_to_package() -> None:
    """Python imports this file in place of an installed package of the same name."""
    others = [path for path in sys.path if not os.path.isfile(os.path.join(path, "arena2048.py"))]
    package = PathFinder.find_spec("arena2048", others)
    if package is None or package.origin is None or package.loader is None:
        return
    own_copy = os.path.join(os.path.dirname(package.origin), "_bot.py")
    if os.path.isfile(own_copy) and filecmp.cmp(__file__, own_copy, shallow=False):
        sys.modules["arena2048"] = module_from_spec(package)
        package.loader.exec_module(sys.modules["arena2048"])
    else:
        warnings.warn(
            f"{__file__} hides the package arena2048; delete it to use that", stacklevel=1
        )


if __name__ == "arena2048" and not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        raise AttributeError(
            f"{__file__} is only the helper for bots, and has no {name!r}; for the whole package, "
            "install arena2048 with pip and delete this file"
        )

    _give_way_to_package()

if __name__ == "__main__":
    sys.exit(
        f"{__file__} is only the helper for bots; the command is `arena2048`, without `python`"
    )
