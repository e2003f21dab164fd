//! The multiplex that shows the product with no files.
