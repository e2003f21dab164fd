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
    // Gzip and zip themselves.
    hyperplex_fuzz::read("x.zip", bytes);
});
