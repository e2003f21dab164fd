//! Choosing layers.

use std::ops::RangeInclusive;

use super::{Layer, Multiplex};
use crate::{Error, Message, Result, Term, message, require};

impl Multiplex {
    /// The layers with these ids or names, in the order given and on all nodes; all layers if none is given.
    ///
    /// # Errors
    /// If a layer is unknown or is chosen twice.
    pub fn select(&self, wanted: &[impl AsRef<str>]) -> Result<Self> {
        if wanted.is_empty() {
            return Ok(self.clone());
        }
        let mut chosen = Vec::new();
        for wanted in wanted {
            let index = self.find_layer(wanted.as_ref())?;
            require!(!chosen.contains(&index), format!("layer {} is chosen twice", self.layers[index]));
            chosen.push(index);
        }
        Ok(Self { whole: Some(self.whole().clone().into()), ..self.layers_at(&chosen) })
    }

    /// The layers at these indices, on all nodes.
    #[must_use]
    pub fn layers_at(&self, indices: &[usize]) -> Self {
        self.with_layers(indices.iter().map(|&index| self.layers[index].clone()).collect())
    }

    /// Whether the layers were [selected](Self::select) by name.
    pub fn is_selection(&self) -> bool {
        self.whole.is_some()
    }

    /// The multiplex that the layers were selected from, or else this one.
    pub fn whole(&self) -> &Self {
        self.whole.as_deref().unwrap_or(self)
    }

    /// The index of the layer with this id or, failing that, this name in any letter case.
    ///
    /// # Errors
    /// Unless there is exactly one.
    pub fn find_layer(&self, wanted: &str) -> Result<usize> {
        let wanted = wanted.trim();
        let tests: [&dyn Fn(&Layer) -> bool; 3] =
            [&|layer| layer.id == wanted, &|layer| layer.name == wanted, &|layer| {
                layer.name.to_lowercase() == wanted.to_lowercase()
            }];
        for test in tests {
            let mut matches = (0..self.layers.len()).filter(|&index| test(&self.layers[index]));
            if let Some(index) = matches.next() {
                require!(
                    matches.next().is_none(),
                    "several layers are named {wanted:?}; use an id. ",
                    self.layer_list()
                );
                return Ok(index);
            }
        }
        Err(Error::Parameter(message!("there is no layer {wanted:?}. ", self.layer_list())))
    }

    /// Refuses a number of layers that a job cannot work on.
    pub(crate) fn require_layers(&self, allowed: RangeInclusive<usize>) -> Result<()> {
        let (least, count) = (*allowed.start(), self.layers.len());
        let remedy = if self.whole().edge_count() == 0 {
            message!("give a map of each with ", Term::Option("coords"))
        } else if self.whole().layers.len() < least {
            let column = Term::Setting("columns", "layer=Year".into());
            message!("give one file per layer, or name the column of layers, as in ", column)
        } else {
            message!("choose with ", Term::Option("layers"), ". ", self.whole().layer_list())
        };
        let bound = if least < *allowed.end() { "at least " } else { "" };
        let plural = if least == 1 { "" } else { "s" };
        require!(allowed.contains(&count), "this needs {bound}{least} layer{plural}, not {count}; ", remedy);
        Ok(())
    }

    pub(super) fn layer_list(&self) -> Message {
        const SHOWN: usize = 20;
        let shown: Vec<String> = self.layers.iter().take(SHOWN).map(Layer::to_string).collect();
        let more = self.layers.len() - shown.len();
        let rest = (more > 0).then(|| message!(" and {more} more, which ", Term::Command("info"), " lists"));
        message!("The input has: ", shown.join(", "), rest.unwrap_or_default())
    }
}
