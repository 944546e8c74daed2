"""From lessons to a word model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from kippwort.build.intensity.public import Compound
from kippwort.build.intensity.words.labels import Lessons, WordLabel
from kippwort.build.intensity.words.severity import with_learnt_values
from kippwort.build.intensity.words.student import Student
from kippwort.build.intensity.words.teacher import Taught, teach
from kippwort.build.intensity.words.vocabulary import FormSpace, LemmaVocabulary
from kippwort.models.keyed import Keyed
from kippwort.models.scores import LARGEST, Estimate, Kind, decide, neutral
from kippwort.models.spellings import SHORTEST_STEM, near_keys, stem, without_ending, word_key
from kippwort.models.word_model import STEM, STEPS, WordModel

# A word that may well name a group carries no load, even if it is more likely a slur.
_MAY_BE_GROUP = 0.1
_SHORT_HEAD = 6
_NEARLY_NEUTRAL = 0.3


class Training:
    """The stages of one run. `model` is the result."""

    def __init__(self, space: FormSpace, lessons: Lessons) -> None:
        self.vocabulary = vocabulary = LemmaVocabulary(space, with_learnt_values(space, lessons))
        self.taught = teach(vocabulary, lessons.sources)
        self.student = Student(vocabulary, _corrected(vocabulary, self.taught))
        self.model = WordModel(
            Keyed.of(vocabulary.rows),
            Keyed.of(_relatives(vocabulary)),
            vocabulary.parts,
            np.zeros((len(vocabulary.lemmas), len(STEPS) + 1), dtype=np.int8),
            vocabulary.part_rows,
            self.student.fit(lessons.compounds),
            np.zeros(len(vocabulary.lemmas), dtype=np.int8),
        )
        self._fill_scores(self.model, range(1, len(vocabulary.lemmas)))

    def retaught(self, compounds: Sequence[Compound], nouns: Iterable[str]) -> WordModel:
        """A model that says of these nouns what it would had its lessons held only these compounds."""
        scorer = self.student.refit_abuse(self.model.compounds, compounds)
        model = replace(self.model, compounds=scorer, scores=self.model.scores.copy(), loads=self.model.loads.copy())
        keys = (word_key(noun, "noun") for noun in nouns)
        self._fill_scores(
            model, filter(None, (model.words.get(each) for key in keys for each in (key, *without_ending(key))))
        )
        return model

    def _fill_scores(self, model: WordModel, rows: Iterable[int]) -> None:
        taught, lemmas = self.taught, self.vocabulary.lemmas
        insult = np.nanmean([taught.insult, self.student.insults(model.compounds)], axis=0)
        predictions = np.column_stack(
            [taught.negative, taught.positive, taught.size, taught.blame, insult, taught.actor]
        )
        second_opinion, loads = (each.clip(-LARGEST, LARGEST) for each in (taught.expected, taught.load))
        # Parts before their compounds, so that a group's name is seen however deep it lies.
        for row in sorted(rows, key=lambda row: len(lemmas[row].key)):
            found, kind = decide(*predictions[row].tolist()), Kind.LEARNT
            found = found._replace(expected=(found.expected + second_opinion.item(row)) / 2)
            load = loads.item(row)
            if label := lemmas[row].label:
                found, kind, load = _as_labelled(label, found), label.kind, label.load
            readings = self.vocabulary.readings[row]
            if kind in (Kind.LEARNT, Kind.NEUTRAL) and (guarded := model.with_group(readings, found.actor)):
                # *Tomasi* and *Jungfraujoch* end in a polar word by chance.
                is_chance = (
                    len(lemmas[row].key) - readings[0].at < _SHORT_HEAD and abs(found.expected) < _NEARLY_NEUTRAL
                )
                if kind == Kind.LEARNT:
                    found = neutral(found.actor) if is_chance else guarded
                    load = found.value
                kind = kind if found.value else Kind.GROUP
            elif kind == Kind.LEARNT and taught.group[row] >= _MAY_BE_GROUP:
                found, kind, load = neutral(found.actor), Kind.GROUP, 0
            model.scores[row] = [*(round(score * step) for score, step in zip(found, STEPS, strict=True)), kind]
            model.loads[row] = round(load * STEPS[0])


def _as_labelled(label: WordLabel, predicted: Estimate) -> Estimate:
    actor = predicted.actor if label.actor is None else float(label.actor)
    value = label.value if label.kind == Kind.POLAR else 0.0
    return Estimate(value, label.value, float(label.blame), float(label.insult), actor)


def _corrected(vocabulary: LemmaVocabulary, taught: Taught) -> Taught:
    """The teacher's scores, with labels in their place where there are any."""
    value = np.where(vocabulary.column("kind") == Kind.OF_ACTORS, 0, vocabulary.column("value"))
    labels = {
        "negative": np.maximum(-np.sign(value), 0),
        "positive": np.maximum(np.sign(value), 0),
        "size": np.where(value != 0, abs(value), np.nan),
        "blame": np.where(value < 0, vocabulary.column("blame"), np.nan),
        "insult": vocabulary.column("insult") * abs(np.sign(value)),
        "actor": vocabulary.column("actor"),
    }
    return replace(
        taught, **{name: np.where(np.isnan(told), getattr(taught, name), told) for name, told in labels.items()}
    )


def _relatives(vocabulary: LemmaVocabulary) -> dict[str, int]:
    """Keys that lead from a misspelt or derived word to a labelled one, unless labelled words disagree about them."""
    claims: dict[str, list[int]] = defaultdict(list)
    for row, lemma in enumerate(vocabulary.lemmas):
        if lemma.label:
            stems = [STEM + root] if len(root := stem(lemma.key)) >= SHORTEST_STEM else []
            for key in (*near_keys(lemma.key), *stems):
                claims[key].append(row)
    value, kind, actor = map(vocabulary.column, ("value", "kind", "actor"))
    signs = np.where(kind == Kind.POLAR, np.sign(value), 0).tolist()
    names_someone = ((kind == Kind.GROUP) | (actor == 1)).tolist()
    return {
        key: rows[0]
        for key, rows in claims.items()
        if len({signs[row] for row in rows}) == 1 and (signs[rows[0]] or (names_someone[rows[0]] and key[0] != STEM))
    }
