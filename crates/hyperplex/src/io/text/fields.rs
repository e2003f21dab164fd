//! What a single field means, as people and their programs write it.

use std::borrow::Cow;

/// A finite number, with a decimal point or a decimal comma.
pub(crate) fn number(field: &str) -> Option<f64> {
    let with_comma = || field.contains(',').then(|| field.replacen(',', ".", 1).parse().ok())?;
    field.parse::<f64>().ok().or_else(with_comma).filter(|value| value.is_finite())
}

/// A quantity as people write it: a number, true or false, a tick, or digits with signs such as `$`, `%` and `(…)` for
/// a debt. A lone point or comma marks the decimals, and so does the last of several if it differs from the first.
pub(crate) fn amount(field: &str) -> Option<f64> {
    let is_any = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    number(field).or_else(|| match field.find(|letter: char| letter.is_ascii_digit()) {
        None if is_any(&["true", "yes", "x", "✓", "✔"]) => Some(1.0),
        None if is_any(&["false", "no"]) => Some(0.0),
        None => is_any(&["inf"]).then_some(f64::INFINITY),
        Some(first) if field.contains(char::is_alphabetic) || field[first..].contains(['-', '/', ':']) => {
            None
        }
        Some(first) => {
            let digits = field.replace(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter), "");
            let last = digits.rfind(['.', ',']).filter(|&at| !digits[..at].contains(&digits[at..=at]));
            let (whole, fraction) = digits.split_at(last.unwrap_or(digits.len()));
            let size: f64 = (whole.replace(['.', ','], "") + &fraction.replace(',', ".")).parse().ok()?;
            Some(if field[..first].contains(['-', '−', '(']) { -size } else { size })
        }
    })
}

/// What the points and commas among the digits of some [`amount`]s show.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// As in `1,200`, which may be more than a thousand or less than two.
    has_open_comma: bool,
    has_open_point: bool,
    has_decimal_comma: bool,
}

impl Marks {
    #[inline]
    pub fn note(&mut self, field: &str) {
        let Some(at) = field.bytes().rposition(|byte| byte == b'.' || byte == b',') else { return };
        let [before, after] = [&field[..at], &field[at + 1..]]
            .map(|it| it.trim_matches(|letter: char| !letter.is_ascii_digit()));
        let is_open = after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
        match field.as_bytes()[at] {
            b'.' => self.has_open_point |= is_open,
            _ if is_open => self.has_open_comma = true,
            _ => self.has_decimal_comma |= !before.contains(','),
        }
    }

    /// Whether, going by all of these, a mark that was taken for a decimal one may stand between thousands.
    pub fn leave_doubt(all: impl Iterator<Item = Self> + Clone) -> bool {
        let any = |flag: fn(Self) -> bool| all.clone().any(flag);
        if any(|it| it.has_decimal_comma) { any(|it| it.has_open_point) } else { any(|it| it.has_open_comma) }
    }
}

/// Whether a field is an [`amount`], or stands for a missing one.
pub(crate) fn is_cell(field: &str) -> bool {
    is_missing(field) || amount(field).is_some()
}

/// What programs write in place of a name: a missing value, a formula that failed, or the label of a row of totals.
#[rustfmt::skip]
pub const PLACEHOLDERS: &[&str] = &[
    "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "\\N", "-", "?", "#N/A", "#REF!",
    "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "Total", "TOTAL", "total", "Totals", "Total:",
    "Subtotal", "Grand Total", "Grand total", "Sum", "SUM", "TOTALS", "Totale", "Summe", "Gesamt", "Suma",
    "合计",
];

/// Whether a name is one of the [`PLACEHOLDERS`].
#[inline]
pub(crate) fn is_placeholder(name: &str) -> bool {
    // Every name of a file comes by, so most are ruled out by their first byte and their length.
    static LENGTHS: [u32; 256] = {
        let (mut lengths, mut rest) = ([0; 256], PLACEHOLDERS);
        while let [word, others @ ..] = rest {
            lengths[word.as_bytes()[0] as usize] |= 1 << word.len();
            rest = others;
        }
        lengths
    };
    let may_be = |first: u8| LENGTHS[usize::from(first)] >> (name.len() % 32) & 1 == 1;
    name.bytes().next().is_some_and(may_be) && PLACEHOLDERS.contains(&name)
}

/// Whether a field that should be a number is what spreadsheets and data frames write for a missing one.
pub(crate) fn is_missing(field: &str) -> bool {
    ["", "na", "n/a", "nan", "null", "none", "<na>", "#n/a", "-", "?", "\\n"]
        .iter()
        .any(|missing| field.eq_ignore_ascii_case(missing))
}

/// Whether text starts with what a spreadsheet shows for a formula that failed.
pub(crate) fn starts_with_error_value(text: &[u8]) -> bool {
    PLACEHOLDERS.iter().any(|word| word.starts_with('#') && text.starts_with(word.as_bytes()))
}

/// A heading with only its letters and digits, in lower case, so that `Source ID` and `#source_id` are one.
pub(crate) fn keyword(heading: &str) -> String {
    heading.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The ids as plain integers, if all are integers and some were saved as floats (`12.0`, `1.2e+01`).
/// Where any id is something else, such as `250.1` or `007`, all are names and stay as they are.
pub(crate) fn respelled_integers<'a>(
    ids: impl Iterator<Item = &'a str> + Clone,
) -> Option<Vec<Cow<'a, str>>> {
    let is_float = |id: &str| id.contains(['.', '+']) || id.ends_with(",0");
    let respell = |id: &'a str| {
        let starts_well = matches!(id.as_bytes(), [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.' | b',', ..]);
        if !starts_well || !is_float(id) {
            return (starts_well && id.bytes().all(|byte| byte.is_ascii_digit()))
                .then_some(Cow::Borrowed(id));
        }
        // Beyond 2^53 a float no longer tells neighbouring ids apart.
        let value = number(id).filter(|value| value.fract() == 0.0 && *value < (1u64 << 53) as f64)?;
        Some(Cow::Owned((value as u64).to_string()))
    };
    ids.clone().any(is_float).then(|| ids.map(respell).collect())?
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.trim_start().starts_with(['=', '+', '-', '@']) && number(text).is_none()
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub(crate) fn guard(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`guard`].
#[inline]
pub(crate) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(field)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_become_integers_only_among_integers() {
        let respelled =
            |ids: &[&'static str]| respelled_integers(ids.iter().copied()).map(|ids| ids.join(" "));
        assert_eq!(respelled(&["12.0", "0.0", "7", "1e+05", "1.300e+01"]).unwrap(), "12 0 7 100000 13");
        for names in [&["7", "8"][..], &["250.0", "250.1"], &["007", "7.0"], &["7.0", "a"], &["1,000", "2"]] {
            assert_eq!(respelled(names), None);
        }
    }

    #[test]
    fn amounts_have_their_size() {
        let fields = ["$1,200.50", "1.200,50 €", "1,200,300", "1 200", "(2.5)", "12,5%", "1.200.300"];
        let sizes = [1200.5, 1200.5, 1_200_300.0, 1200.0, -2.5, 12.5, 1_200_300.0];
        assert_eq!(fields.map(amount), sizes.map(Some));
    }

    #[test]
    fn guarded_text_comes_back() {
        for text in ["=1+1", "'=1", "''@a", "'tis", "-5", "'-5", " +a", "plain"] {
            assert!(!guard(text).trim_start().starts_with(['=', '@', '+']));
            assert_eq!(unguard(&guard(text)), text);
        }
    }
}
