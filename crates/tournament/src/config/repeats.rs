//! Telling whether a repeat of a recorded run is played by the same programs.

use super::{Differences, Plan, RunFile};

impl Plan {
    /// If this plan, whose record is `run`, repeats an earlier one: a warning for each entrant that
    /// has changed since.
    pub(crate) fn repeat_warnings(&self, run: &RunFile) -> Vec<String> {
        let Some(earlier) = &self.repeats else {
            return Vec::new();
        };
        // A record that has been edited may be a good config and no record any more.
        let Ok(recorded) = RunFile::load(&earlier.folder) else {
            return Vec::new();
        };
        let (recorded, mut run) = (recorded.with_file_lists(&earlier.folder), run.clone());
        run.recognise_entrants_of(&recorded, &earlier.folder, self);
        let differences = Differences::between(&recorded, &run);
        let changed = differences.changed.iter().filter(|entrant| {
            !earlier.has_other_options || differences.changed_files.contains_key(entrant)
        });
        let warning = |(role, name): &(_, String)| {
            let how = differences.describe_change(*role, name, &recorded, &earlier.folder);
            format!("the {role} `{name}` has changed since the run that this repeats{how}")
        };
        changed.map(warning).collect()
    }
}
