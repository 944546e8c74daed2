"""What resources say about single words: frames, effects, glosses, synonyms and polarity."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from kippwort.build.shifters.sources.text import read_lines, read_xml
from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.lexicon.readers import read_lexicon
from kippwort.progress import console

Tags = dict[str, list[str]]

_LEMMA = ("lemma", "word", "wort", "verb")


def read_frames(path: Path) -> Tags:
    """The frames of each verb, from Salsa XML (a file or a folder of them) or a table of lemma and frame."""
    if path.is_dir() or path.suffix.lower() == ".xml":
        files = sorted(path.rglob("*.xml")) if path.is_dir() else [path]
        return _tags((pair for file in files for pair in _salsa_targets(file)), path)
    return _tags(_table_pairs(path, "frame"), path)


def read_effects(path: Path) -> Tags:
    """The effects of each verb, from a table of lemma and effect, or from EffectWordNet's `.tff` file."""
    if path.suffix.lower() != ".tff":
        return _tags(((lemma, effect.lower()) for lemma, effect in _table_pairs(path, "effect")), path)
    rows = [fields for line in read_lines(path) if len(fields := line.split("\t")) > 2]
    return _tags(((lemma.replace("_", " "), row[1]) for row in rows for lemma in row[2].split(",")), path)


def read_glosses(path: Path) -> Tags:
    """Lines of a lemma, a tab and its glosses, parted by ` | `."""
    rows = (line.partition("\t") for line in read_lines(path))
    return _tags(((lemma, gloss) for lemma, _, glosses in rows for gloss in glosses.split(" | ")), path)


def read_thesaurus(path: Path, placeholders: Iterable[str]) -> list[list[str]]:
    """OpenThesaurus's text export: a group of synonyms on each line, parted by semicolons."""
    ignored = set(placeholders)
    lines = (re.sub(r"\([^)]*\)", "", line) for line in read_lines(path) if not line.startswith("#"))
    groups = [[" ".join(w for w in term.split() if w not in ignored) for term in line.split(";")] for line in lines]
    if not any(len(group) > 1 for group in groups):
        raise InputError(f"{path} has no lines of synonyms parted by semicolons")
    return groups


def read_polarity(path: Path) -> dict[tuple[str, str], str]:
    """`positive`, `negative` or `neutral` by lemma and part of speech. Entries on shifting are not read."""
    with console.capture():  # Its remarks are about strengths, which are not used here.
        rows = read_lexicon(path)
    return {(row["lemma"], row["pos"]): row["polarity"] for row in rows if row.get("polarity")}


def _tags(pairs: Iterable[tuple[str, str]], path: Path) -> Tags:
    tags = defaultdict(list)
    for lemma, tag in pairs:
        if lemma and tag:
            tags[lemma].append(tag)
    if not tags:
        raise InputError(f"{path} has no entries for verbs")
    return dict(tags)


def _table_pairs(path: Path, name: str) -> list[tuple[str, str]]:
    with read_table(path, (*_LEMMA, "pos", name)) as table:
        if table.has_header or len(table.columns) != 2:
            lemma, tag = table.require(*_LEMMA), table.require(name)
        else:
            lemma, tag = table.columns
        pos = table.find("pos")
        return [(row.text(lemma), row.text(tag)) for row in table if row.text(pos).lower()[:1] in ("", "v")]


def _salsa_targets(path: Path) -> Iterable[tuple[str, str]]:
    root = read_xml(path)
    terminals = {terminal.get("id"): terminal for terminal in root.iter("t")}
    for frame in root.iter("frame"):
        nodes = [terminals[ref] for node in frame.findall("target/fenode") if (ref := node.get("idref")) in terminals]
        particle = "".join(node.get("word", "").lower() for node in nodes if node.get("pos") == "PTKVZ")
        for node in nodes:
            if node.get("pos", "").startswith("V") and (lemma := node.get("lemma")):
                yield lemma if lemma.startswith(particle) else particle + lemma, frame.get("name", "")
