//! The component and the maps that a call works on.

use hyperplex::correlation::Ring;
use hyperplex::graph::{Multiplex, Names};
use hyperplex::io::MapFile;
use hyperplex::study::selection;
use hyperplex::{Error, Result, Term, message};
use pyo3::prelude::*;

use crate::job::Context;
use crate::outcome::Network;
use crate::values::Map;

/// A call's network, chosen layers and maps, as the package's `Inputs` holds them.
#[derive(FromPyObject)]
pub struct Inputs {
    network: Option<Py<Network>>,
    pub layers: Vec<String>,
    maps: Vec<Py<Map>>,
}

impl Inputs {
    pub fn whole(&self) -> Result<&Multiplex> {
        let network = self.network.as_ref().ok_or_else(|| Error::Parameter("no network is given".into()))?;
        Ok(network.get().multiplex())
    }

    pub fn chosen(&self) -> Result<Vec<usize>> {
        self.whole()?.choose_layers(&self.layers)
    }

    /// The chosen layers on their largest mutually connected component. There must be `count`, if that is given.
    pub fn component(&self, count: Option<usize>, context: &Context) -> Result<Multiplex> {
        selection::component(self.whole()?, &self.layers, count, context.seed, context)
    }

    pub fn map_count(&self) -> usize {
        self.maps.len()
    }

    /// The maps, of which there must be `count`.
    pub fn maps(&self, count: usize) -> Result<Vec<&MapFile>> {
        if self.maps.len() != count {
            let given = self.maps.len();
            return Err(Error::Parameter(message!("give one map per layer: {count} here, not {given}")));
        }
        Ok(self.maps.iter().map(|map| &map.get().0).collect())
    }

    /// All maps, of which there may be none.
    pub fn given(&self) -> Vec<MapFile> {
        self.maps.iter().map(|map| map.get().0.clone()).collect()
    }

    /// The angles of these nodes in each of `count` maps.
    pub fn rings_of(&self, count: usize, names: &Names, context: &Context) -> Result<Vec<Ring>> {
        Ring::layers(
            selection::angles(self.maps(count)?, names, context)?.iter().map(AsRef::as_ref),
            context.seed,
        )
    }

    /// The angles on the network's component or, with no network, of the nodes in all maps.
    pub fn rings(&self, count: usize, context: &Context) -> Result<(Names, Vec<Ring>)> {
        let names = match (&self.network, &self.layers[..]) {
            (Some(_), _) => self.component(Some(count), context)?.names,
            (None, []) => selection::placed_nodes(self.maps(count)?)?,
            (None, _) => return Err(Error::Parameter(message!(Term::Option("layers"), " needs a network"))),
        };
        let rings = self.rings_of(count, &names, context)?;
        Ok((names, rings))
    }
}
