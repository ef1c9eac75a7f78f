import json
import os
import pickle
from collections import Counter

import numpy as np
import pytest
from support import command, random_grids, results, tiles

import arena2048


def line_score(line):
    return 16 * line.count(0) + line[0] ** 2 - abs(line[0] - line[-1])


def sum_of_lines(grids):
    lines = (line for grid in grids for line in [*grid.tolist(), *grid.T.tolist()])
    return np.reshape([line_score(line) for line in lines], (len(grids), -1)).sum(axis=1)


def test_a_teacher_gives_what_suggest_does():
    grids, teacher = random_grids(3), arena2048.player("ntuple:depth=2")
    for grid, move, values in zip(grids, teacher.moves(grids), teacher.values(grids), strict=True):
        text = str(arena2048.Grid(tiles(grid)))
        advice = json.JSONDecoder().raw_decode(
            command("suggest", text, "--player", "ntuple:depth=2", "--json")
        )[0]
        assert arena2048.DIRECTIONS[move] == advice["best"]
        assert (
            max(values)
            == values[move]
            == pytest.approx(max(each["value"] for each in advice["moves"]))
        )


def test_many_grids_get_the_answers_that_each_would_alone():
    grids, teacher = random_grids(500, highest=9), arena2048.player("expectimax")
    values, legal = teacher.values(grids), arena2048.afterstates(grids)[2]
    np.testing.assert_equal(values, [teacher.values(grid) for grid in grids])
    np.testing.assert_equal(np.isfinite(values), legal)
    np.testing.assert_equal(
        teacher.moves(grids), np.where(legal.any(axis=1), values.argmax(axis=1), -1)
    )
    assert not legal.any(axis=1).all()


def test_a_random_player_draws_anew_for_each_grid():
    grid, dice = np.diag([0, 1, 2, 0]), arena2048.player("random")
    assert set(dice.moves([grid] * 50)) == {dice.moves(grid) for _ in range(50)} == {0, 1, 2, 3}


def test_a_solved_board_has_exact_values():
    perfect = arena2048.player("perfect")
    assert perfect.values([[4, 3], [0, 2]]).max() >= 0 and perfect.moves([[1, 1], [0, 0]]) in (
        1,
        2,
        3,
    )


def test_mistakes_in_a_player_are_named():
    with pytest.raises(ValueError, match="expectimax"):
        arena2048.player("expectimx")
    with pytest.raises(ValueError, match="depth"):
        arena2048.player("expectimax:depth=0")
    with pytest.raises(ValueError, match="no values"):
        arena2048.player("random").values(random_grids(2))
    with pytest.raises(ValueError, match="expected 3x3 grids"):
        arena2048.player("greedy", size=3).moves(random_grids(2))


@pytest.mark.parametrize(("shape", "lift"), [((4, 4), 0), ((4, 4), 11), ((2, 3), 0), ((3, 5), 0)])
@pytest.mark.parametrize("loss_cost", [None, 500])
def test_line_score_and_evaluate_are_the_same_search(shape, lift, loss_cost):
    grids, options = random_grids(12, shape, 7, lift), {"depth": 2, "loss_cost": loss_cost}
    by_lines = arena2048.Expectimax(line_score=line_score, **options)
    by_grids = arena2048.Expectimax(evaluate=sum_of_lines, **options)
    np.testing.assert_allclose(by_lines.values(grids), by_grids.values(grids), rtol=1e-9)


def test_depth_two_is_the_mean_over_new_tiles_of_the_best_slide():
    grid = np.array([[1, 1, 3], [0, 2, 0], [0, 0, 1]])
    after, points, _ = arena2048.afterstates(grid)
    expected = points[2]
    for cell in np.argwhere(after[2] == 0):
        for rank, chance in ((1, 0.9), (2, 0.1)):
            placed = after[2].copy()
            placed[tuple(cell)] = rank
            leaves, more, legal = arena2048.afterstates(placed)
            expected += chance / np.sum(after[2] == 0) * (sum_of_lines(leaves) + more)[legal].max()
    search = arena2048.Expectimax(evaluate=sum_of_lines, depth=2, adds_points=True)
    assert search.values(grid)[2] == pytest.approx(expected)


def test_each_line_is_scored_once_and_each_move_rated_in_one_call():
    lines, calls = Counter(), []
    by_lines = arena2048.Expectimax(
        line_score=lambda line: lines.update([line]) or sum(line), depth=2
    )
    by_lines.moves(random_grids(5))
    arena2048.evaluate({"it": by_lines}, games=2)
    assert (len(lines), set(lines.values())) == (16**4, {1})
    by_grids = arena2048.Expectimax(
        evaluate=lambda grids: calls.append(len(grids)) or grids[:, 0, 0]
    )
    by_grids.values(random_grids(5, highest=3))
    assert len(calls) == 5 and min(calls) > 100


def test_both_searches_play_the_same_games_and_can_be_pickled():
    searches = {
        "lines": arena2048.Expectimax(line_score=line_score, depth=2),
        "grids": arena2048.Expectimax(evaluate=sum_of_lines, depth=2),
    }
    run = arena2048.evaluate(pickle.loads(pickle.dumps(searches)), games=3, size=3, four_chance=0.5)
    assert results(run, "lines") == results(run, "grids") and run.summary.forfeits.sum() == 0


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({}, TypeError, "either"),
        ({"line_score": sum, "evaluate": sum}, TypeError, "not both"),
        ({"line_score": sum, "depth": 0}, ValueError, "depth"),
        ({"line_score": sum, "depth": 2.5}, TypeError, "depth"),
        ({"line_score": sum, "loss_cost": float("nan")}, ValueError, "loss_cost"),
        ({"line_score": sum, "adds_points": True}, ValueError, "adds_points"),
        ({"line_score": lambda line: None}, TypeError, r"found None for \(0, 0, 0, 0\)"),
        ({"line_score": lambda line: float("inf")}, ValueError, "finite"),
        ({"line_score": lambda line: 1 / line[2]}, ZeroDivisionError, "division"),
        ({"evaluate": lambda grids: 0.5}, ValueError, "values from evaluate"),
        ({"evaluate": lambda grids: np.full(len(grids), np.nan)}, ValueError, "nan"),
    ],
)
def test_a_wrong_evaluation_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        arena2048.Expectimax(**arguments).moves(random_grids(2))


@pytest.mark.parametrize("argument", ["line_score", "evaluate"])
def test_an_exception_in_a_search_is_no_forfeit_and_spoils_no_later_run(argument):
    is_broken = True

    def score(given):
        if is_broken and np.max(given) > 3:
            raise KeyError("unknown tile")
        return line_score(given) if argument == "line_score" else sum_of_lines(given)

    search, rules = arena2048.Expectimax(**{argument: score}, depth=1), {"size": 5, "max_moves": 60}
    with pytest.raises(KeyError, match="unknown tile"):
        arena2048.evaluate({"it": search}, games=4, out="out", **rules)
    assert not os.path.exists("out")
    is_broken = False
    fresh = arena2048.Expectimax(line_score=line_score, depth=1)
    run = arena2048.evaluate({"it": search, "fresh": fresh}, games=4, **rules)
    assert results(run, "it") == results(run, "fresh")
