"""Python's own types for what Rust defines have the same keys."""

import dataclasses

import hyperplex


def assert_mirrors(mirror, record):
    """A dataclass has every key of the JSON that it was built from."""
    if dataclasses.is_dataclass(mirror):
        assert {field.name for field in dataclasses.fields(mirror)} == record.keys(), type(mirror)
        for name, value in record.items():
            assert_mirrors(getattr(mirror, name), value)
    elif isinstance(mirror, list):
        for item, value in zip(mirror, record, strict=True):
            assert_mirrors(item, value)
    else:
        assert mirror == record


def test_statistics_have_the_keys_of_the_json():
    triplex = hyperplex.generate("gmm", nodes=200, layers=3, mean_degree=12)
    analysis = hyperplex.analyze(triplex, triplex.maps, nulls=3, rewirings=2, quiet=True)
    for result in (
        analysis,
        analysis.pairs[0],
        hyperplex.mutual(triplex, rewirings=2),
        hyperplex.theory(precision=0.1),
    ):
        mirrors = {name: it for name, it in vars(result).items() if name in result.details and name != "pairs"}
        assert mirrors
        for name, mirror in mirrors.items():
            assert_mirrors(mirror, result.details[name])
