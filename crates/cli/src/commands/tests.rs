//! What must hold of every command's flags and help.

use std::collections::BTreeMap;

use clap::{CommandFactory, Parser};

use super::dispatch::Arguments;

/// The words of each command line in the help, without any redirection.
fn examples(command: &clap::Command) -> Vec<Vec<String>> {
    let help = command.get_after_help().map(ToString::to_string);
    let words = |line| {
        let words = shlex::split(line).expect(line).into_iter();
        words.take_while(|word| word != ">").collect()
    };
    let lines = help.iter().flat_map(|help| help.lines());
    let examples = lines.filter(|line| line.starts_with("  arena2048 "));
    examples.map(words).collect()
}

#[test]
fn every_help_has_an_example_and_they_all_parse() {
    let program = Arguments::command();
    assert!(!examples(&program).is_empty());
    for command in program.get_subcommands() {
        let name = command.get_name();
        let is_own = |words: &Vec<String>| words[1] == name;
        assert!(examples(command).iter().any(is_own), "{name} has none");
    }
    for words in program
        .get_subcommands()
        .chain([&program])
        .flat_map(examples)
    {
        if let Err(error) = Arguments::try_parse_from(&words) {
            panic!("{words:?}: {error}");
        }
    }
}

#[test]
fn a_flag_has_help_and_one_shape_in_every_command() {
    let mut shapes = BTreeMap::new();
    for command in Arguments::command().get_subcommands() {
        for flag in command.get_arguments() {
            let place = format!("{} of {}", flag.get_id(), command.get_name());
            assert!(flag.get_help().is_some(), "{place}");
            if let Some(name) = flag.get_long() {
                let shape = format!("{:?} {:?}", flag.get_short(), flag.get_action());
                let first = shapes.entry(name.to_owned()).or_insert(shape.clone());
                assert_eq!(*first, shape, "{place}");
            }
        }
    }
}
