//! The times of links: numbers as they are, and dates as seconds since 1970 in UTC.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// The seconds of a date in the order of ISO 8601, such as `2024-03`, `2024/03/01` or `2024-03-01 12:00+01:00`.
pub(crate) fn seconds_of_date(text: &str) -> Option<f64> {
    let mut text = text.trim_end_matches(" UTC").replacen('/', "-", 2);
    if text.len() == "2024-03".len() {
        text += "-01";
    }
    let moment = text.parse().ok().or_else(|| Offset::UTC.to_timestamp(text.parse().ok()?).ok());
    moment.map(|moment: Timestamp| moment.as_microsecond() as f64 / 1e6)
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
