"""The project's labelled passages. It holds offsets and hashes, and finds the texts in the resources."""

import csv
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from kippwort.build.reader.notation import read_labels
from kippwort.build.reader.texts import texts, tidy
from kippwort.errors import ResourceError
from kippwort.progress import console
from kippwort.resources.fetch import fetch
from kippwort.study.passages import Passage, text_hash

DATA = Path(__file__).with_name("data")
FORMAT = 1
# In the order in which the teacher first meets them. `own` are sentences written for the project.
ROUNDS = (
    ("seed", "random-1"),
    ("random-2", "own-1"),
    ("unsure-1", "own-2"),
    ("own-3",),
    ("unsure-2", "own-4"),
    ("unsure-3",),
    ("unsure-4", "own-5", "own-6"),
)
TRAINING = tuple(name for names in ROUNDS for name in names)
GERMEVAL = "germeval-2018/germeval2018.training.txt"

_NOT_TELLING = re.compile(r"@\w+|https?\S+|\W")
_TELLING_LETTERS = 70


def labelled(name: str) -> list[Passage]:
    """A training round, or `practice`."""
    if name.startswith("own"):
        return list(_own(name))
    return [Passage.from_labels(text, row) for text, row in _rows(name)]


def twice_labelled() -> list[tuple[Passage, Passage]]:
    """The test set. Its errors are not to be read."""
    return [(Passage.from_labels(text, row), Passage.from_labels(text, row["second"])) for text, row in _rows("test")]


@cache
def available(source: str) -> dict[str, str]:
    """A source's passages by their hashes. Empty, with a message, if it cannot be had."""
    try:
        return {text_hash(text): text for text in texts(source)}
    except ResourceError as error:
        console.print(f"Going on without {source}: {error}")
        return {}


def gist(text: str) -> str:
    """What a post shares with its copies in other collections."""
    return _NOT_TELLING.sub("", text.lower())[:_TELLING_LETTERS]


@cache
def learnt() -> frozenset[str]:
    """The gists of all labelled passages that the readers are trained on."""
    return frozenset(gist(passage.text) for name in TRAINING for passage in labelled(name))


def is_held_out(family: str) -> bool:
    """Whether an example belongs to the third of a public set that is only measured."""
    return zlib.crc32(family.encode()) % 3 == 0


def germeval() -> Iterator[tuple[str, bool, bool]]:
    """Each tweet of GermEval 2018, whether people found it offensive, and whether it is held out."""
    for line in fetch(GERMEVAL).read_text(encoding="utf-8").strip().split("\n"):
        text, label, _ = line.rsplit("\t", 2)
        yield tidy(text), label == "OFFENSE", is_held_out(text)


def gahd() -> Iterator[tuple[str, bool, bool]]:
    """Each text of GAHD, whether people found it hateful, and whether it is held out."""
    with fetch("gahd/gahd.csv").open(encoding="utf-8", newline="") as file:
        yield from ((tidy(row["text"]), row["label"] == "1", row["split"] != "train") for row in csv.DictReader(file))


def offensive(passage: Passage) -> bool | None:
    """Whether people found a passage offensive, if that is known. Abuse that they found not hateful may still be."""
    if (label := _ratings(germeval).get(passage.text)) is not None:
        return label
    is_hateful = _ratings(gahd).get(passage.text)
    return None if not is_hateful and any(cue.abusive for cue in passage.cues or ()) else is_hateful


@cache
def _ratings(rated: Callable[[], Iterator[tuple[str, bool, bool]]]) -> dict[str, bool]:
    with suppress(ResourceError):
        return {text: label for text, label, is_held_out in rated() if not is_held_out}
    return {}


def _rows(name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    header, *rows = map(json.loads, (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    if header["format"] != FORMAT:
        raise ResourceError(f"the labels {name} have format {header['format']}; this kippwort reads {FORMAT}")
    for row in rows:
        if text := available(row["source"]).get(row["hash"]):
            yield text, row


def _own(name: str) -> Iterator[Passage]:
    _, *lines = (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    for line in lines:
        text, *labels = line.split(" || ")
        yield read_labels(text.replace("\\n", "\n"), labels, "own")
