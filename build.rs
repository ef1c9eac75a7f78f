//! Finds the files in `players/`, so that adding an AI needs no other edit.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let players = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("players");
    // The code below names files by their whole paths. Watching that path makes Cargo run this
    // again when the project is moved or copied.
    println!("cargo::rerun-if-changed={}", players.display());

    let (mut modules, mut entries) = (String::new(), String::new());
    let mut files = rust_files(&players)?;
    files.extend(rust_files(&players.join("computers"))?);
    for (index, file) in files.iter().enumerate() {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        // Any file name will do, so the module's own name is made safe and unique.
        let readable = name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let module = format!("kind_{}_{index}", readable.to_lowercase());
        writeln!(modules, "#[path = {file:?}] mod {module};")?;
        writeln!(
            entries,
            "({name:?}, {module}::kind(), include_str!({file:?})),"
        )?;
    }

    let code = format!(
        "{modules}/// The name, the kind and the text of each file.
        fn files() -> Vec<(&'static str, arena2048::Kind, &'static str)> {{ vec![\n{entries}] }}"
    );
    fs::write(Path::new(&env::var("OUT_DIR")?).join("players.rs"), code)?;
    Ok(())
}

/// Sorted, and without the hidden files that editors leave.
fn rust_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".rs") && !name.starts_with('.') {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
