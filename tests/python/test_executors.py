"""Sweeps and analyses give the same table wherever their parts run."""

import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import hyperplex

SPEC = {
    "seeds": 3,
    "measures": ["mutual_clustering", "nmi"],
    "fixed": {"nodes": 300},
    "grid": {"g": [0.2, 1], "beta": {"from": 0.5, "to": 2.5, "steps": 3}},
}
QUICK = {"replicates": 1, "nulls": 3, "rewirings": 0, "effort": "fast"}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(processes=True, **options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(params=["threads", "forked processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("client")
        return
    is_forked = request.param != "threads"
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) if is_forked else ThreadPoolExecutor(2) as pool:
        yield pool


def test_a_forked_child_builds_a_map_as_its_parent_did():
    arguments = [1.0] * 50_000, list(range(50_000, 0, -1))
    hyperplex.Map(*arguments)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert len(pool.apply_async(hyperplex.Map, arguments).get(timeout=60)) == 50_000


def test_a_sweep_equals_the_local_one(executor):
    expected = hyperplex.sweep(SPEC, threads=1)
    assert len(expected) == 3 * 2 * 2 * 3
    assert hyperplex.sweep(SPEC, executor=executor) == expected


def test_an_analysis_equals_the_local_one(executor):
    network = hyperplex.generate("gmm", nodes=150, layers=3, mean_degree=10)
    expected = hyperplex.analyze(network, **QUICK)
    found = hyperplex.analyze(network, executor=executor, **QUICK)
    assert len(found.pairs) == 3
    assert found.details == expected.details
    assert [pair.attack for pair in found.pairs] == [pair.attack for pair in expected.pairs]


def test_an_error_on_a_worker_reaches_the_caller(executor, planted):
    with pytest.raises(ValueError, match="no coordinates"):
        hyperplex.analyze(planted, [{1: 0.0}] * 2, executor=executor)


def test_a_sweep_survives_a_killed_dask_worker(client):
    spec = SPEC | {"seeds": 20, "fixed": {"nodes": 1000}}
    processes = client.run(os.getpid)
    killed = []

    def kill_a_busy_worker(_stage, done, _steps):
        busy = [worker for worker, tasks in client.processing().items() if tasks] if done and not killed else []
        if busy:
            killed.append(processes[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    table = hyperplex.sweep(spec, executor=client, progress=kill_a_busy_worker)
    assert killed
    assert killed[0] not in client.run(os.getpid).values()
    assert table == hyperplex.sweep(spec)


class Counting(ThreadPoolExecutor):
    submitted = 0

    def submit(self, *arguments):
        self.submitted += 1
        return super().submit(*arguments)


def test_an_executor_finishes_what_a_shard_began(tmp_path):
    assert hyperplex.sweep(SPEC, tmp_path, shard="1/3") is None
    with Counting(2) as executor:
        table = hyperplex.sweep(SPEC, tmp_path, executor=executor)
    assert executor.submitted == 12
    assert table == hyperplex.sweep(SPEC) == hyperplex.load(tmp_path)


@pytest.mark.parametrize(
    ("spec", "options", "error", "message"),
    [
        ({"grid": {"gee": [1]}}, {}, ValueError, "no option"),
        ({"grid": {"g": [0.5, 2]}}, {}, ValueError, "at g = 2"),
        ({"measures": ["joy"]}, {}, ValueError, "mutual_clustering"),
        (SPEC, {"shard": "1/2"}, ValueError, "needs `output`"),
        (SPEC, {"executor": 4}, TypeError, "executor must be"),
    ],
)
def test_a_bad_sweep_is_refused(spec, options, error, message):
    with pytest.raises(error, match=message):
        hyperplex.sweep(spec, **options)
