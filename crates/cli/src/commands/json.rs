//! `--json`. Rows have the keys that their CSVs have as columns.

use arena2048_tournament::config::Plan;
use arena2048_tournament::report::Report;
use arena2048_tournament::runner::{Run, Withdrawal};
use serde_json::{Value, json};

pub(super) fn plan(plan: &Plan) -> Value {
    json!({
        "name": plan.name(),
        "seed": plan.seed(),
        "games": plan.games(),
        "rules": plan.rules().to_string(),
    })
}

/// Adds the results to what [`plan`] gave.
pub(super) fn run(mut object: Value, run: &Run) -> String {
    let withdrawn = |entrant: &Withdrawal| {
        let role = entrant.role().as_str();
        json!({ "name": entrant.name(), "role": role, "reason": entrant.reason() })
    };
    object["folder"] = json!(run.folder().map(|folder| folder.to_string_lossy()));
    object["played"] = run.played().into();
    object["kept"] = run.kept().into();
    object["unplayed"] = run.unplayed().into();
    object["interrupted"] = run.was_cancelled().into();
    object["withdrawn"] = run.withdrawals().iter().map(withdrawn).collect();
    report(object, run.report())
}

/// Adds the standings to `object`.
pub(super) fn report(mut object: Value, report: &Report) -> String {
    for (key, rows) in report.json_tables() {
        object[key] = rows;
    }
    format!("{object:#}\n")
}
