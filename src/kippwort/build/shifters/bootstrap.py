"""Growing a lexicon (section 5.3): rank the unlabelled verbs, take verdicts back, and export the confirmed ones."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kippwort.build.shifters.classifier import Classifier
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import ShifterLabel, has_verdicts
from kippwort.errors import InputError
from kippwort.files import check_output
from kippwort.lexicon import Lexicon
from kippwort.lexicon.validation import FORMAT, NONE, faults

_EVIDENCE = ("similar_shifters", "english", "corpus", "gloss")
SHEET_COLUMNS = ("rank", "lemma", "confidence", "predicted", "verdict", "scope", "direction", *_EVIDENCE)
LEXICON_COLUMNS = ("lemma", "pos", "scope", "direction", "format")

_EXAMPLES = 3
_TRANSLATIONS = 6
_GLOSS_CHARACTERS = 200
_BANDS = 4


class Band(NamedTuple):
    """A column of the paper's Table 7: the checked verbs from one rank to another."""

    first: int
    last: int
    checked: int
    confirmed: int


class Bootstrap:
    """The labelled verbs and the candidates, which are `words` or else all verbs that the resources know."""

    def __init__(self, knowledge: Knowledge, labelled: Sequence[str], words: Sequence[str] | None = None) -> None:
        self.knowledge = knowledge
        everything = sorted({*labelled, *(knowledge.verbs if words is None else words)})
        if not everything:
            raise InputError("there are no verbs to rank. Name a list with --words, or a resource that lists verbs.")
        self.features = features_of(knowledge, everything)
        self.classifier = Classifier(self.features)

    def ranking(self, labels: Mapping[str, ShifterLabel]) -> list[str]:
        """Train on the labels, and give the other verbs, the likeliest shifter first."""
        shifters = sum(label.is_shifter for label in labels.values())
        if self.features.prior is None and min(shifters, len(labels) - shifters) < 2:
            raise InputError(
                "there is nothing to learn from. Label at least two shifters and two other verbs, "
                "or give a dictionary into English with: --resource dictionary=FILE"
            )
        self.classifier.fit({word: label.is_shifter for word, label in labels.items()})
        order = np.argsort(-self.classifier.log_odds_, kind="stable")
        return [word for row in order if (word := self.features.words[row]) not in labels]

    def sheet(self, labels: Mapping[str, ShifterLabel], top: int | None = None) -> Iterator[tuple[object, ...]]:
        """The ranking with its evidence, and empty cells for verdicts."""
        words, index = self.ranking(labels)[:top], self.features.index
        probabilities, predictions = self.classifier.probabilities(), self.classifier.predictions()
        shifters = [word for word, label in labels.items() if label.is_shifter]
        alike = self.features.similarity([index[word] for word in shifters])
        for rank, word in enumerate(words, 1):
            row = index[word]
            similar = ", ".join(shifters[each] for each in np.argsort(-alike[row])[:_EXAMPLES])
            judged = round(float(probabilities[row]), 3), "yes" if predictions[row] else "no"
            yield rank, word, *judged, "", "", "", similar, *self._evidence(word)

    def _evidence(self, word: str) -> tuple[str, str, str]:
        knowledge = self.knowledge
        translations = knowledge.translations(word)[:_TRANSLATIONS]
        is_shifter = [knowledge.english_lexicon.get(v) or knowledge.english_full_lexicon.get(v) for v in translations]
        english = ", ".join(verb + "*" * bool(mark) for verb, mark in zip(translations, is_shifter, strict=True))
        counts = knowledge.counts[word]._asdict() if word in knowledge.counts else {}
        corpus = ", ".join(f"{name} {count}" for name, count in counts.items() if count)
        return english, corpus, " | ".join(knowledge.glosses.get(word, ()))[:_GLOSS_CHARACTERS]


def check_outputs(sheet: Path | None, lexicon: Path | None, inputs: Sequence[Path]) -> None:
    """Refuse, before any work, to write over an input or over someone's verdicts."""
    if sheet and lexicon and sheet.resolve() == lexicon.resolve():
        raise InputError(f"the ranking and the lexicon cannot both go to {sheet}")
    for path in filter(None, (sheet, lexicon)):
        check_output(path, *inputs)
        if path.is_file() and has_verdicts(path):
            raise InputError(f"{path} holds verdicts, which would be lost. Choose another output file.")


def precision_by_rank(ranking: Sequence[str], verdicts: Mapping[str, ShifterLabel]) -> list[Band]:
    """The checked verbs of a ranking in four bands of equal size."""
    checked = [(rank, verdicts[word].is_shifter) for rank, word in enumerate(ranking, 1) if word in verdicts]
    parts = (part for part in np.array_split(np.array(checked, int).reshape(-1, 2), _BANDS) if len(part))
    return [Band(int(part[0, 0]), int(part[-1, 0]), len(part), int(part[:, 1].sum())) for part in parts]


def describe_verdicts(ranking: Sequence[str], verdicts: Mapping[str, ShifterLabel]) -> str:
    """Table 7 and the effort saved, as text."""
    bands = precision_by_rank(ranking, verdicts)
    if not bands:
        return "Every verb with a verdict was labelled already, so there is no precision to report."
    lines = [f"{'ranks':>13}  checked  confirmed  precision"]
    lines += [
        f"{f'{first}-{last}':>13}  {checked:7}  {confirmed:9}  {100 * confirmed / checked:9.1f}"
        for first, last, checked, confirmed in bands
    ]
    checked, confirmed = sum(band.checked for band in bands), sum(band.confirmed for band in bands)
    saved = 1 - checked / len(ranking)
    return "\n".join(
        [
            *lines,
            f"{confirmed:,} shifters from {checked:,} of {len(ranking):,} verbs: {saved:.1%} effort saved.",
        ]
    )


def lexicon_rows(labels: Mapping[str, ShifterLabel], verdicts: Mapping[str, ShifterLabel]) -> list[tuple[object, ...]]:
    """A lexicon for `--lexicon`: all shifters, and the rejected candidates, which then stop shifting.

    A shifter without a scope or direction keeps the one that the embedded lexicon gives it, or else gets the default.
    """
    rows: list[tuple[object, ...]] = []
    embedded = Lexicon()
    for word, label in sorted({**labels, **verdicts}.items()):
        if label.is_shifter or word in verdicts:
            direction = label.direction or embedded.entry(word, "verb").direction
            scope, direction = (label.scope, direction) if label.is_shifter else (NONE, "")
            if fault := next(faults({"lemma": word, "scope": scope, "direction": direction}), None):
                raise InputError(f"the verdict on {word}: {fault}")
            rows.append((word, "verb", scope, direction, FORMAT))
    return rows
