"""Reading networks, maps and stored results, and writing networks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from hyperplex import _native
from hyperplex import options as keywords
from hyperplex._call import Call, takes
from hyperplex._inputs import Network, gather, multiplex_of, read_map_file
from hyperplex._labels import Labels
from hyperplex.analysis import Analysis
from hyperplex.maps import Map
from hyperplex.networks import MappedMultiplex, Multiplex, NetworkFormat
from hyperplex.options import Coords, Everywhere, Layers, Read, StrPath
from hyperplex.results import Alignment, Clans, Fit, Members, Predictions, Spectrum, Sweep, Uncertainty
from hyperplex.tables import Column, Table

if TYPE_CHECKING:
    from typing_extensions import Unpack
__all__ = ["convert", "load", "read", "read_map", "report"]


@takes("read")
def read(network: Network, **options: Unpack[Read]) -> Multiplex:
    """Reads a multiplex. Every function that takes a network takes the same, so this only saves reading it again.

    A weight of 0 is no link. Self-loops and unlinked nodes are dropped. Weights, direction and times serve the options
    below and `convert`, and no measure uses them.

    Parameters
    ----------
    network
        A path to a file or folder; a NetworkX or igraph graph, whose edges may have a `layer` attribute; a pymnet
        network; a pandas or Polars frame of links; an adjacency matrix, as a frame or a dense or sparse array; or an
        array or list of edges.
        Or one of these for each layer, in a list (the layers 1, 2, …) or a dict (the layers are its keys).

    Examples
    --------
    >>> import hyperplex
    >>> hyperplex.read({"rail": [("Oslo", "Bergen")], "air": [("Oslo", "Bergen"), ("Oslo", "Bodø")]})
    Multiplex of 3 nodes in 2 layers
    'rail': 1 edges
    'air': 2 edges
    """
    with Call(options) as call:
        return multiplex_of(network, call)


@takes("coords")
def read_map(path: StrPath, **options: Unpack[Coords]) -> Map:
    """Reads a map from an `.inf_coord` file, or from a table of nodes and angles."""
    with Call(options) as call:
        return read_map_file(path, call)


@takes("read")
def convert(
    network: Network,
    output: StrPath,
    *,
    layers: Layers = None,
    to: NetworkFormat | None = None,
    simple: bool = False,
    force: bool = False,
    **options: Unpack[Read],
) -> None:
    """Writes the chosen layers of a network as `.edges`, CSV, `.mpx` or GraphML.

    Parameters
    ----------
    to
        The format, if the name of `output` does not end with it.
    simple
        Write each link once, with no weight, direction or time.
    force
        Replace the file even if it is the input or hyperplex did not write it.
    """
    with Call(options) as call:
        inputs, _ = gather(call, network, layers)
        _native.convert(call.job(), inputs, output, to, simple, force)


class _ReportOptions(keywords.Everywhere, total=False):
    figures: keywords.Formats


@takes("figures")
def report(
    results: StrPath, output: StrPath | None = None, *, force: bool = False, **options: Unpack[_ReportOptions]
) -> None:
    """Writes the page and the figures again from the stored results of an analysis, or of a paper's reproduction.

    Parameters
    ----------
    output
        The folder to write in; by default that of the results.
    force
        Replace files even if hyperplex did not write them.
    """
    with Call(options) as call:
        _native.report(call.job("figures"), results, results if output is None else output, force)


@takes()
def load(path: StrPath, **options: Unpack[Everywhere]) -> Any:
    """Reads back what a command or a result's `save` wrote.

    Returns
    -------
    An `Analysis`, `Fit` or `Sweep` from its folder; a `MappedMultiplex` from a folder of `multiplex.edges` and maps;
    a `Map` from an `.inf_coord` file; a `Table` from a table in TSV, CSV or JSON; a `Multiplex` from any other file;
    and from any other folder, a dict of the networks, maps, tables and subfolders in it.

    Examples
    --------
    >>> import hyperplex, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     hyperplex.generate("gmm", nodes=200).save(folder)
    ...     hyperplex.load(folder, quiet=True).map(1).beta
    2.5
    """
    with Call(options) as call:
        return _load(Path(path), call)


def _load(path: Path, call: Call) -> Any:
    if not path.is_dir():
        suffix = path.suffix.lower()
        if suffix == ".inf_coord":
            return read_map_file(path, call)
        is_table = suffix in (".tsv", ".json") or (suffix == ".csv" and not _lists_links(path))
        return _table(path, call) if is_table else multiplex_of(path, call)
    if (path / "summary.json").exists():
        outcome = _native.read_analysis(call.job(), path)
        names = (_native.Network(outcome, index).names() for index in range(outcome.network_count()))
        return Analysis(outcome, Labels(are_integers=all(Labels.of_file(it).are_integers for it in names)))
    if (path / "fit.json").exists():
        return Fit(_native.read_fit(call.job(), path))
    if (path / "sweep.tsv").exists():
        return _table(path / "sweep.tsv", call)
    if (path / "multiplex.edges").exists():
        multiplex = multiplex_of(path / "multiplex.edges", call)
        found = [_map_file(path, layer, multiplex.layers) for layer in multiplex.layers]
        if not all(found):
            return multiplex
        inputs, labels = gather(call, multiplex, None, found)
        return MappedMultiplex(_native.run(call.job(), "load", inputs), labels)
    kinds = (".inf_coord", ".tsv", ".edges")
    items = [it for it in path.iterdir() if it.suffix in kinds or (it / "multiplex.edges").exists()]
    results = {item.stem: _load(item, call) for item in sorted(items, key=lambda it: (len(it.stem), it))}
    if not results:
        raise ValueError(f"{path} holds no results of hyperplex; to read a network from it, use hyperplex.read")
    return results


def _lists_links(path: Path) -> bool:
    """Whether a CSV file starts as `convert` writes it."""
    with path.open("rb") as file:
        return file.readline(100).startswith(b"source,target,layer")


def _map_file(folder: Path, layer: str, layers: list[str]) -> Path | None:
    # 0.1.0 did not tell apart ids that differ only in letter case.
    stems = [_native.map_stem(layer, layers), _native.map_stem(layer, [])]
    return next(filter(Path.exists, (folder / (stem + end) for stem in stems for end in (".inf_coord", ".tsv"))), None)


def _table(path: Path, call: Call) -> Table:
    handle = _native.read_table(call.job(), path)
    nodes = filter(None, (handle.names(name) for name in handle.headings() if name in _native.NODE_COLUMNS))
    labels = Labels(are_integers=all(Labels.of_file(names).are_integers for names in nodes))
    for kind in (Sweep, Spectrum, Alignment, Clans, Members, Predictions, Uncertainty):
        if {name for name, it in vars(kind).items() if isinstance(it, Column)} <= set(handle.headings()):
            return kind(handle, labels)
    return Table(handle, labels)
