"""CPU time of `kippwort analyze` against stock spaCy parsing the same texts, and the time of each interface.

Run: KIPPWORT_MIRROR=FOLDER python benchmarks/speed.py [corpora] [workers] [start]
Every figure is the best of a few whole processes, run in turns, so that both sides meet the same machine.
"""

import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from kippwort.resources.fetch import fetch
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline

ROUNDS = 3
WORDS = 150_000
KIPPWORT = [sys.executable, "-m", "kippwort"]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
TEXTS = "import json, sys; texts = (json.loads(line)['text'] for line in open(sys.argv[1], encoding='utf-8'))\n"
STOCK = TEXTS + "import spacy\nfor doc in spacy.load(sys.argv[2]).pipe(texts, batch_size=64): pass"
PYTHON = TEXTS + "import kippwort\nfor record in kippwort.Analyzer().pipe(texts): pass"
COMPONENT = TEXTS + "import spacy; nlp = spacy.blank('de'); nlp.add_pipe('kippwort')\nfor doc in nlp.pipe(texts): pass"


def posts() -> Iterator[str]:
    """Tweets, then other short posts."""
    with fetch("germeval-2018/germeval2018.training.txt").open(encoding="utf-8") as lines:
        yield from (line.split("\t")[0].replace("|LBR|", "\n") for line in lines)
    with fetch("gahd/gahd.csv").open(encoding="utf-8", newline="") as file:
        yield from (row["text"] for row in csv.DictReader(file))


def articles() -> Iterator[str]:
    """Whole speeches."""
    with gzip.open(fetch("bundestag/wp20.tsv.gz"), "rt", encoding="utf-8") as lines:
        for _, rows in groupby((line.rstrip("\n").split("\t") for line in lines), key=lambda row: row[0]):
            yield "\n".join(row[-1] for row in rows)


def write_corpus(texts: Iterator[str], path: Path, wanted: int) -> int:
    """Write distinct texts as JSON Lines until there are enough words, and say how many there are."""
    words, seen = 0, set()
    with path.open("w", encoding="utf-8") as file:
        while words < wanted:
            if (text := next(texts)) not in seen:
                seen.add(text)
                words += len(text.split())
                print(json.dumps({"text": text}), file=file)
    return words


def best_times(commands: dict[str, list[str]]) -> dict[str, tuple[float, float]]:
    """The lowest CPU and wall seconds of each command."""
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            before, started = os.times(), time.perf_counter()
            subprocess.run(command, check=True, capture_output=True, env=os.environ | ONE_THREAD)
            after = os.times()
            cpu = after.children_user + after.children_system - before.children_user - before.children_system
            times[name].append((cpu, time.perf_counter() - started))
    return {name: (min(cpu for cpu, _ in runs), min(wall for _, wall in runs)) for name, runs in times.items()}


def corpora(path: Path) -> None:
    """Each interface against the stock pipeline."""
    for name, texts in (("posts", posts()), ("articles", articles())):
        words = write_corpus(texts, path, WORDS)
        times = best_times(
            {
                "stock spaCy": [sys.executable, "-c", STOCK, str(path), str(locate_pipeline(DEFAULT_PARSER))],
                "command": [*KIPPWORT, "analyze", str(path), "--jobs", "1"],
                "Python": [sys.executable, "-c", PYTHON, str(path)],
                "component": [sys.executable, "-c", COMPONENT, str(path)],
            }
        )
        for interface, (cpu, _) in times.items():
            print(
                f"{name}, {words:,} words\t{interface}\t{cpu:.1f} s CPU\t{cpu / times['stock spaCy'][0]:.2f} of stock"
            )


def workers(path: Path) -> None:
    """Two workers against one."""
    words = write_corpus(articles(), path, 8 * WORDS)
    times = best_times({jobs: [*KIPPWORT, "analyze", str(path), "--jobs", jobs] for jobs in "12"})
    print(f"articles, {words:,} words\ttwo workers\t{times['1'][1] / times['2'][1]:.2f} times as fast as one")


def start(path: Path) -> None:
    """Small inputs, where starting up is most of the time."""
    import kippwort

    commands = {
        "--help": ["--help"],
        "lookup": ["lookup", "Steuerschmarotzer", "verhindern"],
        "explain": ["explain", "Der Minister ist kein Lügner."],
        "report --sample": ["report", "--sample", "-o", str(path.with_suffix(".html"))],
    }
    for name, (_, wall) in best_times({name: KIPPWORT + each for name, each in commands.items()}).items():
        print(f"{name}\t{wall:.2f} s")
    texts = [text for text, _ in zip(posts(), range(300), strict=False)]
    kippwort.analyze("Geladen.")
    started = time.perf_counter()
    for text in texts:
        kippwort.analyze(text)
    print(f"one post in Python, once loaded\t{(time.perf_counter() - started) / len(texts) * 1000:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (corpora, workers, start):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(folder, "texts.jsonl"))
