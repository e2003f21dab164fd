#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = hyperplex::io::parse_map("x".as_ref(), bytes.into(), &Default::default()) else {
        return;
    };
    let theta = &input.multiplex.map(0).unwrap().theta;
    assert!(theta.iter().all(|angle| (0.0..std::f64::consts::TAU).contains(angle)));
});
