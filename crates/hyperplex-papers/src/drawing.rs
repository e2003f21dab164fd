//! What the figures of both papers are made from.

pub(crate) use hyperplex_report::Figure;
pub(crate) use hyperplex_report::draw::{Paint, colour::*};
pub(crate) use hyperplex_report::figures::{Rows, lettered, overview::DIAGONAL, rows::extent};
pub(crate) use hyperplex_report::plot::{Axis, ColourScale, GUIDE, Grid, Key, Marker, Plot, Xy};

pub(crate) use crate::panel::Panel;
