#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hyperplex_fuzz::read(
    if bytes.len() % 2 == 0 { "x.edges" } else { "x.csv" },
    bytes
));
