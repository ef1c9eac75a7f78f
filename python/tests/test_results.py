import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import command, most_points

import arena2048


def sometimes_random(share):
    random = np.random.default_rng(1)

    def policy(grids, legal):
        dice = (random.random(legal.shape) + legal).argmax(axis=1)
        return np.where(random.random(len(grids)) < share, dice, most_points(grids, legal))

    return policy


def test_the_frames_are_the_files():
    run = arena2048.evaluate({"ours": most_points}, baselines=["random", "greedy"], games=30)
    for name in ("games", "summary", "pairs"):
        saved = pd.read_csv(run.folder / f"{name}.csv", dtype={"detail": str})
        if name == "games":
            saved = saved.sort_values(["player", "game"], ignore_index=True)
        pd.testing.assert_frame_equal(getattr(run, name), saved.fillna({"detail": ""}))
    assert repr(run) == command("report", run.folder).split("\n\nThe full")[0].rstrip()
    assert repr(pickle.loads(pickle.dumps(run))) == repr(run)
    alone = arena2048.evaluate({"ours": most_points}, games=3).pairs
    assert alone.empty and list(alone.columns) == list(run.pairs.columns)


def test_names_stay_what_they_were():
    names = ["NA", "007", "=1+1", 'a,"b"', "<b>$x$</b>", "随机;=x"]
    run = arena2048.evaluate(dict.fromkeys(names, most_points), games=2)
    assert set(run.games.player) == set(run.summary.player) == set(names)
    assert "<b>" not in run._repr_html_() and "<td>007</td>" in run._repr_html_()


def test_tables_and_pools_are_those_of_the_command():
    seeds = {f"ours-{seed}": sometimes_random(seed / 4) for seed in range(3)}
    run = arena2048.evaluate(seeds, baselines=["random"], games=300)
    pooled = run.pooled({"ours": "ours-*"})
    for format in ("latex", "markdown"):
        assert command("report", run.folder, "--table", format).startswith(run.table(format))
        assert command("report", "--pool", "ours=ours-*", "--table", format).startswith(
            pooled.table(format)
        )
    ours = pooled.summary.set_index("player").loc["ours"]
    means = run.summary.set_index("player").mean_score[list(seeds)]
    assert (ours.games, ours.training_seeds, ours.mean_score) == (
        900,
        3,
        pytest.approx(means.mean()),
    )
    # Student's t for three values is 4.303.
    assert ours.mean_high - ours.mean_score == pytest.approx(4.303 * means.sem(), rel=0.02)
    with pytest.raises(ValueError, match="matches 0 of these: ours-0"):
        run.pooled({"ours": "theirs-*"})
    with pytest.raises(ValueError, match="latex"):
        run.table("word")


def test_one_name_in_two_runs_is_two_players_which_can_be_pooled():
    for seed in (1, 2):
        arena2048.evaluate(
            {"ours": sometimes_random(seed / 4)}, baselines="greedy", games=20, out=f"s{seed}"
        )
    both = arena2048.load("s1", "s2")
    assert set(both.summary.player) == {"ours (s1)", "ours (s2)", "greedy"}
    assert both.games.groupby("player").size().to_dict() == dict.fromkeys(both.summary.player, 20)
    assert both.pooled({"ours": "ours (*)"}).games.pool.value_counts().to_dict() == {"ours": 40}
    assert both.pooled({"ours": "ours (*)"}).summary.set_index("player").games.to_dict() == {
        "ours": 40,
        "greedy": 20,
    }


def test_a_file_is_run_with_overrides():
    Path("mine.toml").write_text("name = 'mine'\nplayers = [{ kind = 'greedy' }]")
    run = arena2048.run("mine.toml", overrides={"games": np.int64(4), "rules.size": 3})
    assert (run.folder.name, len(run.games), run.games.rules[0]) == (
        "mine-001",
        4,
        "classic size=3x3",
    )
    more = arena2048.run(
        "mine.toml", overrides={"games": 6, "rules": {"size": (3, 3)}}, resume=True
    )
    assert (more.folder, len(more.games)) == (run.folder, 6)
    with pytest.raises(ValueError, match="games"):
        arena2048.run("mine.toml", overrides={"gamse": 4})
    for missing in (arena2048.run, lambda: arena2048.load("nowhere")):
        with pytest.raises(FileNotFoundError):
            missing()
