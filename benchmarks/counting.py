"""How long the report takes on saved records: `python benchmarks/counting.py TEXTS RECORDS`.

TEXTS is any input of short texts. Their findings are made up, so that no reader has to run. The baseline is
`json.loads` on each line of the records. All times are CPU time.
"""

import json
import random
import re
import resource
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from kippwort.corpus.documents import Inputs
from kippwort.formats import json_line
from kippwort.results import Analysis, Cue, Portrayal, Provenance

# Any noun after an article is taken for an actor, which gives more of them than real records have.
NOUN = re.compile(r"\b[Dd](?:er|ie) ([A-ZÄÖÜ]\w+)")
PORTRAYING = 0.8  # Of the texts that have such a noun.
WORD = re.compile(r"\b[a-zäöüß]{6,}")


def records(path: Path) -> Iterator[Analysis]:
    """The texts over and over, from 20 sources and three years, each with a cue and some with a target."""
    chance, provenance = random.Random(0), Provenance("0", "none", "none")
    for number, text in enumerate(cycle(entry.document.text for entry in Inputs([path]))):
        word, noun = WORD.search(text), NOUN.search(text)
        cues = (Cue(*word.span(), word[0], -1.0, -1.0, "lexicon", force=0.5, confidence=0.9),) if word else ()
        targets = ()
        if noun and cues and chance.random() < PORTRAYING:
            targets = (Portrayal(noun[1], *noun.span(1), "agent", "target", "writer", -1.0, cues, 0.9),)
        day = date(2021, 1, 1) + timedelta(chance.randrange(1095))
        meta = {"source": f"source {chance.randrange(20)}", "date": day.isoformat()}
        yield Analysis(
            number, f"{text} {number}", meta, -0.5, chance.random() * bool(targets), cues, targets, provenance
        )


def measure(texts: Path, size: int, folder: Path) -> None:
    """Print what the report costs on so many records."""
    path, portraying = folder / "records.jsonl", 0
    with path.open("wb") as file:
        for record in islice(records(texts), size):
            portraying += bool(record.portrayals)
            file.write(json_line(record.to_dict()))
    start = time.process_time()
    with path.open(encoding="utf-8") as file:
        deque(map(json.loads, file), 0)
    baseline = time.process_time() - start
    page = folder / "report.html"
    subprocess.run([sys.executable, "-m", "kippwort", "report", path, "-o", page], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{size:,} records, {portraying / size:.0%} with a portrayal; a page of {page.stat().st_size / 1e6:.0f} MB")
    print(f"{seconds:.1f} s, {seconds / baseline:.1f} times the baseline; {usage.ru_maxrss >> 10} MB of memory")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]), int(sys.argv[2]), Path(scratch))
