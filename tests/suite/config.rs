//! Reading tournament files, good and bad.

use arena2048::config::{ConfigError, Plan};
use arena2048::{Config, Registry, Role};
use proptest::prelude::*;

use crate::support::{Workspace, seeded};

const PLAYER: &str = "[[players]]\nkind = 'greedy'\n";

fn check(text: &str, overrides: &[&str]) -> Result<Plan, ConfigError> {
    let config = overrides
        .iter()
        .try_fold(Config::parse(text)?, |config, change| config.set(change))?;
    config.check(&Registry::builtin())
}

fn names(plan: &Plan) -> Vec<&str> {
    plan.entrants(Role::Player)
        .iter()
        .map(|entrant| entrant.name())
        .collect()
}

#[test]
fn only_the_players_are_required() {
    let plan = check(PLAYER, &[]).unwrap();
    assert_eq!((plan.name(), plan.games(), plan.seed()), ("arena", 100, 1));
    assert_eq!(plan.rules().to_string(), "classic");
    assert_eq!(plan.entrants(Role::Computer)[0].kind(), "random");
}

#[test]
fn every_problem_is_shown_at_its_place() {
    let text = "gams = 5\nturn_ms = 3\n[rules]\npreset = 'clasic'\nstart = ['2,2/0,4', '2,3/0,4']\n\
        [[players]]\nkind = 'gredy'\n[[players]]\nkind = 'greedy'\ngaol = 'empty'\n[[players]]\nkind = 'greedy'\n";
    insta::assert_snapshot!(check(text, &["time.clock=sundial"]).unwrap_err());
}

#[test]
fn bad_values_name_their_place_and_what_was_expected() {
    #[rustfmt::skip]
    let before_players = [
        ("games = 0", "1:9", "from 1 to the limit of 10^9, found 0"),
        ("games = 1_000_000_001", "1:9", "limit of 10^9"),
        ("games = 2.5", "1:9", "found 2.5"),
        ("games = '10'", "1:9", "found the text \"10\""),
        ("games = 99999999999999999999", "1:9", "64 bits"),
        ("seed = -1", "1:8", "or \"random\""),
        ("jobs = 0", "1:8", "from 1 to 4096"),
        ("name = '../up'", "1:8", "cannot hold '/'"),
        ("rules = 4", "1:9", "a table that starts with [rules]"),
        ("rules.four_chance = 1.5", "1:21", "from 0 to 1, found 1.5"),
        ("rules.four_chance = nan", "1:21", "found nan"),
        ("rules.size = 9", "1:14", "2 to 8 each"),
        ("rules.size = '4x1'", "1:14", "2 to 8 each"),
        ("rules.win_tile = 2000", "1:18", "a power of two"),
        ("rules.max_moves = 0", "1:19", "from 1 up"),
        ("rules = { size = 2, start_tiles = 5 }", "1:35", "from 1 to 4 tiles on a 2x2 board"),
        ("rules.start = '2,3/0,0'", "1:15", "row 0, column 1, found \"3\""),
        ("rules.start = '0,0/0,0'", "1:15", "at least one tile"),
        ("rules.start = '2147483648,0/0,0'", "1:15", "limit of 2^30"),
        ("rules.start = []", "1:15", "an empty list"),
        ("rules.start = ['2,0/0,0', '2,0,0/0,0,0']", "1:27", "expected a 2x2 grid, found 2x3"),
        ("rules = { size = 4, start = '2,0/0,0' }", "1:29", "expected a 4x4 grid"),
        ("time.turn_ms = -5", "1:16", "milliseconds from 0"),
        ("time.turn_ms = inf", "1:16", "found inf"),
        ("[rule]", "1:2", "did you mean `rules`?"),
        ("computers = []", "1:13", "[[computers]]"),
        ("run.format = 99", "1:14", "upgrade arena2048"),
        ("name = “arena”", "1:8", "straight quotes"),
        ("```toml", "1:8", "a Markdown fence"),
        ("games = 1\ngames = 2", "2:1", "duplicate key"),
    ];
    #[rustfmt::skip]
    let in_a_player = [
        ("goal = 'pionts'", "3:8", "did you mean `points`?"),
        ("games = 5", "3:1", "belongs above the first [table]"),
        ("picks_value = true", "3:1", "has no key `picks_value`"),
        ("name = ''", "3:8", "expected 1 to"),
        ("name = \"a\\u001b[2J\"", "3:8", "printable text"),
        ("swep = 1", "3:1", "did you mean `sweep`?"),
        ("sweep = { goal = [] }", "3:18", "a list of values"),
        ("sweep = { goal = ['empty', 7] }", "3:28", "found 7"),
        ("sweep = { goal = ['empty', 'empty'] }", "2:8", "two Players are named `greedy goal=empty`"),
        ("sweep = { kind = ['random'] }", "3:11", "cannot be swept"),
        ("goal = 'empty'\nsweep.goal = ['points']", "3:1", "both set and swept"),
        ("[[players]]\nknid = 'random'", "4:1", "did you mean `kind`?"),
        ("[[players]]\nname = 'x'", "3:1", "has no `kind`"),
        ("[[players]]\nkind = 'adversarial'", "4:8", "belongs under [[computers]]"),
    ];
    let before = before_players.map(|(line, at, said)| (format!("{line}\n{PLAYER}"), at, said));
    let after = in_a_player.map(|(line, at, said)| (format!("{PLAYER}{line}\n"), at, said));
    for (text, at, said) in before.into_iter().chain(after) {
        let message = check(&text, &[]).expect_err(&text).to_string();
        let is_clear = message.contains(&format!("config:{at}\n")) && message.contains(said);
        assert!(is_clear, "{text}\n{message}");
    }
}

#[test]
fn a_file_with_no_players_says_how_to_add_one() {
    for text in ["", "games = 5", "[players]\nkind = 'random'"] {
        assert!(
            check(text, &[])
                .unwrap_err()
                .to_string()
                .contains("[[players]]"),
            "{text}"
        );
    }
}

#[test]
fn a_huge_sweep_is_refused_before_it_is_expanded() {
    let values: Vec<_> = (1..=100).collect();
    let axes: String = (0..20)
        .map(|axis| format!("sweep.key{axis} = {values:?}\n"))
        .collect();
    let message = check(&format!("{PLAYER}{axes}"), &[])
        .unwrap_err()
        .to_string();
    assert!(message.contains("limit of 10,000 entrants"), "{message}");
}

#[test]
fn a_file_over_a_mebibyte_is_refused() {
    let workspace = Workspace::with_config(format!("{PLAYER}#{}", "x".repeat(1 << 20)));
    let message = Config::load(workspace.path("arena.toml"))
        .unwrap_err()
        .to_string();
    assert!(message.contains("limit of 1 MiB"), "{message}");
}

#[test]
fn a_sweep_makes_a_named_entrant_for_each_combination() {
    let text =
        format!("{PLAYER}name = 'g'\nsweep = {{ turn_ms = [5, 0.5], goal = ['points', 'empty'] }}");
    let expected = [
        "g turn_ms=5 goal=points",
        "g turn_ms=5 goal=empty",
        "g turn_ms=0.5 goal=points",
        "g turn_ms=0.5 goal=empty",
    ];
    assert_eq!(names(&check(&text, &[]).unwrap()), expected);
    let narrowed = check(&text, &["players.g.turn_ms=9"]).unwrap();
    assert_eq!(names(&narrowed), ["g goal=points", "g goal=empty"]);
}

#[test]
fn an_override_finds_an_entrant_by_name_kind_or_number() {
    let text = format!("{PLAYER}name = 'v1.2'\n[[players]]\nkind = 'random'");
    for which in ["v1.2", "greedy", "1"] {
        let plan = check(&text, &[&format!("players.{which}.name=found")]).unwrap();
        assert_eq!(names(&plan), ["found", "random"]);
    }
    for (change, said) in [
        ("players.rnadom.turn_ms=1", "did you mean `random`?"),
        ("games", "expected KEY=VALUE"),
        ("rules.sise=3", "did you mean `size`?"),
        ("players.random.kind.x=1", "`kind` is not a table"),
        ("rules.start=['2,0/0,0'", "not valid TOML"),
    ] {
        let message = check(&text, &[change]).unwrap_err().to_string();
        assert!(
            message.contains("--set:1:") && message.contains(said),
            "{message}"
        );
    }
}

#[test]
fn fixed_words_match_in_any_letter_case() {
    let text = "seed = 'Random'\nrules = { preset = 'DOUBLE', size = '3X4' }\ntime.clock = 'Wall'\n\
        players = [{ kind = 'Greedy', goal = 'Empty' }]";
    let plan = check(text, &[]).unwrap();
    assert_eq!(
        (names(&plan), plan.rules().to_string()),
        (vec!["greedy"], "double size=3x4".into())
    );
    assert_ne!(plan.seed(), check(text, &[]).unwrap().seed());
    assert!(plan.seed() < 10_u64.pow(15));
}

#[test]
fn files_load_as_windows_editors_save_them() {
    let text = format!("{PLAYER}name = 'Zoë'\n").replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let files: [Vec<u8>; 5] = [
        text.clone().into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        text.chars().map(|latin| latin as u8).collect(),
    ];
    for bytes in files {
        let workspace = Workspace::with_config(bytes);
        let config = Config::load(workspace.path("arena.toml")).unwrap();
        assert_eq!(names(&config.check(&Registry::builtin()).unwrap()), ["Zoë"]);
    }

    let unmarked: Vec<u8> = utf16(&text, u16::to_le_bytes);
    let workspace = Workspace::with_config(unmarked);
    let error = Config::load(workspace.path("arena.toml")).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("arena.toml:1:2"), "{message}");
    assert!(message.contains("save the file as UTF-8"), "{message}");
}

#[test]
fn names_that_only_look_alike_are_warned_of() {
    let warnings = |other: &str, more: &str| {
        let text =
            format!("jobs = 1\nplayers = [{{ kind = 'random', name = 'Zoë 1' }}{other}]\n{more}");
        check(&text, &[]).unwrap().warnings().to_vec()
    };
    let rival = |name: &str| format!(", {{ kind = 'greedy', name = '{name}' }}");
    for name in ["Zoe\u{308} 1", "Ｚｏë １", "Zoë\u{200b} 1", "zoë  1"] {
        let expected = [format!(
            "the Players \"Zoë 1\" and {name:?} look alike, but are counted apart"
        )];
        assert_eq!(warnings(&rival(name), ""), expected);
        assert_eq!(
            warnings("", &format!("missing = [{{ name = '{name}' }}]")),
            expected
        );
    }
    for name in ["Zoe 1", "Zoë 2"] {
        assert_eq!(warnings(&rival(name), ""), [""; 0]);
    }
}

#[test]
fn a_name_that_is_typed_in_another_form_is_explained() {
    let text = "players = [{ kind = 'greedy', name = 'Zoe\u{308}' }]";
    let error = check(text, &["players.Zoë.goal=empty"])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("`Zoe\u{308}`? It looks alike but has other characters"),
        "{error}"
    );
}

/// A fingerprint hashes the options as the `toml` crate writes them, so an upgrade could change it.
#[test]
#[cfg(unix)]
fn unusual_option_values_have_the_fingerprints_that_release_0_1_gave_them() {
    let text = r#"
        [[players]]
        kind = "command"
        name = "numbers"
        command = ["sh", "-c", ": {a} {b} {c} {d} {e} {f} {g}"]
        files = []
        params = { g = 1e300, a = 1e-7, b = -0.0, c = 3.0, d = inf, e = nan, f = -9223372036854775808 }
        [[players]]
        kind = "command"
        name = "text"
        command = ["sh", "-c", ": {a b} {é} {} {x.y} {d}"]
        files = []
        params = { "a b" = "it's \"q\" \\", "é" = "two\nlines\t\u007f界", "" = "", "x.y" = "'''", d = 1979-05-27 }
    "#;
    let record = format!("{:?}", check(text, &[]).unwrap());
    let expected = "numbers = \"omtwmxnprzqtpvzx\"\ntext = \"zqwvkpnxqsytsnts\"\n";
    assert!(record.contains(expected), "{record}");
}

#[test]
fn a_damaged_run_table_is_refused_at_its_place_and_a_newer_format_first() {
    let workspace = Workspace::with_config(format!("games = 2\n{PLAYER}"));
    workspace.ok("run --out out --shard 1/2");
    let record = workspace.read("out/run.toml");
    #[rustfmt::skip]
    let edits = [
        ("\"1/2\"", "\"3/2\"", "12:9", "expected K/N with K from 1 to N"),
        ("cores = ", "cores = -", "14:9", "[run] is damaged: invalid value"),
        ("format = 2\n", "", "1:1", "it has no `format`"),
        ("format = 2", "format = 3\nother_machines = 5", "10:10", "format 3, newer than this program's 2"),
        ("greedy = ", "other = ", "", "no fingerprint for the Player `greedy`"),
    ];
    for (old, new, at, said) in edits {
        workspace.write("out/run.toml", record.replacen(old, new, 1));
        let message = workspace.arena("report out").stderr;
        assert!(message.contains(said), "{message}");
        assert!(message.contains(&format!("run.toml:{at}")), "{message}");
        assert_eq!(message.matches("-->").count(), 1, "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_damage_to_a_config_makes_a_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[\\[\\]{}=,.'\"#\n é界0-9a-z-]{0,3}"), 1..4),
        change in "(players|rules|time)?[.a-z1é]{0,8}=?[\\[{'é0-9]{0,3}",
    ) {
        let mut text: Vec<char> = "games=2\n[rules]\nstart=['2,2/0,4']\n[[players]]\nkind='greedy'\nname='界'\nsweep={goal=['empty']}"
            .chars()
            .collect();
        for (at, removed, inserted) in edits {
            let start = at.index(text.len());
            text.splice(start..(start + removed).min(text.len()), inserted.chars());
        }
        let text = String::from_iter(text);
        for overrides in [&[][..], &[change.as_str()]] {
            if let Err(error) = check(&text, overrides) {
                prop_assert!(error.to_string().starts_with("error: "));
            }
        }
    }
}
