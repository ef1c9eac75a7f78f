import shutil
import sys
from pathlib import Path

import pytest
from support import (
    GAME,
    HELPER,
    REPOSITORY,
    command,
    plain_helper,
    python,
    random_grids,
    results,
    tiles,
)

import arena2048


def test_the_package_has_every_public_name_of_the_helper():
    helper = plain_helper()
    own = {
        name
        for name, value in vars(helper).items()
        if getattr(value, "__module__", "") == helper.__name__
    }
    assert {name for name in own if name[0] != "_"} == {"Grid", "Turn", "play", "place"}
    assert arena2048.DIRECTIONS == helper.DIRECTIONS
    assert Path(arena2048._bot.__file__).read_bytes() == HELPER.read_bytes()


def test_the_fast_grid_agrees_with_the_plain_one_even_on_rows_that_no_game_has():
    plain = plain_helper()
    boards = [tiles(grid) for shape in [(4, 4), (2, 7)] for grid in random_grids(100, shape, 3, 13)]
    odd = [((2, 2, 0, 4),), ((3, 3), (0, 1)), ((2, 2),) * 9, [[2, 2], [0, 0]], ((2**70,) * 2,) * 2]
    for rows in boards + odd:
        fast, slow = arena2048.Grid(rows), plain.Grid(rows)
        assert fast.legal_moves() == slow.legal_moves()
        for move in arena2048.DIRECTIONS:
            assert repr(fast.slide(move)) == repr(slow.slide(move))
    with pytest.raises(ValueError, match="expected one of"):
        arena2048.Grid(boards[0]).slide("l")


def test_a_bot_plays_the_same_with_the_package_or_the_file():
    for folder in ("package", "file"):
        Path(folder).mkdir()
        shutil.copy(REPOSITORY / "bots/bot.py", folder)
    shutil.copy(HELPER, "file")
    # With -S, Python sees no installed package.
    Path("arena.toml").write_text(
        "games = 5\ntime.turn_ms = 0\nplayers = [\n"
        f"{{ kind = 'command', name = 'a', dir = 'package', command = ['{sys.executable}', 'bot.py'] }},\n"
        f"{{ kind = 'command', name = 'b', dir = 'file', command = ['{sys.executable}', '-S', 'bot.py'] }}]"
    )
    run = arena2048.run()
    assert results(run, "a") == results(run, "b") and set(run.games.outcome) == {"no_moves"}


def test_importing_the_package_loads_no_numpy():
    assert python("import arena2048, sys; print('numpy' in sys.modules)") == "False\n"


@pytest.mark.parametrize("imports", ["arena2048, gymnasium", "gymnasium, arena2048"])
@pytest.mark.parametrize("has_copy", [False, True])
def test_all_works_in_either_order_and_beside_a_copy_of_the_helper(imports, has_copy):
    if has_copy:
        shutil.copy(HELPER, ".")
    script = f"import {imports}; from arena2048 import evaluate; print(gymnasium.make('{GAME}').action_space)"
    assert python(script) == "Discrete(4)\n"


def test_an_edited_copy_stays_in_use_and_says_what_it_hides():
    Path("arena2048.py").write_text(HELPER.read_text() + "MINE = 'kept'\n")
    printed = python("import arena2048; print(arena2048.MINE); arena2048.evaluate")
    assert printed.startswith("kept") and "arena2048.py hides the package" in printed
    assert "only the helper for bots, and has no 'evaluate'" in printed


def test_the_command_names_itself_in_its_hints_and_can_isolate_a_kind():
    command("init")
    Path("arena.toml").write_text(
        "games = 2\nplayers = [{ kind = 'greedy', isolation = 'process' }]"
    )
    assert (
        "greedy" in command("run", "--out", "out")
        and "no_moves" in Path("out/games.csv").read_text()
    )
    assert "Usage: arena2048 run" in command("run", "--help")
    assert "unexpected argument" in command("run", "--nonsense", code=2)


def test_a_kind_runs_in_the_sandbox():
    """Needs bubblewrap."""
    run = arena2048.evaluate({"in": "greedy:sandbox=true", "out": "greedy"}, games=3, seed="random")
    assert results(run, "in") == results(run, "out")
