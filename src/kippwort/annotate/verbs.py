"""Preparing a shifter task: its verbs, their notes and the learner's evidence."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from kippwort.annotate.evidence import evidence_of
from kippwort.annotate.sentences import sentences_for
from kippwort.annotate.tasks.shifters import Shifters
from kippwort.build.corpus_pass import BUNDESTAG
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import read_labels, read_words
from kippwort.build.shifters.profile import load_profile
from kippwort.corpus.documents import Inputs
from kippwort.errors import InputError
from kippwort.formats.task_file import Item, TaskFile
from kippwort.progress import console, track
from kippwort.resources.fetch import at_hand

MOST_VERBS = 100_000

_MOST_GLOSSES, _MOST_TRANSLATIONS = 6, 10


def knowledge_of(profile: str, resources: Sequence[str] | None, without: Sequence[str] | None) -> Knowledge:
    """A profile's resources, with some set or left out."""
    return Knowledge(load_profile(profile).changed(resources or (), without or ()))


def create_shifter_task(
    path: Path,
    knowledge: Knowledge,
    words: Path | None,
    labels: Sequence[Path],
    corpus: Sequence[Path],
    sample: int,
    seed: int,
) -> TaskFile:
    """A task over the listed verbs, or all known ones. Those in `labels` teach the model and are not asked about."""
    known = read_labels(labels)
    knowledge.announce_downloads()
    verbs = [verb for verb in (read_words(words) if words else knowledge.verbs) if verb not in known]
    if not verbs:
        raise InputError("there is no verb left to label. Name a list of verbs with --words.")
    if len(verbs) > MOST_VERBS:
        raise InputError(f"{len(verbs):,} verbs are more than the {MOST_VERBS:,} that a task takes")
    sentences = sentences_for(verbs, _texts(knowledge, corpus), knowledge)
    features = features_of(knowledge, [*verbs, *known])
    if features.prior is None and not known:
        console.print("Nothing links these verbs to English, so the first ones come in random order.")
    items = [_item(verb, knowledge) | {"sentences": sentences.get(verb, [])} for verb in verbs]
    shifts = [label.is_shifter for label in known.values()]
    return Shifters.create(path, items, evidence_of(features, seed), shifts, sample, seed)


def _item(verb: str, knowledge: Knowledge) -> Item:
    translations = ", ".join(knowledge.translations(verb)[:_MOST_TRANSLATIONS])
    glosses = [gloss.lstrip(":, ") for gloss in knowledge.glosses.get(verb, [])[:_MOST_GLOSSES]]
    return {"text": verb, "glosses": glosses, "translations": [translations] if translations else []}


def _texts(knowledge: Knowledge, corpus: Sequence[Path]) -> Iterable[str]:
    if not corpus and knowledge.profile.language == "de":
        corpus = [path for name in BUNDESTAG if (path := at_hand(name))]
    if not corpus:
        console.print("The verbs get no example sentences. For some, name a file of texts with --corpus.")
    return (entry.document.text for entry in track(Inputs(corpus), "Looking for example sentences"))
