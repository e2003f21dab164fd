//! What the fuzz targets share.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use hyperplex::Silent;
use hyperplex::graph::Names;
use hyperplex::io::{ReadOptions, parse_multiplex};

/// Reads a file. It may be refused, but what is read must be a well-formed multiplex.
pub fn read(name: &str, bytes: &[u8]) {
    let Ok(input) = parse_multiplex(name, bytes, &ReadOptions::default(), &Silent) else { return };
    let multiplex = input.multiplex;
    assert!(multiplex.names().iter().is_sorted_by(|a, b| Names::order(a, b).is_lt()));
    let ends = multiplex.layers().iter().flat_map(|layer| layer.edges().as_flattened()).copied();
    assert!(BTreeSet::from_iter(ends).into_iter().eq(0..multiplex.node_count() as u32));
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
