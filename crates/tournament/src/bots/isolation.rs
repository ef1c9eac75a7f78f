//! A compiled-in kind in a process of its own: this same program, under its `bot` command.

use std::path::PathBuf;

use arena2048_game::options::{PrepareError, ProcessContext};
use arena2048_game::sys::Launch;

use super::containment::Containment;
use super::program::Lifetime;
use super::python::Python;
use super::sandbox::Visible;
use crate::kinds::{Host, SeatMaker};

#[derive(Clone, Debug)]
pub struct Isolated {
    pub host: Host,
    /// The kind with its options, as a PLAYER argument.
    pub argument: String,
    /// What its options name, such as weights.
    pub files: Vec<PathBuf>,
    pub containment: Containment,
}

impl Isolated {
    pub fn seats(&self, process_context: &ProcessContext) -> Result<SeatMaker, PrepareError> {
        // This link stays valid even if the program is rebuilt during the run.
        let running = PathBuf::from("/proc/self/exe");
        let is_sandboxed = self.containment.is_sandboxed();
        let Host { program, script } = &self.host;
        let command = ["bot", "--", &self.argument].map(Into::into);
        let launch = Launch {
            program: if running.exists() && !is_sandboxed && script.is_none() {
                running
            } else {
                program.clone()
            },
            arguments: script.iter().map(Into::into).chain(command).collect(),
            folder: (!is_sandboxed).then(|| ".".into()),
            has_set_up: true,
            ..Launch::default()
        };
        let python = (is_sandboxed && script.is_some()).then(|| Python::locate(program));
        let visible = Visible {
            own: self.files.clone(),
            shared: [program].into_iter().chain(script).cloned().collect(),
            python: python.transpose()?,
        };
        self.containment
            .seats(launch, Lifetime::ManyGames, visible, process_context)
    }
}
