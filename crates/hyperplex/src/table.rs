//! Named columns: the form in which results become files and data frames.
