"""The table behind `lookup`'s shifter column: the classifier's confidence, moved by a check of its best candidates."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from scipy.special import expit, logit
from sklearn.model_selection import KFold

from kippwort.build.shifters.classifier import Classifier
from kippwort.build.shifters.evaluation import FOLDS
from kippwort.build.shifters.features import features_of
from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.labels import read_labels
from kippwort.build.shifters.matrices import Scores
from kippwort.build.shifters.vocabulary import VerbVocabulary
from kippwort.errors import InputError
from kippwort.formats import read_table
from kippwort.lexicon.store import embedded_rows
from kippwort.models.shifter_scores import ANY_VERB

COLUMNS = ("lemma", "score", "classifier", "verdict")

# A check is a second, better opinion, so it gets most of the say. "?" is a verb that shifts in a rarer sense only.
_LOG_ODDS_OF_VERDICT = {"yes": 2.2, "?": 0.4, "no": -1.4}
_CLASSIFIER_WEIGHT = 0.55
_FEWEST_VERBS_PER_PREFIX = 5


def read_checks(path: Path) -> dict[str, str]:
    """The verdicts `yes`, `?` and `no` in a table."""
    with read_table(path, COLUMNS) as table:
        lemma, verdict = table.require("lemma"), table.require("verdict")
        checks = {row.text(lemma): row.text(verdict).lower() for row in table if row.text(verdict)}
    if unknown := sorted(set(checks.values()) - set(_LOG_ODDS_OF_VERDICT)):
        raise InputError(f"{path} has the verdict {unknown[0]!r}, which is not one of: yes, ?, no")
    return checks


def combined(probability: float, verdict: str) -> float:
    """The score of a verb with this probability from the classifier, and this verdict or none."""
    if not verdict:
        return probability
    return float(expit(_CLASSIFIER_WEIGHT * logit(np.clip(probability, 0.03, 0.995)) + _LOG_ODDS_OF_VERDICT[verdict]))


def score_rows(knowledge: Knowledge, checks: Mapping[str, str]) -> Iterator[tuple[str, str, str, str]]:
    """A row for every verb, then one for each prefix. The embedded lexicon's shifters count as checked."""
    gold = {word: label.is_shifter for word, label in read_labels(knowledge.paths("gold")).items()}
    if len(gold) < FOLDS:
        raise InputError("the scores are learnt from a gold standard. Name one with: --resource gold=FILE")
    listed = [row["lemma"].removeprefix("sich ") for row in embedded_rows("shifters") if row["pos"] == "verb"]
    checks = dict.fromkeys(filter(str.isalpha, listed), "yes") | dict(checks)
    vocabulary = VerbVocabulary(knowledge, [*gold, *checks])
    probabilities = _held_out_probabilities(Classifier(features_of(knowledge, vocabulary.words)), gold)
    by_prefix = defaultdict(list)
    for word, (prefix, _), probability in zip(vocabulary.words, vocabulary.parts, probabilities, strict=True):
        score = combined(probability, checks.get(word, ""))
        by_prefix[ANY_VERB].append(score)
        if prefix in knowledge.profile.prefixes:
            by_prefix[f"{prefix}-"].append(score)
        yield word, f"{score:.3f}", f"{probability:.3f}", checks.get(word, "")
    for prefix, scores in sorted(by_prefix.items()):
        if len(scores) >= _FEWEST_VERBS_PER_PREFIX:
            yield prefix, f"{np.mean(scores):.3f}", "", ""


def _held_out_probabilities(classifier: Classifier, gold: Mapping[str, bool]) -> Scores:
    """A gold verb is scored by a classifier that did not learn from it, so the table is no copy of the gold labels."""
    probabilities, words = classifier.fit(gold).probabilities(), np.array(list(gold))
    for train, test in KFold(FOLDS, shuffle=True, random_state=0).split(words):
        rows = [classifier.features.index[word] for word in words[test]]
        probabilities[rows] = classifier.fit({word: gold[word] for word in words[train]}).probabilities()[rows]
    return probabilities
