//! How the maps of layers agree, at every scale.
