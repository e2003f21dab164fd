mod damaged;
mod edge_lists;
mod formats;
mod matrices;
mod sides;
mod weights;

use std::io::Write;

use super::*;
use crate::graph::Names;
use crate::{Multiplex, Silent};

fn parse_with(name: &str, bytes: impl AsRef<[u8]>, columns: Option<&str>) -> Result<Input> {
    let options = ReadOptions { columns: columns.map(String::from), ..ReadOptions::default() };
    parse_multiplex(name, bytes.as_ref(), &options, &Silent)
}

#[track_caller]
fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Input {
    parse_with(name, bytes, None).unwrap_or_else(|error| panic!("{error}"))
}

/// Every link as `layer:u-v`, by the layer's name.
fn links(input: &Input) -> String {
    let (names, layers) = (input.multiplex.names(), input.multiplex.layers());
    let links = layers.iter().flat_map(|layer| {
        layer.edges().iter().map(|&[a, b]| format!("{}:{}-{}", layer.name, names.get(a), names.get(b)))
    });
    links.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let message = parse_with(name, bytes, None).map(|input| links(&input)).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not all in: {message}");
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook with these sheets, each given by its name and the XML of its rows.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut related, mut members) = (String::new(), String::new(), Vec::new());
    for (id, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        related += &format!(
            r#"<Relationship Id="r{id}" Type="{RELATIONS}/worksheet" Target="worksheets/{id}.xml"/>"#
        );
        members.push((
            format!("xl/worksheets/{id}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>"#);
    members.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{related}</Relationships>")),
    ]);
    zipped(&members.iter().map(|(name, content)| (&**name, &**content)).collect::<Vec<_>>())
}

/// The XML of a sheet's rows, from lines of cells between commas.
fn sheet(lines: &str) -> String {
    let cell = |value: &str| match value.parse::<f64>() {
        Ok(_) => format!("<c><v>{value}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    lines
        .lines()
        .map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>()))
        .collect()
}
