"""Loading an edge list beside NetworKit and igraph, and how each format's cost grows with its size.

    python benchmarks/reading.py peers [--lines N]
    python benchmarks/reading.py growth [--lines N]

hyperplex is timed as the whole process `info`, the peers as their reading call alone.
"""

import argparse
import gzip
import multiprocessing
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from timing import Run, print_ratio, release, run

Link = tuple[int, int, int]

PEERS = {
    "NetworKit": ("networkit", "networkit.graphio.EdgeListReader(' ', 0).read(path)"),
    "igraph": ("igraph", "igraph.Graph.Read_Edgelist(path, directed=False)"),
}
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def links(count: int, first_id: int = 0) -> Iterator[Link]:
    """Random links in two layers on `count // 10` nodes, in no order: the worst case for the cache."""
    rng = np.random.default_rng(0)
    for start in range(0, count, 10**5):
        size = min(10**5, count - start)
        ends = rng.integers(first_id, first_id + count // 10, (2, size))
        yield from zip(
            rng.integers(1, 3, size).tolist(),
            ends[0].tolist(),
            ends[1].tolist(),
            strict=True,
        )


def write(path: Path, rows: Iterable[str], top: str = "", bottom: str = "") -> None:
    with gzip.open(path, "wt", compresslevel=1) if path.suffix == ".gz" else path.open("w") as file:
        file.write(top)
        file.writelines(rows)
        file.write(bottom)


def write_zip(path: Path, count: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        rows = "".join(f"{u},{v},{layer}\n" for layer, u, v in links(count))
        archive.writestr("edges.csv", "# source, target, layer\n" + rows)
        archive.writestr(
            "nodes.csv",
            "# index, name\n" + "".join(f"{u},n{u}\n" for u in range(count // 10)),
        )


def write_xlsx(path: Path, count: int) -> None:
    def relation(kind: str, target: str) -> str:
        return f'<Relationships><Relationship Id="r" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'

    header = "".join(f'<c t="inlineStr"><is><t>{word}</t></is></c>' for word in ("layer", "from", "to"))
    rows = "".join(f"<row><c><v>{k}</v></c><c><v>{u}</v></c><c><v>{v}</v></c></row>" for k, u, v in links(count))
    sheets = '<sheets><sheet name="links" sheetId="1" r:id="r"/></sheets>'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("_rels/.rels", relation("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/1.xml"))
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{RELATIONS}">{sheets}</workbook>')
        archive.writestr(
            "xl/worksheets/1.xml",
            f"<worksheet><sheetData><row>{header}</row>{rows}</sheetData></worksheet>",
        )


def text(row: str, top: str = "", node: str = "", middle: str = "", bottom: str = "") -> Callable[[Path, int], None]:
    """A writer of `top`, a `node` for each node, `middle`, a `row` for each link, and `bottom`."""

    def writer(path: Path, count: int) -> None:
        nodes = "".join(node.format(u) for u in range(count // 10))
        write(
            path,
            (row.format(*link) for link in links(count)),
            top + nodes + middle,
            bottom,
        )

    return writer


FORMATS = {
    "edges": text("{} {} {} 1\n"),
    "edges.gz": text("{} {} {} 1\n"),
    "csv": text('"node number {1}","node number {2}",tie {0}\n', "source,target,layer\n"),
    "mpx": text("{1},{2},{0}\n", "#TYPE\nmultiplex\n#ACTORS\n", "{}\n", "#EDGES\n"),
    "net": text("{} {} {} 1\n", "*Vertices\n", '{0} "n{0}"\n', "*Intra\n"),
    "gml": text(
        "edge [ layer {} source {} target {} ]\n",
        "graph [\n",
        'node [ id {0} label "n{0}" ]\n',
        "",
        "]\n",
    ),
    "graphml": text(
        '<edge source="{1}" target="{2}"><data key="layer">{0}</data></edge>\n',
        "<graphml><graph>\n",
        '<node id="{}"/>\n',
        bottom="</graph></graphml>\n",
    ),
    "zip": write_zip,
    "xlsx": write_xlsx,
}


def apart(writer: Callable[[Path, int], None], path: Path, count: int) -> None:
    """Writes a file in another process, since a child's peak memory starts at its parent's."""
    process = multiprocessing.get_context("fork").Process(target=writer, args=(path, count))
    process.start()
    process.join()


def load(path: Path, *options: object) -> Run:
    return run([release(), "info", path, "--pairs", 0, *options], repeats=3)


def against_peers(folder: Path, lines: int) -> None:
    path = folder / "links.txt"
    write(path, (f"{u} {v}\n" for _, u, v in links(lines)))
    ours, alone = load(path), load(path, "--threads", 1)
    print(f"hyperplex: {ours.seconds:.2f} s and {ours.megabytes:.0f} MB; {alone.seconds:.2f} s on one thread")
    for name, (module, call) in PEERS.items():
        timed = f"import {module}, sys, time; path = sys.argv[1]; t = time.time(); g = {call}; print(time.time() - t)"
        print_ratio(
            f"{lines} lines",
            ours.seconds,
            name,
            float(run([sys.executable, "-c", timed, path]).output),
        )
    write(path, (f"{u} {v}\n" for _, u, v in links(lines, first_id=10**12)))
    large = load(path)
    print(f"with ids from 10^12: {large.seconds:.2f} s and {large.megabytes:.0f} MB")


def growth(folder: Path, lines: int) -> None:
    for extension, writer in FORMATS.items():
        path = folder / f"links.{extension}"
        most = min(lines, 10**6) if extension == "xlsx" else lines  # a sheet has 2^20 rows
        runs = []
        for count in (most // 10, most):
            apart(writer, path, count)
            runs.append(load(path))
        small, large = runs
        print(
            f"{extension}: {most} links in {large.seconds:.2f} s and {large.megabytes:.0f} MB; against a tenth of "
            f"them, {large.seconds / small.seconds:.1f} times the time and "
            f"{large.megabytes / small.megabytes:.1f} times the memory",
            flush=True,
        )
        path.unlink()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["peers", "growth"])
    parser.add_argument("--lines", type=int, default=10**7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (against_peers if arguments.job == "peers" else growth)(Path(scratch), arguments.lines)
