//! Folders: the results of an analysis or a sweep, multiplexes with their maps, and the papers' data.

mod analysis;
mod data_sets;
mod mapped;
mod planted;
mod sweep;
mod table;
mod table_s1;

pub use analysis::{SUMMARY_FILES, pair_folder, read_analysis, write_analysis};
pub use data_sets::read_data_sets;
pub use mapped::{map_stem, write_counterpart, write_maps, write_zoom};
pub use planted::{write_demo_network, write_planted};
pub use sweep::{SWEEP_FILE, SweepFolder, read_sweep_spec};
pub use table::read_table;
pub use table_s1::read_table_s1;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// A layer's id as part of a file name: percent-encoded, and if that is long, cut short and ended with its hash.
fn file_name_part(id: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'.');
    const LONGEST: usize = 80;
    let encoded = utf8_percent_encode(id, ESCAPED).to_string();
    if encoded.len() <= LONGEST {
        return encoded;
    }
    format!("{}~{:016x}", &encoded[..LONGEST / 2], xxhash_rust::xxh3::xxh3_64(id.as_bytes()))
}
