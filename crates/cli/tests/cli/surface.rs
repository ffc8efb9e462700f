//! What holds for every command: it is as it was released, and its help ends in examples.

use clap::{Arg, ArgAction, Command};

use crate::sandbox::Sandbox;

#[test]
fn it_matches_the_snapshot() {
    let surface = commands().iter().map(describe).collect::<Vec<_>>().concat();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/surface.txt");
    gridwise_testkit::snapshot(path, &surface.join("\n"));
}

#[test]
fn every_help_ends_in_examples_that_parse() {
    let sandbox = Sandbox::new();
    for command in commands() {
        let name = command.get_bin_name().unwrap_or("gridwise");
        let help = sandbox.run(&format!("{} --help", &name["gridwise".len()..])).exits(0).stdout;
        let Some((_, examples)) = help.split_once("\nExamples:\n") else {
            panic!("`{name}` has no examples");
        };
        let mut parsed = 0;
        for example in examples.lines() {
            assert!(example.starts_with("  ") && example.contains(name), "{name}: {example}");
            let words = shlex::split(example).unwrap();
            // The official Halite engine may be the program, with one of our bots as an argument.
            if words[0] == "gridwise" {
                let words = words.iter().take_while(|&word| word != ">");
                if let Err(error) = gridwise_cli::command().try_get_matches_from(words) {
                    panic!("{example}\n{error}");
                }
                parsed += 1;
            }
        }
        assert!(parsed > 0, "`{name}` has no example of its own");
    }
}

#[test]
fn every_value_on_offer_is_taken_in_any_case() {
    for argument in commands().iter().flat_map(Command::get_arguments) {
        let alone = Arg::new("value").value_parser(argument.get_value_parser().clone());
        let alone = alone.ignore_case(argument.is_ignore_case_set());
        for value in argument.get_possible_values() {
            for word in [value.get_name().to_owned(), value.get_name().to_uppercase()] {
                let taken = Command::new("x").arg(&alone).try_get_matches_from(["x", &word]);
                assert!(taken.is_ok(), "{argument} refuses {word}");
            }
        }
    }
}

/// `gridwise` and all the commands under it, but for clap's own `help`.
pub(crate) fn commands() -> Vec<Command> {
    fn with_descendants(command: &Command) -> Vec<Command> {
        let children = command.get_subcommands().filter(|child| child.get_name() != "help");
        [command.clone()].into_iter().chain(children.flat_map(with_descendants)).collect()
    }
    let mut root = gridwise_cli::command();
    root.build();
    with_descendants(&root)
}

/// A line for the command and one for each argument. Flags are sorted, since their order is free.
fn describe(command: &Command) -> Vec<String> {
    let name = command.get_bin_name().unwrap_or("gridwise");
    let mut arguments: Vec<_> = command.get_arguments().collect();
    arguments.retain(|argument| name == "gridwise" || !is_everywhere(argument));
    arguments.sort_by_key(|argument| (argument.get_long(), argument.get_index()));
    let arguments = arguments.iter().map(|argument| format!("{name} {}", signature(argument)));
    [name.to_owned()].into_iter().chain(arguments).collect()
}

fn is_everywhere(argument: &Arg) -> bool {
    argument.is_global_set() || matches!(argument.get_action(), ArgAction::Help)
}

fn signature(argument: &Arg) -> String {
    let mut parts = vec![argument.to_string()];
    parts.extend(argument.get_short().map(|short| format!("or -{short}")));
    parts.extend(argument.get_all_aliases().iter().flatten().map(|alias| format!("or --{alias}")));
    parts.extend(argument.is_required_set().then(|| "required".into()));
    parts.extend(matches!(argument.get_action(), ArgAction::Append).then(|| "repeated".into()));
    parts.extend(argument.get_value_delimiter().map(|mark| format!("split at '{mark}'")));
    if argument.get_action().takes_values() {
        let values = argument.get_possible_values();
        let names: Vec<_> = values.iter().flat_map(|value| value.get_name_and_aliases()).collect();
        parts.extend((!names.is_empty()).then(|| format!("one of {}", names.join("|"))));
        parts.extend(default(argument).map(|default| format!("default {default}")));
    }
    parts.join("; ")
}

/// The default that clap fills in, or else the word or number that the help gives as one.
fn default(argument: &Arg) -> Option<String> {
    if let [value] = argument.get_default_values() {
        return Some(value.to_string_lossy().into());
    }
    let help = argument.get_help()?.to_string();
    let stated = help.split_once("[default: ")?.1.split_once(']')?.0;
    let is_word = !stated.split(';').next()?.contains(' ');
    (is_word || stated.starts_with(|first: char| first.is_ascii_digit())).then(|| stated.into())
}
