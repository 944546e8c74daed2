"""The silver standard (section 3.1): each polar adjective and actor noun that a corpus joins, with the sum of both."""

import random
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from kippwort.build.corpus_pass import Reading, count_corpus
from kippwort.build.intensity.metric import Metric, actor_load
from kippwort.build.intensity.phrases import Phrase
from kippwort.lexicon.entry import Facts
from kippwort.text.dictionary import dictionary_lemma, is_adjective
from kippwort.text.lemmas import lemmas, masculine_forms

# What `mine` finds in `default_corpus`. It ships because parsing them takes half an hour.
SILVER = Path(__file__).with_name("data") / "silver.tsv"


def attributed_nouns(
    files: Sequence[Path],
    metric: Metric,
    reading: Reading | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Iterator[tuple[Facts, str]]:
    """Each adjective of the corpus that adds to an actor's load, with the lemma of the noun that it describes.

    It stands before the noun or, unlike in the paper, is said of it: *der Minister ist korrupt*.
    """
    counts = count_corpus(files, reading, jobs, only=["attributes", "descriptions"], cluster=cluster)
    for adjective, noun in dict.fromkeys(key[:2] for key in (*counts.attributes, *counts.descriptions)):
        found = (metric.facts(lemma, "adj") for lemma in lemmas(adjective, "adj"))
        if (facts := next(filter(None, found), None)) and actor_load(facts):
            yield facts, noun


def listed_actor(metric: Metric, noun: str) -> Facts | None:
    """The noun's entry in the actor list. A feminine form has that of the masculine, under its own lemma."""
    for lemma in lemmas(noun, "noun"):
        if (facts := metric.facts(lemma, "noun")).get("kind"):
            return facts
    found = (metric.facts(lemma, "noun") for lemma in masculine_forms(noun))
    feminine = {"lemma": re.sub("innen$", "in", noun)}
    return next(({**facts, **feminine} for facts in found if facts.get("kind") == "person"), None)


def mine(pairs: Iterable[tuple[Facts, str]], metric: Metric) -> list[Phrase]:
    """The unique phrases whose noun is on the actor list, in alphabetical order."""
    return sorted({_phrase(adjective, actor) for adjective, noun in pairs if (actor := listed_actor(metric, noun))})


def compose(metric: Metric, count: int, taken: Collection[str] = ()) -> list[Phrase]:
    """Up to `count` phrases of adjectives and actors drawn from the lexicon, none of whose texts is in `taken`."""
    entries = list(metric.entries())
    adjectives = [facts for facts in entries if facts["pos"] == "adj" and actor_load(facts)]
    actors = [facts for facts in entries if facts.get("kind")]
    draws = random.Random(0)
    drawn = (_phrase(draws.choice(adjectives), draws.choice(actors)) for _ in range(2 * count))
    return [phrase._replace(composed=True) for phrase in dict.fromkeys(drawn) if phrase.text not in taken][:count]


def phrase_text(adjective: str, noun: str) -> str:
    """Two lemmas as they stand after *der* or *die*: *dunkle Gestalt*, *faule Abgeordnete*."""
    spellings = (adjective.removesuffix("e") + "e", re.sub(r"e([lr])$", r"\1e", adjective))
    inflected = next((each for each in spellings if each != adjective == dictionary_lemma(each)), spellings[0])
    is_adjectival = noun.endswith("er") and dictionary_lemma(noun + "n") is None and is_adjective(noun[:-2].lower())
    return f"{inflected} {noun[:-1] if is_adjectival else noun}"


def _phrase(adjective: Facts, actor: Facts) -> Phrase:
    return Phrase(phrase_text(adjective["lemma"], actor["lemma"]), round(actor_load(adjective) + actor_load(actor), 4))
