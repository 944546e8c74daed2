"""How many attacks end on a named actor, without and with --context; and a random sample of those names to judge.

python benchmarks/context.py RECORDS.jsonl COLUMN SAMPLE.jsonl [--as-of DATE] [--size N]
"""

import argparse
import json
import random
from collections import Counter, deque
from pathlib import Path

from kippwort import Analysis
from kippwort.formats import json_line
from kippwort.study.design import Design, read_day
from kippwort.study.observations import Observations

EARLIER_TEXTS = 5


def observe(path: Path, design: Design) -> Observations:
    """The study of saved records, after printing what its attacks end on."""
    with path.open("rb") as lines:
        study = Observations((Analysis.from_dict(json.loads(line)) for line in lines), design)
    attacks = (each for text in study.texts for each in text.castings if each.stance == "attacked")
    kinds = Counter(study.actors[each.actor].kind for each in attacks)
    shares = ", ".join(f"{count / kinds.total():.1%} {kind}" for kind, count in kinds.most_common())
    print(f"context {design.context}: {kinds.total():,} attacks; {shares}")
    return study


def write_sample(study: Observations, path: Path, size: int) -> None:
    """Random named attacks, each with its mention in brackets and the texts before it."""
    named = [
        (number, index)
        for number, text in enumerate(study.texts)
        for index, each in enumerate(text.castings)
        if each.stance == "attacked" and study.actors[each.actor].kind == "named"
    ]
    chosen, earlier = set(random.Random(0).sample(named, min(size, len(named)))), deque(maxlen=EARLIER_TEXTS)
    with path.open("wb") as sample:
        for number, (text, kept) in enumerate(zip(study.texts, study.sources(), strict=True)):
            for index, each in enumerate(kept.portrayals):
                if (number, index) in chosen:
                    marked = f"{kept.text[: each.start]}[{kept.text[each.start : each.end]}]{kept.text[each.end :]}"
                    name = study.actors[text.castings[index].actor].name
                    sample.write(json_line({"name": name, "group": text.group, "text": marked, "before": [*earlier]}))
            earlier.append(kept.text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("column")
    parser.add_argument("sample", type=Path)
    parser.add_argument("--as-of")
    parser.add_argument("--size", type=int, default=100)
    options = parser.parse_args()
    day = read_day(options.as_of, None)
    observe(options.records, Design(as_of=day))
    write_sample(observe(options.records, Design(context=options.column, as_of=day)), options.sample, options.size)
