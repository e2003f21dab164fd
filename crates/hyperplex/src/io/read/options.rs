//! What the user says about an input, and the rules for links that follow from it.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::record::Dropped;
use crate::io::text::{Text, is_missing, shown};
use crate::{Message, PrepareOptions, Progress, Result, Term, message, require};

/// The options of [`read_multiplex`](super::read_multiplex).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// What a table's columns hold: each one's role, as in layer,u,v,w or time,u,v,skip; headings, as in
    /// u=Sender,v=Receiver,layer=Year; or matrix [default: what the file shows]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROLES"))]
    pub columns: Option<String>,
    /// Name the nodes by their labels, as in a _nodes.txt file, instead of their ids
    #[cfg_attr(feature = "clap", arg(long))]
    pub node_labels: bool,
    /// A table with a row for each node, whose columns are labels, categories or numbers
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub annotations: Option<std::path::PathBuf>,
    /// The encoding of text that is not Unicode, such as windows-1252 [default: UTF-8, or what the file declares]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,
    /// What to do with links of negative weight [default: stop and ask]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "WHAT"))]
    pub negative: Option<Handling>,
    /// What to do with links that have NA, Total or the like for a node or layer, or that lack a weight
    /// [default: stop and ask, unless only a few weights are missing]
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "WHAT"))]
    pub placeholders: Option<Handling>,
    /// The two ends of a link are different kinds of node [default: if the file says so, or they clearly share no name]
    #[cfg_attr(feature = "clap", arg(long))]
    pub two_mode: bool,
    /// All nodes are of one kind, whatever the file shows
    #[cfg_attr(feature = "clap", arg(long))]
    pub one_mode: bool,
    /// What is done to the layers once they are read.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub prepare: PrepareOptions,
}

/// What to do with links that could be meant or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Handling {
    /// They are links like any other
    Keep,
    /// They are no links
    Drop,
}

/// Ends a question with the two values of an option of [`Handling`], and what each would do.
pub(super) fn keep_or_drop(option: &'static str, keep: &str) -> Message {
    let [kept, dropped] = ["keep", "drop"].map(|value| Term::Setting(option, value.into()));
    message!("add ", dropped, " to leave out such links, or ", kept, " {keep}")
}

impl ReadOptions {
    /// Whether the user says that there are two modes.
    pub(super) fn asks_for_sides(&self) -> bool {
        self.two_mode || self.prepare.project.is_some()
    }

    /// Whether links are kept whose node or layer, as `kind` says, is one of the [`PLACEHOLDERS`](crate::io::PLACEHOLDERS).
    ///
    /// # Errors
    /// The question for the user, if these options do not say.
    pub fn keeps_placeholder(&self, kind: &str, name: &str) -> Result<bool, Message> {
        self.placeholders.map(|handling| handling == Handling::Keep).ok_or_else(|| {
            let meaning = match name {
                _ if name.starts_with('#') => "is a spreadsheet's error value",
                _ if is_missing(name) => "may mark a missing value",
                _ => "may mark a total",
            };
            message!(
                "the {kind} ",
                shown(name),
                " {meaning}; ",
                keep_or_drop("placeholders", "if it is a name")
            )
        })
    }
}

/// The options, checked, for one reading.
pub(super) struct Settings<'a> {
    pub options: &'a ReadOptions,
    pub columns: Option<Columns>,
    pub progress: &'a dyn Progress,
    encoding: Option<&'static Encoding>,
}

impl<'a> Settings<'a> {
    pub fn new(options: &'a ReadOptions, progress: &'a dyn Progress) -> Result<Self> {
        let name = options.encoding.as_deref();
        let encoding = name.and_then(|name| Encoding::for_label_no_replacement(name.as_bytes()));
        require!(
            encoding.is_some() == name.is_some(),
            "encoding" = shown(name.unwrap_or_default()),
            "must be the name of an encoding, such as windows-1252, latin2, macintosh, shift_jis or gbk"
        );
        let [one_mode, two_mode, project] = ["one_mode", "two_mode", "project"].map(Term::Option);
        require!(
            !(options.one_mode && options.asks_for_sides()),
            one_mode,
            " goes with neither ",
            two_mode,
            " nor ",
            project
        );
        options.prepare.check()?;
        let columns = options.columns.as_deref().map(Columns::parse).transpose()?;
        Ok(Self { options, columns, progress, encoding })
    }

    /// A file's text, in the encoding that the user names or that XML declares.
    pub fn decode(&self, path: &Path, bytes: Vec<u8>) -> Result<Text> {
        let declared = || match quick_xml::Reader::from_reader(&bytes[..bytes.len().min(200)]).read_event() {
            // A declaration that reads as ASCII is not in UTF-16, whatever it says.
            Ok(Event::Decl(it)) => {
                Some(Encoding::for_label(it.encoding()?.ok()?.as_bytes())?.output_encoding())
            }
            _ => None,
        };
        let encoding = self.encoding.or_else(declared).unwrap_or(UTF_8);
        let hint =
            message!(", or name its encoding, as in ", Term::Setting("encoding", "windows-1252".into()));
        Text::decode_as(path, bytes, encoding, hint)
    }

    /// Whether a link must have a time.
    #[inline]
    pub fn needs_times(&self) -> bool {
        self.options.prepare.window.is_some()
    }

    /// Whether an entry of this weight is a link, which is counted in `dropped` either way. NaN is a missing weight.
    #[inline]
    pub fn admits(&self, weight: f64, dropped: &mut Dropped) -> Result<bool, Message> {
        let (count, is_link) = match (self.options.negative, self.options.placeholders) {
            _ if weight == 1.0 => return Ok(true),
            _ if weight == 0.0 => (&mut dropped.zero_weights, false),
            (None, _) if weight < 0.0 => {
                let remedies = keep_or_drop("negative", "to take them as ordinary ones");
                return Err(message!("the weight is negative, as of a foe or an inhibitor; ", remedies));
            }
            (Some(Handling::Drop), _) if weight < 0.0 => (&mut dropped.negative_weights, false),
            (_, Some(Handling::Drop)) if weight.is_nan() => (&mut dropped.placeholders, false),
            _ if weight.is_nan() => return Ok(true),
            _ => (&mut dropped.weights, true),
        };
        *count += 1;
        Ok(is_link)
    }
}
