//! Maps that come from memory instead of a file.

use super::{MapFile, pick};
use crate::graph::Names;
use crate::model::Coordinates;
use crate::model::angle::wrap;
use crate::study::analysis::Placement;
use crate::{Result, require};

impl MapFile {
    /// A map that hyperplex found or planted, whose names are in [order](Names::order).
    pub fn of(names: Names, Placement { theta, radius, kappa, model }: Placement) -> Self {
        let (path, read_as) = ("the map".into(), "a map in memory".into());
        Self { path, read_as, names, coordinates: Coordinates { theta, radius }, kappa, model }
    }

    /// A map from a caller's own values, with the nodes in any order and the angles in radians.
    ///
    /// # Errors
    /// If a node is listed twice, the lists differ in length, or a value is out of range.
    pub fn checked(mut names: Names, mut placement: Placement) -> Result<Self> {
        let Placement { theta, radius, kappa, model } = &mut placement;
        let count = names.len();
        let mut lists = [("theta", Some(theta)), ("radius", radius.as_mut()), ("kappa", kappa.as_mut())];
        for (name, values) in lists.iter().filter_map(|(name, values)| Some((*name, values.as_ref()?))) {
            require!(
                values.len() == count,
                format!("{name} has {} values, but there are {count} nodes", values.len())
            );
            let (least, rule) = match name {
                "theta" => (-7.0, "in radians, within a turn of 0"),
                "radius" => (0.0, "finite and at least 0"),
                _ => (f64::MIN_POSITIVE, "finite and above 0"),
            };
            let most = if name == "theta" { 7.0 } else { f64::MAX };
            let wrong = values.iter().find(|&value| !(least..=most).contains(value));
            require!(wrong.is_none(), format!("{name} must be {rule}, not {}", wrong.unwrap_or(&0.0)));
        }
        if let Some(model) = model {
            require!(
                model.beta >= 0.0 && model.mu > 0.0 && model.mu.is_finite(),
                format!("a map needs β ≥ 0 and μ > 0, not β = {} and μ = {}", model.beta, model.mu)
            );
        }
        if !names.iter().is_sorted_by(|a, b| Names::order(a, b).is_lt()) {
            let rows = names.sorted_nodes();
            let twice = rows.windows(2).find(|pair| names.get(pair[0]) == names.get(pair[1]));
            require!(
                twice.is_none(),
                format!("the map lists node {:?} twice", twice.map_or("", |pair| names.get(pair[0])))
            );
            names = rows.iter().map(|&row| names.get(row)).collect();
            lists
                .iter_mut()
                .filter_map(|list| list.1.as_mut())
                .for_each(|values| **values = pick(values, &rows));
        }
        placement.theta.iter_mut().for_each(|angle| *angle = wrap(*angle));
        Ok(Self::of(names, placement))
    }
}
