"""The resemblance of two samples of a real layer, which should be 1, and with one shuffled, which should be 0.

The layers are read from `embedding/` in HYPERPLEX_DATA, or in `shared` beside the repository.
"""

import json
import os
import tempfile
from pathlib import Path

import numpy as np

from timing import ROOT, release, run

DATA = Path(os.environ.get("HYPERPLEX_DATA", ROOT.parent / "shared"))
LAYERS = ["A12_1", "A24_4", "A48_4", "A48_8", "C23_3", "I12_1", "I12_2", "R12_1", "S13_3", "S34_4"]
KEPT = 0.7


def compare(name: str, folder: Path) -> list[float | None]:
    random = np.random.default_rng(0)
    nodes, edges = np.unique(np.loadtxt(DATA / "embedding" / f"{name}.edge", str, usecols=(0, 1)), return_inverse=True)
    samples = [edges.reshape(-1, 2)[random.random(edges.size // 2) < KEPT] for _ in range(3)]
    samples[2] = random.permutation(len(nodes))[samples[2]]
    files = [folder / f"{number}.txt" for number in (1, 2, 3)]
    for file, sample in zip(files, samples, strict=True):
        np.savetxt(file, sample, "%d")
    options = ["--sections", "resemblance", "--pairs", 1, "--min-nodes", 20, "--effort", "fast", "--columns", "u,v"]
    run([release(), "analyze", *files, *options, "-o", folder / name, "--quiet"])
    summary = json.loads((folder / name / "summary.json").read_text())
    return list(summary["resemblance"]["values"][0][1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for layer in LAYERS:
            samples, shuffled = ("none" if it is None else f"{it:.2f}" for it in compare(layer, Path(scratch)))
            print(f"{layer}: samples {samples}, shuffled {shuffled}", flush=True)
