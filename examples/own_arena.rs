//! A program of your own, with its own kind and every command of `arena2048`. Outside this
//! repository it is the `main.rs` of a crate that depends on the library.
//! Try it with `cargo run --release --example own_arena -- run examples/own_arena.toml`.

use std::process::ExitCode;

use arena2048::Registry;
use arena2048::prelude::*;

/// Slides round and round, skipping what is not legal.
struct Swirl {
    order: [Direction; 4],
}

impl Player for Swirl {
    fn choose_move(&mut self, turn: &mut Turn) -> Direction {
        loop {
            self.order.rotate_left(1);
            if turn.legal_moves().contains(self.order[0]) {
                return self.order[0];
            }
        }
    }
}

fn main() -> ExitCode {
    use Direction::{Down, Left, Right, Up};

    let swirl = Kind::player("Slides round and round", |options| {
        let order = if options.flag("clockwise", true, "which way round") {
            [Up, Right, Down, Left]
        } else {
            [Up, Left, Down, Right]
        };
        move || Swirl { order }
    });
    arena2048::cli::run(Registry::builtin().with("swirl", swirl))
}
