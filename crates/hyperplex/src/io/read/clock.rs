//! Reading the times of links, which are all numbers or all dates.

use crate::io::text::{is_missing, number, shown};
use crate::multiplex::time::seconds_of_date;
use crate::{Message, message};

/// How many times of each kind have been read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// Plain numbers.
    pub numbers: u64,
    /// Dates.
    pub dates: u64,
    /// Fields that are neither, nor missing.
    pub others: u64,
}

impl Clock {
    /// The time in a field, or NaN if it has none.
    ///
    /// # Errors
    /// If the field is something else, and times are needed.
    #[inline]
    pub fn read(&mut self, field: &str, is_needed: bool) -> Result<f64, Message> {
        if let Some(time) = number(field) {
            self.numbers += 1;
            return Ok(time);
        } else if is_missing(field) {
            return Ok(f64::NAN);
        }
        let time = seconds_of_date(field);
        *if time.is_some() { &mut self.dates } else { &mut self.others } += 1;
        time.or((!is_needed).then_some(f64::NAN)).ok_or_else(|| {
            message!(
                "the time ",
                shown(field),
                " is neither a number nor a date with the year first; write it as 2024-01-31 or 2024-01-31 14:30"
            )
        })
    }

    /// Whether there are both numbers and dates, so that none can be used.
    ///
    /// # Errors
    /// If so, and times are needed.
    pub fn is_mixed(&self, is_needed: bool) -> Result<bool, Message> {
        match *self {
            Self { numbers: 0, .. } | Self { dates: 0, .. } => Ok(false),
            _ if !is_needed => Ok(true),
            Self { numbers, dates, .. } => Err(message!(
                "{numbers} of the times are numbers and {dates} are dates; write them all alike"
            )),
        }
    }

    /// How many of the times cannot be used.
    pub fn unread(&self) -> u64 {
        self.others + if self.is_mixed(false) == Ok(true) { self.numbers + self.dates } else { 0 }
    }
}

impl std::ops::AddAssign for Clock {
    fn add_assign(&mut self, other: Self) {
        self.numbers += other.numbers;
        self.dates += other.dates;
        self.others += other.others;
    }
}
