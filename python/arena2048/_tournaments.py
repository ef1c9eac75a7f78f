"""Playing a tournament: of Players in Python, or from a file."""

import csv
import os
import secrets
import sys
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._entrants import Entrant, entered
from ._results import Run, load
from ._settings import checked_path, kind_text, rule_settings, settings_of, whole_number

_LARGEST_BATCH = 1 << 18


def evaluate(
    players: Mapping[str, Entrant],
    *,
    baselines: Sequence[str] | str = (),
    computer: Sequence[str] | str = "random",
    games: int = 100,
    seed: int | str = 1,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    batch_size: int = 1024,
    turn_ms: float = 0,
    jobs: int | None = None,
    progress: bool = True,
    **rules: Any,
) -> Run:
    """Plays `players` and `baselines` on the same deals, and saves an ordinary run folder.

    Each of `players` is a name with one of:

    - `policy(grids, legal)`, which gets up to `batch_size` games, and returns an action for each;
    - `bot(turn)`, as `arena2048.play` takes it;
    - an `Expectimax`, a `Player`, or a kind like `"expectimax:depth=2"`.

    `rules` are the keys of `[rules]`. `out` is by default the next `results/evaluate-001`. An
    exception or Ctrl-C stops the run with its finished games saved. `resume` then plays the rest
    in `out`, on your word that the Players are the same.
    """
    if not isinstance(players, Mapping) or not all(isinstance(name, str) for name in players):
        raise TypeError(
            f"expected a dict of Players by name, like {{'ours': policy}}; found {players!r}"
        )
    if resume and out is None:
        raise ValueError("resume needs the folder of the run, as out")
    out = None if out is None else checked_path("out", out)
    batch_size = whole_number("batch_size", batch_size, 1, _LARGEST_BATCH)
    rules_given = rule_settings(rules)
    code_id = (resume and out and _recorded_id(Path(out))) or f"py{secrets.token_hex(8)}"
    entrants: list[tuple[str | None, object, str]] = [
        entered(name, entrant, rules_given, batch_size, code_id)
        for name, entrant in players.items()
    ]
    entrants += [(None, kind, "") for kind in _kinds("baselines", baselines)]
    computers = _kinds("computer", computer)
    if not entrants or not computers:
        raise ValueError("expected at least one Player and one Computer")
    settings = settings_of({"name": "evaluate", "games": games, "seed": seed, "jobs": jobs})
    settings += settings_of({"turn_ms": turn_ms}, "time.") + rules_given
    return _play(
        _native.Tournament(None, settings, entrants, computers, out, bool(resume)), progress
    )


def run(
    config: str | os.PathLike[str] = "arena.toml",
    *,
    overrides: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    progress: bool = True,
) -> Run:
    """Plays a tournament file, as `arena2048 run` does.

    `overrides` has keys as `--set` takes them: `{"games": 500, "rules.size": 5}`.
    """
    if not isinstance(overrides, Mapping | None):
        raise TypeError(f"expected overrides like {{'games': 500}}, found {overrides!r}")
    out = None if out is None else checked_path("out", out)
    os.stat(checked_path("config", config))
    settings = settings_of(overrides or {})
    return _play(_native.Tournament(config, settings, [], [], out, bool(resume)), progress)


def _kinds(name: str, kinds: Sequence[str] | str) -> list[str]:
    each = kinds if isinstance(kinds, list | tuple) else [kinds]
    return [kind_text(f"each of {name}", kind) for kind in each]


def _recorded_id(folder: Path) -> str | None:
    """Python code has no fingerprint that we could check, so each run draws an id to stand for it."""
    try:
        with (folder / "entrants.csv").open(encoding="utf-8-sig", newline="") as file:
            return next((row["id"] for row in csv.DictReader(file) if row.get("id")), None)
    except FileNotFoundError:
        return None


def _play(tournament: _native.Tournament, progress: bool) -> Run:
    folder = tournament.folder
    whole_path = folder.absolute()
    try:
        _warn(tournament.warnings)
        _warn(tournament.play(bool(progress)))
    except BaseException:
        if tournament.abandon():
            advice = f"to play the rest, add out={str(folder)!r}, resume=True"
            print(f"The finished games are saved; {advice}", file=sys.stderr)
        raise
    run = load(whole_path)
    failed = run.summary.query("0 < games == forfeits")
    _warn([_all_forfeited(run, row) for row in failed.itertuples()])
    return run


def _all_forfeited(run: Run, row: Any) -> str:
    games = run.games[(run.games.player == row.player) & (run.games.computer == row.computer)]
    return f"{row.player!r} forfeited every game; in the first: {games.detail.iloc[0]}"


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=4)
