//! The program with two more kinds: one does what no thread survives, and one is never ready.

use std::hint::black_box;

use arena2048::prelude::*;

struct Faulty(fn());

impl Player for Faulty {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        println!("this is no reply");
        if turn.number() == 3 {
            self.0();
        }
        turn.legal_moves().next().unwrap()
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        0
    } else {
        black_box(recurse(depth + 1))
    }
}

fn main() -> std::process::ExitCode {
    let kind = Kind::player("Goes wrong on turn 3", |options| {
        let deeds: [(_, fn()); 4] = [
            ("abort", || std::process::abort()),
            ("overflow", || _ = recurse(0)),
            ("panic", || panic!("out of ideas")),
            ("hang", || {
                loop {
                    std::thread::park()
                }
            }),
        ];
        let deed = options.choice("deed", &deeds, "");
        move || Faulty(deed)
    });
    let never_ready = Kind::prepared_player("Ignores a request to stop", |_| {
        |_: &Preparation| {
            eprintln!("preparing for ever");
            std::thread::sleep(std::time::Duration::MAX);
            Ok(|| Faulty(|| {}))
        }
    });
    let registry = arena2048::Registry::builtin().with("faulty", kind);
    arena2048::cli::run(registry.with("never_ready", never_ready))
}
