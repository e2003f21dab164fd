//! Reading tidy tables. A column that is not there reads as missing values.

use hyperplex::table::{Cell, Table};

use crate::plot::{Xy, points};

/// Some rows of a table.
#[derive(Clone)]
pub struct Rows<'a> {
    table: &'a Table,
    rows: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub fn of(table: &'a Table) -> Self {
        Self { table, rows: (0..table.row_count()).collect() }
    }

    fn cells(&self, column: &str) -> impl Iterator<Item = Cell<'a>> {
        let values = self.table.column(column);
        self.rows.iter().map(move |&row| values.map_or(Cell::Missing, |values| values.get(row)))
    }

    /// NaN where there is no number.
    pub fn numbers(&self, column: &str) -> Vec<f64> {
        let number = |cell| match cell {
            Cell::Integer(value) => value as f64,
            Cell::Float(value) => value,
            Cell::Text(text) => text.parse().unwrap_or(f64::NAN),
            Cell::Missing => f64::NAN,
        };
        self.cells(column).map(number).collect()
    }

    pub fn texts(&self, column: &str) -> Vec<String> {
        let text = |cell| match cell {
            Cell::Integer(value) => value.to_string(),
            Cell::Float(value) => value.to_string(),
            Cell::Text(text) => text.into(),
            Cell::Missing => String::new(),
        };
        self.cells(column).map(text).collect()
    }

    pub fn points(&self, x: &str, y: &str) -> Vec<Xy> {
        points(&self.numbers(x), &self.numbers(y))
    }

    /// The rows that share each value of a column, in the order in which the values first appear.
    pub fn groups(&self, column: &str) -> Vec<(String, Self)> {
        let mut groups: Vec<(String, Self)> = Vec::new();
        for (&row, value) in self.rows.iter().zip(self.texts(column)) {
            match groups.iter_mut().rfind(|group| group.0 == value) {
                Some((_, group)) => group.rows.push(row),
                None => groups.push((value, Self { table: self.table, rows: vec![row] })),
            }
        }
        groups
    }

    /// The rows with this value in a column.
    pub fn with(&self, column: &str, value: &str) -> Self {
        self.filter(column, |text| text == value)
    }

    pub fn filter(&self, column: &str, keep: impl Fn(&str) -> bool) -> Self {
        let rows = self.rows.iter().zip(self.texts(column)).filter(|(_, text)| keep(text));
        Self { table: self.table, rows: rows.map(|(&row, _)| row).collect() }
    }
}

/// The lowest and the highest value, leaving out NaN.
pub fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([f64::NAN; 2], |[low, high], value| [low.min(value), high.max(value)])
}
