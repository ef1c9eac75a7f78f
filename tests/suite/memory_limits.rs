//! What `memory_mb` counts.

use std::process::Command;

use crate::mocks::{assert_all, games};
use crate::support::{Printed, Workspace};

/// Makes a table of 40 MB, does what its argument says, and then plays.
const BOT: &str = r#"
import ctypes, os, sys, threading, time

def fill(table):
    ctypes.memset((ctypes.c_char * len(table)).from_buffer(table), 1, len(table))

def play():
    for line in sys.stdin:
        if line.startswith("arena"):
            print("ready", flush=True)
        elif line.startswith("move"):
            if deed != "share":
                time.sleep(5)  # A count of shared pages from before the writing is trusted briefly.
            print(line.split("legal=")[1].split()[0].split(",")[0], flush=True)
    os._exit(0)

deed = sys.argv[1]
if deed == "hide":
    PR_SET_DUMPABLE = 4
    assert ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) == 0
table = bytearray(40 << 20)
fill(table)
done, tell = os.pipe()

def wait(first_thread_ends=False):
    while first_thread_ends and "zombie" not in open("/proc/self/status").read():
        time.sleep(0.01)
    os.write(tell, b".")
    time.sleep(1000)

for _ in range(3):
    if os.fork() == 0:
        if deed != "share":
            fill(table)
        if deed == "leave":
            threading.Thread(target=wait, args=[True]).start()
            ctypes.CDLL(None).pthread_exit(None)
        wait()
    os.read(done, 1)
play()
"#;

#[test]
#[ignore = "needs Python"]
fn pages_that_processes_share_count_once_and_their_own_always_count() {
    let workspace = Workspace::with_config(
        "games = 1\nrules.max_moves = 5\ntime = { turn_ms = 0, startup_ms = 0 }\n".to_owned()
            + &["share", "write", "hide", "leave"]
                .map(|deed| {
                    format!(
                        "[[players]]\nkind = 'command'\nname = '{deed}'\nmemory_mb = 130\n\
                         command = 'python3 bot.py {deed}'\n"
                    )
                })
                .concat(),
    );
    workspace.write("bot.py", BOT);
    workspace.ok("run --out out");
    let games = games(&workspace);
    assert_all(&games["share"], "move_limit", &[]);
    for deed in ["write", "hide", "leave"] {
        assert_all(&games[deed], "player_crash", &["`memory_mb` allows 130"]);
    }
}

#[test]
fn the_backstop_grows_with_the_machine_but_stays_a_limit() {
    let workspace = Workspace::with_config(
        "games = 1\nplayers = [{ kind = 'command', command = 'sh bot.sh', memory_mb = 100 }]",
    );
    workspace.write("bot.sh", "ulimit -d > kilobytes.txt");
    workspace.ok("run --out out");
    let megabytes = workspace
        .read("kilobytes.txt")
        .trim()
        .parse::<u64>()
        .unwrap()
        >> 10;
    let cores = Command::new("getconf").arg("_NPROCESSORS_ONLN").output();
    let cores: u64 = Printed::from(cores.unwrap()).stdout.trim().parse().unwrap();
    assert!(megabytes > 2 * 100 + 1024 + 128 * cores, "{megabytes}");
}
