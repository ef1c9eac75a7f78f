"""Measures `tune`: against Optuna's default sampler at equal games, and on options with no effect.

    cargo build --release --example planted && pip install optuna
    python benches/tuning.py [shape] [hill] [five-minutes] [no-effect]

Each result is then played on deals that no tuning has seen.
"""

from __future__ import annotations

import json
import math
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).parents[1] / "target/release/examples/planted"
SEEDS = range(1, 6)
FRESH_SEED = 999
FRESH_GAMES = 3000

Values = dict[str, float]


@dataclass(frozen=True)
class Task:
    player: str
    ranges: dict[str, tuple[float, float]]
    start: Values
    reference: Values
    games: int


SHAPE_WEIGHTS = {
    "empty_weight": (0.0, 20000.0),
    "merge_weight": (0.0, 20000.0),
    "merge_mass_weight": (0.0, 40.0),
    "monotonicity_weight": (0.0, 2000.0),
    "inner_monotonicity_weight": (0.0, 2000.0),
    "smoothness_weight": (0.0, 2000.0),
    "mass_weight": (0.0, 200.0),
}
POOR_WEIGHTS = dict(zip(SHAPE_WEIGHTS, [18000, 500, 0, 30, 30, 1800, 2], strict=True))
HILL_TOP = dict(zip("abcdef", [0.8, 0.15, 0.6, 0.3, 0.9, 0.45], strict=True))

TASKS = {
    "shape": Task("expectimax:depth=2", SHAPE_WEIGHTS, dict(POOR_WEIGHTS), {}, 10_000),
    "hill": Task("hill:depth=1", dict.fromkeys(HILL_TOP, (0.0, 1.0)), {}, HILL_TOP, 20_000),
}


def arena(*arguments: object) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(word) for word in (PROGRAM, *arguments, "--json", "--quiet")]
        return json.loads(subprocess.check_output(command, cwd=folder))


def with_values(task: Task, values: Values) -> str:
    return ",".join([task.player, *(f"{key}={value}" for key, value in values.items())])


def mean_score(task: Task, values: Values, games: int, seed: int) -> float:
    flags = ["--games", games, "--seed", seed, "--set", "replays=none"]
    run = arena("run", "--only", with_values(task, values), *flags)
    return float(run["summary"][0]["mean_score"])


def by_tune(task: Task, seed: int, *budget: object) -> Values:
    ranges = [f"{key}={low}..{high}" for key, (low, high) in task.ranges.items()]
    tuned = arena("tune", with_values(task, task.start), *ranges, "--seed", seed, *budget)
    return dict(tuned["best"])


def by_optuna(task: Task, seed: int, trials: int) -> Values:
    import optuna

    def objective(trial: optuna.Trial) -> float:
        values = {key: trial.suggest_float(key, *ends) for key, ends in task.ranges.items()}
        return mean_score(task, values, task.games // trials, 1000 * seed + trial.number)

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, n_trials=trials)
    return dict(study.best_params)


def show(label: str, task: Task, results: list[Values], reference: float) -> None:
    shares = [mean_score(task, it, FRESH_GAMES, FRESH_SEED) / reference for it in results]
    error = statistics.stdev(shares) / math.sqrt(len(shares)) if len(shares) > 1 else math.nan
    each = " ".join(f"{share:.1%}" for share in shares)
    print(
        f"  {label}: {statistics.mean(shares):.1%}, standard error {error:.1%} ({each})", flush=True
    )


def introduce(name: str, task: Task) -> float:
    reference = mean_score(task, task.reference, 4 * FRESH_GAMES, FRESH_SEED + 1)
    print(f"{name}: shares of {reference:,.0f}")
    show("start", task, [task.start], reference)
    return reference


def count_false_gains(trials: int) -> None:
    arguments = ["tune", "flawed:depth=1,from=0", "luck=0..1000000", "--games", 1000, "--seed"]
    verdicts = [arena(*arguments, seed)["verdict"] for seed in range(trials)]
    print(f"no effect: a gain in {verdicts.count('a_higher')} of {trials} tunings")


def main(chosen: list[str]) -> None:
    for name, task in TASKS.items():
        if name in chosen:
            reference = introduce(f"{name}, in {task.games:,} games", task)
            show("tune", task, [by_tune(task, s, "--games", task.games) for s in SEEDS], reference)
            for trials in (100, 400):
                results = [by_optuna(task, seed, trials) for seed in SEEDS]
                show(f"Optuna, {trials} trials", task, results, reference)
    if "five-minutes" in chosen:
        task = TASKS["shape"]
        reference = introduce("shape, in five minutes", task)
        show("tune", task, [by_tune(task, 6, "--seconds", 300)], reference)
    if "no-effect" in chosen:
        count_false_gains(400)


if __name__ == "__main__":
    main(sys.argv[1:] or ["shape", "hill", "five-minutes", "no-effect"])
