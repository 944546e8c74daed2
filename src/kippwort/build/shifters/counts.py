"""Per verb, how often it occurs and how often it matches the paper's three patterns (section 4.1.1)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from kippwort.build.shifters.profile import Profile
from kippwort.errors import InputError
from kippwort.formats import read_table, write_table

Polarity = Mapping[tuple[str, str], str]


class VerbCounts(NamedTuple):
    """`any`: *verwehrt jegliche Hilfe*. `clash`: *verliert die Hoffnung*. `anti`: *baut neu*."""

    frequency: int = 0
    any: int = 0
    clash: int = 0
    anti: int = 0


def corpus_files(named: Sequence[Path], profile: Profile) -> list[Path]:
    """The files named, or for German the default corpus."""
    from kippwort.build.corpus_pass import default_corpus

    if not named and profile.language != "de":
        raise InputError(f"name the files of a corpus: there is no default one for the language {profile.language!r}")
    return list(named) or default_corpus()


def corpus_shards(
    files: Sequence[Path], profile: Profile, jobs: int | None = None, cluster: str | None = None
) -> list[Path]:
    """Run the cached pass over a corpus in the profile's language."""
    from kippwort.build.corpus_pass import Reading, run_pass

    return run_pass(files, Reading(profile.parser, profile.particle_verb), jobs, cluster)


def count_patterns(
    shards: Sequence[Path], profile: Profile, polarity: Polarity, is_verb: Callable[[str], bool]
) -> dict[str, VerbCounts]:
    """Match the profile's seed words and the polarity lexicon against a corpus's counts."""
    from kippwort.build.corpus_pass import sum_shards

    counts = sum_shards(shards, ("verbs", "objects", "determiners", "adverbs"))
    with_item, clash, anti = Counter[str](), Counter[str](), Counter[str]()
    for (verb, noun, determiner), count in counts.determiners.items():
        # Without a polarity lexicon, any object counts.
        is_polar = not polarity or polarity.get((noun, "noun"), "neutral") != "neutral"
        if determiner in profile.polarity_items and is_polar:
            with_item[verb] += count
    for (verb, noun), count in counts.objects.items():
        if polarity.get((verb, "verb")) == "negative" and polarity.get((noun, "noun")) == "positive":
            clash[verb] += count
    for (verb, adverb), count in counts.adverbs.items():
        if adverb in profile.anti_adverbs:
            anti[verb] += count
    return {
        verb: VerbCounts(count, with_item[verb], clash[verb], anti[verb])
        for (verb,), count in sorted(counts.verbs.items())
        if is_verb(verb)
    }


def write_counts(path: Path | None, counts: Mapping[str, VerbCounts]) -> None:
    """Write the table that the resource `counts` takes."""
    write_table(path, ("lemma", *VerbCounts._fields), ((verb, *each) for verb, each in counts.items()))


def read_counts(path: Path) -> dict[str, VerbCounts]:
    """Read what `write_counts` wrote."""
    counts = {}
    with read_table(path, ("lemma", *VerbCounts._fields)) as table:
        lemma, *columns = (table.require(name) for name in ("lemma", *VerbCounts._fields))
        for row in table:
            cells = [row.text(column) for column in columns]
            if not all(cell.isdecimal() for cell in cells):
                raise InputError(f"{table.place(row)}: counts must be whole numbers")
            counts[row.text(lemma)] = VerbCounts(*map(int, cells))
    return counts
