"""The labelled sets, each cut into a part to practise on and a part that is held out."""

import csv
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kippwort.resources.fetch import fetch

Span = tuple[int, int]

_HATECHECK_FUNCTIONS = re.compile(r"derog_(?!impl)|slur|profanity|phrase_opinion|negate|ident|counter|target_obj")


class Example(NamedTuple):
    """A text and what people said of it. Examples with the same `family` are variants of one sentence."""

    text: str
    family: str
    held_out: bool
    label: bool = False
    group: tuple[Span, ...] = ()
    # Each shifted expression, and the words that shift it.
    shifts: tuple[tuple[list[Span], list[Span]], ...] = ()


def _is_held_out(family: str) -> bool:
    return zlib.crc32(family.encode()) % 3 == 0


def _lines(resource: str) -> list[str]:
    return fetch(resource).read_text(encoding="utf-8").strip().split("\n")


def _records(resource: str, delimiter: str = ",") -> list[dict[str, str]]:
    with fetch(resource).open(encoding="utf-8", newline="") as file:
        return list(
            csv.DictReader(file, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if delimiter == "," else csv.QUOTE_NONE)
        )


def _germeval() -> Iterator[Example]:
    for line in _lines("germeval-2018/germeval2018.training.txt"):
        text, label, _ = line.rsplit("\t", 2)
        yield Example(text, text, _is_held_out(text), label == "OFFENSE")


def _gahd() -> Iterator[Example]:
    for row in _records("gahd/gahd.csv"):
        yield Example(row["text"], row["gahd_id"], row["split"] != "train", row["label"] == "1")


def _hatecheck() -> Iterator[Example]:
    templates = defaultdict(list)
    for row in _records("hatecheck/german.dev.csv"):
        if _HATECHECK_FUNCTIONS.match(row["functionality"]):
            templates[row["templ_id"]].append(row)
    for family, rows in templates.items():
        # The group is what the cases of a template do not share.
        shared = set.intersection(*(set(re.findall(r"\w+", row["test_case"])) for row in rows))
        for row in rows:
            words = re.finditer(r"\w+", row["test_case"])
            names_group = row["functionality"] != "slur_h"  # There a slur stands in its place.
            group = tuple(word.span() for word in words if names_group and word[0] not in shared)
            yield Example(row["test_case"], family, _is_held_out(family), row["label_gold"] == "hateful", group)


def _negation() -> Iterator[Example]:
    for row in map(json.loads, _lines("negation/scope.dev.jsonl")):
        shifts = tuple((cue["spans"], cue["shifted_by"]) for cue in row["cues"] if cue["shifted_by"])
        yield Example(row["text"], row["id"], _is_held_out(row["id"]), shifts=shifts)


def _potts() -> Iterator[Example]:
    for split in ("train", "dev", "test"):
        for line in _lines(f"potts/{split}.tsv"):
            family, label, text = line.split("\t", 2)
            if label in ("positive", "negative"):
                yield Example(text, family, split == "test", label == "positive")


def _mlsa() -> Iterator[Example]:
    for row in _records("mlsa/sentences.tsv", "\t"):
        if row["pol_majority"] in ("+", "-"):
            yield Example(
                row["sentence"], row["sentenceid"], _is_held_out(row["sentenceid"]), row["pol_majority"] == "+"
            )


SETS: dict[str, Callable[[], Iterator[Example]]] = {
    "germeval": _germeval,
    "gahd": _gahd,
    "hatecheck": _hatecheck,
    "negation": _negation,
    "potts": _potts,
    "mlsa": _mlsa,
}


def examples(name: str, held_out: bool) -> list[Example]:
    """One part of one set."""
    return [example for example in SETS[name]() if example.held_out == held_out]
