"""Bilingual dictionaries: from each verb of a language to its English verbs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from kippwort.build.shifters.sources.text import read_lines
from kippwort.errors import InputError
from kippwort.formats import read_table

Translations = dict[str, Counter[str]]
"""For each verb, how many entries give each English verb. Phrasal verbs have a space: *give up*."""

_REMARK = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|\([^()]*\)|(?<= )/[^/ ][^/]*/(?= |;|$)")
_DING_VERB = re.compile(r"\{v[tir]?[;,}]")
_DICTCC_ORDER = re.compile(r"#.*?\b([A-Z]{2})-([A-Z]{2})\b")
_ENGLISH_PLACEHOLDER = re.compile(r"(?:s[bo]\.?|sth\.?|oneself|o\.s\.|one['’]s|someone|somebody|something)(?:['’]s)?")


def read_dictionary(path: Path, placeholders: Iterable[str] = ()) -> Translations:
    """Read Ding, a dict.cc export, FreeDict's dictd text, or a table of pairs with English second.

    `placeholders` are the words that may accompany a verb in an entry, such as *etw.* and *sich*.
    """
    lines = _sheet_lines(path) if path.suffix.lower() in (".csv", ".xlsx", ".ods") else read_lines(path)
    head = lines[:200]
    if sum(" :: " in line for line in head) > sum("\t" in line for line in head):
        pairs = _ding_pairs(lines)
    elif any(re.search(r" /.*/ <\w", line) for line in lines[:2000]):
        pairs = _freedict_pairs(lines)
    else:
        pairs = _tabbed_pairs(lines)
    ignored = frozenset(placeholders)
    translations: Translations = defaultdict(Counter)
    for foreign, english in pairs:
        for verb, translation in product(_verbs(foreign, ignored), _english_verbs(english)):
            translations[verb][translation] += 1
    if not translations:
        raise InputError(f"{path} has no verbs as Ding, dict.cc, FreeDict or tab-separated pairs would give them")
    return dict(translations)


def _sheet_lines(path: Path) -> list[str]:
    with read_table(path, header=False) as table:
        return ["\t".join(map(row.text, table.columns)) for row in table]


def _ding_pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    for line in lines:
        if "{v" in line and " :: " in line:
            german, english = line.split(" :: ", 1)
            for foreign, translation in zip(german.split(" | "), english.split(" | "), strict=False):
                if _DING_VERB.search(foreign):
                    yield foreign, translation


def _freedict_pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    verb = None
    for line in lines:
        if headword := re.match(r"(\S.*?) /[^/]*/(?: <(.*)>)?", line):
            verb = headword[1] if re.match(r"v[tir]?\b", headword[2] or "") else None
        elif verb and not line.startswith("  "):
            yield verb, re.sub(r"^\d+\. ", "", line).replace(",", ";")


def _tabbed_pairs(lines: list[str]) -> Iterator[tuple[str, str]]:
    order = _DICTCC_ORDER.match(lines[0].strip('"').upper()) if lines else None
    english_first = order is not None and order[1] == "EN"
    for line in lines:
        left, right, pos = (" ".join(cell.strip('"').split()) for cell in [*line.split("\t"), "", ""][:3])
        english, foreign = (left, right) if english_first else (right, left)
        # dict.cc leaves the part of speech out of some entries, but always writes its verbs with "to".
        is_verb = "verb" in pos.lower().split() if pos.strip() else not order or english.startswith("to ")
        if is_verb and right and not line.startswith("#"):
            yield foreign, english


def _alternatives(entry: str) -> list[str]:
    return _REMARK.sub(" ", _REMARK.sub(" ", entry)).split(";")  # Remarks nest.


def _verbs(entry: str, placeholders: frozenset[str]) -> set[str]:
    verbs = set()
    for alternative in _alternatives(entry):
        words = [word for word in alternative.split() if not placeholders.issuperset(word.split("/"))]
        # An idiom (*das Handtuch werfen*) says nothing about its verb.
        if len(words) == 1 and words[0].replace("-", "").isalpha():
            verbs.add(words[0])
    return verbs


def _english_verbs(entry: str) -> set[str]:
    verbs = set()
    for alternative in _alternatives(entry):
        words = " ".join(alternative.replace("↔", " ").lower().split()).removeprefix("to ").split()
        kept = [word.split("/")[0] for word in words if not _ENGLISH_PLACEHOLDER.fullmatch(word.split("/")[0])]
        if kept:
            verbs.add(" ".join(kept))
    return verbs
