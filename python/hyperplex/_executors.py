"""Handing tasks to a `concurrent.futures` executor or a Dask client, which does all the scheduling."""

import queue
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from typing import Any, Protocol, TypeAlias

from hyperplex import _native
from hyperplex._call import Call


class DaskClient(Protocol):
    def get_executor(self, **options: Any) -> Any: ...


Workers: TypeAlias = Executor | DaskClient


def run_all(
    workers: Workers, function: str, tasks: Sequence[bytes], keep: Callable[[int, Any], None], call: Call, stage: str
) -> None:
    """Runs a native function on each task, and hands `keep` each task's index and result as it comes."""
    # Tasks of earlier calls must not be taken for these, which `pure` would let Dask do.
    executor = workers.get_executor(pure=False) if hasattr(workers, "get_executor") else workers
    if not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures executor or a Dask client, not {workers!r}")
    finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
    indices: dict[Future[Any], int] = {}
    try:
        for index, task in enumerate(tasks):
            future = executor.submit(_run, function, task, call.threads or 1, _native.VERSION)
            indices[future] = index
            future.add_done_callback(finished.put)
            # What finishes while a long list is still being submitted is kept at once.
            while not finished.empty():
                keep(indices.pop(future := finished.get()), future.result())
        while indices:
            call.progress(stage, len(tasks) - len(indices), len(tasks))
            try:
                future = finished.get(timeout=0.2)
            except queue.Empty:
                continue
            keep(indices.pop(future), future.result())
    finally:
        for future in indices:
            future.cancel()


def _run(function: str, task: bytes, threads: int, version: str) -> Any:
    if version != _native.VERSION:
        raise RuntimeError(f"a worker has hyperplex {_native.VERSION}, but the caller has {version}")
    return getattr(_native, function)(Call({"threads": threads, "quiet": True}).job(), task)
