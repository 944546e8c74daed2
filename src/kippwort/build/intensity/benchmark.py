"""The word model on words that it was not taught: human ratings, derogatory compounds, actors and group terms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import GroupKFold

from kippwort.build.intensity import public
from kippwort.build.intensity.splits import is_drawn
from kippwort.build.intensity.words.labels import Lessons, WordLabel, own_labels, public_labels
from kippwort.build.intensity.words.rebuild import VECTORS
from kippwort.build.intensity.words.severity import with_learnt_values
from kippwort.build.intensity.words.training import Training
from kippwort.build.intensity.words.vocabulary import FormSpace
from kippwort.build.vectors import load_vectors
from kippwort.models.scores import Estimate, Kind, neutral
from kippwort.models.word_model import WordModel
from kippwort.models.words import SHIPPED
from kippwort.progress import console

RatedWord = tuple[str, str]
Measured = tuple[str, str, int, float]

_HELD_OUT = 0.15


class BenchmarkFigure(NamedTuple):
    """`labels` says what the model learnt from: *public* lists alone, *ours* as well, or all that it *shipped* with."""

    labels: str
    data: str
    measure: str
    words: int
    value: float


def as_shipped() -> Iterator[BenchmarkFigure]:
    """The values that the analyser uses against the valence norms. Most rated words are in the lexicon."""
    for data, measure, words, rho in _ratings(
        WordModel.load(SHIPPED), {"Schauenburg": public.valence_norms()}, "value"
    ):
        yield BenchmarkFigure("shipped", data, measure, words, round(rho, 3))


def _whole_space(words: Sequence[str]) -> FormSpace:
    return FormSpace(load_vectors(VECTORS))


def benchmark(
    labels: Sequence[str] = ("public", "ours"), space_for: Callable[[Sequence[str]], FormSpace] = _whole_space
) -> Iterator[BenchmarkFigure]:
    """Train the word model without any word that is measured, and measure it."""
    ours = own_labels()
    valence, professions, compounds = public.valence_norms(), public.profession_norms(), public.derogatory_compounds()
    vulgarity = {(word, "noun" if word.istitle() else "adj"): score for word, score in public.vulger().items()}
    held_out = [label for label in ours if is_drawn(label.word, _HELD_OUT) and label.kind != Kind.NAME]
    norms = {
        "Schauenburg": valence,
        "VulGer": {word: score for word, score in vulgarity.items() if is_drawn(word[0], 0.4)},
    }
    hidden = [word for rated in norms.values() for word, _ in rated]
    hidden += [*professions, *(each.word for each in compounds), *(label.word for label in held_out)]
    space = space_for(hidden)
    for name in labels:
        console.print(f"Training on {name} labels" if name == "public" else "Training on our labels")
        lessons = Lessons.of(ours if name == "ours" else public_labels())
        # The compounds are held out head by head instead.
        training = Training(space, replace(lessons.without(hidden), compounds=compounds))
        measured = [*_ratings(training.model, norms, "expected"), *_compounds(training, compounds)]
        measured.append(("Schröder", "F1 of actor", len(professions), _actor_f1(training.model, professions)))
        if name == "ours":
            measured += [*_held_out(training.model, held_out), *_formula_against_learnt(space, lessons, norms)]
        yield from (
            BenchmarkFigure(name, data, measure, words, round(value, 3)) for data, measure, words, value in measured
        )


def _estimate(model: WordModel, word: str, pos: str) -> Estimate:
    return model.estimate(word, pos) or neutral(0)


def _rho(one: Sequence[float], other: Sequence[float]) -> float:
    return float(spearmanr(one, other).statistic)


def _ratings(model: WordModel, norms: Mapping[str, Mapping[RatedWord, float]], field: str) -> Iterator[Measured]:
    for data, rated in norms.items():
        negative = {word: rating for word, rating in rated.items() if rating < 0}
        for which, words in (("all words", rated), ("words rated negative", negative)):
            values = [getattr(_estimate(model, *word), field) for word in words]
            yield data, f"rho of {field}, {which}", len(words), _rho(values, list(words.values()))


def _formula_against_learnt(
    space: FormSpace, lessons: Lessons, norms: Mapping[str, Mapping[RatedWord, float]]
) -> Iterator[Measured]:
    """The formula against the learnt value, on rated words that the lexicon lists."""
    unrated = lessons.without([word for word, _ in norms["VulGer"]]).sources
    learnt = with_learnt_values(space, replace(lessons, sources=unrated))
    for data, rated in norms.items():
        ratings = {word: rating for (word, _), rating in rated.items()}
        polar = [key for key, label in lessons.labels.items() if label.value and label.word in ratings]
        for which, keys in (("polar", polar), ("negative", [key for key in polar if lessons.labels[key].value < 0])):
            human = [ratings[learnt[key].word] for key in keys]
            for how, labels in (("formula", lessons.labels), ("learnt value", learnt)):
                yield (
                    data,
                    f"rho of {how}, listed as {which}",
                    len(keys),
                    _rho([labels[key].value for key in keys], human),
                )


def _compounds(training: Training, compounds: Sequence[public.Compound]) -> Iterator[Measured]:
    found: dict[int, Estimate] = {}
    for train, test in GroupKFold(10, shuffle=True, random_state=0).split(
        compounds, groups=[each.head for each in compounds]
    ):
        model = training.retaught([compounds[index] for index in train], [compounds[index].word for index in test])
        found |= {index: _estimate(model, compounds[index].word, "noun") for index in test}
    truth = [compounds[index].derogatory for index in found]
    for field, sign in (("insult", 1), ("expected", -1), ("value", -1)):
        scores = [sign * getattr(each, field) for each in found.values()]
        yield "Wiegand compounds", f"AUC of {field}", len(truth), float(roc_auc_score(truth, scores))


def _actor_f1(model: WordModel, nouns: Mapping[str, bool]) -> float:
    return float(f1_score(list(nouns.values()), [_estimate(model, noun, "noun").actor >= 0.5 for noun in nouns]))


def _held_out(model: WordModel, labels: Sequence[WordLabel]) -> Iterator[Measured]:
    plain = [label for label in labels if label.kind != Kind.OF_ACTORS]
    nouns = {label.word: bool(label.actor) for label in plain if label.pos == "noun"}
    yield "held-out lexicon", "F1 of actor", len(nouns), _actor_f1(model, nouns)
    values = [(label, _estimate(model, label.word, label.pos).value) for label in plain]
    shares = {
        "precision of a value": [label.value * value > 0 for label, value in values if value],
        "recall of polar words": [label.value * value > 0 for label, value in values if label.value],
        "neutral words with a value": [value != 0 for label, value in values if label.kind == Kind.NEUTRAL],
        "group terms with a value": [value != 0 for label, value in values if label.kind == Kind.GROUP],
    }
    yield from (("held-out lexicon", measure, len(hits), fmean(hits)) for measure, hits in shares.items())
