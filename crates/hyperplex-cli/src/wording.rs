//! The library's options and commands, spelt as they are typed on the command line.

use hyperplex::{Message, Term};

/// A message with its options as flags.
pub fn worded(message: &Message) -> String {
    message.worded(|term| match term {
        Term::Option(name) => flag(name),
        Term::Setting(name, value) => format!("{} {}", flag(name), quoted(value)),
        Term::Command(name) => format!("`hyperplex {name}`"),
    })
}

/// A command whose help shows as a flag each of its options that the library names in backticks.
pub fn with_flags_in_help(command: clap::Command) -> clap::Command {
    let options = command.get_arguments().filter(|option| !option.is_positional());
    let names: Vec<String> = options.map(|option| option.get_id().to_string()).collect();
    let respelt = |help: String, name: &String| help.replace(&format!("`{name}`"), &flag(name));
    command.mut_subcommands(with_flags_in_help).mut_args(|option| {
        match option.get_help().map(ToString::to_string).filter(|help| help.contains('`')) {
            Some(help) => option.help(names.iter().fold(help, respelt)),
            None => option,
        }
    })
}

fn flag(name: &str) -> String {
    format!("--{}", name.replace('_', "-"))
}

/// A value as one word of a shell. A list of `role=heading` is quoted too, since the user's headings may hold spaces.
fn quoted(value: &str) -> String {
    let is_made_of =
        |marks: &str| value.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter));
    let is_plain = !value.is_empty() && (is_made_of(",._-") || is_made_of("=._-"));
    if is_plain { value.into() } else { format!("'{}'", value.replace('\'', r"'\''")) }
}
