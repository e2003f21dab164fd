//! Pointing out names that were probably meant to be one. They stay apart, since names are text.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

use crate::io::text::shown;
use crate::{Message, message};

/// A note on names that differ only in letter case, blanks, a final `.` or `.0`, or how their letters are encoded.
pub(super) fn note<'a>(kind: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<Message> {
    let is_folded = |name: &str| {
        name.bytes().all(|byte| byte.is_ascii_graphic() && !byte.is_ascii_uppercase())
            && !name.ends_with('.')
            && !name.ends_with(".0")
    };
    if names.clone().all(is_folded) {
        return None;
    }
    let mut seen = HashMap::default();
    let mut pairs = names.filter_map(|name| {
        let mut folded = if name.is_ascii() {
            name.to_lowercase()
        } else {
            name.nfkc().collect::<String>().to_lowercase()
        };
        folded.retain(|letter| !letter.is_whitespace());
        Some((
            seen.insert(xxh3_64(folded.trim_end_matches(".0").trim_end_matches('.').as_bytes()), name)?,
            name,
        ))
    });
    let (first, second) = pairs.next()?;
    let others = match pairs.count() {
        0 => String::new(),
        more => format!(" (and {more} more such)"),
    };
    let [first, second] = [first, second].map(shown);
    Some(message!(
        "The {kind} {first} and {second}{others} look alike, but are spelled differently and are kept apart."
    ))
}
