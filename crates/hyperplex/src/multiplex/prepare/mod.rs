//! From the layers as they were listed to those that are studied: merged, cut by time, projected and filtered, in that
//! order. Each step takes time near-linear in what it reads and makes.

mod filter;
mod merge;
mod projection;
#[cfg(test)]
mod tests;
mod window;

use serde::{Deserialize, Serialize};

use self::window::Window;
use super::{Multiplex, Side};
use crate::options::{Named, changed};
use crate::{Message, Progress, Result, Term, message, require};

/// The options of [`Multiplex::prepared`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct PrepareOptions {
    /// Make one layer of several, as in rail=Tube,DLR, or of all; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "all|NAME=A,B"))]
    pub merge: Vec<String>,
    /// Make a layer of each span of time, such as 3600, 1h, 1d or 1mo
    #[cfg_attr(feature = "clap", arg(long, value_name = "SPAN", allow_hyphen_values = true))]
    #[serde(deserialize_with = "window::text_or_number")]
    pub window: Option<String>,
    /// Keep one side of a two-mode network, and link its nodes that share a neighbour
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "SIDE"))]
    pub project: Option<Side>,
    /// Keep the links of at least this weight; repeated rows add up
    #[cfg_attr(feature = "clap", arg(long, value_name = "W", allow_negative_numbers = true))]
    pub min_weight: Option<f64>,
    /// Keep the links that pass the disparity filter at this level, such as 0.05
    #[cfg_attr(feature = "clap", arg(long, value_name = "ALPHA", allow_negative_numbers = true))]
    pub backbone: Option<f64>,
}

/// What was done to the layers of an input before they were studied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preparation {
    /// The options of reading that differ from their defaults.
    pub options: Named,
    /// A sentence on what each step kept.
    pub steps: Vec<String>,
}

impl PrepareOptions {
    /// Refuses values that no input could make right.
    pub(crate) fn check(&self) -> Result<()> {
        let (least, level) = (self.min_weight.unwrap_or(1.0), self.backbone.unwrap_or(1.0));
        require!(least >= 0.0 && least.is_finite(), "min_weight" = least, "must be a number from 0");
        require!(level > 0.0 && level <= 1.0, "backbone" = level, "must be above 0 and at most 1");
        self.window.as_deref().map(Window::parse).transpose()?;
        self.merge.iter().try_for_each(|group| merge::parse(group).map(drop))
    }

    pub(crate) fn filters(&self) -> bool {
        self.min_weight.is_some() || self.backbone.is_some()
    }
}

impl Multiplex {
    /// The multiplex with its layers merged, cut into windows of time, projected and filtered by weight, as far as the
    /// options ask and in that order, and a sentence on what each step kept. Maps and unlinked nodes are left behind.
    ///
    /// ```
    /// use hyperplex::PrepareOptions;
    ///
    /// let duplex = hyperplex::read("../../examples/clans.edges")?;
    /// let in_both = PrepareOptions { merge: vec!["all".into()], min_weight: Some(2.0), ..Default::default() };
    /// let (mutual, steps) = duplex.prepared(&in_both, &hyperplex::Silent)?;
    /// assert_eq!((mutual.layers().len(), steps.len()), (1, 2));
    /// # Ok::<(), hyperplex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an option is out of range, the links lack what it needs, no link is left, or the result would be too large.
    pub fn prepared(&self, options: &PrepareOptions, progress: &dyn Progress) -> Result<(Self, Vec<String>)> {
        options.check()?;
        if *options == PrepareOptions::default() {
            return Ok((self.clone(), Vec::new()));
        }
        let (mut multiplex, mut steps) = (self.without_maps(), Vec::new());
        let mut take = |step: &dyn Fn(&Self) -> Result<(Self, String)>| {
            let (next, told) = step(&multiplex)?;
            multiplex = next;
            steps.push(told);
            progress.advance(0)
        };
        if !options.merge.is_empty() {
            take(&|it| merge::merged(it, &options.merge))?;
        }
        if let Some(span) = &options.window {
            take(&|it| Window::parse(span)?.cut(it))?;
        }
        if let Some(side) = options.project {
            take(&|it| projection::projected(it, side, progress))?;
        }
        if options.filters() {
            take(&|it| filter::filtered(it, options.min_weight, options.backbone))?;
        }
        Ok((multiplex.prepared_like(self).recorded(changed(options), &steps), steps))
    }

    /// What was done to the layers as they were read, if anything was.
    pub fn preparation(&self) -> Option<&Preparation> {
        self.whole().preparation.as_deref()
    }

    /// This multiplex with the record of the one that it was made from.
    pub(crate) fn prepared_like(self, original: &Self) -> Self {
        Self { preparation: original.whole().preparation.clone(), ..self }
    }

    /// This multiplex with more in its record.
    pub(crate) fn recorded(mut self, options: Named, steps: &[String]) -> Self {
        let record = std::sync::Arc::make_mut(self.preparation.get_or_insert_default());
        record.options.extend(options);
        record.steps.extend_from_slice(steps);
        self
    }

    /// A note on any weighted layers that link so many of their pairs that a map would hardly tell near from far.
    pub(crate) fn note_on_dense_layers(&self) -> Option<Message> {
        const DENSITY: f64 = 0.25;
        const MEAN_DEGREE: f64 = 20.0;
        let dense = self.layers.iter().filter(|layer| layer.has_weights() || layer.has_times());
        let dense = dense.filter_map(|layer| {
            let (nodes, edges) = (layer.linked_nodes(), layer.edges().len() as f64);
            let (count, is_second) =
                (nodes.len() as f64, |&node: &u32| self.sides().is_some_and(|it| it[node as usize]));
            let pairs = match nodes.iter().filter(is_second).count() as f64 {
                0.0 => count * (count - 1.0) / 2.0,
                second => second * (count - second),
            };
            let is_dense = edges >= DENSITY * pairs && 2.0 * edges >= MEAN_DEGREE * count;
            (is_dense && layer.weights().array_windows().any(|[a, b]| a != b))
                .then_some((edges / pairs, layer))
        });
        let dense: Vec<_> = dense.collect();
        let (density, densest) = dense.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let others = if dense.len() > 1 {
            format!(", and {} more are dense too", dense.len() - 1)
        } else {
            String::new()
        };
        Some(message!(
            format!("Layer {densest} links {:.0}% of its pairs{others}. ", 100.0 * density),
            "Maps do not use weights, so they may say little; keep the strong links with ",
            Term::Setting("backbone", "0.05".into()),
            " or ",
            Term::Option("min_weight"),
            "."
        ))
    }
}

impl Preparation {
    /// A JSON object of results with any record under the key `preparation`.
    pub fn added_to(json: String, record: Option<&Self>) -> String {
        let Some(mut results) = record.and_then(|_| serde_json::from_str::<Named>(&json).ok()) else {
            return json;
        };
        results.insert("preparation".into(), serde_json::json!(record));
        serde_json::to_string_pretty(&results).expect("plain data") + "\n"
    }
}
