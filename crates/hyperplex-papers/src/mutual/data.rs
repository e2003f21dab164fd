//! Finding and reading the mutual paper's fifteen multiplexes, or as many of them as a folder holds.

use std::fs;
use std::path::{Path, PathBuf};

use hyperplex::io::{ReadOptions, on_file, read_multiplex};
use hyperplex::{Error, Layer, Multiplex, PrepareOptions, Progress, Result, Side};

/// A real multiplex, after what the paper calls it.
pub(super) type DataSet = (&'static str, Multiplex);

/// Which of a folder's files hold a data set.
#[derive(Clone, Copy)]
enum Files {
    /// The one whose name ends in `.edges` or `edges.txt`.
    Edges,
    /// One for each layer, with names that start thus.
    Layers(&'static str),
    /// A table of diseases with their genes and symptoms.
    Diseases(&'static str),
}

/// Appendix A's names and one more that Fig. 1 shows, each with its folder.
const PUBLISHED: [(&str, &str, Files); 16] = [
    ("ArabidopsisG", "arabidopsis_genetic", Files::Edges),
    ("DrosophilaG", "drosophila_genetic", Files::Edges),
    ("HsapiensG", "homo_genetic", Files::Edges),
    ("MusG", "mus_genetic", Files::Edges),
    ("RattusG", "rattus_genetic", Files::Edges),
    ("SacchcereG", "sacchcere_genetic", Files::Edges),
    ("SacchpombG", "sacchpomb_genetic", Files::Edges),
    ("arXiv", "arxiv_netscience", Files::Edges),
    ("CelegansC", "celegans_connectome", Files::Edges),
    ("Diseasome1", "diseasome", Files::Diseases("DSG_network_from_GWAS.csv")),
    ("Diseasome2", "diseasome", Files::Diseases("DSG_network_from_OMIM.csv")),
    ("Physicians", "ckm_physicians", Files::Edges),
    ("MoscowAthletics", "moscow_athletics2013", Files::Edges),
    ("NYClimateMarch", "ny_climate_march2014", Files::Edges),
    ("Internet", "internet_ipv4_ipv6", Files::Edges),
    ("Malaria", "malaria_var_genes", Files::Layers("HVR_")),
];

/// Reads each of the paper's multiplexes that has its own folder in `folder`, or in `multiplex` or `data/multiplex`
/// below it. A note names those that are missing.
///
/// # Errors
/// If there is none, or one cannot be read.
pub(super) fn read_data_sets(folder: &Path, progress: &dyn Progress) -> Result<Vec<DataSet>> {
    let below = ["data/multiplex", "multiplex"].map(|below| folder.join(below));
    let root = below.iter().find(|below| below.is_dir()).map_or(folder, PathBuf::as_path);
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for (name, subfolder, files) in PUBLISHED {
        let paths = files.find(&root.join(subfolder))?;
        match (files, paths.first()) {
            (_, None) => missing.push(name),
            (Files::Diseases(_), Some(path)) => found.push((name, read_diseasome(path, progress)?)),
            _ => found.push((name, read_multiplex(&paths, &ReadOptions::default(), progress)?.multiplex)),
        }
    }
    if found.is_empty() {
        return Err(Error::Unsuitable(format!(
            "{} holds none of the paper's multiplexes; each needs a folder of its own, such as arxiv_netscience",
            root.display()
        ).into()));
    } else if !missing.is_empty() {
        progress.note(format!("Not in the data folder: {}.", missing.join(", ")).into());
    }
    Ok(found)
}

impl Files {
    fn find(self, folder: &Path) -> Result<Vec<PathBuf>> {
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let is_wanted = |name: &str| match self {
            Self::Edges => {
                !name.starts_with('.') && (name.ends_with(".edges") || name.ends_with("edges.txt"))
            }
            Self::Layers(start) => name.starts_with(start),
            Self::Diseases(table) => name == table,
        };
        let entries =
            fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(on_file(folder))?;
        let wanted = entries.iter().filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
        let mut paths: Vec<PathBuf> = wanted.map(fs::DirEntry::path).collect();
        paths.sort();
        Ok(paths)
    }
}

/// Diseases are linked in layer 1 if they share a gene, and in layer 2 if they share a symptom.
fn read_diseasome(path: &Path, progress: &dyn Progress) -> Result<Multiplex> {
    let options = ReadOptions {
        columns: Some("u=disorder,v=gene_symb,v=symptom".into()),
        prepare: PrepareOptions { project: Some(Side::U), ..PrepareOptions::default() },
        ..ReadOptions::default()
    };
    let projected =
        read_multiplex(&[path], &options, progress)?.multiplex.select(&["gene_symb", "symptom"])?;
    let layers = [("1", "gene"), ("2", "symptom")].into_iter().zip(projected.layers());
    let layers = layers.map(|((id, name), layer)| Layer::new(id, name, layer.edges().into()));
    Multiplex::new(projected.names().clone(), layers.collect())
}
