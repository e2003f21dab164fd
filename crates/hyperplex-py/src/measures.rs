//! The measures of a multiplex and of its maps.

use std::path::PathBuf;

use hyperplex::correlation::{self, ClanTree};
use hyperplex::io::order::read_order;
use hyperplex::study::analysis::{Placement, counterpart};
use hyperplex::study::mutual::mutual_study;
use hyperplex::{Error, message, percolation, study, table};
use pyo3::prelude::*;

use crate::inputs::Inputs;
use crate::job::Job;
use crate::outcome::{Found, Outcome};
use crate::values::{Names, Table, json};

/// The figures, the layers and the pairs.
#[pyfunction]
pub fn info(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<(String, Table, Table)> {
    job.run(py, |context| {
        let info = study::info::info(
            inputs.whole()?,
            &inputs.chosen()?,
            &context.options()?,
            context.seed,
            context,
        )?;
        Ok((json(&info), Table(info.layer_table()), Table(info.pair_table())))
    })
}

#[pyfunction]
pub fn spectrum(py: Python<'_>, job: &Job, inputs: Inputs, by_standard: bool) -> PyResult<Table> {
    job.run(py, |context| {
        let (options, (_, rings)) = (context.options()?, inputs.rings(2, context)?);
        let spectrum = correlation::spectrum([&rings[0], &rings[1]], &options, context.seed, context)?;
        Ok(Table(if by_standard { spectrum.table_by_standard() } else { (&spectrum).into() }))
    })
}

#[pyfunction]
pub fn alignment(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Table> {
    job.run(py, |context| {
        let (options, (_, rings)) = (context.options()?, inputs.rings(2, context)?);
        let nda = correlation::alignment([&rings[0], &rings[1]], &options, context.seed, context)?;
        Ok(Table(correlation::alignment_table(&nda)))
    })
}

#[pyfunction]
pub fn clans(py: Python<'_>, job: &Job, inputs: Inputs, z: Option<f64>) -> PyResult<Table> {
    job.run(py, |context| {
        let (options, (names, rings)) =
            (context.options()?, inputs.rings(inputs.map_count().max(2), context)?);
        let tree = ClanTree::new(&rings.iter().collect::<Vec<_>>(), context)?;
        Ok(Table(match z {
            Some(z) => correlation::membership_table(&names, &tree.clans(z)?),
            None => tree.curve(&options)?[..].into(),
        }))
    })
}

#[pyfunction]
pub fn zoom(py: Python<'_>, job: &Job, inputs: Inputs, standard: Vec<String>) -> PyResult<Outcome> {
    job.run(py, |context| {
        let (options, count) = (context.options()?, inputs.map_count().max(2));
        let component = inputs.component(Some(count), context)?;
        let standard = component.choose_layers(&standard)?[0];
        let rings = inputs.rings_of(count, &component.names, context)?;
        let levels = correlation::zoom(&component, &rings.iter().collect::<Vec<_>>(), standard, &options)?;
        Ok(Outcome(Found::Zoom { names: component.names, levels }))
    })
}

#[pyfunction]
pub fn null(py: Python<'_>, job: &Job, inputs: Inputs) -> PyResult<Outcome> {
    job.run(py, |context| {
        let (options, duplex, maps) =
            (context.options()?, inputs.component(Some(2), context)?, inputs.maps(2)?);
        let maps = [Placement::of(maps[0], &duplex.names)?, Placement::of(maps[1], &duplex.names)?];
        Ok(Outcome(Found::Counterpart(counterpart(&duplex, maps, &options, context.seed, context)?.into())))
    })
}

#[derive(FromPyObject)]
pub enum Order {
    Listed(Py<Names>),
    File(PathBuf),
}

/// The curves, and the nodes in the order of removal.
#[pyfunction]
pub fn attack(py: Python<'_>, job: &Job, inputs: Inputs, order: Option<Order>) -> PyResult<(Table, Table)> {
    job.run(py, |context| {
        let (options, whole, component) =
            (context.options()?, inputs.whole()?, inputs.component(None, context)?);
        let known = |name| {
            whole.names.find(name).ok_or_else(|| Error::Parameter(message!("there is no node {name:?}")))
        };
        let listed = order.as_ref().map(|order| match order {
            Order::Listed(names) => names.get().0.iter().map(known).collect(),
            Order::File(path) => read_order(path, &whole.names),
        });
        let within =
            |listed: Vec<_>| percolation::order_within(&listed, &whole.names, &component.names, context);
        let order = listed.transpose()?.map(within).transpose()?;
        let attack = percolation::attack(&component, order, &options, context.seed, context)?;
        let removed =
            table::Table::new().with("node", attack.order.iter().map(|&node| component.names.get(node)));
        Ok((Table((&attack.curves).into()), Table(removed)))
    })
}

/// The figures, their table, and if asked for the mutual graphs.
#[pyfunction]
pub fn mutual(
    py: Python<'_>,
    job: &Job,
    inputs: Inputs,
    graph: bool,
) -> PyResult<(String, Table, Option<Outcome>)> {
    job.run(py, |context| {
        let study =
            mutual_study(inputs.whole()?, &inputs.layers, &context.options()?, context.seed, context)?;
        study.note.iter().for_each(|note| context.note(note.as_str()));
        let graphs = graph.then(|| study.graphs(inputs.whole()?, context.seed)).transpose()?;
        Ok((json(&study), Table((&study).into()), graphs.map(Outcome::from)))
    })
}
