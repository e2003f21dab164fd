//! What the fuzz targets share.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use hyperplex::graph::Names;
use hyperplex::io::{Handling, ReadOptions, parse_multiplex};
use hyperplex::{PrepareOptions, Side, Silent};

/// Reads a file. It may be refused, but what is read must be a well-formed multiplex.
pub fn read(name: &str, bytes: &[u8]) {
    // Handing each small input to other threads would take most of the time.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
    // The length chooses the options, so that files of any format serve as seeds.
    let columns = [None, None, None, None, Some("matrix"), Some("u,v,links,links"), Some("w=a,skip=layer")];
    let handling = [None, Some(Handling::Keep), Some(Handling::Drop)][bytes.len() % 3];
    let columns = columns[bytes.len() % columns.len()].map(String::from);
    let mut prepare = PrepareOptions::default();
    match bytes.len() % 11 {
        0 => prepare.window = Some("1mo".into()),
        1 => prepare.window = Some("0.5".into()),
        2 => prepare.backbone = Some(0.9),
        3 => prepare.project = Some(Side::U),
        _ => {}
    }
    let options = ReadOptions {
        columns,
        negative: handling,
        placeholders: handling,
        prepare,
        ..ReadOptions::default()
    };
    let Ok(input) = parse_multiplex(name, bytes, &options, &Silent) else { return };
    let multiplex = input.multiplex;
    assert!(multiplex.names().iter().is_sorted_by(|a, b| Names::order(a, b).is_lt()));
    let ends = multiplex.layers().iter().flat_map(|layer| layer.edges().as_flattened());
    assert!(ends.copied().collect::<BTreeSet<_>>().into_iter().eq(0..multiplex.node_count() as u32));
}

/// An archive of the pieces of `bytes` between form feeds, under these names. Checksums would otherwise keep the
/// fuzzer from the members.
pub fn zipped(names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, piece) in
        names.iter().zip(bytes.split(|&byte| byte == 0x0c)).filter(|(_, piece)| !piece.is_empty())
    {
        archive.start_file(name, options).unwrap();
        archive.write_all(piece).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
