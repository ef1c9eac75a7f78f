//! The referee's own trouble leaves a game unplayed, and is nobody's forfeit.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::mocks::{SHORT, assert_all, class_of_one, games, with_mocks, write_program};
use crate::support::{Printed, Row, Workspace, games_without_times, read_csv};

const RUN: &str = "run --out out --resume --quiet";

fn saved_games(workspace: &Workspace) -> Vec<Row> {
    if workspace.size("out/games.csv") == 0 {
        return Vec::new();
    }
    games_without_times(workspace.path("out"))
}

/// The run either played every game or stopped with an error, and a resumed run then has the games
/// of `clean`. Returns whether it stopped.
#[track_caller]
fn assert_nobody_blamed(workspace: &Workspace, first: &Printed, clean: &[Row]) -> bool {
    let saved = saved_games(workspace);
    assert!(saved.iter().all(|row| clean.contains(row)), "{saved:?}");
    assert!(!first.stderr.contains("panicked"), "{}", first.stderr);
    if first.code != Some(0) {
        workspace.ok(RUN);
    }
    assert_eq!(saved_games(workspace), clean, "{first:?}");
    fs::remove_dir_all(workspace.path("out")).unwrap();
    first.code != Some(0)
}

fn clean_games(workspace: &Workspace) -> Vec<Row> {
    workspace.ok(RUN);
    let clean = saved_games(workspace);
    assert_all(&clean, "move_limit", &[]);
    fs::remove_dir_all(workspace.path("out")).unwrap();
    clean
}

#[test]
fn no_limit_on_open_files_makes_a_forfeit() {
    let workspace = with_mocks(SHORT, &["none"]);
    let clean = clean_games(&workspace);
    let mut stops_in_a_game = 0;
    for limit in 8..32 {
        let first = workspace.shell(&format!("ulimit -n {limit}; arena2048 {RUN}"));
        assert_nobody_blamed(&workspace, &first, &clean);
        if first.stderr.contains("stopped at game 1 of the Player") {
            assert_eq!(first.code, Some(1));
            assert!(first.stderr.contains("`ulimit -n`"), "{}", first.stderr);
            assert!(first.stderr.contains("resume with"), "{}", first.stderr);
            stops_in_a_game += 1;
        }
    }
    assert!(stops_in_a_game >= 4, "{stops_in_a_game}");
}

#[test]
fn a_soft_limit_on_open_files_is_raised() {
    let workspace = with_mocks(SHORT, &["none"]);
    let run = workspace.shell(&format!("ulimit -S -n 16; arena2048 {RUN} --jobs 3"));
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    assert_all(&games(&workspace)["none"], "move_limit", &[]);
}

#[test]
fn a_bot_that_fails_for_lack_of_a_temporary_folder_does_not_forfeit() {
    let workspace = with_mocks(SHORT, &["none"]);
    let mock = workspace.read("mock_bot.sh");
    workspace.write("mock_bot.sh", format!("rm \"$(mktemp)\" || exit\n{mock}"));
    let clean = clean_games(&workspace);

    let check = workspace.shell("TMPDIR=/no/such arena2048 check none");
    assert_eq!((check.code, &*check.stdout), (Some(1), ""));
    assert!(check.stderr.contains("temporary folder /no/such"));

    let first = workspace.shell(&format!("TMPDIR=/no/such arena2048 {RUN}"));
    assert_eq!(first.code, Some(1));
    assert!(first.stderr.contains("set TMPDIR"), "{}", first.stderr);
    assert!(assert_nobody_blamed(&workspace, &first, &clean));
}

#[test]
fn a_program_whose_interpreter_is_missing_is_not_scored() {
    let workspace = Workspace::with_config("[[players]]\nkind = 'command'\ncommand = './bot'");
    write_program(&workspace, "bot", "#!/no/such/python\n");
    let run = workspace.arena(RUN);
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("interpreter"), "{}", run.stderr);
    assert_eq!(saved_games(&workspace), []);

    let watched = workspace.arena("play --player command:command=./bot");
    let printed = watched.stdout + &watched.stderr;
    assert!(printed.contains("no fault of the Player"), "{printed}");
}

#[test]
fn a_bot_past_the_systems_limit_on_cpu_time_does_not_forfeit() {
    let workspace = with_mocks(SHORT, &["spin"]);
    let run = workspace.shell(&format!("ulimit -t 2; arena2048 {RUN}"));
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("`ulimit -t`"), "{}", run.stderr);
    assert_eq!(saved_games(&workspace), []);
}

#[test]
fn a_bot_that_imitates_the_machines_trouble_forfeits() {
    let imitations = [
        "echo 'bwrap: No space left on device' >&2; exit 1",
        "echo 'error cannot start sh: Too many open files (os error 24)'",
        "echo '# arena2048 hands over to the bot'; exit 127",
        "kill -KILL $$",
        "kill -XCPU $$",
        "exit 137",
        "kill -KILL $PPID",
        "kill -STOP $PPID; exec >&-",
    ];
    let table = |(name, script)| {
        format!(
            "[[players]]\nkind = 'command'\nname = 'n{name}'\ncommand = ['sh', '-c', '''{script} ''']\n"
        )
    };
    let tables: String = imitations.iter().enumerate().map(table).collect();
    let workspace = Workspace::with_config(format!("{SHORT}\n{tables}"));
    workspace.ok(&format!("{RUN} --games 1"));
    let saved = saved_games(&workspace);
    assert_eq!(saved.len(), imitations.len());
    assert_all(&saved, "player_crash", &[]);
}

#[test]
fn a_forfeit_stands_if_the_bot_then_keeps_itself_from_starting() {
    let workspace = Workspace::with_config(format!(
        "{SHORT}\n[[players]]\nkind = 'command'\ncommand = './bot'"
    ));
    write_program(&workspace, "bot", "#!./shell\nrm shell\nexit 3\n");
    std::os::unix::fs::symlink("/bin/sh", workspace.path("shell")).unwrap();
    assert_eq!(workspace.arena(RUN).code, Some(1));
    let saved = saved_games(&workspace);
    assert_eq!(saved.len(), 1);
    assert_all(&saved, "player_crash", &["status 3"]);
}

#[test]
fn forfeits_alone_are_played_again_on_request() {
    for replays in ["all", "none"] {
        let workspace = with_mocks(&format!("{SHORT}\nreplays = '{replays}'"), &["none"]);
        // It fails at its first two starts, as if a server were down.
        let mock = workspace.read("mock_bot.sh");
        let is_down = "echo >>tries; [ $(wc -l <tries) -gt 2 ] || exit 9";
        workspace.write("mock_bot.sh", format!("{is_down}\n{mock}"));
        workspace.ok(RUN);
        let before = read_csv(workspace.path("out/games.csv"));
        assert_all(&before[1..], "player_crash", &["status 9"]);

        workspace.ok(RUN);
        assert_eq!(read_csv(workspace.path("out/games.csv")), before);
        workspace.ok(&format!("{RUN} --redo-forfeits"));
        let after = read_csv(workspace.path("out/games.csv"));
        assert_eq!((after.len(), &after[0]), (3, &before[0]));
        assert_all(&after, "move_limit", &[]);
        let aside = read_csv(workspace.path("out/set-aside/001/games.csv"));
        assert_eq!(aside, before[1..]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_student_gets_no_grade_from_a_run_with_no_temporary_folder() {
    let workspace = class_of_one("", "");
    let first = workspace.shell(&format!("TMPDIR=/no/such arena2048 {RUN}"));
    assert_eq!(first.code, Some(1));
    assert_eq!(read_csv(workspace.path("out/grades.csv"))[0]["grade"], "");
    workspace.ok(RUN);
    assert_eq!(
        read_csv(workspace.path("out/grades.csv"))[0]["status"],
        "ok"
    );
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn no_submission_can_make_the_set_up_fail() {
    let full_disk = "raise OSError(28, 'No space left on device')";
    for (source, outcome) in [(full_disk, "player_crash"), ("# numpy", "move_limit")] {
        let workspace = class_of_one("sandbox = true", source);
        workspace.write("class/ada/numpy.py", "import os\nos._exit(1)");
        // More than the sandbox has room for, in files that are each small enough to be copied.
        for number in 0..70 {
            let file = fs::File::create(workspace.path(&format!("class/ada/{number}.dat")));
            file.unwrap().set_len(4 << 20).unwrap();
        }
        workspace.ok(&format!("{RUN} --games 1"));
        assert_all(&saved_games(&workspace), outcome, &[]);
    }
}

/// Makes each of the calls in `errors` fail, at each place in turn where a process of the run makes
/// it. Returns those whose failure stopped the run in a game.
fn fail_each_call(workspace: &Workspace, errors: &[(&str, &str)]) -> BTreeSet<String> {
    let clean = &clean_games(workspace)[..];
    let mut stoppers = BTreeSet::new();
    for (call, error) in errors {
        let strace = |more: &str| {
            let strace = format!("strace -f -o calls.log -e trace={call}");
            let first = workspace.shell(&format!("{strace} {more} arena2048 {RUN}"));
            assert_nobody_blamed(workspace, &first, clean);
            first
        };
        strace("");
        // strace counts the calls of each thread by itself.
        let (log, mut counts) = (workspace.read("calls.log"), BTreeMap::new());
        for line in log
            .lines()
            .filter(|line| line.contains(&format!(" {call}(")))
        {
            *counts.entry(line.split(' ').next()).or_insert(0) += 1;
        }
        for number in 1..=counts.into_values().max().unwrap_or(0) {
            let first = strace(&format!("-e inject={call}:error={error}:when={number}"));
            if first.stderr.contains("stopped at game") {
                assert_eq!(first.code, Some(1));
                stoppers.insert((*call).to_owned());
            }
        }
    }
    stoppers
}

#[test]
#[ignore = "needs strace"]
#[cfg(target_arch = "x86_64")]
fn no_call_that_fails_in_a_bots_start_makes_a_forfeit() {
    let workspace = with_mocks(SHORT, &["none"]);
    // The bot itself makes none of these calls.
    let bot = "while read -r word _ _ legal _; do legal=${legal#*=}; \
               case $word in arena) echo ready;; move) echo ${legal%%,*};; esac; done";
    workspace.write("mock_bot.sh", bot);
    let errors = [
        ("socketpair", "EMFILE"),
        ("pipe2", "ENFILE"),
        ("clone", "EAGAIN"),
        ("dup2", "EBUSY"),
        ("chdir", "EACCES"),
        ("setsid", "EPERM"),
        ("prctl", "EINVAL"),
        ("setpgid", "EPERM"),
        ("execve", "ENOMEM"),
        ("ioctl", "ENOMEM"),
    ];
    let every_call = errors.iter().map(|(call, _)| (*call).to_owned());
    assert_eq!(fail_each_call(&workspace, &errors), every_call.collect());
    // These have a fallback, or are tried again.
    let harmless = [("close_range", "ENOSYS"), ("pselect6", "EINTR")];
    assert_eq!(fail_each_call(&workspace, &harmless), BTreeSet::new());
}

#[test]
#[ignore = "needs Python, bubblewrap and strace"]
#[cfg(target_arch = "x86_64")]
fn no_call_that_fails_in_the_set_up_of_a_submission_makes_a_forfeit() {
    let workspace = class_of_one("sandbox = true", "");
    let config = workspace.read("arena.toml");
    workspace.write("arena.toml", config.replace("games = 3", "games = 1"));
    let stoppers = fail_each_call(
        &workspace,
        &[("pivot_root", "ENOMEM"), ("sendfile", "ENOSPC")],
    );
    assert!(stoppers.contains("sendfile"));
}

#[test]
#[ignore = "needs Python and strace"]
fn a_submission_that_cannot_be_read_gets_no_zero() {
    let workspace = class_of_one("", "");
    let agent = workspace.path("class/ada/agent.py");
    fs::rename(workspace.path("class/ada/PlayerAI.py"), &agent).unwrap();
    for unreadable in [agent, workspace.path("class/ada")] {
        let path = unreadable.canonicalize().unwrap().display().to_string();
        let strace = format!("strace -f -o calls.log -P {path} -e inject=openat:error=EIO");
        let run = workspace.shell(&format!("{strace} arena2048 {RUN}"));
        assert_eq!(run.code, Some(2), "{run:?}");
        assert!(
            run.stderr.contains(&format!("cannot read {path}")),
            "{run:?}"
        );
    }
}
