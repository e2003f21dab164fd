//! The times of links: numbers as they are, and dates as seconds since 1970 in UTC.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// Numbers of seconds from this on, which is in 1973, are taken to count from 1970.
const UNIX_TIMES: f64 = 1e8;

/// What plain numbers count, where they must be measured in hours or days.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    /// A unit's name, and how many of it make a second.
    Ticks(&'static str, f64),
    /// The digits of a date, as in 20240301.
    Digits,
}

impl Scale {
    /// The scale that these numbers show. Read in a coarser unit, Unix times would lie beyond the year 5000.
    pub fn of(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        if numbers.clone().all(|number| seconds_of_digits(number).is_some()) {
            return Self::Digits;
        }
        let latest = numbers.fold(0.0, f64::max);
        let units = [("nanoseconds", 1e9), ("microseconds", 1e6), ("milliseconds", 1e3)];
        let unit = units.into_iter().find(|(_, per_second)| latest / per_second >= UNIX_TIMES);
        let (name, per_second) = unit.unwrap_or(("seconds", 1.0));
        Self::Ticks(name, per_second)
    }

    pub fn name(self) -> &'static str {
        if let Self::Ticks(name, _) = self { name } else { "dates" }
    }

    pub fn seconds(self, number: f64) -> f64 {
        match self {
            Self::Ticks(_, per_second) => number / per_second,
            Self::Digits => seconds_of_digits(number).unwrap_or(f64::NAN),
        }
    }

    /// Whether times that start after so many seconds count from 1970, and not from the start of a study.
    pub fn is_calendar(self, first: f64) -> bool {
        matches!(self, Self::Digits) || first >= UNIX_TIMES
    }
}

/// The seconds of a date that is written as one number, with any hours and minutes, and then any seconds.
fn seconds_of_digits(number: f64) -> Option<f64> {
    let whole = Some(number as u64).filter(|&whole| whole as f64 == number)?;
    let digits = whole.checked_ilog10().map(|it| it + 1).filter(|it| [8, 12, 14].contains(it))?;
    let padded = whole * 10u64.pow(14 - digits);
    let [month, day, hour, minute, second] = [4, 3, 2, 1, 0].map(|at| (padded / 100u64.pow(at) % 100) as i8);
    let date = DateTime::new((padded / 100u64.pow(5)) as i16, month, day, hour, minute, second, 0).ok()?;
    Some(Offset::UTC.to_timestamp(date).ok()?.as_second() as f64)
}

/// The seconds of a date in the order of ISO 8601, such as `2024-03`, `2024/3/1` or `2024-03-01 12:00+01:00`.
pub(crate) fn seconds_of_date(text: &str) -> Option<f64> {
    let mut text = text.trim_end_matches(" UTC").replacen('/', "-", 2);
    if text.len() == "2024-03".len() {
        text += "-01";
    }
    // Spreadsheets leave out leading zeros. A year of two digits could be a day.
    let unpadded = || {
        let mut formats = ["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S%.f"].into_iter();
        (text.find('-') == Some(4)).then(|| formats.find_map(|it| DateTime::strptime(it, &text).ok()))?
    };
    let in_utc = || Offset::UTC.to_timestamp(text.parse().ok().or_else(unpadded)?).ok();
    text.parse().ok().or_else(in_utc).map(|moment: Timestamp| moment.as_microsecond() as f64 / 1e6)
}

/// The date and time after so many seconds, if the calendar reaches that far.
pub(crate) fn date_of(seconds: f64) -> Option<DateTime> {
    let moment = Timestamp::from_microsecond((seconds * 1e6).round() as i64).ok()?;
    Some(Offset::UTC.to_datetime(moment))
}

/// A time as it is read back, and nothing for a missing one.
pub(crate) fn spelled_time(time: f64, is_date: bool) -> String {
    match date_of(time) {
        _ if time.is_nan() => String::new(),
        Some(date) if is_date => date.to_string().trim_end_matches("T00:00:00").into(),
        _ => time.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_only_with_the_year_first() {
        for (text, expected) in [
            ("2024-03", "2024-03-01"),
            ("2024/03/02", "2024-03-02"),
            ("2024/3/2", "2024-03-02"),
            ("2024/3/2 9:05", "2024-03-02T09:05:00"),
            ("2024-03-02 9:05:07", "2024-03-02T09:05:07"),
            ("1969-03-02 13:05", "1969-03-02T13:05:00"),
            ("2024-03-02T13:05:07.25Z", "2024-03-02T13:05:07.25"),
            ("2024-03-02 00:30:00+01:00", "2024-03-01T23:30:00"),
            ("2024-03-02 00:30:00 UTC", "2024-03-02T00:30:00"),
        ] {
            assert_eq!(spelled_time(seconds_of_date(text).expect(text), true), expected);
        }
        for text in ["01/02/2024", "02.01.24", "24-01-02", "12:00", "2024-13", "Monday"] {
            assert_eq!(seconds_of_date(text), None, "{text}");
        }
    }
}
