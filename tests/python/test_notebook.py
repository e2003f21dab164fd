"""The tutorial notebook runs."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient


def test_the_tutorial_runs_and_draws(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/tutorial.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [kind for cell in notebook.cells for it in cell.get("outputs", []) for kind in it.get("data", {})]
    assert shown.count("image/png") == 3
    assert "text/html" in shown
    assert (tmp_path / "results/summary.json").exists()
