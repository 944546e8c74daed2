"""Wordnets in four formats, as verb senses with a gloss, hypernyms and a supersense."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kippwort.build.shifters.sources.text import read_lines, read_xml
from kippwort.build.unpacking import unpacked
from kippwort.errors import InputError


@dataclass(frozen=True, slots=True)
class Sense:
    """A synset of verbs."""

    lemmas: tuple[str, ...]
    gloss: str
    hypernyms: tuple[str, ...]
    supersense: str


@dataclass(frozen=True, eq=False)
class Wordnet:
    """Verb senses by their id. WordNet 3.0's ids are its offsets."""

    senses: dict[str, Sense]

    @cached_property
    def ids_of(self) -> dict[str, list[str]]:
        """The senses of each verb."""
        ids = defaultdict(list)
        for sense_id, sense in self.senses.items():
            for lemma in sense.lemmas:
                ids[lemma].append(sense_id)
        return dict(ids)

    def ancestors(self, sense_id: str) -> list[str]:
        """All hypernyms of a sense, the nearest first."""
        found = [sense_id]
        for each in found:
            found += [above for above in self.senses[each].hypernyms if above in self.senses and above not in found]
        return found[1:]


def read_wordnet(path: Path) -> Wordnet:
    """Read a folder of Princeton's database files, a folder of GermaNet's XML files, or a WN-LMF file."""
    if (path / "data.verb").is_file():
        senses = _princeton(path)
    elif path.is_dir():
        senses = _germanet(path)
    else:
        senses = _lmf(path)
    if not senses:
        raise InputError(f"{path} has no verbs: give WordNet's folder, GermaNet's folder of XML files or a WN-LMF file")
    return Wordnet(senses)


def read_sense_links(path: Path) -> dict[str, list[str]]:
    """Read an Open Multilingual Wordnet table: for each verb, its senses in WordNet 3.0."""
    links = defaultdict(list)
    for fields in (line.split("\t") for line in read_lines(path)):
        if len(fields) == 3 and fields[0].endswith("-v") and fields[1].endswith("lemma"):
            links[fields[2]].append(fields[0].removesuffix("-v"))
    if not links:
        raise InputError(f"{path} has no verbs in the table format of the Open Multilingual Wordnet")
    return dict(links)


def read_frequencies(folder: Path) -> dict[str, int]:
    """How often each verb is tagged in WordNet's concordance texts."""
    counts: dict[str, int] = defaultdict(int)
    for key, _, count in map(str.split, read_lines(folder / "cntlist.rev")):
        lemma, _, kind = key.partition("%")
        if kind.startswith("2"):
            counts[lemma.replace("_", " ")] += int(count)
    return dict(counts)


def _princeton(folder: Path) -> dict[str, Sense]:
    senses = {}
    for line in read_lines(folder / "data.verb"):
        if line[:1].isdigit():
            data, _, gloss = line.partition(" | ")
            fields = data.split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            hypernyms = tuple(fields[at + 1] for at, field in enumerate(fields) if field == "@")
            lemmas = tuple(word.lower().replace("_", " ") for word in words)
            senses[fields[0]] = Sense(lemmas, gloss.partition('"')[0].strip("; "), hypernyms, fields[1])
    return senses


def _germanet(folder: Path) -> dict[str, Sense]:
    hypernyms, paraphrases = defaultdict(list), defaultdict(list)
    for path in folder.glob("gn_relations.xml"):
        for relation in read_xml(path).iter("con_rel"):
            if relation.get("name") in ("has_hypernym", "hyperonymy"):
                hypernyms[relation.get("from")].append(relation.get("to", ""))
    for path in sorted(folder.glob("wiktionaryParaphrases*verben*.xml")):
        for paraphrase in read_xml(path).iter("wiktionaryParaphrase"):
            paraphrases[paraphrase.get("lexUnitId")].append(paraphrase.get("wiktionarySense", ""))
    senses = {}
    for path in sorted(folder.glob("verben.*.xml")):
        for synset in read_xml(path).iter("synset"):
            units = synset.findall("lexUnit")
            glosses = [synset.findtext("paraphrase"), *(text for unit in units for text in paraphrases[unit.get("id")])]
            senses[synset.get("id", "")] = Sense(
                # The gold standard has GermaNet's old spellings too (*mißbrauchen*).
                tuple(form.text for unit in units for form in unit if "rth" in form.tag and form.text),
                "; ".join(filter(None, glosses)),
                tuple(hypernyms[synset.get("id")]),
                synset.get("class") or path.name.split(".")[1],
            )
    return senses


def _lmf(path: Path) -> dict[str, Sense]:
    import wn
    import wn.lmf

    try:
        with unpacked(path) as plain:
            lexicons = wn.lmf.load(plain, progress_handler=None)["lexicons"]
    except (wn.Error, OSError, ValueError, KeyError, AssertionError) as error:
        raise InputError(f"cannot read {path} as a WN-LMF wordnet: {error}") from error
    lemmas = defaultdict(list)
    for entry in (entry for lexicon in lexicons for entry in lexicon.get("entries", [])):
        lemma = dict(entry.get("lemma") or {})
        if lemma.get("partOfSpeech") == "v":
            for sense in entry.get("senses", []):
                lemmas[dict(sense).get("synset")].append(str(lemma["writtenForm"]))
    return {
        synset["id"]: Sense(
            tuple(lemmas[synset["id"]]),
            "; ".join(definition["text"] for definition in synset.get("definitions", [])),
            tuple(link["target"] for link in synset.get("relations", []) if link["relType"] == "hypernym"),
            str(synset.get("lexfile") or (synset.get("meta") or {}).get("subject") or ""),  # type: ignore[attr-defined]
        )
        for lexicon in lexicons
        for synset in lexicon.get("synsets", [])
        if synset["id"] in lemmas
    }
