//! Every measure, for each pair of layers.
