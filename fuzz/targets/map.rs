#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(map) = hyperplex::io::MapFile::parse("x".as_ref(), bytes.into(), &Default::default()) else {
        return;
    };
    let theta = map.coordinates(&map.names).unwrap().theta;
    assert!(theta.iter().all(|angle| (0.0..std::f64::consts::TAU).contains(angle)));
});
