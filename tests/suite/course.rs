//! Submissions to the course, from a folder of them to `grades.csv`.

use std::collections::BTreeMap;

use crate::grades::grades;
use crate::mocks::{NOBODY, assert_all, games, processes_in};
use crate::support::{
    Printed, Row, Workspace, code_block, games_without_times, read_csv, wait_until,
};

/// A `PlayerAI` that runs `before` at import and `during` on each move. `during` is on line 7.
fn agent(before: &str, during: &str) -> String {
    format!(
        "import os, random, sys, time\nfrom BaseAI_3 import BaseAI\n{before}\n\n\
         class PlayerAI(BaseAI):\n    def getMove(self, grid):\n        {during}\n        \
         return random.choice(grid.getAvailableMoves())\n"
    )
}

fn honest() -> String {
    agent("", "pass")
}

fn class(settings: &str, keys: &str, files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::with_config(format!(
        "games = 2\nseed = 1\ntime = {{ turn_ms = 0, startup_ms = 0 }}\n{settings}\n\
         [[players]]\nkind = 'course'\npath = 'class/*'\n{keys}"
    ));
    files
        .iter()
        .for_each(|(name, text)| workspace.write(name, text));
    workspace
}

#[test]
#[ignore = "needs Python"]
fn two_hundred_submissions_each_get_the_right_outcome() {
    let (crash, illegal, timeout) = ("player_crash", "player_illegal", "player_timeout");
    let faults = [
        (
            agent("def broken(:", "pass"),
            crash,
            "PlayerAI_3.py:3: SyntaxError",
        ),
        (
            agent("import no_such_module", "pass"),
            crash,
            "PlayerAI_3.py:3: ModuleNotFoundError",
        ),
        (
            agent("", "1 / 0"),
            crash,
            "turn 1: PlayerAI_3.py:7: ZeroDivisionError",
        ),
        (
            agent("", "return self.getMove(grid)"),
            crash,
            "PlayerAI_3.py:7: RecursionError",
        ),
        (agent("", "input()"), crash, "PlayerAI_3.py:7: EOFError"),
        (
            agent("", "sys.exit(0)"),
            crash,
            "PlayerAI_3.py:7: SystemExit",
        ),
        (agent("", "os.abort()"), crash, "SIGABRT"),
        (
            agent("", "hoard = b'x' * 400_000_000"),
            crash,
            "`memory_mb` allows 200",
        ),
        (
            agent("", "return None"),
            illegal,
            "getMove at PlayerAI_3.py:6 returned None",
        ),
        (agent("", "return 'left'"), illegal, "returned 'left'"),
        (agent("", "return 0"), illegal, "up"),
        (
            agent("", "while True: print('spam')"),
            timeout,
            "turn 1: no reply",
        ),
        (
            agent("", "os.system('sleep 1000')"),
            timeout,
            "turn 1: no reply",
        ),
        (
            agent("print 'hello'", "pass"),
            crash,
            "python = \"python2.7\"",
        ),
        (
            "print('no class')".to_owned(),
            crash,
            "has no class PlayerAI",
        ),
    ];
    let quirks = [
        honest(),
        agent(
            "print('ready')",
            "print('left'); print('\\u2764', file=sys.stderr)",
        ),
        agent(
            "",
            "time.clock(); grid = grid.clone(); open('notes.txt', 'a').write('x')",
        ),
        agent(
            "import subprocess; subprocess.Popen(['sleep', '1000'], start_new_session=True)",
            "pass",
        ),
    ];
    let workspace = class(
        "[grading]",
        "memory_mb = 200\nturn_ms = 2000",
        &[("scratch/.keep", "")],
    );
    let fault_of = |number: usize| {
        number
            .is_multiple_of(4)
            .then(|| &faults[number / 4 % faults.len()])
    };
    for number in 0..200 {
        let source = fault_of(number).map_or(&quirks[number / 4 % quirks.len()], |fault| &fault.0);
        workspace.write(&format!("class/s{number}/PlayerAI_3.py"), source);
    }
    let mut run = workspace.command("run --out out --games 1 --jobs 3");
    let printed = Printed::from(
        run.env("TMPDIR", workspace.path("scratch"))
            .output()
            .unwrap(),
    );
    assert_eq!(printed.code, Some(0), "{}", printed.stderr);

    let (games, grades) = (games(&workspace), grades(&workspace, "out"));
    assert_eq!((games.len(), grades.len()), (200, 200));
    for number in 0..200 {
        let name = format!("s{number}");
        match fault_of(number) {
            Some((_, outcome, words)) => assert_all(&games[&name], outcome, &[words]),
            None => assert_all(&games[&name], "no_moves", &[]),
        }
        assert_eq!(grades[&name]["status"] == "ok", fault_of(number).is_none());
        assert_eq!(
            workspace
                .path("class")
                .join(name)
                .read_dir()
                .unwrap()
                .count(),
            1,
            "nothing is left in it"
        );
    }
    assert_eq!(processes_in(&workspace), NOBODY);
    assert_eq!(workspace.path("scratch").read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs Python"]
fn the_agent_is_found_however_it_was_exported() {
    let (honest, broken) = (&honest(), &agent("", "1 / 0"));
    let newer = "from BaseAI import BaseAI\nclass IntelligentAgent(BaseAI):\n    \
                 def getMove(self, grid):\n        return grid.getAvailableMoves()[0][0]\n";
    let reader = agent("import helper; open('weights.txt').read()", "pass");
    let workspace = class(
        "",
        "",
        &[
            ("class/single_123_PlayerAI_3-1.py", honest),
            ("class/newest/IntelligentAgent.py", newer),
            ("class/newest/PlayerAI_3.py", broken),
            ("class/top/PlayerAI_3.py", honest),
            ("class/top/PlayerAI.py", broken),
            ("class/top/old/IntelligentAgent.py", broken),
            ("class/wrapped/hw 2/my agent (1).py", &reader),
            ("class/wrapped/hw 2/helper.py", ""),
            ("class/wrapped/hw 2/weights.txt", ""),
            ("class/wrapped/__MACOSX/hw 2/agent.py", broken),
            ("class/__MACOSX/PlayerAI.py", broken),
            ("class/two/a.py", honest),
            ("class/two/b/PlayerAI_3.py", honest),
            ("class/packed.zip", ""),
            ("class/notes.txt", ""),
        ],
    );
    let printed = workspace.ok("run --out out");
    let mut games = games(&workspace);
    assert_all(
        &games.remove("two").unwrap(),
        "player_crash",
        &["a.py and b/PlayerAI_3.py could each be"],
    );
    assert!(printed.stderr.contains("cannot unpack packed.zip"));
    assert_eq!(
        Vec::from_iter(games.keys()),
        ["newest", "single_123_PlayerAI_3-1", "top", "wrapped"]
    );
    games
        .values()
        .for_each(|games| assert_all(games, "no_moves", &[]));
    assert!(
        printed.stderr.contains("`two` will forfeit every game")
            && printed.stderr.contains("notes.txt is left out")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_grid_comes_from_the_starter_else_the_submission_else_from_us() {
    let grid = |origin: &str| format!("class Grid:\n    origin = '{origin}'\n");
    let tell = agent(
        "",
        "raise Exception(getattr(grid, 'origin', None) or grid.getAvailableMoves()[0].__class__.__name__)",
    );
    let workspace = class(
        "",
        "",
        &[
            ("class/own/PlayerAI_3.py", &tell),
            ("class/own/Grid_3.py", &grid("own")),
            ("class/own/Grid.py", "print 'for the other Python'"),
            ("class/bare/PlayerAI_3.py", &tell),
            ("starter/Grid.py", &grid("starter")),
        ],
    );
    for (flags, own, bare) in [
        ("", "own", "int"),
        ("--set players.course.flavour=pairs", "own", "tuple"),
        ("--set players.course.starter=starter", "starter", "starter"),
    ] {
        workspace.ok(&format!("run --out out {flags}"));
        let games = games(&workspace);
        assert_all(
            &games["own"],
            "player_crash",
            &[&format!("Exception: {own}")],
        );
        assert_all(
            &games["bare"],
            "player_crash",
            &[&format!("Exception: {bare}")],
        );
        std::fs::remove_dir_all(workspace.path("out")).unwrap();
    }
}

#[test]
#[ignore = "needs Python"]
fn a_broken_grid_matters_only_to_the_agent_that_imports_it() {
    let workspace = class(
        "",
        "",
        &[
            ("class/unused/PlayerAI_3.py", &honest()),
            ("class/unused/Grid_3.py", "def broken(:"),
            ("class/used/PlayerAI_3.py", &agent("import Grid_3", "pass")),
            ("class/used/Grid_3.py", "def broken(:"),
        ],
    );
    workspace.ok("run --out out");
    let games = games(&workspace);
    assert_all(&games["unused"], "no_moves", &[]);
    assert_all(
        &games["used"],
        "player_crash",
        &["Grid_3.py:1: SyntaxError"],
    );
}

#[test]
#[ignore = "needs Python, and python2.7 on the PATH"]
fn a_roster_names_files_and_options_and_is_checked_for_mistakes() {
    let importer = &agent("import helper", "pass");
    let roster = "name,path,Agent,python\n\
                  file,class/a/v2.py\ncolumn,class/b,v2.py\nalone,class/c.py\n\
                  old,class/d,,python2.7\ntwin,class/d,,python2.7\ntypo,clas/e\n";
    let workspace = class(
        "",
        "roster = 'roster.csv'",
        &[
            ("roster.csv", roster),
            ("class/a/v1.py", "class PlayerAI: pass"),
            ("class/a/v2.py", importer),
            ("class/a/helper.py", ""),
            ("class/b/v1.py", "class PlayerAI: pass"),
            ("class/b/v2.py", &honest()),
            ("class/c.py", &agent("import a", "pass")),
            ("class/d/PlayerAI.py", &agent("import Queue", "pass")),
        ],
    );
    let printed = workspace.ok("run --out out");
    let games = games(&workspace);
    for name in ["file", "column", "old"] {
        assert_all(&games[name], "no_moves", &[]);
    }
    assert_all(
        &games["alone"],
        "player_crash",
        &["No module named 'a'", "its folder"],
    );
    for warning in [
        "`old` and `twin` have the same path",
        "`typo` is missing: there is no clas/e",
    ] {
        assert!(printed.stderr.contains(warning), "{printed:?}");
    }
    workspace.ok("run out --resume");
    let absent = workspace.arena("check typo").stderr;
    assert!(
        absent.contains("no submission was found") && !absent.contains("-->"),
        "{absent}"
    );
    workspace.ok("check class/b/v2.py");
}

#[test]
#[ignore = "needs Python"]
fn a_fingerprint_covers_a_submissions_data_and_nothing_around_it() {
    let workspace = class("", "starter = '.'", &[("ada/PlayerAI_3.py", &honest())]);
    workspace.write(
        "arena.toml",
        workspace.read("arena.toml").replace("class/*", "*"),
    );
    workspace.ok("run");
    workspace.write("late/PlayerAI_3.py", honest());
    workspace.ok("run --resume");
    assert_eq!(
        read_csv(workspace.path("results/arena-001/games.csv")).len(),
        4
    );

    workspace.write("ada/weights.json", "[1]");
    assert!(
        workspace
            .arena("run --resume")
            .stderr
            .contains("add --redo ada\n")
    );
    workspace.ok("run --resume --redo ada");
    let aside = workspace.ok("report results/arena-001/set-aside/001");
    assert!(!aside.stdout.contains("Unfinished"), "{aside:?}");
}

#[test]
#[ignore = "needs Python with numpy, and bubblewrap"]
fn a_seed_repeats_every_source_of_chance_even_in_a_sandbox() {
    let chancy = agent(
        "import numpy; open('log.txt', 'w')",
        "moves = grid.getAvailableMoves(); return numpy.int64(moves[(numpy.random.randint(99) + hash(str(grid.map)) + random.randrange(9)) % len(moves)])",
    );
    let computer = "import random\nclass ComputerAI:\n    def getMove(self, grid):\n        return random.choice(grid.getAvailableCells())\n";
    let workspace = class(
        "",
        "[[computers]]\nkind = 'course'\npath = 'tiles'",
        &[
            ("class/a/PlayerAI_3.py", &chancy),
            ("tiles/ComputerAI.py", computer),
        ],
    );
    workspace.ok("run --out out");
    workspace.ok(
        "run --out again --set players.course.sandbox=true --set computers.course.sandbox=true",
    );
    assert_all(&games(&workspace)["a"], "no_moves", &[]);
    assert_eq!(
        games_without_times(workspace.path("out")),
        games_without_times(workspace.path("again"))
    );
}

#[test]
#[ignore = "needs python2.7 on the PATH"]
fn the_adapter_runs_under_python_2() {
    let workspace = class(
        "",
        "",
        &[
            (
                "class/old/PlayerAI.py",
                &agent("import Queue", "print 'thinking', time.clock(), xrange(3)"),
            ),
            ("class/faulty/PlayerAI.py", &agent("", "1 / 0")),
        ],
    );
    workspace.ok("run --out out --set players.course.python=python2.7");
    let games = games(&workspace);
    assert_all(&games["old"], "no_moves", &[]);
    assert_all(
        &games["faulty"],
        "player_crash",
        &["PlayerAI.py:7: ZeroDivisionError"],
    );
}

#[test]
#[ignore = "needs Python"]
fn the_guides_roster_leads_to_grades_and_takes_a_late_submission() {
    let workspace = class("[grading]", "roster = 'roster.csv'", &[]);
    workspace.write("roster.csv", code_block("docs/guide/grading.md", "csv"));
    workspace.write("submissions/s1/PlayerAI_3.py", honest());
    workspace.write("submissions/b_002_9_PlayerAI_3.py", agent("", "return"));
    let run = "run --out out --resume --set time.turn_ms=0";
    workspace.ok(run);
    let summary = |grades: BTreeMap<String, Row>| {
        let row = |row: Row| {
            format!(
                "{} {} {}",
                row["id"],
                row["status"],
                !row["grade"].is_empty()
            )
        };
        grades.into_values().map(row).collect::<Vec<_>>()
    };
    assert_eq!(
        summary(grades(&workspace, "out")),
        ["001 ok true", "002 broken true", "003 missing false"]
    );

    workspace.write("submissions/s3/PlayerAI_3.py", honest());
    workspace.ok(run);
    assert_eq!(summary(grades(&workspace, "out"))[2], "003 ok true");
    assert_eq!(read_csv(workspace.path("out/games.csv")).len(), 6);
}

#[test]
#[ignore = "needs Python"]
fn a_run_that_is_killed_leaves_no_copy_of_a_submission() {
    let sleeper = agent(
        "",
        "open(os.environ['MARK'], 'w').close(); time.sleep(1000)",
    );
    let workspace = class("jobs = 1", "", &[("class/a/PlayerAI_3.py", &sleeper)]);
    let scratch = workspace.path("scratch");
    std::fs::create_dir(&scratch).unwrap();
    let copies = || std::fs::read_dir(&scratch).unwrap().count();

    let mut run = workspace.command("run --quiet");
    run.env("TMPDIR", &scratch)
        .env("MARK", workspace.path("mark"));
    let mut run = run.spawn().unwrap();
    wait_until("the first move", || workspace.path("mark").exists());
    assert_eq!(copies(), 1);
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until("the copy go", || copies() == 0);
}
