import json
import os
import signal
import subprocess
import sys
import threading
import time
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from support import COMMAND, command, most_points, python, results

import arena2048

BOT = """
import arena2048

def by_points(turn):
    return max(turn.legal_moves, key=lambda move: turn.grid.slide(move)[1])

def by_values(turn):
    turn.report(nodes=3)
    return {move: turn.grid.slide(move)[1] for move in turn.legal_moves}

def by_dice(turn):
    assert turn.rules["rows"] == "4" and turn.time_left() == float("inf")
    return turn.random.choice(turn.legal_moves)
"""


def test_a_policy_and_a_bot_get_the_games_that_they_get_as_programs():
    Path("bot.py").write_text(BOT + "import sys; arena2048.play(globals()[sys.argv[1]])")
    program = "{{ kind = 'command', name = '{0}', command = ['{1}', 'bot.py', '{0}'] }}"
    names = ("by_points", "by_values", "by_dice")
    players = ", ".join(program.format(name, sys.executable) for name in names)
    Path("arena.toml").write_text(
        f"games = 30\nseed = 5\ntime.turn_ms = 0\nplayers = [{players}]\n"
        "computers = [{ kind = 'random' }, { kind = 'adversarial' }]"
    )
    as_programs, bots = arena2048.run(), {}
    exec(BOT, bots)  # noqa: S102
    players = {"policy": most_points, **{name: bots[name] for name in names}}
    run = arena2048.evaluate(
        players, computer=["random", "adversarial"], games=30, seed=5, batch_size=7
    )
    assert len(run.games) == 240 and set(run.games.outcome) == {"no_moves"}
    assert results(run, "policy") == results(run, "by_points") == results(as_programs, "by_points")
    assert results(run, "by_dice") == results(as_programs, "by_dice")
    for each in (run, as_programs):
        assert results(each, "by_values") == results(each, "by_points")
        games = each.games[each.games.player == "by_values"]
        assert (games.total_nodes == 3 * games.moves).all()


def test_the_commands_accept_the_folder():
    run = arena2048.evaluate({"ours": most_points}, baselines="random", games=20)
    assert run.folder == Path("results/evaluate-001").absolute()
    assert "40 games" in command("verify", run.folder)
    assert "Batched: ours answered many games in one call" in command("report", run.folder)
    assert "Saved in" in command("review", run.folder, "--player", "ours", "--worst")
    assert "arena2048.evaluate" in command("run", run.folder, code=2)
    with subprocess.Popen(
        [COMMAND, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(
                word for word in server.stdout.readline().split() if word.startswith("http")
            )
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address.rstrip("/") + "/api/standings?run=evaluate-001") as reply:
                assert "Batched" in json.dumps(json.load(reply))
        finally:
            server.terminate()


def test_batches_stay_full_and_each_game_is_charged_its_share():
    sizes, slept = [], 0

    def slow(grids, legal):
        nonlocal slept
        started = time.perf_counter()
        sizes.append(len(grids))
        time.sleep(0.005)
        slept += time.perf_counter() - started
        return legal.argmax(axis=1)

    started = time.perf_counter()
    run = arena2048.evaluate({"it": slow}, games=100, batch_size=40, max_moves=10)
    took = time.perf_counter() - started
    assert sizes == [40] * 20 + [20] * 10
    assert 0.99 * slept <= run.games.player_ms.sum() / 1000 <= took


def test_a_share_over_the_limit_is_a_timeout():
    def slow(grids, legal):
        time.sleep(0.3)
        return legal.argmax(axis=1)

    with pytest.warns(match="'it' forfeited every game; in the first: turn 1: replied after"):
        run = arena2048.evaluate({"it": slow}, games=2, turn_ms=1)
    assert list(run.games.outcome) == ["player_timeout"] * 2


def test_an_illegal_action_forfeits_that_game_alone():
    calls = 0

    def faulty(grids, legal):
        nonlocal calls
        calls += 1
        actions = most_points(grids, legal)
        if calls == 5:
            actions[0] = 4
        if calls == 30:
            game, action = np.argwhere(~legal)[0]
            actions[game] = action
        return actions

    run = arena2048.evaluate({"faulty": faulty, "sound": most_points}, games=20)
    differing = [
        a for a, b in zip(results(run, "faulty"), results(run, "sound"), strict=True) if a != b
    ]
    assert sorted(game[2:4] for game in differing) == [
        [4, "player_illegal"],
        [29, "player_illegal"],
    ]
    assert "turn 5: replied 4; expected an action from 0 to 3" in set(run.games.detail)
    command("verify", run.folder)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, SystemExit])
def test_an_exception_reaches_the_caller_and_the_run_can_be_resumed(error, capsys):
    calls = 0

    def failing(grids, legal):
        nonlocal calls
        calls += 1
        if calls == 25:
            raise error("ours")
        return most_points(grids, legal)

    arguments = {"baselines": ["greedy"], "games": 50, "batch_size": 10, "max_moves": 12}
    with pytest.raises(error, match="ours"):
        arena2048.evaluate({"it": failing}, out="out", **arguments)
    assert "out='out', resume=True" in capsys.readouterr().err
    kept = arena2048.load("out")
    assert sorted(kept.games.game) == list(range(1, 21)) and "Unfinished" in repr(kept)
    with pytest.raises(FileExistsError, match="resume=True"):
        arena2048.evaluate({"it": failing}, out="out", **arguments)
    with pytest.raises(ValueError, match="seed: was 1, now 2\nGive the arguments that it had"):
        arena2048.evaluate({"it": failing}, out="out", resume=True, seed=2, **arguments)
    resumed = arena2048.evaluate({"it": failing}, out="out", resume=True, **arguments)
    assert calls == 25 + 36
    assert results(resumed, "it") == results(arena2048.evaluate({"it": failing}, **arguments), "it")


@pytest.mark.parametrize(
    "call",
    [
        "evaluate({'it': lambda grids, legal: legal.argmax(axis=1)}, games=10**9, out='out')",
        "evaluate({}, baselines=['expectimax:depth=2'], games=10**9, out='out')",
        "player('minimax:depth=40').moves([[1, 2, 3, 4, 0]] + [[0] * 5] * 3 + [[0, 0, 1, 0, 0]])",
        "player('expectimax:depth=9').moves([[[1, 2, 3, 4], [0, 0, 0, 5], [0] * 4, [0] * 4]] * 10**5)",
    ],
)
def test_long_work_shows_progress_and_stops_at_ctrl_c(call):
    script = "import arena2048, signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    arguments = [sys.executable, "-c", f"{script}; arena2048.{call}"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE) as child:
        try:
            assert child.stderr.read(4) in (b"\rgam", b"\rgri")
            child.send_signal(signal.SIGINT)
            # A bar that is interrupted in its first drawing may complain after the traceback.
            assert b"\nKeyboardInterrupt\n" in child.communicate(timeout=120)[1]
            assert child.returncode == -signal.SIGINT
        finally:
            child.kill()
    if "out" in call:
        assert len(arena2048.load("out").games) > 0 and os.path.exists("out/report.html")


def test_other_threads_run_meanwhile():
    # With so long an interval, the other thread runs only when the GIL is given up.
    assert "True" in python(
        """
import arena2048, os, sys, threading, time
arena2048.evaluate({}, baselines="random", games=1)
sys.setswitchinterval(1000)
seen = []
def watch():
    while True:
        time.sleep(0.001)
        seen.append(os.path.exists("out/games.csv") and not os.path.exists("out/report.html"))
threading.Thread(target=watch, daemon=True).start()
arena2048.evaluate({}, baselines="expectimax", games=20, out="out", progress=False)
print(any(seen))
"""
    )


def test_python_code_is_called_on_the_callers_thread():
    threads = set()

    def noting(answer):
        threads.add(threading.get_ident())
        return answer

    players = {
        "policy": lambda grids, legal: noting(legal.argmax(axis=1)),
        "bot": lambda turn: noting(turn.legal_moves[0]),
        "search": arena2048.Expectimax(evaluate=lambda grids: noting(grids[:, 0, 0]), depth=1),
    }
    arena2048.evaluate(players, games=4)
    assert threads == {threading.get_ident()}


def test_a_policy_is_told_from_a_bot_by_its_arguments():
    class Module:
        def __call__(self, *arguments):
            return arguments[1].argmax(axis=1)[:, None]

    players = {
        "module": Module(),
        "list": lambda state, action_mask=None: action_mask.argmax(axis=1).squeeze().tolist(),
        "bot": lambda turn, depth=2: turn.legal_moves[0],
        "number": lambda turn: np.array(arena2048.DIRECTIONS.index(turn.legal_moves[0])),
    }
    run = arena2048.evaluate(players, games=3)
    assert all(results(run, name) == results(run, "bot") for name in players)
    assert run.summary.forfeits.sum() == 0


def test_kinds_may_be_named_and_a_computer_may_be_a_process():
    players = {"a": "greedy", "b": arena2048.player("greedy:"), "c": most_points}
    run = arena2048.evaluate(
        players, baselines=["greedy"], computer="random:isolation=process", games=20
    )
    assert results(run, "a") == results(run, "b") == results(run, "greedy")
    assert results(run, "c") == results(arena2048.evaluate(players, games=20), "c")


@pytest.mark.parametrize(
    ("players", "arguments", "error", "words"),
    [
        (most_points, {}, TypeError, "dict of Players"),
        ({"it": 3}, {}, TypeError, r"policy\(grids, legal\)"),
        ({"it": lambda a, b, c: 0}, {}, TypeError, r"bot\(turn\)"),
        ({"it": lambda grids: grids[:, 0, 0]}, {}, TypeError, r"policy\(grids, legal\)"),
        ({"it": arena2048.player("greedy", size=3)}, {}, ValueError, "made for the rules"),
        ({"it": most_points}, {"out": ""}, ValueError, "path"),
        ({"it": lambda grids, legal: (legal[:, 0], None)}, {}, ValueError, "a tuple"),
        ({}, {}, ValueError, "at least one"),
        ({"": most_points}, {}, ValueError, "name"),
        ({"a\nb": most_points}, {}, ValueError, "printable"),
        ({"greedy": most_points}, {"baselines": ["greedy"]}, ValueError, "two Players"),
        ({"it": "python"}, {}, ValueError, "no kind"),
        ({"it": most_points}, {"baselines": ["gready"]}, ValueError, "greedy"),
        ({"it": most_points}, {"baselines": [most_points]}, TypeError, "baselines"),
        ({"it": most_points}, {"games": 0}, ValueError, "games"),
        ({"it": most_points}, {"gamse": 10}, ValueError, "gamse"),
        ({"it": most_points}, {"batch_size": 0}, ValueError, "batch_size"),
        ({"it": most_points}, {"resume": True}, ValueError, "out"),
        ({"it": lambda grids, legal: 0}, {}, ValueError, r"policy 'it', of shape \(100,\)"),
        ({"it": lambda grids, legal: legal * 1}, {}, ValueError, r"found the shape \(100, 4\)"),
        ({"it": lambda grids, legal: legal.mean(axis=1)}, {}, TypeError, "as integers"),
        ({"it": lambda grids, legal: None}, {}, TypeError, "NoneType"),
    ],
)
def test_mistakes_are_named(players, arguments, error, words):
    with pytest.raises(error, match=words):
        arena2048.evaluate(players, **arguments)
    assert not list(Path().glob("results/*"))
