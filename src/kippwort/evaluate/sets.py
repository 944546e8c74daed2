"""The labelled sets, each cut into a part to practise on and a part that is held out."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from kippwort.build.reader import labels
from kippwort.build.reader.labels import is_held_out
from kippwort.errors import ResourceError
from kippwort.evaluate.swaps import swapped
from kippwort.resources.fetch import fetch
from kippwort.study.findings import Labellings
from kippwort.study.passages import Span, text_hash

_REVIEWS = Path(__file__).with_name("reviews.tsv")

_HATECHECK_FUNCTIONS = re.compile(r"derog_(?!impl)|slur|profanity|phrase_opinion|negate|ident|counter|target_obj")


class Example(NamedTuple):
    """A text and what was said of it. Examples with the same `family` are variants of one sentence."""

    text: str
    family: str
    held_out: bool
    label: bool = False
    group: tuple[Span, ...] = ()
    # Each shifted expression, and the words that shift it.
    shifts: tuple[tuple[list[Span], list[Span]], ...] = ()
    genre: str = ""
    labellings: Labellings = ()
    # The same text with other parties, politicians or groups in it.
    twin: str = ""


def _lines(resource: str) -> list[str]:
    return fetch(resource).read_text(encoding="utf-8").strip().split("\n")


def _records(resource: str, delimiter: str = ",") -> list[dict[str, str]]:
    with fetch(resource).open(encoding="utf-8", newline="") as file:
        return list(
            csv.DictReader(file, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if delimiter == "," else csv.QUOTE_NONE)
        )


def _germeval() -> Iterator[Example]:
    for text, label, held_out in labels.germeval():
        if not (held_out and labels.gist(text) in labels.learnt()):
            yield Example(text, text, held_out, label)


def _passages() -> Iterator[Example]:
    parts = [[passage] for passage in labels.labelled("practice")] + list(map(list, labels.twice_labelled()))
    if not parts:
        raise ResourceError("none of the passages' texts can be had")
    for first, *others in parts:
        labellings = [each.findings for each in (first, *others)]
        yield Example(first.text, first.text, bool(others), genre=first.genre, labellings=labellings)


def _swaps() -> Iterator[Example]:
    for example in _passages():
        if example.genre == "posts" and (twin := swapped(example.text)) != example.text:
            yield example._replace(genre="", twin=twin)


def _reviews() -> Iterator[Example]:
    signs = dict(line.split("\t") for line in _REVIEWS.read_text(encoding="utf-8").splitlines()[1:])
    for line in _lines("ud/de_gsd-ud-dev.conllu"):
        text = line.removeprefix("# text = ")
        if text != line and (sign := signs.get(text_hash(text))):
            yield Example(text, text, True, sign == "+")


def _gahd() -> Iterator[Example]:
    return (Example(text, text, held_out, label) for text, label, held_out in labels.gahd())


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
            yield Example(row["test_case"], family, is_held_out(family), row["label_gold"] == "hateful", group)


def _negation() -> Iterator[Example]:
    for row in map(json.loads, _lines("negation/scope.dev.jsonl")):
        shifts = tuple((cue["spans"], cue["shifted_by"]) for cue in row["cues"] if cue["shifted_by"])
        yield Example(row["text"], row["id"], is_held_out(row["id"]), shifts=shifts)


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
                row["sentence"], row["sentenceid"], is_held_out(row["sentenceid"]), row["pol_majority"] == "+"
            )


SETS: dict[str, Callable[[], Iterator[Example]]] = {
    "passages": _passages,
    "swaps": _swaps,
    "germeval": _germeval,
    "gahd": _gahd,
    "hatecheck": _hatecheck,
    "negation": _negation,
    "potts": _potts,
    "mlsa": _mlsa,
    "reviews": _reviews,
}


def examples(name: str, held_out: bool) -> list[Example]:
    """One part of one set."""
    return [example for example in SETS[name]() if example.held_out == held_out]
