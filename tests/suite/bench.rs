//! `bench`: its signature, and never its times.

use serde_json::Value;

use crate::support::{Workspace, code_block};

fn bench(path: &str) -> Value {
    let printed = Workspace::new().ok(&format!("bench --json --rounds 1 --path {path}"));
    serde_json::from_str(&printed.stdout).unwrap()
}

#[test]
fn every_vector_path_of_this_cpu_gives_the_signature_in_the_docs() {
    let example = code_block("docs/figures.md", "console");
    let mut lines = example.lines();
    let expected = lines
        .find_map(|line| line.strip_prefix("signature: "))
        .unwrap();

    let portable = bench("portable");
    let nodes = |bench: &Value| -> Vec<_> {
        let rows = bench["work"].as_array().unwrap();
        rows.iter().map(|row| row["nodes"].clone()).collect()
    };
    for path in portable["paths"].as_array().unwrap() {
        let found = match path.as_str().unwrap() {
            "portable" => portable.clone(),
            other => bench(other),
        };
        assert_eq!((&found["path"], nodes(&found)), (path, nodes(&portable)));
        assert_eq!(
            found["signature"], expected,
            "play has changed; if that is meant, renew the signature and the scores in docs/figures.md"
        );
    }
}

#[test]
fn a_path_that_the_cpu_lacks_is_refused() {
    let printed = Workspace::new().arena("bench --path mmx");
    assert_eq!(printed.code, Some(2));
    assert!(
        printed
            .stderr
            .contains(r#"no vector path called "mmx"; it has portable"#)
    );
}
