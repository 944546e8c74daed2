"""How fast files become documents, without any analysis: `python benchmarks/reading.py [POSTS [FILE ...]]`.

Each kind of file is read by a new process: first with 20 posts, which shows what the start costs, then with a twentieth
of POSTS, and then with all. The baseline is a bare parser on the largest file. All times are CPU time.
"""

import csv
import gzip
import json
import multiprocessing
import resource
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from kippwort.corpus.documents import Inputs


def json_lines(path: Path) -> None:
    """Parse each line."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        deque(map(json.loads, file), 0)


def csv_rows(path: Path) -> None:
    """Parse each row."""
    with path.open(encoding="utf-8", newline="") as file:
        deque(csv.DictReader(file), 0)


def members(path: Path) -> Iterator[bytes]:
    """The content of each file in a zip archive."""
    with ZipFile(path) as archive:
        yield from map(archive.read, archive.infolist())


BARE_PARSERS: dict[str, Callable[[Path], Any]] = {
    "jsonl ndjson gz": json_lines,
    "json js": lambda path: json.loads(path.read_bytes().removeprefix(b"window.YTD.tweet.part1 =")),
    "csv": csv_rows,
    "txt srt": lambda path: path.read_text("utf-8").splitlines(),
    "xlsx ods": lambda path: import_module("python_calamine").load_workbook(path).get_sheet_by_index(0).to_python(),
    "parquet": lambda path: import_module("pyarrow.parquet").ParquetFile(path).read().to_pylist(),
    "docx": lambda path: import_module("xml.etree.ElementTree").fromstring(next(members(path))),
    "pdf": lambda path: [
        page.get_textpage().get_text_bounded() for page in import_module("pypdfium2").PdfDocument(path)
    ],
    "html": lambda path: import_module("selectolax.lexbor").LexborHTMLParser(path.read_bytes()).text(),
    "zip": lambda path: list(members(path)),
    "folder": lambda path: [each.read_text("utf-8") for each in path.iterdir()],
}


def seconds(work: Callable[[Path], Any], path: Path) -> float:
    """The CPU time of one call."""
    start = time.process_time()
    work(path)
    return time.process_time() - start


def read(path: Path) -> None:
    """Make documents of a file, all of which must have a text."""
    if not all(entry.document.text for entry in Inputs([path])):
        raise ValueError(f"{path.name} was not read whole")


def measure(paths: list[Path]) -> tuple[float, ...]:
    """The seconds for each file, the peak memory in MB, and the bare parser's seconds for the last file."""
    ours = [seconds(read, path) for path in paths]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    parse = next(each for suffixes, each in BARE_PARSERS.items() if paths[0].suffix[1:].lower() in suffixes.split())
    parse(paths[0])  # Its imports do not count.
    return *ours, peak, seconds(parse, paths[-1])


def main() -> None:
    """Print a row for each kind of file."""
    from reading_files import KINDS, write  # The measuring processes must not inherit its libraries.

    large = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    counts = (20, large // 20, large)
    print(f"kind\tfile\tstart, ms\tposts a second of {counts[1]:,}\tof {large:,}\ttime ÷ bare parser's\tpeak MB")
    for name in sys.argv[2:] or KINDS:
        with TemporaryDirectory() as scratch, multiprocessing.get_context("forkserver").Pool(1) as process:
            paths = [write(Path(scratch, str(count), name), count) for count in counts]
            start, few, many, peak, bare = process.apply(measure, [paths])
        figures = (f"{each:,.0f}" for each in (1000 * start, counts[1] / few, large / many))
        print(KINDS[name][0], name, *figures, f"{many / bare:.1f}", f"{peak:.0f}", sep="\t", flush=True)


if __name__ == "__main__":
    main()
