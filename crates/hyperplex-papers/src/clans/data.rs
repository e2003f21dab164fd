//! Finding the data of the clans paper's Table S1.

use std::path::{Path, PathBuf};

use hyperplex::commands::gather;
use hyperplex::io::{MapOptions, ReadOptions, read_map, read_multiplex};
use hyperplex::{Error, Multiplex, Progress, Result};

use super::published::{PublishedRow, TABLE_S1};

/// The data of one row of Table S1.
pub(super) struct RealDuplex {
    /// What the paper says of it.
    pub published: PublishedRow,
    /// Its two layers, with the Mercator program's maps if the folder has them.
    pub duplex: Multiplex,
}

/// Reads the rows of Table S1 whose multiplexes are in `folder`, or in `multiplex` or `data/multiplex` below it.
///
/// A row's maps are `ID_a.inf_coord` and `ID_b.inf_coord` in the folder `maps`. Without it they are looked for in
/// `duplexes`, in `folder` or up to two levels above it.
///
/// # Errors
/// If there is no row, `maps` is given but holds none of theirs, or a file cannot be read.
pub(super) fn read_table_s1(
    folder: &Path,
    maps: Option<&Path>,
    progress: &dyn Progress,
) -> Result<Vec<RealDuplex>> {
    let first_folder =
        |places: [&str; 3]| places.map(|place| folder.join(place)).into_iter().find(|path| path.is_dir());
    let root = first_folder(["data/multiplex", "multiplex", ""]).unwrap_or_else(|| folder.into());
    let map_folder =
        maps.map(PathBuf::from).or_else(|| first_folder(["duplexes", "../duplexes", "../../duplexes"]));

    let mut by_file = TABLE_S1;
    by_file.sort_by_key(|row| row.file);
    let mut duplexes = Vec::new();
    for rows in by_file.chunk_by(|a, b| a.file == b.file).filter(|rows| root.join(rows[0].file).is_file()) {
        let whole = read_multiplex(&[root.join(rows[0].file)], &ReadOptions::default(), progress)?.multiplex;
        for &published in rows {
            let maps =
                map_folder.as_ref().map_or(Ok(Vec::new()), |folder| read_maps(folder, published.id))?;
            let duplex = gather(Some(&whole), &published.layers.map(String::from), &maps)?;
            duplexes.push(RealDuplex { published, duplex });
        }
    }
    duplexes.sort_by_key(|duplex| std::cmp::Reverse(duplex.published.nodes));

    let lacks = |folder: &Path, what: String| {
        Err(Error::Unsuitable(format!("{} holds none of {what}", folder.display()).into()))
    };
    let Some(first) = duplexes.first() else {
        return lacks(&root, format!("the multiplexes of Table S1, such as {}", TABLE_S1[0].file));
    };
    let (rows, mapped) = (duplexes.len(), duplexes.iter().filter(|row| row.duplex.has_maps()).count());
    if let (Some(maps), 0) = (maps, mapped) {
        return lacks(maps, format!("the maps of Table S1, such as {}_a.inf_coord", first.published.id));
    }
    progress.note(format!("Found {rows} of the {} duplexes, and maps for {mapped}.", TABLE_S1.len()).into());
    Ok(duplexes)
}

fn read_maps(folder: &Path, id: &str) -> Result<Vec<Multiplex>> {
    let paths = ["a", "b"].map(|layer| folder.join(format!("{id}_{layer}.inf_coord")));
    if !paths.iter().any(|path| path.exists()) {
        return Ok(Vec::new());
    }
    paths.iter().map(|path| Ok(read_map(path, &MapOptions::default())?.multiplex)).collect()
}
