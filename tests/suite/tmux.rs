//! The full-screen views, in a real terminal.

use std::process::Command;

use crate::support::{Printed, Workspace, signal, wait_until};

const CONFIG: &str = "games = 2\ntime.turn_ms = 0\nplayers = [{ kind = 'greedy' }]";

/// A tmux server of the test's own, whose one window runs the program.
struct Window {
    workspace: Workspace,
}

impl Window {
    fn open(workspace: Workspace, arguments: &str) -> Self {
        let script = format!(
            "trap : INT; stty -g > before\n\
             sh -c 'echo $$ > pid; exec \"$0\" \"$@\"' '{}' {arguments}\n\
             code=$?; stty -g > after; echo \"exit code $code.\"; exec sleep 600",
            env!("CARGO_BIN_EXE_arena2048")
        );
        workspace.write("script", script);
        let window = Self { workspace };
        window.tmux("new-session -d -x 80 -y 24 sh script");
        window
    }

    fn command(&self, arguments: &str) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.current_dir(self.workspace.path(""));
        tmux.env("ARENA2048_CACHE", self.workspace.path("cache"));
        tmux.env_remove("NO_COLOR").env_remove("TMUX");
        tmux.args(["-u", "-f", "/dev/null", "-S"]);
        tmux.arg(self.workspace.path("socket"));
        tmux.args(arguments.split_whitespace());
        tmux
    }

    fn tmux(&self, arguments: &str) -> String {
        let printed = Printed::from(self.command(arguments).output().unwrap());
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        printed.stdout
    }

    /// Presses `keys`, and returns the screen once it shows `text`.
    fn press(&self, keys: &str, text: &str) -> String {
        self.tmux(&format!("send-keys -- {keys}"));
        self.shows(text)
    }

    fn shows(&self, text: &str) -> String {
        let mut screen = String::new();
        wait_until(text, || {
            screen = self.tmux("capture-pane -p");
            screen.contains(text)
        });
        screen
    }

    fn ends_restored(&self, code: u8) -> String {
        let screen = self.shows("exit code");
        assert!(screen.contains(&format!("exit code {code}.")), "{screen}");
        assert_eq!(self.workspace.read("after"), self.workspace.read("before"));
        let flags = self.tmux("display -p #{alternate_on},#{cursor_flag},#{wrap_flag}");
        assert_eq!(flags.trim(), "0,1,1");
        screen
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking()
            && let Ok(screen) = self.command("capture-pane -p").output()
        {
            eprintln!("{}", String::from_utf8_lossy(&screen.stdout));
        }
        let _ = self.command("kill-server").output();
    }
}

fn play(settings: &str, arguments: &str) -> Window {
    let workspace = Workspace::with_config(format!("{CONFIG}\n{settings}"));
    let window = Window::open(workspace, &format!("play --seed 1 {arguments}"));
    window.shows("Moves 0");
    window
}

#[test]
#[ignore = "needs tmux"]
fn a_person_wins_undoes_and_asks_for_a_hint() {
    let window = play("rules.start = '1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,0'", "");
    window.press("Up a", "You win! Keep going for 4096.");
    let screen = window.shows("Score 2,048   Moves 1   Target 4096");
    assert!(screen.contains("[2]") || screen.contains("[4]"), "{screen}");
    assert!(window.tmux("capture-pane -p -e").contains("48;5;208m"));

    window.press("u", "Score 0   Moves 0   Target 2048");
    window.press("h", "Hint: expectimax would go");
    window.press("p", "expectimax went");
    window.press("r", "Score 0   Moves 0   Target 2048\n");
    window.press("n", "seed 1, game 2");
    window.press("q", "");
    assert!(window.ends_restored(0).contains("1024  1024"));
}

#[test]
#[ignore = "needs tmux"]
fn a_person_loses_and_restarts() {
    let window = play("rules.start = '8,16/32,0'", "");
    window.press("Right", "Game over! No move is left.");
    assert!(!window.press("r", "Moves 0").contains("Game over!"));
}

#[test]
#[ignore = "needs tmux"]
fn fifty_keys_at_once_all_count_in_order() {
    let window = play("", "--size 6");
    let keys = ["Left", "Up", "Right", "Down"].iter().cycle().take(50);
    let keys: Vec<_> = keys.copied().collect();
    window.workspace.write("moves", keys.join("\n"));
    let mut by_lines = window.workspace.command("play --seed 1 --size 6");
    by_lines.stdin(std::fs::File::open(window.workspace.path("moves")).unwrap());
    let expected = Printed::from(by_lines.output().unwrap()).stdout;
    let last_turn = expected.rsplit("\n\n").next().unwrap();

    window.press(&keys.join(" "), "Moves 50");
    window.press("q", "");
    assert!(window.ends_restored(0).contains(last_turn));
}

#[test]
#[ignore = "needs tmux"]
fn a_player_is_watched_with_pause_step_and_speed() {
    let window = play("", "--player greedy --paused --speed 200");
    window.shows("200/s, paused");
    window.press("Right Right", "Moves 2 ");
    window.press("-", "50/s, paused");
    window.press("+ + + Space", "Full speed");
    window.shows("Game over! No move is left.");
    window.press("q", "");
    let expected = window.workspace.ok("play --player greedy").stdout;
    let last_turn = expected.rsplit("\n\n").next().unwrap();
    assert!(window.ends_restored(0).contains(last_turn));
}

#[test]
#[ignore = "needs tmux"]
fn a_replay_steps_both_ways_and_jumps() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok("run");
    let window = Window::open(workspace, "replay --game 2");
    window.shows("Move 0 of");
    window.press("Right Right Right Left", "Move 2 of");
    window.press("4 2", "Jump to move 42");
    window.press("Enter Up", "Move 32 of");
    window.press("End", "Game over! No move is left.");
    window.press("Home", "The start.");
    window.press("+ + + + Space", "Game over!");
    window.press("q", "");
    window.ends_restored(0);
}

#[test]
#[ignore = "needs tmux"]
fn a_replay_goes_through_the_mistakes_of_a_review() {
    let workspace = Workspace::with_config(CONFIG);
    workspace.ok("run");
    workspace.ok("review --judge expectimax --top 2");
    let window = Window::open(workspace, "replay");
    window.shows("n next mistake");
    for rank in [1, 2, 1] {
        window.press("n", &format!("Mistake #{rank} is next"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_small_window_gets_a_message_and_loses_nothing() {
    let window = play("rules.start = '2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0'", "");
    window.press("Left", "Score 4");
    window.tmux("resize-window -x 24 -y 6");
    window.shows("The window is too small");
    window.tmux("resize-window -x 40 -y 13");
    window.shows("Score 4");
}

#[test]
#[ignore = "needs tmux"]
fn the_terminal_is_restored_after_a_signal_while_a_player_thinks() {
    let thinker = "--player expectimax:think_ms=600000";
    let window = play("", thinker);
    window.shows("Waiting for a reply");
    window.press("C-c", "");
    window.ends_restored(130);

    for (name, code) in [("TERM", 130), ("HUP", 130), ("QUIT", 130), ("ABRT", 1)] {
        let window = play("", thinker);
        signal(name, window.workspace.read("pid"));
        window.ends_restored(code);
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_leaves_no_progress_bar_behind() {
    for (arguments, bar) in [
        ("run --games 1000000000", " left"),
        ("review --judge expectimax:think_ms=600000", "reviewing"),
        ("suggest 2,0,0/0,0,0/0,0,2 --player perfect", "preparing"),
        ("train --seconds 600 --tuples small --out mine", "%, "),
    ] {
        let workspace = Workspace::with_config(CONFIG);
        workspace.ok("run");
        let window = Window::open(workspace, arguments);
        window.shows(bar);
        window.press("C-c", "");
        let screen = window.ends_restored(130);
        assert!(!screen.contains(['█', '░']), "{screen}");
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs tmux"]
fn what_a_bot_prints_is_shown_and_one_that_hangs_is_not_left_behind() {
    let workspace = crate::view_bots::with_bots(&["talk always"]);
    let window = Window::open(workspace, "play --player talk --paused");
    window.shows("Moves 0");
    window.press("Right Right", "2: # thinking");

    let workspace = crate::view_bots::with_bots(&["spawn_and_sleep 1"]);
    let window = Window::open(workspace, "play --player spawn_and_sleep");
    wait_until("its children", || {
        window.workspace.path("spawned.txt").exists()
    });
    window.press("q", "");
    window.ends_restored(0);
    let left = crate::mocks::processes_in(&window.workspace);
    let is_the_bots = |line: &String| line.contains("mock_bot") || line.contains("sleep 1000");
    assert!(!left.iter().any(is_the_bots), "{left:?}");
}
