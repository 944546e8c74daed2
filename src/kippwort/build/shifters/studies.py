"""The paper's Tables 2 and 3 and Figures 1 to 3, as rows of numbers."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from kippwort.build.shifters.evaluation import OURS, PAPERS_BEST, Experiment, Learner, fixed
from kippwort.build.shifters.matrices import side_by_side
from kippwort.build.shifters.paper import svm_predictions
from kippwort.build.shifters.sources.wordnets import read_frequencies
from kippwort.build.shifters.transfer import by_dictionary

SHARES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
DICTIONARY_SIZES = (500, 1000, 4000)
DISTRIBUTION_COLUMNS = ("verbs", "shifter", "no shifter", "shifter %")
_PLAIN_SVM = "svm_data+resource"


class Point(NamedTuple):
    """A point in a figure. `training` is the percentage of the training data."""

    figure: int
    classifier: str
    training: int
    f1: float
    coverage: float | None = None


def label_distribution(experiment: Experiment) -> Iterator[tuple[str, int, int, float]]:
    """Tables 2 and 3: for all, polar, positive and negative verbs, the shifters, the others and the shifters' share."""
    polarity = np.array([experiment.knowledge.polarity.get((word, "verb"), "") for word in experiment.words])
    positive, negative = polarity == "positive", polarity == "negative"
    groups = {"all": np.ones_like(positive), "polar": positive | negative, "positive": positive, "negative": negative}
    for name, members in groups.items():
        if len(truth := experiment.truth[members]):
            yield name, int(truth.sum()), int((~truth).sum()), round(100 * float(truth.mean()), 1)


def learning_curve(experiment: Experiment) -> list[Point]:
    """Figure 1."""
    names = ("lp", "embedding", "dictionary", _PLAIN_SVM, PAPERS_BEST, OURS)
    return _curves(1, experiment, {name: each for name, each in experiment.learners.items() if name in names})


def dictionary_sizes(experiment: Experiment) -> list[Point]:
    """Figures 2 and 3: dictionaries cut down to the most frequent English verbs, alone and as the SVM's feature."""
    knowledge, groups = experiment.knowledge, experiment.paper.groups
    if "dictionary" not in experiment.learners:
        return []
    known = {verb for translations in knowledge.dictionary.values() for verb in translations} & set(
        knowledge.english_lexicon
    )
    ranked = _by_frequency(experiment, known)
    alone, in_svm, coverage = {}, {}, {}
    for size in (*DICTIONARY_SIZES, None):
        allowed = set(ranked[:size])
        votes, covered = by_dictionary(experiment.words, knowledge.dictionary, knowledge.english_lexicon, allowed)
        name = f"dict_{size or 'full'}"
        alone[name], coverage[name] = fixed(votes), round(100 * float(covered.mean()), 1)
        if _PLAIN_SVM in experiment.learners:
            features = side_by_side([groups["data"], groups["resource"], experiment.paper.dictionary_group(allowed)])
            in_svm[f"{_PLAIN_SVM}+{name}"] = partial(svm_predictions, features)
    learners = experiment.learners
    results = experiment.run(alone | {name: learners[name] for name in ("lp", "embedding") if name in learners})
    points = [Point(2, name, 0, round(each.measures.f1, 1), coverage.get(name)) for name, each in results.items()]
    references = {name: learners[name] for name in (_PLAIN_SVM, f"{_PLAIN_SVM}+embed") if name in learners}
    return points + _curves(3, experiment, references | in_svm)


def _by_frequency(experiment: Experiment, verbs: set[str]) -> list[str]:
    """By WordNet's tag counts. They cover fewer verbs than the largest size, so the number of senses breaks ties."""
    folders = [path for path in experiment.knowledge.paths("english_wordnet") if (path / "cntlist.rev").exists()]
    counts, senses = read_frequencies(folders[0]) if folders else {}, experiment.knowledge.english_wordnet.ids_of
    return sorted(verbs, key=lambda verb: (-counts.get(verb, 0), -len(senses.get(verb, ())), verb))


def _curves(figure: int, experiment: Experiment, learners: dict[str, Learner]) -> list[Point]:
    return [
        Point(figure, name, round(100 * share), round(result.measures.f1, 1))
        for share in SHARES
        for name, result in experiment.run(learners, share, f"Figure {figure}, {share:.0%} of the labels").items()
    ]
