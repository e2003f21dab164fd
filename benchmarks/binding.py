"""Each call from Python, with NumPy arrays in and out, beside the same call from Rust on the same network.

Usage: pip install . && python3 benchmarks/binding.py [--nodes N] [--repeats N] [CALL…]
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from functools import partial

import numpy as np

import hyperplex
from timing import release


def python_calls(nodes: int) -> dict[str, Callable[[], object]]:
    planted = hyperplex.generate("gmm", nodes=nodes)
    edges = [planted.edge_indices(layer).astype(np.int64) for layer in planted.layers]
    angles = [map.theta.copy() for map in planted.maps]

    def generate() -> object:
        network = hyperplex.generate("gmm", nodes=nodes)
        return [(network.edge_indices(layer), network.map(layer).theta) for layer in network.layers]

    return {
        "generate": generate,
        "info": lambda: hyperplex.info(edges, quiet=True).pairs.to_dict(),
        "attack": lambda: hyperplex.attack(edges, quiet=True).to_dict(),
        "mutual": lambda: hyperplex.mutual(edges, quiet=True).to_dict(),
        "spectrum": lambda: hyperplex.spectrum(coords=angles, quiet=True).to_dict(),
        "alignment": lambda: hyperplex.alignment(coords=angles, quiet=True).to_dict(),
        "clans": lambda: hyperplex.clans(coords=angles, quiet=True).to_dict(),
        "zoom": lambda: hyperplex.zoom(edges, angles, quiet=True)[0].edge_indices(1),
        "null": lambda: hyperplex.null(edges, angles, quiet=True).edge_indices(2),
        "embed": lambda: hyperplex.embed(edges[0], effort="fast", quiet=True).map().theta,
    }


def ask(rust: subprocess.Popen[str], call: str) -> None:
    assert rust.stdin and rust.stdout  # noqa: PT018
    print(call, file=rust.stdin, flush=True)
    if not rust.stdout.readline():
        raise SystemExit(f"the Rust call {call} failed")


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="*", help="by default all")
    parser.add_argument("--nodes", type=int, default=10**6)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    calls = python_calls(options.nodes)
    command = [str(release("examples/binding")), str(options.nodes)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rust:
        ask(rust, "ready")
        for name in options.calls or calls:
            # In turns, so that other load on the machine falls on both alike.
            turns = [(seconds(calls[name]), seconds(partial(ask, rust, name))) for _ in range(options.repeats)]
            python, native = np.min(turns, axis=0)
            print(f"{name}: Python {python:.3g} s, Rust {native:.3g} s, ratio {python / native:.2f}", flush=True)


if __name__ == "__main__":
    main()
