//! Saving a multiplex in the format that a file's name asks for.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::io::{Companion, NetworkFormat, OutputFile, OutputFolder, Overwrite, companion_name, field};
use crate::{Multiplex, Result};

/// Saves a multiplex, packed if the name ends with `.gz`, and by default in the format that the name ends with. Of
/// selected layers, only the nodes with links are kept. Weights, direction and times are written too, unless the
/// multiplex is [simplified](Multiplex::simplified).
///
/// Beside an `.edges` file go `_layers.txt` if the layers have names and `_nodes.txt` if the nodes have labels.
/// Returns the names of those.
///
/// ```
/// let multiplex = hyperplex::read("../../examples/clans.edges")?;
/// let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("clans.graphml");
/// hyperplex::commands::convert(&multiplex, &path, None, &Default::default())?;
/// assert_eq!(hyperplex::read(path)?.hash(), multiplex.hash());
/// # Ok::<(), hyperplex::Error>(())
/// ```
///
/// # Errors
/// If no format is known, it [cannot hold](NetworkFormat::check) the links, or a file may not or cannot be written.
pub fn convert(
    multiplex: &Multiplex,
    path: &Path,
    format: Option<NetworkFormat>,
    overwrite: &Overwrite,
) -> Result<Vec<String>> {
    let format = format.map_or_else(|| NetworkFormat::of(path), Ok)?;
    format.check(multiplex)?;
    // A file and its companions are a job of their own, whatever else is converted in the folder.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let overwrite = &Overwrite { job: name.clone().into(), ..overwrite.clone() };
    let (file, multiplex) = (OutputFile::new(path, overwrite)?, &multiplex.trimmed());
    let content = |out: &mut dyn Write| {
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("gz")) {
            return format.write(out, multiplex);
        }
        let mut packed = GzEncoder::new(out, Compression::fast());
        format.write(&mut packed, multiplex)?;
        packed.try_finish()
    };
    let [layers, nodes] =
        [Companion::Layers, Companion::Nodes].map(|companion| companion_name(path, companion));
    let is_named = multiplex.layers().iter().any(|layer| layer.id != layer.name);
    // Companions of an earlier conversion must not stay, or they would mislabel this one.
    let has_companions = is_named
        || multiplex.labels().is_some()
        || [&layers, &nodes].iter().any(|name| path.with_file_name(name).exists());
    if format != NetworkFormat::Edges || !has_companions || file.is_stream() {
        return file.write(content).map(|()| Vec::new());
    }
    let (mut folder, mut written) = (OutputFolder::new(path.with_file_name("."), overwrite)?, Vec::new());
    folder.write(&name, content)?;
    if is_named {
        let rows = multiplex.layers().iter().map(|layer| (layer.id.as_str(), layer.name.as_str()));
        folder.write(&layers, |out| write_list(out, "layerID layerLabel", rows))?;
        written.push(layers);
    }
    if let Some(labels) = multiplex.labels() {
        let rows = multiplex.names().iter().zip(labels.iter());
        folder.write(&nodes, |out| write_list(out, "nodeID nodeLabel", rows))?;
        written.push(nodes);
    }
    folder.commit().map(|()| written)
}

fn write_list<'a>(
    out: &mut dyn Write,
    header: &str,
    mut rows: impl Iterator<Item = (&'a str, &'a str)>,
) -> io::Result<()> {
    writeln!(out, "{header}")?;
    rows.try_for_each(|(id, label)| writeln!(out, "{} {}", field(id), field(label)))
}
