//! Named columns: the form in which results become files and data frames.

use serde::{Deserialize, Serialize};

/// The headings of the columns that hold names of nodes.
pub const NODE_COLUMNS: [&str; 4] = ["node", "partner", "source", "target"];

/// A column's values. `None` is a missing value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Values {
    /// Whole numbers.
    Integer(Vec<Option<i64>>),
    /// Real numbers, never NaN.
    Float(Vec<Option<f64>>),
    /// Text.
    Text(Vec<Option<String>>),
}

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    /// No value.
    Missing,
    /// A whole number.
    Integer(i64),
    /// A real number.
    Float(f64),
    /// Text.
    Text(&'a str),
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Integer(values) => values.len(),
            Self::Float(values) => values.len(),
            Self::Text(values) => values.len(),
        }
    }

    /// The value in a row.
    #[inline]
    pub fn get(&self, row: usize) -> Cell<'_> {
        match self {
            Self::Integer(values) => values[row].map(Cell::Integer),
            Self::Float(values) => values[row].map(Cell::Float),
            Self::Text(values) => values[row].as_deref().map(Cell::Text),
        }
        .unwrap_or(Cell::Missing)
    }
}

/// A type that a column can be made of: integers, floats (NaN is missing), text, `bool`, and `Option`s of these.
pub trait Value: Sized {
    /// The column of these values.
    fn column(values: impl Iterator<Item = Option<Self>>) -> Values;
}

macro_rules! values {
    ($variant:ident: $($source:ty),* => |$value:ident| $convert:expr) => {$(
        impl Value for $source {
            fn column(values: impl Iterator<Item = Option<Self>>) -> Values {
                Values::$variant(values.map(|value| value.and_then(|$value| $convert)).collect())
            }
        }
    )*};
}
values!(Integer: i64 => |value| Some(value));
values!(Integer: i32, u32 => |value| Some(value.into()));
values!(Integer: u64, usize => |value| value.try_into().ok());
values!(Float: f64 => |value| (!value.is_nan()).then_some(value));
values!(Float: f32 => |value| (!value.is_nan()).then_some(value.into()));
values!(Text: &str, &String, bool => |value| Some(value.to_string()));
values!(Text: String => |value| Some(value));

impl<T: Value> Value for Option<T> {
    fn column(values: impl Iterator<Item = Option<Self>>) -> Values {
        T::column(values.map(Option::flatten))
    }
}

/// A named column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    /// The column's heading.
    pub name: String,
    /// Its values, one per row.
    #[serde(flatten)]
    pub values: Values,
}

/// Named, typed columns of equal length.
///
/// ```
/// let table = hyperplex::table::Table::new().with("level", 0..2).with("nmi", [Some(0.26), None]);
/// assert_eq!(table.row_count(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Column>")]
pub struct Table(Vec<Column>);

/// `with_fields!(table, rows; a, b)` is the table with the columns `a` and `b`, from those fields of the rows.
macro_rules! with_fields {
    ($table:expr, $rows:expr; $($field:ident),+) => {
        $table$(.with(stringify!($field), $rows.iter().map(|row| row.$field.to_owned())))+
    };
}
pub(crate) use with_fields;

impl Table {
    /// A table with no columns.
    pub fn new() -> Self {
        Self::default()
    }

    /// This table with one more column.
    ///
    /// # Panics
    /// If the column's length is not that of the others.
    #[must_use]
    pub fn with<T: Value>(mut self, name: impl Into<String>, values: impl IntoIterator<Item = T>) -> Self {
        self.0.push(Column { name: name.into(), values: T::column(values.into_iter().map(Some)) });
        Self::try_from(self.0).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// The columns, in order.
    pub fn columns(&self) -> &[Column] {
        &self.0
    }

    /// The values of the column with this name.
    pub fn column(&self, name: &str) -> Option<&Values> {
        self.0.iter().find(|column| column.name == name).map(|column| &column.values)
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.0.first().map_or(0, |column| column.values.len())
    }

    /// The cells of a row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.0.iter().map(move |column| column.values.get(row))
    }
}

impl TryFrom<Vec<Column>> for Table {
    type Error = String;

    fn try_from(columns: Vec<Column>) -> Result<Self, String> {
        let rows = columns.first().map_or(0, |column| column.values.len());
        match columns.iter().find(|column| column.values.len() != rows) {
            Some(odd) => Err(format!("column {} has {} rows, not {rows}", odd.name, odd.values.len())),
            None => Ok(Self(columns)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_survives_serde_and_a_ragged_one_is_refused() {
        let table = Table::new().with("n", 0..2).with("x", [0.1, f64::NAN]).with("s", [Some("a"), None]);
        assert_eq!(table.row(1).collect::<Vec<_>>(), [Cell::Integer(1), Cell::Missing, Cell::Missing]);
        assert_eq!(serde_json::from_str::<Table>(&serde_json::to_string(&table).unwrap()).unwrap(), table);
        let ragged = r#"[{"name": "a", "integer": [1]}, {"name": "b", "integer": []}]"#;
        assert!(serde_json::from_str::<Table>(ragged).unwrap_err().to_string().contains("b has 0 rows"));
    }
}
