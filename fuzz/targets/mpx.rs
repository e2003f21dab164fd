#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hyperplex_fuzz::read("x.mpx", bytes));
