//! Gradescope's export: folders like `submission_123`, and a file that says whose each is.

use std::collections::HashMap;

use yaml_rust2::{ScanError, Yaml, YamlLoader};

use crate::config::about;
use crate::text::composed;

pub(super) const METADATA_FILE: &str = "submission_metadata.yml";

/// The student or the group that made a submission.
pub(super) struct Submitters {
    pub entrant_name: String,
    pub columns: Vec<(String, String)>,
}

/// By the name of each submission's folder.
pub(super) fn read(metadata: &str) -> Result<HashMap<String, Submitters>, ScanError> {
    let documents = YamlLoader::load_from_str(metadata)?;
    let submissions = documents.iter().flat_map(Yaml::as_hash).flatten();
    let read = |(folder, facts): (&Yaml, &Yaml)| Some((text(folder)?, Submitters::of(facts)?));
    Ok(submissions.filter_map(read).collect())
}

impl Submitters {
    fn of(submission: &Yaml) -> Option<Self> {
        let people = submission[":submitters"].as_vec()?;
        let all =
            |key: &str| Vec::from_iter(people.iter().map(|it| text(&it[key]).unwrap_or_default()));
        let (names, ids, emails) = (all(":name"), all(":sid"), all(":email"));
        // The number in the folder's name changes at each resubmission.
        let id = ids.iter().chain(&emails).find(|id| !id.is_empty())?;
        let columns = [
            (about::STUDENT, names.join(about::BETWEEN_MEMBERS)),
            (about::SID, ids.join(about::BETWEEN_MEMBERS)),
            (about::EMAIL, emails.join(about::BETWEEN_MEMBERS)),
            (
                "submitted",
                text(&submission[":created_at"]).unwrap_or_default(),
            ),
        ];
        Some(Self {
            entrant_name: format!("{}_{id}", names.join(" and ")),
            columns: columns.map(|(key, text)| (key.to_owned(), text)).into(),
        })
    }
}

fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(composed(text)),
        other => other.as_i64().map(|number| number.to_string()),
    }
}
