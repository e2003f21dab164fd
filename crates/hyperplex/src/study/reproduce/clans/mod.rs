//! The clans paper.
