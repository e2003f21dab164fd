#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["x.paj", "x.graphml", "x.gml", "x.mpx"] {
        hyperplex_fuzz::read(name, bytes);
    }
});
