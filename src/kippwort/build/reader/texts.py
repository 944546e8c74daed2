"""The public texts that the reader learns from, cut into passages: a post, a paragraph or a headline each."""

import csv
import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from kippwort.resources.fetch import fetch


class Source(NamedTuple):
    """A resource's genre, and how to get its texts. A `pool` of its own keeps it from swamping its genre."""

    genre: str
    read: Callable[[Path], Iterable[str]]
    pool: str = ""


def _lines(path: Path) -> Iterator[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from file


def _field(position: int, header: bool = False) -> Callable[[Path], Iterator[str]]:
    def read(path: Path) -> Iterator[str]:
        lines = _lines(path)
        if header:
            next(lines)
        return (line.split("\t")[position] for line in lines)

    return read


def _column(name: str, delimiter: str = ",") -> Callable[[Path], Iterator[str]]:
    return lambda path: (row[name] or "" for row in csv.DictReader(_lines(path), delimiter=delimiter))


def _gerntsa(path: Path) -> Iterator[str]:
    # Its makers joined sentences with a second full stop.
    return (json.loads(line)["text"].replace("..", ".") for line in _lines(path))


def _sentences(path: Path) -> Iterator[str]:
    for blank, lines in groupby(_lines(path), key=str.isspace):
        if not blank:
            words = [line.split("\t")[1] for line in lines if not line.startswith("#")]
            yield "".join(word if word in ".,:;?!" else f" {word}" for word in words)


SOURCES = {
    "germeval-2018/germeval2018.training.txt": Source("posts", _field(0)),
    "germeval-2019/training.txt": Source("posts", _field(0)),
    "hasoc-2019/german_dataset.tsv": Source("posts", _field(1, header=True)),
    "polly/hatespeech_polly.csv": Source("posts", _column("Tweet")),
    "germeval-2026/dbo.csv": Source("posts", _column("description", ";")),
    "germeval-2026/def.csv": Source("posts", _column("description", ";")),
    "germeval-2026/vio.csv": Source("posts", _column("description", ";")),
    "gmhp7k/phase3.csv": Source("posts", _column("review_text")),
    "gahd/gahd.csv": Source("posts", _column("text")),
    "tweets/politicians.txt.gz": Source("posts", _lines, "politicians"),
    "potts/train.tsv": Source("chat", _field(2)),
    "comments/train.csv": Source("chat", _column("comment")),
    "bundestag/wp19.tsv.gz": Source("debates", _field(2, header=True)),
    "bundestag/wp20.tsv.gz": Source("debates", _field(2, header=True)),
    "news/wikinews.txt.gz": Source("news", _lines),
    "news/gerntsa.dev.jsonl": Source("news", _gerntsa),
    "news/germeval2014.test.tsv": Source("news", _sentences),
    "news/headlines.txt.gz": Source("headlines", _lines),
}


def tidy(text: str) -> str:
    """The text on one line. Labels' offsets and hashes refer to this form."""
    return " ".join(text.replace("|LBR|", " ").split())


def texts(source: str) -> list[str]:
    """The distinct passages of one resource, in its order."""
    return list(dict.fromkeys(filter(None, map(tidy, SOURCES[source].read(fetch(source))))))
