//! A multiplex with its maps, as files that the commands read.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode_byte, utf8_percent_encode};

use super::output::OutputFolder;
use super::write::{JOINT, map_notes, write_edges, write_inf_coord, write_tsv};
use crate::{Multiplex, Result};

/// A layer's id as part of a file name: percent-encoded, and if that is long, cut short and ended with its hash.
///
/// Capitals are encoded too if one of `ids` differs only in letter case, which macOS and Windows ignore.
pub fn file_name_part(id: &str, ids: &[String]) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'.');
    const LONGEST: usize = 80;
    let has_twin = ids.iter().any(|other| other != id && other.eq_ignore_ascii_case(id));
    let encode = |letter: char| match letter {
        'A'..='Z' if has_twin => percent_encode_byte(letter as u8).into(),
        _ => utf8_percent_encode(&letter.to_string(), ESCAPED).to_string(),
    };
    let encoded: String = id.chars().map(encode).collect();
    if encoded.len() <= LONGEST {
        return encoded;
    }
    format!("{}~{:016x}", &encoded[..LONGEST / 2], xxhash_rust::xxh3::xxh3_64(id.as_bytes()))
}

/// The name, without its extension, of the file that holds the map of one of the layers with these ids.
pub fn map_stem(id: &str, ids: &[String]) -> String {
    format!("layer{}", file_name_part(id, ids))
}

/// The names of the `.inf_coord` files of the layers with these ids.
pub fn map_files(ids: &[String]) -> Vec<String> {
    ids.iter().map(|id| map_stem(id, ids) + ".inf_coord").collect()
}

/// Writes each layer's map as `layerID.inf_coord` or, if its model is not known, as the table `layerID.tsv`.
/// `prefix` is empty, or a subfolder's name with its `/`.
pub fn write_maps(folder: &mut OutputFolder, prefix: &str, multiplex: &Multiplex) -> Result<()> {
    let ids = multiplex.layer_ids();
    ids.iter().enumerate().try_for_each(|(layer, id)| {
        let alone = multiplex.map_alone(layer)?.prepared_like(multiplex);
        let (names, map) = (alone.names(), alone.any_map(0)?);
        let stem = format!("{prefix}{}", map_stem(id, &ids));
        if let Ok(map) = map.hidden_variables() {
            return folder.write(&format!("{stem}.inf_coord"), |out| {
                write_inf_coord(out, names, map, &map_notes(&alone))
            });
        }
        let table = alone.map_table(0)?;
        folder.write(&format!("{stem}.tsv"), |out| {
            write_tsv(out, &table)?;
            if alone.has_joint_maps() { writeln!(out, "# {JOINT}") } else { Ok(()) }
        })
    })
}

/// Writes `multiplex.edges`, and the maps as [`write_maps`] does.
pub fn write_mapped(folder: &mut OutputFolder, prefix: &str, multiplex: &Multiplex) -> Result<()> {
    folder.write(&format!("{prefix}multiplex.edges"), |out| write_edges(out, multiplex))?;
    write_maps(folder, prefix, multiplex)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_files_differ_in_more_than_letter_case() {
        let ids = ["A", "a", "Mail é"].map(String::from);
        assert_eq!(
            map_files(&ids),
            ["layer%41.inf_coord", "layera.inf_coord", "layerMail%20%C3%A9.inf_coord"]
        );
    }
}
