#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let members = [
        "x_multiplex.edges",
        "x_layers.txt",
        "x_nodes.txt",
        "config.txt",
        "y.txt",
        "edges.csv",
        "nodes.csv",
        "gprops.csv",
    ];
    hyperplex_fuzz::read("x.zip", &hyperplex_fuzz::zipped(&members, bytes));
    let sheets = [
        "xl/worksheets/1.xml",
        "xl/sharedStrings.xml",
        "xl/styles.xml",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "_rels/.rels",
    ];
    hyperplex_fuzz::read("x.xlsx", &hyperplex_fuzz::zipped(&sheets, bytes));
    // Gzip and zip themselves.
    hyperplex_fuzz::read("x.zip", bytes);
});
