"""Scoring verbs with no label in their language, by distilling the English lexicons.

Teachers smooth the English labels over verbs and senses. Their votes, passed through the dictionary, label the verbs
that have a translation. Students learn those labels from the language's own views, and so reach the rest.
"""

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from kippwort.build.shifters.matrices import Scores, Sparse, row_sums, shares, side_by_side
from kippwort.build.shifters.views import Views

SHIFTER_SHARE = 0.12
"""About the share of shifters among English verbs, and what is assumed of a verb until there is evidence."""

_STUDENT_WEIGHTS = {"glosses": 1, "letters": 0.7, "synonyms": 0.7, "base": 0.4, "polarity": 0.3}
_LANDMARKS = 2500
_BORDER, _SHARPNESS = 0.33, 12


def zero_label_scores(views: Views) -> dict[str, Scores]:
    """Several estimates, from about 0 to 1, that each verb shifts; `combined` is the best. Empty without English."""
    vocabulary, knowledge = views.vocabulary, views.vocabulary.knowledge
    lexicons = [each for each in (knowledge.english_lexicon, knowledge.english_full_lexicon) if each]
    translations = vocabulary.translations
    if not lexicons or not translations.nnz:
        return {}
    labels = [np.array([lexicon.get(verb, False) for verb in vocabulary.english], float) for lexicon in lexicons]
    label = np.mean(labels, axis=0)
    scores = {f"lexicon {number}": _vote(translations, each) for number, each in enumerate(labels, 1)}

    # A translation that many verbs share, or that has many senses, says little about one of them.
    vagueness = row_sums(translations.sign().T).clip(1)
    specific = translations @ sparse.diags(vagueness**-0.5)
    smoothed = _verb_teacher(views, label)
    scores["verb teacher"] = _vote(specific, smoothed, doubt=0.1)
    targets = [_vote(specific, (smoothed + label) / 2, doubt=0.001)]
    if vocabulary.translated_senses.nnz:
        by_members, by_model = _sense_teachers(views, label)
        scores["sense members"] = _vote(vocabulary.translated_senses, by_members)
        scores["sense teacher"] = _vote(vocabulary.translated_senses, by_model)
        targets.append(_vote(vocabulary.translated_senses, (by_members + by_model) / 2, doubt=0.01))
    target, evidence = np.mean(targets, axis=0), row_sums(translations)

    translated = sparse.diags((evidence > 0).astype(float))
    scores["gloss verbs"] = _vote(vocabulary.gloss_verbs @ translated, target)
    scores["synonyms"] = _vote(vocabulary.synonyms @ translated, target)
    first = np.mean(list(_students(views, target, evidence).values()), axis=0)
    # A second round learns from all verbs, with the votes corrected by the first and pushed towards yes or no.
    corrected = (evidence * target + first) / (evidence + 1)
    students = _students(views, expit(_SHARPNESS * (corrected - _BORDER)), evidence + 0.3)
    learnt = np.mean(list(students.values()), axis=0)
    scores["synonyms' students"] = _vote(vocabulary.synonyms, learnt)
    return scores | students | {"combined": learnt}


def _vote(links: Sparse, values: Scores, doubt: float = 0.5) -> Scores:
    """The weighted mean over each row's links, drawn towards the usual share where they are few."""
    return np.asarray((links @ values + doubt * SHIFTER_SHARE) / (row_sums(links) + doubt))


def _verb_teacher(views: Views, label: Scores) -> Scores:
    weights = {"hypernyms": 1.4, "definitions": 1.4, "supersenses": 0.4, "frames": 0.6, "affixes": 0.5}
    blocks = [view * weights[name] for name, view in views.english.items()]
    features = side_by_side(blocks if views.english_vectors is None else [*blocks, views.english_vectors])
    return np.asarray(Ridge(alpha=8, tol=1e-3).fit(features, label).predict(features))


def _sense_teachers(views: Views, label: Scores) -> tuple[Scores, Scores]:
    senses = views.vocabulary.english_senses
    by_members = _vote(senses.T @ sparse.diags(row_sums(senses).clip(1) ** -0.5), label, doubt=0.2)
    features = side_by_side([views.senses["hypernyms"], views.senses["definitions"], views.senses["supersenses"] * 0.3])
    # The labels belong to verbs, so the model learns from each verb's mean sense and then scores single senses.
    return by_members, Ridge(alpha=1.5, tol=1e-3).fit(shares(senses) @ features, label).predict(features)


def _students(views: Views, target: Scores, evidence: Scores) -> dict[str, Scores]:
    taught = evidence > 0

    def student(features: Sparse, alpha: float) -> Scores:
        model = Ridge(alpha=alpha, tol=1e-3).fit(features[taught], target[taught], (evidence / (evidence + 1))[taught])
        return np.asarray(model.predict(features))

    own = [view * _STUDENT_WEIGHTS.get(name, 0.5) for name, view in views.own.items()]
    if views.vectors is None:
        return {"student": student(side_by_side(own), 4)}
    landmarks = np.random.default_rng(0).permutation(views.vectors[taught])[:_LANDMARKS]
    return {
        "student": student(side_by_side([*own, views.vectors * 1.5]), 5),
        "vector student": student(rbf_kernel(views.vectors, landmarks, gamma=0.7), 1),
    }
