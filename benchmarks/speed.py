"""CPU time of `kippwort analyze` against stock spaCy parsing the same texts, and the time of each interface.

Run: KIPPWORT_MIRROR=FOLDER python benchmarks/speed.py [interfaces] [networks] [workers] [start]
Every figure is from whole processes, run in turns, so that both sides meet the same machine.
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
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple

from kippwort.resources.fetch import fetch
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline

ROUNDS = 3
WORDS = 150_000
KIPPWORT = [sys.executable, "-m", "kippwort"]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
TEXTS = "import json, sys; texts = (json.loads(line)['text'] for line in open(sys.argv[1], encoding='utf-8'))\n"
# spaCy would spend seconds on importing torch, which it does not need, if that is installed.
TEXTS += "sys.modules['torch'] = None\n"
STOCK = TEXTS + "import spacy\nfor doc in spacy.load(sys.argv[2]).pipe(texts, batch_size=64): pass"
PYTHON = TEXTS + "import kippwort\nfor record in kippwort.Analyzer().pipe(texts): pass"
FRAME = TEXTS + "import kippwort, pandas; kippwort.Study(pandas.DataFrame({'text': list(texts)}), jobs=1).actors"
COMPONENT = TEXTS + "import spacy; nlp = spacy.blank('de'); nlp.add_pipe('kippwort')\nfor doc in nlp.pipe(texts): pass"


class Cost(NamedTuple):
    """Seconds, and the peak of memory on Linux."""

    cpu: float
    wall: float
    kilobytes: int


def posts() -> Iterator[str]:
    """Tweets, then other short posts."""
    with fetch("germeval-2018/germeval2018.training.txt").open(encoding="utf-8") as lines:
        yield from (line.split("\t")[0].replace("|LBR|", "\n") for line in lines)
    with fetch("gahd/gahd.csv").open(encoding="utf-8", newline="") as file:
        yield from (row["text"] for row in csv.DictReader(file))


def speeches() -> Iterator[str]:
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


def best_costs(commands: dict[str, list[str]], rounds: int = ROUNDS) -> dict[str, Cost]:
    """The lowest costs of each command."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            started = time.perf_counter()
            child = subprocess.Popen(command, stdout=DEVNULL, stderr=DEVNULL, env=os.environ | ONE_THREAD)
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                raise SystemExit(f"{name} failed")
            costs[name].append(Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss))
    return {name: Cost(*map(min, zip(*runs, strict=True))) for name, runs in costs.items()}


def against_stock(path: Path, wanted: int, commands: dict[str, list[str]], rounds: int) -> None:
    """Print each command's share of the stock pipeline's time, on both corpora."""
    stock = {"stock spaCy": [sys.executable, "-c", STOCK, str(path), str(locate_pipeline(DEFAULT_PARSER))]}
    for name, texts in (("posts", posts()), ("speeches", speeches())):
        words = write_corpus(texts, path, wanted)
        costs = best_costs(stock | commands, rounds)
        for command, cost in costs.items():
            share = cost.cpu / costs["stock spaCy"].cpu
            print(f"{name}, {words:,} words\t{command}\t{cost.cpu:.1f} s CPU\t{share:.2f} of stock", flush=True)


def interfaces(path: Path) -> None:
    """Each way of using the small reader."""
    commands = {
        "command": [*KIPPWORT, "analyze", str(path), "--jobs", "1"],
        "report": [*KIPPWORT, "report", str(path), "--jobs", "1", "-o", str(path.with_suffix(".html"))],
    }
    scripts = {"Python": PYTHON, "data frame": FRAME, "component": COMPONENT}
    commands |= {name: [sys.executable, "-c", script, str(path)] for name, script in scripts.items()}
    against_stock(path, WORDS, commands, ROUNDS)


def networks(path: Path) -> None:
    """The small reader beside slower networks, on a fifth of the words. It needs the extra `bert`."""
    from bert_classifier import classify

    from kippwort.build.reader.export import export_exact, read_student
    from kippwort.reader.loading import Reader

    exact = replace(small := Reader.open("small"), folder=path.parent)
    export_exact(read_student(small.weights), exact.weights)
    exact.save()
    classify([])  # It is trained on first use.
    readers = {"small": "small", "small without 8-bit kernels": str(exact.folder), "large": "large"}
    commands = {name: [*KIPPWORT, "analyze", str(path), "-j1", "--reader", each] for name, each in readers.items()}
    commands["BERT classifier"] = [sys.executable, str(Path(__file__).with_name("bert_classifier.py")), str(path)]
    against_stock(path, WORDS // 5, commands, 1)


def workers(path: Path) -> None:
    """Two workers against one, and the memory of a process whose caches are full."""
    words = write_corpus(speeches(), path, 12 * WORDS)
    one, two = best_costs({jobs: [*KIPPWORT, "analyze", str(path), "--jobs", jobs] for jobs in "12"}, 1).values()
    print(f"speeches, {words:,} words\ttwo workers\t{one.wall / two.wall:.2f} times as fast as one")
    print(f"speeches, {words:,} words\tone worker\t{one.kilobytes / 1024:.0f} MB at most")


def start(path: Path) -> None:
    """Small inputs, where starting up is most of the time."""
    import kippwort

    commands = {
        "--help": ["--help"],
        "lookup": ["lookup", "Steuerschmarotzer", "verhindern"],
        "explain": ["explain", "Der Minister ist kein Lügner."],
        "report --sample": ["report", "--sample", "-o", str(path.with_suffix(".html"))],
    }
    for name, cost in best_costs({name: KIPPWORT + each for name, each in commands.items()}).items():
        print(f"{name}\t{cost.wall:.2f} s")
    texts = [text for text, _ in zip(posts(), range(300), strict=False)]
    kippwort.analyze("Geladen.")
    started = time.perf_counter()
    for text in texts:
        kippwort.analyze(text)
    print(f"one post in Python, once loaded\t{(time.perf_counter() - started) / len(texts) * 1000:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (interfaces, networks, workers, start):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(folder, "texts.jsonl"))
