//! Attacks, and the mutually connected components that survive them.
