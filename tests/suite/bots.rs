//! `command` entrants in a config, compiled-in kinds in a process, and the example bots.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::mocks::{NOBODY, assert_all, copy, games, processes_in, with_mocks};
use crate::support::{Printed, Workspace, code_block, games_without_times, read_csv, repository};

#[test]
fn what_cannot_start_is_an_error_before_any_game() {
    let workspace = with_mocks("", &[]);
    for (keys, message) in [
        ("", "`command`: it is required"),
        ("command = []", "expected a list like"),
        (
            "command = ['no-such-program']",
            "`no-such-program` is not on PATH",
        ),
        (
            "command = ['sh mock_bot.sh']",
            "give each argument its own quotes",
        ),
        ("command = ['./no-such-program']", "there is no program"),
        ("command = ['./mock_bot.sh']", "is not executable"),
        ("command = ['sh', 'mock_bto.sh']", "there is no file"),
        ("command = ['sh']\ndir = 'nowhere'", "`dir`: cannot open"),
        (
            "command = ['sh', '{gred}']\nparams.greed = 1",
            "has no {greed} to fill in",
        ),
        ("command = ['sh']\nmemory_mb = 0", "megabytes from 1 to"),
        (
            "command = ['sh']\nexpose = ['.']",
            "no effect without `sandbox",
        ),
    ] {
        workspace.write(
            "arena.toml",
            format!("[[players]]\nkind = 'command'\n{keys}"),
        );
        let printed = workspace.arena("run");
        assert_eq!(printed.code, Some(2));
        assert!(
            printed.stderr.contains(message) && printed.stderr.contains("arena.toml:"),
            "{}",
            printed.stderr
        );
        assert!(!workspace.path("results").exists());
    }
}

#[test]
fn params_are_filled_in_and_swept_from_any_folder() {
    for sweep in ["params.deed", "'params.deed'", "deed"] {
        let workspace = Workspace::new();
        copy(
            &workspace,
            "tests/programs/mock_bot.sh",
            "class/mine/bot.sh",
        );
        let config = format!(
            "games = 1\ntime.turn_ms = 0\n[[players]]\nkind = 'command'\ndir = 'mine'\n\
             command = ['sh', 'bot.sh', '{{deed}}', '{{turn}}']\n\
             params = {{ deed = 'none', turn = 5 }}\nsweep = {{ {sweep} = ['exit', 'nonsense'] }}"
        );
        workspace.write("class/arena.toml", config);
        workspace.ok("run class/arena.toml --out out");
        let games = games(&workspace);
        assert_all(&games["command deed=exit"], "player_crash", &["turn 5"]);
        assert_all(
            &games["command deed=nonsense"],
            "player_illegal",
            &["turn 5"],
        );
        assert_eq!(
            read_csv(workspace.path("out/entrants.csv"))[0]["params.deed"],
            "exit"
        );

        workspace.ok("run out/run.toml --out again");
        assert_eq!(
            games_without_times(workspace.path("out")),
            games_without_times(workspace.path("again"))
        );
        assert_eq!(
            workspace.read("out/entrants.csv"),
            workspace.read("again/entrants.csv")
        );
    }
}

#[test]
fn a_fingerprint_follows_the_code_and_not_the_place_or_the_logs() {
    let fingerprint = |files: &[(&str, &str)]| {
        let workspace = Workspace::new();
        copy(&workspace, "tests/programs/mock_bot.sh", "mine/bot.sh");
        files
            .iter()
            .for_each(|(name, text)| workspace.write(name, text));
        let script = workspace.path("mine/bot.sh");
        workspace.write(
            "arena.toml",
            format!("games = 1\n[[players]]\nkind = 'command'\ndir = 'mine'\ncommand = ['sh', {script:?}]"),
        );
        workspace.ok("run --out out");
        read_csv(workspace.path("out/entrants.csv"))[0]["fingerprint"].clone()
    };
    let plain = fingerprint(&[]);
    assert_eq!(
        plain,
        fingerprint(&[("mine/debug.log", "x"), ("rival.py", "x")])
    );
    assert_ne!(plain, fingerprint(&[("mine/lib/search.py", "x")]));
    assert_ne!(plain, fingerprint(&[("mine/bot.sh", "exit")]));
}

#[test]
fn a_process_plays_the_same_games_as_a_thread() {
    let workspace = Workspace::with_config(
        "games = 4\ntime.turn_ms = 0\nrules = { preset = 'double', size = '3x4' }\n\
         players = [{ kind = 'random' }, { kind = 'expectimax', depth = 2, empty_weight = 0.125 }]\n\
         computers = [{ kind = 'random' }, { kind = 'adversarial', picks_value = true }]",
    );
    workspace.ok("run --out threads");
    let isolate = |which| format!("--set {which}.isolation=process ");
    let all: String = ["players.1", "players.2", "computers.1", "computers.2"]
        .map(isolate)
        .concat();
    workspace.ok(&format!("run --out processes {all}"));
    let threads = games_without_times(workspace.path("threads"));
    assert!(threads.iter().all(|row| row["outcome"] == "no_moves"));
    assert_eq!(threads, games_without_times(workspace.path("processes")));
}

fn run_faulty_arena(workspace: &Workspace) -> Printed {
    let mut run = workspace.example("faulty_arena", "run --out out");
    let printed = Printed::from(run.output().unwrap());
    assert_eq!(printed.code, Some(0), "{}", printed.stderr);
    printed
}

#[test]
fn an_abort_or_an_overflow_in_a_process_is_only_a_forfeit() {
    let workspace = Workspace::with_config(
        "games = 2\ntime.turn_ms = 0\n[[players]]\nkind = 'faulty'\nisolation = 'process'\n\
         sweep.deed = ['abort', 'overflow', 'panic']",
    );
    run_faulty_arena(&workspace);
    let games = games(&workspace);
    assert_all(
        &games["faulty deed=abort"],
        "player_crash",
        &["turn 3", "SIGABRT"],
    );
    assert_all(
        &games["faulty deed=overflow"],
        "player_crash",
        &["overflowed its stack"],
    );
    assert_all(
        &games["faulty deed=panic"],
        "player_crash",
        &["turn 3: panicked at", "out of ideas"],
    );
}

#[test]
#[ignore = "needs ten seconds"]
fn an_entrant_that_hangs_is_moved_into_a_process() {
    let workspace = Workspace::with_config(
        "games = 5\njobs = 1\nplayers = [{ kind = 'faulty', deed = 'hang', turn_ms = 100 }, { kind = 'random', turn_ms = 0 }]",
    );
    let printed = run_faulty_arena(&workspace);
    assert!(
        printed
            .stderr
            .contains("`faulty` is stuck, and plays on in a process"),
        "{}",
        printed.stderr
    );
    let games = games(&workspace);
    assert_eq!((games["faulty"].len(), games["random"].len()), (5, 5));
    assert_all(&games["faulty"], "player_timeout", &[]);
    assert_eq!(
        games["faulty"]
            .iter()
            .filter(|row| row["detail"].contains("stuck"))
            .count(),
        1
    );
}

fn converse(arguments: &str, input: &str) -> Printed {
    let workspace = Workspace::with_config("this is no config");
    let mut command = workspace.command(arguments);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut bot = command.spawn().unwrap();
    bot.stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    bot.wait_with_output().unwrap().into()
}

#[test]
fn bot_skips_what_it_does_not_know_and_refuses_what_it_cannot_read() {
    let greeting = "arena protocol=1 rows=2 cols=2 weather=fine\r\nhello\n";
    let printed = converse(
        "bot greedy",
        &format!("{greeting}game seed=1\nmove grid=2,4/0,0 new=1\nquit\n"),
    );
    assert_eq!(
        (printed.code, printed.stdout.as_str()),
        (Some(0), "ready each_game=true\nready\ndown\n")
    );
    for request in [
        "move",
        "move grid=2,3/0,0",
        "move grid=2,4/4,2",
        "move grid=2,0,0/0,0,0",
        "place grid=2,0/0,0",
    ] {
        let printed = converse("bot greedy", &format!("{greeting}{request}\n"));
        assert_eq!(printed.code, Some(1));
        assert!(printed.stdout.contains("\nerror "), "{printed:?}");
    }
    for first in [
        "move\n",
        "arena protocol=2\n",
        "arena rows=9\n",
        "arena turn_ms=-1\n",
    ] {
        assert_eq!(converse("bot greedy", first).code, Some(2));
    }
}

#[test]
fn the_transcript_in_the_docs_is_real() {
    let workspace = Workspace::with_config(
        "games = 1\nrules.max_moves = 2\n[[players]]\nkind = 'command'\ncommand = ['sh', '-c', 'tee heard.txt | sh bot.sh']",
    );
    copy(&workspace, "tests/programs/mock_bot.sh", "bot.sh");
    workspace.ok("run --set time.turn_ms=30000");
    let transcript = code_block("docs/reference/protocol.md", "text");
    let said: Vec<_> = transcript
        .lines()
        .filter_map(|line| line.strip_prefix("arena: "))
        .collect();
    let heard = workspace
        .read("heard.txt")
        .replace("turn_ms=30000", "turn_ms=300");
    assert_eq!(heard.lines().collect::<Vec<_>>(), said);
}

#[test]
fn new_never_writes_over_a_file_or_outside_the_folder() {
    let workspace = Workspace::new();
    workspace.write("mine/bot.py", "my work");
    for arguments in [
        "mine --lang python",
        "../out --lang python",
        "greedy --lang rust",
        "other --lang rust --library nowhere",
        "other --lang rust --library git@example.org:arena2048",
        "other --lang python --library file:///arena2048",
    ] {
        assert_eq!(workspace.arena(&format!("new {arguments}")).code, Some(2));
    }
    assert_eq!(workspace.read("mine/bot.py"), "my work");
    assert!(!workspace.path("mine/arena2048.py").exists());
}

/// `.ci/package` builds and runs such crates.
#[test]
fn a_new_rust_bot_is_a_file_in_the_source_and_a_crate_elsewhere() {
    let workspace = Workspace::new();
    // Another crate's players/ is not ours.
    workspace.write("players/theirs.rs", "");
    workspace.write("Cargo.toml", "[package]\nname = 'other'");
    workspace.write("it's/Cargo.toml", "[package]\nname = 'arena2048'");
    let folder = workspace.path("it's").canonicalize().unwrap();
    let source = repository().to_str().unwrap();
    let (url, folder) = ("file:///arena2048.git", folder.to_str().unwrap());
    for (name, flags, expected) in [
        ("2up", "", toml::Value::from(toml::toml!(path = source))),
        ("build", "--library it's", toml::toml!(path = folder).into()),
        (
            "é",
            &format!("--library {url}"),
            toml::toml!(git = url).into(),
        ),
    ] {
        workspace.ok(&format!("new {name} --lang rust {flags}"));
        let manifest: toml::Table = workspace
            .read(&format!("{name}/Cargo.toml"))
            .parse()
            .unwrap();
        assert_eq!(manifest["dependencies"]["arena2048"], expected);
        let main = workspace.read(&format!("{name}/src/main.rs"));
        assert!(main.contains(&format!(".with(\"{name}\", ")), "{main}");
    }

    workspace.write("Cargo.toml", "[package]\nname = 'arena2048'");
    workspace.ok("new mine --lang rust");
    assert_eq!(
        workspace.read("players/mine.rs"),
        workspace.read("2up/src/player.rs")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_new_python_bot_plays_as_it_is_told_to() {
    let workspace = Workspace::new();
    let advice = workspace.ok("new mine --lang python").stdout;
    workspace.write(
        "arena.toml",
        format!(
            "games = 10\ntime.turn_ms = 0\n{}",
            advice.rsplit("\n\n").next().unwrap()
        ),
    );
    workspace.ok("check mine");
    workspace.ok("run --out out");
    assert_all(&games(&workspace)["mine"], "no_moves", &[]);
}

/// A workspace whose Player `bot` is this shell script.
fn with_script(settings: &str, script: &str) -> Workspace {
    let workspace = with_mocks("", &[]);
    let table = "[[players]]\nkind = 'command'\nname = 'bot'\ncommand = 'sh bot.sh'";
    let config = format!("games = 1\nrules.max_moves = 5\ntime.turn_ms = 0\n{settings}\n{table}");
    workspace.write("arena.toml", config);
    workspace.write("bot.sh", script);
    workspace
}

#[test]
fn what_a_bot_prints_before_it_is_ready_goes_to_its_log() {
    let loading = "echo 'ready in a moment'; yes x | head -c 200000 | tr -d '\\n'; echo; echo done";
    let workspace = with_script("", &format!("{loading}; exec sh mock_bot.sh"));
    workspace.ok("run --out out");
    assert_all(&games(&workspace)["bot"], "move_limit", &[]);
    let log = workspace.read("out/logs/bot.log");
    assert!(log.contains("ready in a moment\n") && log.ends_with("done\n"));
}

#[test]
fn a_start_that_fails_after_a_print_is_judged_by_its_failure() {
    for (then, outcome, detail) in [
        ("exit 3", "player_crash", "exited with status 3"),
        ("echo error no weights", "player_crash", "no weights"),
        ("sleep 1000", "player_timeout", "not ready after"),
        ("echo up; sleep 1000", "player_illegal", "replied \"up\""),
        (
            "read _; echo ok; read _",
            "player_illegal",
            "replied \"ok\"; expected `ready`",
        ),
    ] {
        let workspace = with_script("time.startup_ms = 1000", &format!("echo loading; {then}"));
        workspace.ok("run --out out");
        assert_all(&games(&workspace)["bot"], outcome, &[detail]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_bot_may_print_in_any_way_before_it_plays() {
    let bot = "print('before the import')\n\
               import arena2048, ctypes, os\n\
               os.system('echo from a child')\n\
               ctypes.CDLL(None).puts(b'from C')\n\
               ctypes.CDLL(None).fflush(None)\n\
               print('unfinished', end='')\n\
               arena2048.play(lambda turn: turn.legal_moves[0])";
    for flag in ["-u", "-E"] {
        let workspace = with_script("", &format!("exec python3 {flag} bot.py"));
        copy(&workspace, "bots/arena2048.py", "arena2048.py");
        workspace.write("bot.py", bot);
        workspace.ok("run --out out");
        assert_all(&games(&workspace)["bot"], "move_limit", &[]);
        let log = workspace.read("out/logs/bot.log");
        assert_eq!(log.lines().count(), 4, "{log}");
        for printed in ["before the import", "from a child", "from C", "unfinished"] {
            assert!(log.contains(printed), "{log}");
        }
    }
}

#[test]
fn check_goes_on_after_a_fault_on_huge_tiles_and_after_no_other() {
    for (tile, findings) in [("65536", "ok FAIL To ok ok ok"), ("1024", "ok FAIL To")] {
        let workspace = with_script("", "exec sh mock_bot.sh");
        let fails = format!("case $fields in *{tile}*) exit 3 ;; esac; at always");
        workspace.write(
            "mock_bot.sh",
            workspace.read("mock_bot.sh").replace("at always", &fails),
        );
        let Printed { code, stdout, .. } = workspace.arena("check bot");
        let first_words: Vec<_> = stdout
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .collect();
        assert_eq!(
            (code, &*first_words.join(" ")),
            (Some(1), findings),
            "{stdout}"
        );
        assert_eq!(stdout.contains("allow for tiles of"), tile == "65536");
    }
}

#[test]
fn the_advice_of_check_follows_the_fault_and_not_the_bots_words() {
    for (on_move, advice) in [
        ("echo left", "one of the moves in `legal=`"),
        (r#"echo '\" changes nothing'"#, "print all else to stderr"),
        ("exit 0", "keep reading lines"),
        (
            "echo memory_mb, exited with status 0 >&2; exit 3",
            "start from that error",
        ),
    ] {
        let bot = format!(
            "echo ready; while read word _; do [ $word != move ] || {{ {on_move}; }}; done"
        );
        let said = with_script("", &bot).arena("check bot").stdout;
        assert!(said.contains(advice), "{said}");
    }
}

#[test]
#[ignore = "needs Python"]
fn check_recognises_output_that_was_not_flushed() {
    let bot = "import sys\nfor line in sys.stdin:\n    print('ready')";
    let workspace = Workspace::with_config(
        "time.startup_ms = 3000\n[[players]]\nkind = 'command'\ncommand = 'python3 -E bot.py'",
    );
    workspace.write("bot.py", bot);
    let printed = workspace.arena("check command");
    assert_eq!(printed.code, Some(1));
    assert!(
        printed.stdout.contains("its output came only as it exited"),
        "{printed:?}"
    );
}

#[test]
#[ignore = "needs Python, a C++ compiler and Node.js"]
fn the_example_bots_play() {
    let workspace = Workspace::new();
    for file in [
        "arena.toml",
        "arena2048.py",
        "bot.py",
        "computer.py",
        "corner.cpp",
        "pairs.mjs",
    ] {
        copy(&workspace, &format!("bots/{file}"), file);
    }
    let mut compiler = Command::new("c++");
    compiler
        .current_dir(workspace.path(""))
        .args("-Wall -Wextra -Werror -o corner corner.cpp".split(' '));
    assert!(compiler.status().unwrap().success());

    workspace.ok("run --out out --games 5 --set time.turn_ms=0");
    let games = games(&workspace);
    assert_eq!(games.len(), 4);
    games
        .values()
        .for_each(|games| assert_all(games, "no_moves", &[]));
    for arguments in ["c++", "javascript", "--computer cramping"] {
        workspace.ok(&format!("check {arguments} --set time.turn_ms=0"));
    }
    assert_eq!(processes_in(&workspace), NOBODY);
}

#[test]
#[ignore = "needs Python"]
fn both_python_grids_slide_as_the_referee_does() {
    let workspace = Workspace::with_config(
        "games = 10\nrecord_moves = true\ntime.turn_ms = 0\nplayers = [{ kind = 'random' }]",
    );
    copy(&workspace, "bots/arena2048.py", "arena2048.py");
    copy(
        &workspace,
        "crates/tournament/src/bots/course/modules/grid.py",
        "grid.py",
    );
    copy(&workspace, "tests/python/check_grids.py", "check_grids.py");
    workspace.ok("run --out out");
    let mut python = Command::new("python3");
    python
        .current_dir(workspace.path(""))
        .args(["check_grids.py", "out/moves.csv"]);
    let printed = Printed::from(python.output().unwrap());
    assert_eq!(printed.code, Some(0), "{}", printed.stderr);
}
