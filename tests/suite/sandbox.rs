//! What a sandboxed bot can reach. It is aimed only at files and a listener that the test made.

use std::net::TcpListener;

use crate::mocks::{assert_all, class_of_one, copy, games, with_mocks, write_program};
use crate::support::{Printed, Workspace, read_csv};

/// Says on stderr what it could do, and then plays.
const PROBE: &str = r#"
try() { if (eval "$2") >/dev/null 2>&1; then echo "can $1" >&2; fi; }
try "read its own" "grep -q mine own.txt"
try "read the config" "grep -q seed arena.toml"
try "read the results" "grep -q seed out/run.toml"
try "read an old run" "grep -q seed old/run.toml"
try "read a rival" "grep -q deed rival.sh"
try "read a rival's folder" "grep -q theirs other/notes.txt"
try "read outside" "grep -q outside ../outside.txt"
try "read our environment" 'test -n "$TEST_SECRET"'
try "see the referee" "grep -q -e --seed /proc/$PPID/cmdline"
try "write its folder" "echo > written.txt"
try "write its scratch" 'echo > "$TMPDIR/scratch.txt"'
try "connect" "bash -c 'echo > /dev/tcp/127.0.0.1/$1'"
exec sh mock_bot.sh 2>/dev/null
"#;

/// In a run, and then outside one, where the bot is picked from among its rivals.
fn abilities(sandbox: bool) -> [Vec<String>; 2] {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let workspace = Workspace::new();
    for name in ["mock_bot.sh", "rival.sh", "other/bot.sh"] {
        copy(
            &workspace,
            "tests/programs/mock_bot.sh",
            &format!("class/{name}"),
        );
    }
    for (name, text) in [
        ("class/probe.sh", PROBE),
        ("class/own.txt", "mine"),
        ("class/old/run.toml", "seed = 1"),
        ("class/other/notes.txt", "theirs"),
        ("outside.txt", "outside"),
        ("scratch/.keep", ""),
    ] {
        workspace.write(name, text);
    }
    workspace.write(
        "class/arena.toml",
        format!(
            "games = 1\nseed = 'random'\ntime.turn_ms = 0\nplayers = [\n\
             {{ kind = 'command', name = 'probe', command = 'sh probe.sh {port}', sandbox = {sandbox} }},\n\
             {{ kind = 'command', name = 'rival', command = 'sh rival.sh' }},\n\
             {{ kind = 'command', name = 'other', command = 'sh other/bot.sh' }}]"
        ),
    );
    let carry_out = |arguments| {
        let mut command = workspace.command(arguments);
        command.env("TEST_SECRET", "1");
        command.env("TMPDIR", workspace.path("scratch"));
        let printed = Printed::from(command.output().unwrap());
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        printed.stderr
    };
    carry_out("run class --out class/out --seed 123456789012345");
    assert!(
        !workspace
            .read("class/out/games.csv")
            .contains("player_crash")
    );
    let log = workspace.read("class/out/logs/probe.log");
    let watched = carry_out("play --config class --player probe --seed 123456789012345");
    [log, watched].map(|said| {
        let can = |line: &str| Some(line.split_once(": can ")?.1.to_owned());
        said.lines().filter_map(can).collect()
    })
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_sandbox_leaves_a_bot_its_own_files_and_nothing_else() {
    let probes = PROBE.matches("\ntry \"").count();
    for can in abilities(false) {
        assert_eq!(can.len(), probes, "every probe can succeed");
    }
    for can in abilities(true) {
        assert_eq!(can, ["read its own", "write its scratch"]);
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_sandbox_keeps_the_limits_and_takes_compiled_in_kinds() {
    let workspace = with_mocks("games = 1\ntime.turn_ms = 0", &["hoard", "exit", "spawn"]);
    let config = workspace.read("arena.toml") + "[[players]]\nkind = 'greedy'\nsandbox = true";
    workspace.write("arena.toml", config);
    let printed = workspace
        .ok("run --out out --set players.command.sandbox=true --set players.hoard.memory_mb=30");
    assert!(printed.stderr.contains("a bot can guess the seed 1"));
    let games = games(&workspace);
    assert_all(&games["hoard"], "player_crash", &["`memory_mb` allows 30"]);
    assert_all(&games["exit"], "player_crash", &["status 3", "last words"]);
    assert_all(&games["spawn"], "no_moves", &[]);
    assert_all(&games["greedy"], "no_moves", &[]);
}

#[test]
fn a_sandbox_that_cannot_start_stops_the_run_and_says_what_to_change() {
    let workspace = Workspace::with_config(
        "players = [{ kind = 'command', command = '/bin/sh bot.sh', sandbox = true }]",
    );
    workspace.write("bot.sh", "echo > ran.txt");
    let assert_advises = |advice: &str| {
        let mut run = workspace.command("run");
        let printed = Printed::from(run.env("PATH", workspace.path("bin")).output().unwrap());
        assert_eq!(printed.code, Some(2));
        assert!(printed.stderr.contains(advice), "{}", printed.stderr);
        assert!(!workspace.path("ran.txt").exists() && !workspace.path("results").exists());
    };
    assert_advises("the package bubblewrap");
    for (error, advice) in [
        ("setting up uid map: Permission denied", "apparmor_parser"),
        (
            "loopback: Failed RTM_NEWADDR: Operation not permitted",
            "apparmor_parser",
        ),
        (
            "No permissions to create new namespace",
            "seccomp=unconfined",
        ),
        ("Creating new namespace failed", "user.max_user_namespaces"),
        (
            "Can't mount proc on /newroot/proc",
            "systempaths=unconfined",
        ),
        (
            "Creating new namespace failed: Resource temporarily unavailable",
            "ulimit -u",
        ),
        ("something else", "whether bubblewrap works"),
    ] {
        let script = format!("#!/bin/sh\necho \"bwrap: {error}\" >&2; exit 1");
        write_program(&workspace, "bin/bwrap", &script);
        assert_advises(advice);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_bubblewrap_that_cannot_limit_folders_limits_files() {
    let source =
        "import resource\nassert resource.getrlimit(resource.RLIMIT_FSIZE)[1] == 256 << 20";
    for refusal in [
        "Unknown option --size",
        "The --size option is not permitted in setuid mode",
    ] {
        let workspace = class_of_one("sandbox = true", source);
        let script = format!(
            "#!/bin/sh\nfor word; do [ \"$word\" != --size ] || {{ echo 'bwrap: {refusal}' >&2; exit 1; }}; done\n\
             exec /usr/bin/bwrap \"$@\""
        );
        write_program(&workspace, "bin/bwrap", &script);
        let run = workspace.shell("PATH=$PWD/bin:$PATH arena2048 run --out out");
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        assert_all(&games(&workspace)["ada"], "move_limit", &[]);
    }
}

/// Each sets up `$PY`, with which `import mylib` then works. `$LIB` is a folder apart from the class.
const WAYS_TO_INSTALL: [&str; 9] = [
    r#"export HOME=$LIB; install "$($PY -m site --user-site)""#,
    r#"export PYTHONUSERBASE=$LIB; install "$($PY -m site --user-site)""#,
    r#"export PYTHONPATH=$LIB; install "$LIB""#,
    // The folder holds the config too.
    r#"export PYTHONPATH=$PWD; install ."#,
    r#"venv --copies; install "$SITE""#,
    r#"venv; install "$LIB/src"; echo "$LIB/src" >"$SITE/editable.pth""#,
    r#"venv; install "$LIB/store/mylib"; mv "$LIB/store/mylib/mylib.py" "$LIB/store/mylib/__init__.py"
       ln -s "$LIB/store/mylib" "$SITE""#,
    // As uv lays out its Pythons.
    r#"ln -s "$($PY -c 'import sys; print(sys.base_prefix)')" "$LIB/minor"; PY=$LIB/minor/bin/python3
       venv; install "$SITE""#,
    r#"venv; export LD_LIBRARY_PATH=$LIB/native; mkdir "$LD_LIBRARY_PATH"
       echo 'int answer;' | c++ -shared -x c - -o "$LD_LIBRARY_PATH/libanswer.so"
       echo 'import ctypes; ctypes.CDLL("libanswer.so")' >"$SITE/mylib.py""#,
];

const INSTALLING: &str = r#"set -e
    PY=$(python3 -c 'import os, sys; print(os.path.join(sys.base_prefix, "bin/python3"))')
    install() { mkdir -p "$1"; echo >"$1/mylib.py"; }
    venv() {
        $PY -m venv --without-pip "$@" "$LIB/venv"; PY=$LIB/venv/bin/python
        SITE=$($PY -c 'import site; print(site.getsitepackages()[0])')
    }"#;

#[test]
#[ignore = "needs Python, g++ and bubblewrap"]
fn what_a_python_imports_outside_the_sandbox_it_imports_inside() {
    let source = "import getpass, os, pwd, mylib\n\
                  assert getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name == 'bot'";
    for way in WAYS_TO_INSTALL {
        let bot = "[[players]]\nkind = 'command'\ndir = 'bot'\nsandbox = true";
        let workspace = class_of_one(&format!("sandbox = true\n{bot}"), source);
        copy(&workspace, "tests/programs/mock_bot.sh", "bot/mock_bot.sh");
        let start = "os.execv('/bin/sh', ['sh', 'mock_bot.sh'])";
        workspace.write("bot/bot.py", format!("{source}\n{start}"));
        let libraries = Workspace::new();
        let run = workspace.shell(&format!(
            "LIB={}\n{INSTALLING}\n{way}\narena2048 run --out out --games 1 \
             --set players.course.python=$PY --set \"players.command.command=$PY bot.py\"",
            libraries.path("").display()
        ));
        assert_eq!(run.code, Some(0), "{way}\n{}", run.stderr);
        let games = read_csv(workspace.path("out/games.csv"));
        let outcomes = Vec::from_iter(games.iter().map(|game| &game["outcome"]));
        assert_eq!(outcomes, ["move_limit"; 2], "{way}\n{games:?}");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_python_that_cannot_start_in_the_sandbox_is_refused_before_any_game() {
    let workspace = class_of_one("sandbox = true", "");
    let libraries = Workspace::new();
    libraries.write("licence/key", "");
    let run = |more: &str| {
        workspace.shell(&format!(
            r#"LIB={}
            {INSTALLING}
            venv; echo "import os; os.path.exists('$LIB/licence/key') or os._exit(7)" >"$SITE/needs.pth"
            arena2048 run --out out --set players.course.python=$PY {more}"#,
            libraries.path("").display()
        ))
    };
    let refused = run("");
    assert_eq!(refused.code, Some(2), "{refused:?}");
    assert!(refused.stderr.contains("cannot start in the sandbox"));
    assert!(refused.stderr.contains("`expose`") && !workspace.path("out").exists());
    let exposed = run(r#"--set "players.course.expose=['$LIB/licence']""#);
    assert_eq!(exposed.code, Some(0), "{}", exposed.stderr);
    assert_all(&games(&workspace)["ada"], "move_limit", &[]);
}
