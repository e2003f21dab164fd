"""Whole analyses, sweeps, and the papers' figures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from hyperplex import _native
from hyperplex import options as keywords
from hyperplex._call import Call, takes, to_json
from hyperplex._executors import Workers, run_all
from hyperplex._inputs import Coords, Network, gather
from hyperplex._labels import Labels
from hyperplex.analysis import Analysis
from hyperplex.options import Everywhere, Layers, StrPath
from hyperplex.results import Sweep
from hyperplex.tables import Tables

if TYPE_CHECKING:
    from typing_extensions import Unpack
__all__ = ["analyze", "demo", "reproduce_clans", "reproduce_mutual", "sweep"]


class _AnalyzeOptions(keywords.Pairs, keywords.Embed, keywords.Spectrum, keywords.Attack, total=False):
    replicates: int | None
    nulls: int | None
    null_order: Literal["own", "original"]
    joint: bool
    sections: Sequence[str]


@takes("analyze", "read", "coords")
def analyze(
    network: Network,
    coords: Coords = None,
    *,
    layers: Layers = None,
    executor: Workers | None = None,
    **options: Unpack[_AnalyzeOptions],
) -> Analysis:
    """Studies each pair of layers: maps, correlation at every scale, clans, robustness and the mutual graph.

    One layer gets a study of its own, as the result's `network`.

    Parameters
    ----------
    network
        Anything that `read` takes.
    coords
        A map for each chosen layer, to use instead of embedding it.
    layers
        The layers to use, by id or name; by default all.
    executor
        A `concurrent.futures` executor or a Dask client, to study the pairs on. Each takes `threads`, by default 1.

    Examples
    --------
    >>> import hyperplex
    >>> planted = hyperplex.generate("mgmm", nodes=512, clan_size=32)
    >>> pair = hyperplex.analyze(planted, coords=planted.maps, nulls=19).pairs[0]
    >>> pair.layers, pair.verdict
    (['1', '2'], 'rearranged')
    """
    with Call(options) as call:
        inputs, labels = gather(call, network, layers, coords)
        if executor is None or not (tasks := (plan := _native.Plan(call.job("analyze"), inputs)).tasks()):
            return Analysis(call.run("analyze", inputs), labels)
        results = [b""] * len(tasks)
        run_all(executor, "run_pair", tasks, results.__setitem__, call, "Studying the pairs")
        return Analysis(plan.finish(call.job(), results), labels)


@takes()
def demo(**options: Unpack[Everywhere]) -> Analysis:
    """Generates a duplex with planted clans and analyses it. The network is the result's `planted`."""
    with Call(options) as call:
        return Analysis(call.run("demo"), Labels(are_integers=True))


@overload
def sweep(
    spec: StrPath | Mapping[str, Any],
    output: StrPath | None = None,
    *,
    executor: Workers | None = None,
    shard: None = None,
    force: bool = False,
    **options: Unpack[Everywhere],
) -> Sweep: ...
@overload
def sweep(
    spec: StrPath | Mapping[str, Any],
    output: StrPath,
    *,
    executor: Workers | None = None,
    shard: str,
    force: bool = False,
    **options: Unpack[Everywhere],
) -> Sweep | None: ...
@takes()
def sweep(
    spec: StrPath | Mapping[str, Any],
    output: StrPath | None = None,
    *,
    executor: Workers | None = None,
    shard: str | None = None,
    force: bool = False,
    **options: Unpack[Everywhere],
) -> Sweep | None:
    """Measures generated networks over a grid of parameters and seeds, as one table.

    Parameters
    ----------
    spec
        A TOML file, or a dict with the same keys: `model`, `seeds`, `measures`, `nulls`, `fixed` and `grid`.
    output
        A folder to keep finished cells and the table in, so that the same call resumes a run that was stopped.
    executor
        A `concurrent.futures` executor or a Dask client, to run the cells on. Each takes `threads`, by default 1.
        The workers need hyperplex, but not the folder.
    shard
        `"I/N"` runs only every N-th cell. The result is then None until all shards are finished.
    force
        Replace the table in `output` even if hyperplex did not write it.

    Examples
    --------
    >>> import hyperplex
    >>> spec = {"measures": ["nmi"], "seeds": 3, "fixed": {"nodes": 300}, "grid": {"g": [0, 0.5, 1]}}
    >>> table = hyperplex.sweep(spec)
    >>> table.columns, len(table)
    (['g', 'seed', 'measure', 'value'], 9)
    """
    with Call(options) as call:
        given = to_json(spec).encode() if isinstance(spec, Mapping) else spec
        cells = _native.Sweep(call.job(), given, output, shard, force)
        if executor is None:
            cells.run(call.job())
        else:
            pending = cells.pending()
            tasks = [cells.task(index) for index in pending]
            run_all(executor, "run_cell", tasks, lambda at, it: cells.keep(pending[at], it), call, "Sweeping")
        table = cells.finish(call.job())
        return None if table is None else Sweep(table)


class _ReproduceClansOptions(keywords.Everywhere, total=False):
    ways: str | Sequence[str]
    replicates: int | None
    nulls: int | None


@takes("reproduce_clans")
def reproduce_clans(
    data: StrPath | None = None, *, maps: StrPath | None = None, **options: Unpack[_ReproduceClansOptions]
) -> Tables:
    """Computes the tables behind "Hidden multiscale organization and robustness of real multiplex networks".

    Parameters
    ----------
    data
        The folder of real multiplexes; without it only the synthetic figures are computed.
    maps
        The folder of the Mercator program's maps; by default `duplexes`, in or beside the data.
    """
    with Call(options) as call:
        return Tables(call.run("reproduce_clans", data=data, maps=maps))


class _ReproduceMutualOptions(keywords.Everywhere, total=False):
    only: str | Sequence[str]
    steps: int
    replicates: int
    rewirings: int | None


@takes("reproduce_mutual")
def reproduce_mutual(data: StrPath | None = None, **options: Unpack[_ReproduceMutualOptions]) -> Tables:
    """Computes the tables behind "Multiplexity amplifies geometry in networks".

    Parameters
    ----------
    data
        The folder of real multiplexes; without it only the synthetic figures are computed.
    """
    with Call(options) as call:
        return Tables(call.run("reproduce_mutual", data=data))
