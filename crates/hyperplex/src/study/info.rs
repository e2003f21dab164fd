//! What a multiplex holds, and which pairs of layers are worth analysing.
