//! What an instructor downloads: a zip, the name of a file in it, Gradescope's list, or a gradebook.
#![no_main]

use std::fs;

use arena2048::{Config, Tournament};
use arena2048_fuzz::{REGISTRY, shown};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((which, bytes)) = bytes.split_first() else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes))
    };
    let class = |path| format!("players = [{{ kind = 'course', python = 'sh', path = '{path}' }}]");
    let (config, written) = match which % 4 {
        0 => (class("all.zip"), write("all.zip", bytes)),
        1 => {
            let name = String::from_utf8_lossy(bytes).replace('/', "");
            write("all/a_1_2_b.py", b"").unwrap();
            (class("all"), write(&format!("all/x{name}"), b""))
        }
        2 => {
            write("all/submission_1/a.py", b"").unwrap();
            (class("all"), write("all/submission_metadata.yml", bytes))
        }
        _ => {
            let config = "games = 1\njobs = 1\nrules.max_moves = 1\ngrading.gradebook = 'book.csv'\n\
                          players = [{ kind = 'random', about = { id = '7' } }]";
            (config.to_owned(), write("book.csv", bytes))
        }
    };
    write("arena.toml", config.as_bytes()).unwrap();
    let checked = Config::load(folder.path().join("arena.toml"))
        .unwrap()
        .check(&REGISTRY);
    if let Some(plan) = shown(checked).filter(|_| written.is_ok() && which % 4 == 3) {
        Tournament::new(plan).run().unwrap();
    }
});
