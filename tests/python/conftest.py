"""What the package's tests share."""

import os
import subprocess
from pathlib import Path

import matplotlib
import pytest

import hyperplex

matplotlib.use("agg")


@pytest.fixture(scope="session")
def command():
    """Runs the Rust program, and returns what it prints."""
    program = os.environ.get("HYPERPLEX", "hyperplex")

    def run(*words):
        return subprocess.run([program, *map(str, words)], stdout=subprocess.PIPE, text=True, check=True).stdout

    return run


@pytest.fixture(scope="session")
def files_in():
    """The content of each file in a folder."""
    return lambda folder: {
        str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


@pytest.fixture(scope="session")
def planted():
    return hyperplex.generate("mgmm", nodes=256, clan_size=16, mean_degree=10, seed=1)


@pytest.fixture(scope="session")
def stored(planted, tmp_path_factory):
    """The folder of `planted`."""
    folder = tmp_path_factory.mktemp("planted")
    planted.save(folder)
    return folder


@pytest.fixture(scope="session")
def analysis(planted):
    return hyperplex.analyze(planted, replicates=2, nulls=4, rewirings=2, effort="fast", quiet=True)
