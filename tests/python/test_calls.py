"""How calls behave: options, errors, progress, the GIL and Ctrl-C."""

import doctest
import importlib
import inspect
import os
import pkgutil
import signal
import subprocess
import sys
import threading
import typing

import numpy as np
import pytest
from typing_extensions import Unpack

import hyperplex

FUNCTIONS = [it for name in hyperplex.__all__ if inspect.isfunction(it := getattr(hyperplex, name))]
MODULES = ["hyperplex", *(it.name for it in pkgutil.iter_modules(hyperplex.__path__, "hyperplex."))]
EXAMPLES = [it for name in MODULES for it in doctest.DocTestFinder().find(importlib.import_module(name))]

# It would run for hours.
ENDLESS = "hyperplex.analyze(hyperplex.generate('gmm', nodes=20_000), replicates=1000, nulls=1000, progress=report)"


@pytest.mark.parametrize("example", [it for it in EXAMPLES if it.examples], ids=lambda it: it.name)
def test_docstring_examples(example):
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda it: it.__name__)
def test_the_typed_keywords_are_the_options_of_the_library(function):
    source = inspect.unwrap(function)
    (keywords,) = typing.get_args(eval(source.__annotations__["options"], source.__globals__ | {"Unpack": Unpack}))
    options = inspect.signature(function).parameters.keys() - inspect.signature(source).parameters.keys()
    assert keywords.__optional_keys__ == options
    assert all(f"\n{name}\n    " in function.__doc__ for name in options)


def test_numpy_is_the_only_library_imported():
    code = "import sys, numpy; known = set(sys.modules); import hyperplex; print(*sys.modules.keys() - known)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names <= {"hyperplex", "numpy"}


def test_numpy_values_serve_as_options():
    plain = hyperplex.generate("gmm", nodes=200, beta=[2, 3], seed=1)
    assert hyperplex.generate("gmm", nodes=2e2, beta=np.array([2, 3]), seed=np.int8(1)).summary == plain.summary


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"node": 5}, TypeError, "no argument 'node'; it takes model, nodes"),
        ({"nodes": -5}, ValueError, "nodes cannot be -5"),
        ({"nodes": 100, "mean_degree": 500}, ValueError, "mean.degree"),
        ({"beta": float("nan")}, ValueError, "beta|β"),
        ({"kappa": "flat"}, ValueError, "pareto"),
        ({"seed": -1}, ValueError, "seed must be a whole number"),
        ({"threads": 0}, ValueError, "threads must be a whole number"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        hyperplex.generate("gmm", **options)


def test_other_threads_run_during_a_call_and_an_error_in_progress_stops_it():
    heard, other_ran = threading.Event(), threading.Event()

    def report(stage, done, steps):
        assert stage
        assert done <= steps
        heard.set()
        if other_ran.is_set():
            raise InterruptedError

    threading.Thread(target=lambda: heard.wait() and other_ran.set(), daemon=True).start()
    with pytest.raises(InterruptedError):
        eval(ENDLESS, {"hyperplex": hyperplex, "report": report})


def test_ctrl_c_stops_a_call_and_the_interpreter_lives_on():
    code = f"""
import hyperplex, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
# A built-in, so that no Python code runs in which the signal could be noticed by chance.
report = print
try:
    {ENDLESS}
except KeyboardInterrupt:
    print("stopped", len(hyperplex.generate("s1", nodes=100)))
"""
    with subprocess.Popen([sys.executable, "-u", "-c", code], stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].endswith("stopped 100\n")
        finally:
            process.kill()


def test_a_terminal_shows_a_bar():
    ours, theirs = os.openpty()
    code = f"import hyperplex; report = None; {ENDLESS}"
    with subprocess.Popen([sys.executable, "-c", code], stderr=theirs) as process, os.fdopen(ours, "rb") as terminal:
        os.close(theirs)
        try:
            shown = b""
            while b"%" not in shown:
                shown += terminal.read1()
        finally:
            process.kill()
    assert b"----]" in shown
