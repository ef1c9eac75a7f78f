//! Finds the files in `players/`, so that adding an AI needs no other edit.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let players = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("players");
    // The code below names files by their whole paths. Watching that path makes Cargo run this
    // again when the project is moved or copied.
    println!("cargo::rerun-if-changed={}", players.display());

    let (mut modules, mut entries, mut sources) = (String::new(), String::new(), String::new());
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

        write!(sources, "&[")?;
        for source in files_compiled_with(file)? {
            println!("cargo::rerun-if-changed={}", source.display());
            let name = name_in_players(&source, &players);
            write!(sources, "({name:?}, include_bytes!({source:?})),")?;
        }
        writeln!(sources, "],")?;
    }

    let code = format!(
        "{modules}/// The name, the kind and the text of each file.
        fn files() -> Vec<(&'static str, arena2048::Kind, &'static str)> {{ vec![\n{entries}] }}
        /// For each of `files`, the names and contents of all that it is compiled from.
        #[allow(dead_code)]
        static SOURCES: &[&[(&str, &[u8])]] = &[\n{sources}];"
    );
    fs::write(Path::new(&env::var("OUT_DIR")?).join("players.rs"), code)?;
    Ok(())
}

/// `file`, then its modules and the files that they include.
fn files_compiled_with(file: &Path) -> Result<Vec<PathBuf>, Box<dyn std::error::Error>> {
    let mut files = vec![file.to_owned()];
    // A file that is not text gets a better message from the compiler.
    let text = fs::read_to_string(file).unwrap_or_default();
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    if !words.any(|word| word == "mod" || word == "include") {
        return Ok(files);
    }
    // The compiler lists what it has read, even though it fails for want of this crate. Each is on
    // a line of its own, before a colon.
    let mut compiler = Command::new(env::var("RUSTC")?);
    compiler.args(["--edition=2024", "--crate-type=lib", "--crate-name=kind"]);
    let listed = compiler.arg("--emit=dep-info=-").arg(file).output()?.stdout;
    for line in String::from_utf8_lossy(&listed).lines() {
        let path = line.strip_suffix(':').filter(|_| !line.starts_with('#'));
        let path = path.map(|path| PathBuf::from(path.replace("\\ ", " ")));
        files.extend(path.filter(|path| path != file && path.is_file()));
    }
    Ok(files)
}

/// Like `computers/mine.rs`, on every system. A file outside `players` goes by its own name alone.
fn name_in_players(file: &Path, players: &Path) -> String {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let file = real(file);
    let own_name = Path::new(file.file_name().unwrap_or_default());
    let inner = file.strip_prefix(real(players)).unwrap_or(own_name);
    Vec::from_iter(inner.iter().map(|part| part.to_string_lossy())).join("/")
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
