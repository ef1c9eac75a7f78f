//! The promise that a file in `players/` can be copied out.

use arena2048::Registry;

// Compiling the files here, outside the crate, shows that they use its public API alone.
include!(concat!(env!("OUT_DIR"), "/players.rs"));

#[test]
fn files_in_players_work_from_another_crate() {
    let builtin = Registry::builtin();
    assert!(files().len() >= 11);
    for (name, kind, _) in files() {
        assert!(builtin.kinds(kind.role()).any(|(known, _)| known == name));
    }
}
