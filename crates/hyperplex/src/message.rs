//! Words for the user in which options and commands stay apart from the text, so that each front end can spell them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that a message tells the user to type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// An option, by the name of its field, such as `min_nodes`.
    Option(&'static str),
    /// An option with a value for it.
    Setting(&'static str, String),
    /// A command, such as `info`.
    Command(&'static str),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(name) | Self::Command(name) => write!(f, "`{name}`"),
            Self::Setting(name, value) if value.parse::<f64>().is_ok() => write!(f, "`{name}={value}`"),
            Self::Setting(name, value) => write!(f, "`{name}={value:?}`"),
        }
    }
}

/// Text with [`Term`]s in it; see [`message!`](crate::message!). It displays them as Rust and Python name them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Message {
    text: String,
    /// Each term, after the byte of the text at which it stands.
    terms: Vec<(usize, Term)>,
}

impl Message {
    /// This message, and then another.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        let next = next.into();
        self.terms.extend(next.terms.into_iter().map(|(at, term)| (self.text.len() + at, term)));
        self.text += &next.text;
        self
    }

    /// The text, with each term as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Term) -> String) -> String {
        let mut words = self.text.clone();
        self.terms.iter().rev().for_each(|(at, term)| words.insert_str(*at, &spell(term)));
        words
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Term::to_string))
    }
}

impl From<Message> for String {
    fn from(message: Message) -> Self {
        message.to_string()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, terms: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        Self { text: String::new(), terms: vec![(0, term)] }
    }
}

/// A user's words as a message shows them: quoted, escaped, and cut if long.
pub(crate) fn shown(words: &str) -> String {
    match words.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}…", &words[..cut]),
        None => format!("{words:?}"),
    }
}

/// The first few of a user's words, as a message shows them.
pub(crate) fn shown_list<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let mut words = words.into_iter();
    let first: Vec<String> = words.by_ref().take(12).map(|word| shown(word.as_ref())).collect();
    first.join(", ") + if words.next().is_some() { ", …" } else { "" }
}

/// A [`Message`] from its parts in order: format strings that capture their arguments, text, terms and messages.
///
/// ```
/// use hyperplex::{Term, message};
///
/// let count = 3;
/// let hint = message!("there are {count} layers; choose with ", Term::Option("layers"));
/// assert_eq!(hint.to_string(), "there are 3 layers; choose with `layers`");
/// ```
#[macro_export]
macro_rules! message {
    () => { $crate::Message::default() };
    ($text:literal $(, $($rest:tt)*)?) => {
        $crate::Message::from(format!($text))$(.then($crate::message!($($rest)*)))?
    };
    ($part:expr $(, $($rest:tt)*)?) => {
        $crate::Message::default().then($part)$(.then($crate::message!($($rest)*)))?
    };
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    #[test]
    fn terms_keep_their_places_when_messages_are_joined() {
        let hint = message!(
            Term::Option("min_nodes"),
            Term::Command("info"),
            " β ",
            Term::Setting("to", "csv".into())
        );
        let whole = message!("κ: ", hint, ".");
        assert_eq!(whole.to_string(), r#"κ: `min_nodes``info` β `to="csv"`."#);
        assert_eq!(whole.worded(|_| "_".into()), "κ: __ β _.");
    }

    /// The lines under a path that spell a flag, or a command in backticks.
    fn lines_for_the_command_line(path: &Path) -> Vec<String> {
        if path.is_dir() {
            let entries = fs::read_dir(path).unwrap();
            return entries.flat_map(|entry| lines_for_the_command_line(&entry.unwrap().path())).collect();
        }
        let has_flag = |line: &str| line.split("--").skip(1).any(|rest| rest.starts_with(char::is_lowercase));
        let has_command =
            |line: &str| line.split('`').skip(1).step_by(2).any(|code| code.starts_with("hyperplex "));
        let source = fs::read_to_string(path).unwrap_or_default();
        let lines = source.lines().filter(|line| has_flag(line) || has_command(line));
        lines.map(|line| format!("{}: {line}", path.display())).collect()
    }

    #[test]
    fn the_library_spells_no_flag() {
        let found = lines_for_the_command_line(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        assert!(found.is_empty(), "use a `Term` in these lines: {found:#?}");
    }
}
