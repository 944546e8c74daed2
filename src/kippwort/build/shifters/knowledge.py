"""A profile's resources, each read on first use. One that is missing is empty, and says so once."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

from kippwort.build.shifters.counts import VerbCounts, corpus_shards, count_patterns, read_counts
from kippwort.build.shifters.labels import read_labels
from kippwort.build.shifters.profile import Profile, load_profile
from kippwort.build.shifters.sources import annotations, wordnets
from kippwort.build.shifters.sources.annotations import Tags
from kippwort.build.shifters.sources.dictionaries import Translations, read_dictionary
from kippwort.build.shifters.sources.wordnets import Wordnet
from kippwort.build.vectors import Vectors, load_vectors
from kippwort.errors import InputError, ResourceError
from kippwort.progress import console, printable
from kippwort.resources.fetch import downloads, fetch
from kippwort.resources.index import resource_index
from kippwort.resources.pipelines import locate_pipeline

T = TypeVar("T")

_MOST_LOST_LINKS = 0.1


class Knowledge:
    """What the resources say about a language's verbs, and about English ones. It holds no label of that language."""

    def __init__(self, profile: Profile | str | Path = "de") -> None:
        self.profile = profile if isinstance(profile, Profile) else load_profile(profile)
        self.is_english = re.split(r"[-_]", self.profile.language.lower())[0] in ("en", "eng", "english")
        self._paths: dict[str, list[Path]] = {}

    def paths(self, role: str) -> list[Path]:
        """The files of a resource, fetched if need be; none if it is missing."""
        if role not in self._paths:
            try:
                self._paths[role] = [_locate(source) for source in self.profile.resources.get(role, ())]
            except ResourceError as error:
                console.print(printable(f"Going on without the features that need the resource `{role}`: {error}"))
                self._paths[role] = []
        return self._paths[role]

    def announce_downloads(self) -> None:
        """Say how much the features will download, before any of it is."""
        role_of = {name: role for role, names in self.profile.resources.items() for name in names}
        if large := [each for each in downloads(filter(resource_index().get, role_of)) if each.megabytes]:
            sizes = ", ".join(f"`{role_of[each.name]}` {each.megabytes:,} MB" for each in large)
            console.print(
                f"This first run downloads about {sum(each.megabytes for each in large):,} MB: {sizes}. "
                "To do with less, press Ctrl-C and leave a resource out with --without ROLE."
            )

    def _read(self, role: str, reader: Callable[[Path], T], empty: T) -> T:
        return reader(paths[0]) if (paths := self.paths(role)) else empty

    @cached_property
    def dictionary(self) -> Translations:
        """The English translations of each verb."""
        if self.is_english:
            return {verb: Counter([verb]) for verb in self.english_wordnet.ids_of}
        return self._read("dictionary", lambda path: read_dictionary(path, self.profile.placeholders), {})

    @cached_property
    def wordnet(self) -> Wordnet:
        """The language's own wordnet."""
        return self._read("wordnet", wordnets.read_wordnet, Wordnet({}))

    @cached_property
    def sense_links(self) -> Tags:
        """The English senses of each verb."""
        links: Tags = self._read("sense_links", wordnets.read_sense_links, {})
        linked = [each for senses in links.values() for each in senses]
        senses = self.english_wordnet.senses if linked else {}
        if senses and (lost := sum(each not in senses for each in linked)) > _MOST_LOST_LINKS * len(linked):
            raise InputError(
                f"{lost:,} of the {len(linked):,} sense links lead to no sense of the English wordnet. They need "
                "WordNet 3.0 with Princeton's offsets, which Debian's copy lacks. Use the default `english_wordnet`, "
                "or add: --without sense_links"
            )
        return links

    @cached_property
    def glosses(self) -> Tags:
        """The glosses of each word, from a dictionary and from the wordnet."""
        glosses: Tags = self._read("glosses", annotations.read_glosses, {})
        for verb, ids in self.wordnet.ids_of.items():
            glosses.setdefault(verb, []).extend(filter(None, (self.wordnet.senses[each].gloss for each in ids)))
        return glosses

    @cached_property
    def synonyms(self) -> list[list[str]]:
        """Groups of synonyms, from a thesaurus and from the wordnet."""
        read = partial(annotations.read_thesaurus, placeholders=self.profile.placeholders)
        groups: list[list[str]] = self._read("thesaurus", read, [])
        return groups + [list(sense.lemmas) for sense in self.wordnet.senses.values()]

    @cached_property
    def frames(self) -> Tags:
        """The frames of each verb in the language's own framenet."""
        frames: Tags = defaultdict(list)
        for path in self.paths("frames"):
            for verb, names in annotations.read_frames(path).items():
                frames[verb] += names
        return dict(frames)

    @cached_property
    def effects(self) -> Tags:
        """The effects of each verb in the language's own table."""
        return self._read("effects", annotations.read_effects, {})

    @cached_property
    def polarity(self) -> dict[tuple[str, str], str]:
        """Polarity by lemma and part of speech."""
        return self._read("polarity", annotations.read_polarity, {})

    @cached_property
    def vectors(self) -> Vectors | None:
        """The language's word vectors."""
        return self._read("vectors", load_vectors, None)

    @cached_property
    def counts(self) -> dict[str, VerbCounts]:
        """Pattern counts: from the corpus if there is one, else from a table that was made from one."""
        if files := self.paths("corpus"):
            return count_patterns(corpus_shards(files, self.profile), self.profile, self.polarity, self.is_attested)
        return self._read("counts", read_counts, {})

    @cached_property
    def english_wordnet(self) -> Wordnet:
        """WordNet."""
        return self._read("english_wordnet", wordnets.read_wordnet, Wordnet({}))

    @cached_property
    def english_frames(self) -> Tags:
        """The frames of each English verb."""
        return self._read("english_frames", annotations.read_frames, {})

    @cached_property
    def english_effects(self) -> Tags:
        """The effects of each English verb. Only the paper's SVM uses them, as their licence is not known."""
        return self._read("english_effects", annotations.read_effects, {})

    @cached_property
    def english_vectors(self) -> Vectors | None:
        """English word vectors, unless that is the language itself."""
        return None if self.is_english else self._read("english_vectors", load_vectors, None)

    @cached_property
    def english_lexicon(self) -> dict[str, bool]:
        """The bootstrapped lexicon that the paper transfers. The verbs of WordNet that it leaves out do not shift."""
        listed = self._english_labels("english_lexicon")
        return (
            dict.fromkeys([*self.english_wordnet.ids_of, *self.english_full_lexicon], False) | listed if listed else {}
        )

    @cached_property
    def english_full_lexicon(self) -> dict[str, bool]:
        """The later lexicon, in which every English verb was judged."""
        return self._english_labels("english_full_lexicon")

    def _english_labels(self, role: str) -> dict[str, bool]:
        if self.is_english:
            return {}  # They would be the very labels that are to be predicted.
        return {verb: label.is_shifter for verb, label in read_labels(self.paths(role)).items()}

    @cached_property
    def lemma_of(self) -> Mapping[str, str]:
        """The lemma of each inflected form, if simplemma has the language."""
        return lemma_table(self.profile.language)

    def is_attested(self, word: str) -> bool:
        """Whether a word that a parser took for a verb's lemma can be one."""
        if not re.fullmatch(self.profile.verb_pattern, word):
            return False
        return not self.profile.verb_forms or word in self.dictionary or self._inflects_as_verb(word)

    def _inflects_as_verb(self, word: str) -> bool:
        endings = [(old, new) for old, news in self.profile.verb_forms.items() if word.endswith(old) for new in news]
        return any(self.lemma_of.get(word.removesuffix(old) + new) == word for old, new in endings)

    @cached_property
    def verbs(self) -> list[str]:
        """Every verb that some resource knows."""
        pattern = re.compile(self.profile.verb_pattern)
        listed = {*self.dictionary, *self.wordnet.ids_of, *self.sense_links, *self.frames, *self.counts}
        listed |= {lemma for lemma, pos in self.polarity if pos == "verb"}
        # Glosses and thesauri give no part of speech.
        unsure = {*self.glosses, *(word for group in self.synonyms for word in group)} - listed
        found = {*filter(pattern.fullmatch, listed), *filter(self._inflects_as_verb, filter(pattern.fullmatch, unsure))}
        return sorted(found)

    def headword(self, entry: str) -> str:
        """The verb under which the resources list an entry: *weigern* for *sich weigern*."""
        return " ".join(word for word in entry.split() if word not in self.profile.placeholders) or entry

    def gloss_lemmas(self, verb: str) -> list[list[str]]:
        """Each gloss of a verb as a list of lemmas."""
        tokens = (re.findall(r"\w+", gloss) for gloss in self.glosses.get(verb, ()))
        return [[self.lemma_of.get(token, token) for token in gloss] for gloss in tokens]

    def translations(self, verb: str) -> list[str]:
        """A verb's English translations, the most often listed first."""
        return [] if self.is_english else [each for each, _ in self.dictionary.get(verb, Counter()).most_common()]

    def fingerprint(self, roles: Iterable[str]) -> str:
        """A text that changes when the profile's words or one of these resources does."""
        files = [
            (role, str(file), file.stat().st_size, file.stat().st_mtime_ns)
            for role in roles
            for path in self.paths(role)
            for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        ]
        return repr((vars(self.profile) | {"resources": None}, files))


def lemma_table(language: str) -> Mapping[str, str]:
    """The lemma of each inflected form; empty if simplemma lacks the language."""
    try:
        return DEFAULT_DICTIONARY_FACTORY.get_dictionary(language)
    except ValueError:
        return {}


def _locate(source: str) -> Path:
    if source in resource_index():
        return fetch(source)
    return locate_pipeline(source) if source.isidentifier() else Path(source)
