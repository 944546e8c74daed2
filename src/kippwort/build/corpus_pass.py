"""One parallel, cached, resumable pass over a corpus, which counts what both papers need from it.

    counts = count_corpus(default_corpus())
    counts.attributes["dreist", "Lügner", "dreiste Lügner"]

The counts depend on no lexicon and no seed word, so changing those needs no second pass. Each shard is stored under
the hash of its text and parser, so an interrupted pass goes on where it stopped.
"""

import gzip
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from kippwort.build.reader.texts import SOURCES, texts
from kippwort.build.syntax.arguments import arguments
from kippwort.build.syntax.conllu import build_sentence, is_conllu, read_conllu, tokens_of
from kippwort.build.syntax.words import Sentence
from kippwort.corpus.workers import open_workers
from kippwort.errors import InputError
from kippwort.files import as_text, open_bytes, suffix_of
from kippwort.formats import read_table
from kippwort.progress import console, track
from kippwort.resources.cache import cached, in_cache
from kippwort.resources.fetch import at_hand, lookup
from kippwort.resources.index import cache_folder
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline

FORMAT = 2
BUNDESTAG = ("bundestag/wp19.tsv.gz", "bundestag/wp20.tsv.gz")

_SHARD_CHARACTERS = 1_500_000
_TEXT_COLUMNS = ("paragraph", "text", "full_text", "content", "body", "sentence", "speech")

Tally = Counter[tuple[str, ...]]


@dataclass
class Counts:
    """How often each tuple of lemmas occurs."""

    words: Tally = field(default_factory=Counter)
    """(part of speech,)"""
    verbs: Tally = field(default_factory=Counter)
    """(verb,)"""
    objects: Tally = field(default_factory=Counter)
    """(verb, noun that is its direct object in the active voice)"""
    determiners: Tally = field(default_factory=Counter)
    """(verb, object, a determiner or attribute of the object)"""
    adverbs: Tally = field(default_factory=Counter)
    """(verb, adverb)"""
    attributes: Tally = field(default_factory=Counter)
    """(attributive adjective, noun, the two forms as they stood in the text)"""
    descriptions: Tally = field(default_factory=Counter)
    """(adjective, noun or name) where that is no attribute of a noun: *der Minister ist korrupt*, *die feige SPD*"""

    def add(self, sentence: Sentence) -> None:
        """Count one parsed sentence."""
        for word in sentence.words:
            if word.kind != "word":
                continue
            self.words[word.pos,] += 1
            if word.pos == "noun":
                for adjective in word.dependents("attribute"):
                    if adjective.pos == "adj":
                        self.attributes[adjective.lemma, word.lemma, f"{adjective.form} {word.form}"] += 1
            elif word.pos == "name":
                adjectives = (each for each in word.dependents("attribute") if each.pos == "adj")
                self.descriptions.update((each.lemma, word.lemma) for each in adjectives)
            elif word.pos == "adj" and word.relation == "predicative" and word.parent:
                subjects = (each for each in arguments(word.parent, "subject") if each.pos in ("noun", "name"))
                self.descriptions.update((word.lemma, each.lemma) for each in subjects)
            elif word.pos == "verb" and word.relation != "marker":
                self.verbs[word.lemma,] += 1
                self.adverbs.update((word.lemma, adverb.lemma.lower()) for adverb in word.dependents("adverb"))
                for noun in (each for each in arguments(word, "object") if each.pos == "noun"):
                    self.objects[word.lemma, noun.lemma] += 1
                    modifiers = noun.dependents("determiner", "attribute")
                    self.determiners.update((word.lemma, noun.lemma, each.lemma.lower()) for each in modifiers)


class Reading(NamedTuple):
    """How to read a corpus: the spaCy pipeline for raw text, and how a particle verb's lemma is spelt."""

    parser: str = DEFAULT_PARSER
    particle_verb: str = "{particle}{verb}"


class _Shard(NamedTuple):
    lines: list[str]
    is_parsed: bool
    source: str
    first_line: int


def default_corpus() -> list[Path]:
    """The debates, posts, comments and news that the reader learns from, as far as they are here or can be fetched."""
    usable = [source for source in SOURCES if lookup(source).has_address or at_hand(source)]
    if absent := [source for source in SOURCES if source not in usable]:
        console.print(f"The corpus lacks {', '.join(absent)}. `kippwort resources` says how to make them.")
    return [cached(f"texts/{source}.txt", partial(_write_texts, source)) for source in usable]


def _write_texts(source: str, scratch: Path) -> Path:
    (path := scratch / "texts.txt").write_text("\n".join(texts(source)), encoding="utf-8", newline="\n")
    return path


def run_pass(
    files: Sequence[Path], reading: Reading | None = None, jobs: int | None = None, cluster: str | None = None
) -> list[Path]:
    """Parse and count the shards that are not in the cache yet, and give the folders of all of them.

    A file is CoNLL-U, plain text with a paragraph on each line, or a table with a column of text. It may be gzipped.
    """
    reading = reading or Reading()
    names = [_cache_name(shard, reading) for shard in _shards(files)]
    if not names:
        raise InputError(f"there is no text in {', '.join(map(str, files))}")
    if missing := {name for name in names if not in_cache(name)}:
        waiting = ((name, shard) for name, shard in zip(names, _shards(files), strict=True) if name in missing)
        total = sum(name in missing for name in names)
        with open_workers(1 if total == 1 else jobs, cluster) as workers:
            counted = workers.map(partial(_count_shard, reading), waiting)
            for name, contents in track(counted, "Parsing the corpus in shards", total):
                cached(name, partial(_write_shard, contents))
    return [cache_folder() / name for name in names]


def count_corpus(
    files: Sequence[Path],
    reading: Reading | None = None,
    jobs: int | None = None,
    only: Iterable[str] = (),
    cluster: str | None = None,
) -> Counts:
    """The counts of a whole corpus. `only` names the fields that are wanted, which saves time and memory."""
    return sum_shards(run_pass(files, reading, jobs, cluster), only)


def sum_shards(shards: Sequence[Path], only: Iterable[str] = ()) -> Counts:
    """Add up the stored counts."""
    counts = Counts()
    for name in list(only) or [each.name for each in fields(Counts)]:
        tally = getattr(counts, name)
        for shard in shards:
            for *key, count in json.loads(gzip.decompress((shard / f"{name}.json.gz").read_bytes())):
                tally[tuple(key)] += count
    return counts


@dataclass(frozen=True)
class LemmaSentences:
    """The corpus as lists of lemmas. It can be read again and again, as word2vec does."""

    shards: Sequence[Path]

    def __iter__(self) -> Iterator[list[str]]:
        for shard in self.shards:
            text = gzip.decompress((shard / "lemmas.txt.gz").read_bytes()).decode()
            yield from map(str.split, text.splitlines())


def _shards(files: Sequence[Path]) -> Iterator[_Shard]:
    for path in files:
        with open_bytes(path) as stream:
            lines = iter(as_text(stream, str(path)))
            head = list(islice(lines, 200))
            is_parsed = suffix_of(path) == "conllu" or any(map(is_conllu, head))
            if is_parsed:
                yield from _cut(chain(head, lines), True, str(path))
        if not is_parsed:
            with read_table(path, _TEXT_COLUMNS) as table:
                column = table.columns[0] if len(table.columns) == 1 else table.require("text", *_TEXT_COLUMNS)
                yield from _cut((row.text(column) for row in table), False, str(path))


def _cut(lines: Iterable[str], is_parsed: bool, source: str) -> Iterator[_Shard]:
    held: list[str] = []
    size, first = 0, 1
    for line in lines:
        held.append(line)
        size += len(line)
        if size >= _SHARD_CHARACTERS and not (is_parsed and line.strip()):
            yield _Shard(held, is_parsed, source, first)
            held, size, first = [], 0, first + len(held)
    if size:
        yield _Shard(held, is_parsed, source, first)


def _cache_name(shard: _Shard, reading: Reading) -> str:
    content = "\n".join(
        ["" if shard.is_parsed else _parser_version(reading.parser), reading.particle_verb, *shard.lines]
    )
    return f"corpus-{FORMAT}/{hashlib.sha256(content.encode(errors='replace')).hexdigest()[:32]}"


@cache
def _meta(parser: str) -> Any:
    return json.loads((locate_pipeline(parser) / "meta.json").read_bytes())


def _parser_version(parser: str) -> str:
    return "{lang}_{name}-{version}".format(**_meta(parser))


def _count_shard(reading: Reading, named: tuple[str, _Shard]) -> tuple[str, dict[str, bytes]]:
    """A shard's name and its files. They are handed back, because a cluster's workers have caches of their own."""
    cache_name, shard = named
    counts, lines = Counts(), []
    for sentence in _sentences(shard, reading):
        counts.add(sentence)
        lines.append(" ".join(w.lemma.replace(" ", "_") for w in sentence.words if w.kind != "punctuation"))
    contents = {
        f"{name}.json.gz": json.dumps([[*key, n] for key, n in each.items()]) for name, each in vars(counts).items()
    }
    contents["lemmas.txt.gz"] = "\n".join(lines)
    return cache_name, {name: gzip.compress(text.encode(errors="replace"), 3) for name, text in contents.items()}


def _write_shard(contents: dict[str, bytes], scratch: Path) -> Path:
    (folder := scratch / "shard").mkdir()
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return folder


def _sentences(shard: _Shard, reading: Reading) -> Iterator[Sentence]:
    if shard.is_parsed:
        for tokens in read_conllu(shard.lines, shard.source, shard.first_line):
            yield build_sentence(tokens, reading.particle_verb)
    elif _meta(reading.parser)["lang"] == "de":
        yield from _parser(reading.parser).parse(shard.lines)
    else:
        nlp = _parser(reading.parser)
        if max(map(len, shard.lines)) > nlp.max_length:
            raise InputError(
                f"{shard.source} has a text of over {nlp.max_length:,} characters. Cut it into paragraphs."
            )
        for doc in nlp.pipe(shard.lines):
            yield from (build_sentence(tokens_of(span), reading.particle_verb) for span in doc.sents)


@cache
def _parser(name: str) -> Any:
    import spacy

    from kippwort.build.syntax.parser import Parser

    return Parser(name) if _meta(name)["lang"] == "de" else spacy.load(locate_pipeline(name), exclude=["ner"])
