//! Puts `bots/arena2048.py` in the package, as `_bot.py`, so that a bot runs the same code with either.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let helper = "../bots/arena2048.py";
    println!("cargo::rerun-if-changed={helper}");
    fs::copy(helper, Path::new(&env::var("OUT_DIR")?).join("_bot.py"))?;
    Ok(())
}
