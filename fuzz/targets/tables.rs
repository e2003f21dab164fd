#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let list = if bytes.len() % 2 == 0 { "x.edges" } else { "x.csv" };
    for name in [list, "x.mtx", "x.sif", "x.adjlist"] {
        hyperplex_fuzz::read(name, bytes);
    }
    let nodes = hyperplex::Multiplex::new(["1", "2", "a"].iter().collect(), Vec::new()).unwrap();
    _ = hyperplex::io::parse_annotations(nodes, "x".as_ref(), bytes.into(), &Default::default());
    _ = hyperplex::io::parse_pairs("x".as_ref(), bytes.into());
    let Ok(map) = hyperplex::io::parse_map("x".as_ref(), bytes.into(), &Default::default()) else {
        return;
    };
    let map = map.multiplex.any_map(0).unwrap();
    assert!(map.theta.iter().all(|angle| (0.0..std::f64::consts::TAU).contains(angle)));
    assert!(map.positions().unit_vectors().iter().all(|coordinate| coordinate.abs() <= 1.0 + 1e-9));
});
