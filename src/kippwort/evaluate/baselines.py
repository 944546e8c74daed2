"""What can be had without reading: the lexicon's bare values, and a classifier on character n-grams."""

from collections.abc import Sequence
from math import tanh

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from kippwort.evaluate.measures import System
from kippwort.evaluate.sets import Example
from kippwort.lexicon import Lexicon
from kippwort.reader.units import Cutter, Unit
from kippwort.results import Analysis, Cue, Modifier, Portrayal, Role
from kippwort.text.function_words import WORDS

_REACH = 4
_ROLES: dict[str, Role] = {"blamed": "target", "afflicted": "victim", "praised": "praised"}


def word_values(lexicon: Lexicon) -> System:
    """Every listed word counts as it stands, for the nearest actor. A negator or shifter nearby is only noted."""
    cutter = Cutter(lexicon)

    def analyze(text: str) -> Analysis:
        units = [unit for window in cutter.windows(text) for unit in window.units[window.first :]]
        cues, portrayals = [], []
        for place, (start, end, sense) in enumerate(units):
            if (entry := sense.entry).value and not entry.only_negated:
                near = sorted(units[max(place - _REACH, 0) : place + _REACH + 1], key=lambda u: abs(u.start - start))
                flips = [Modifier("negation", *each[:2], "") for each in near[1:] if each.sense.entry.can_flip]
                cues.append(Cue(start, end, entry.lemma, entry.value, entry.value, "", modifiers=tuple(flips[:1])))
                if entry.bearer and (actor := next(filter(_is_actor, near), None)):
                    role = _ROLES[entry.bearer]
                    portrayals.append(Portrayal(actor.sense.form, *actor[:2], "noun", role, "writer", entry.value, ()))
        values = [cue.value for cue in cues]
        hostility = tanh(-sum(min(value, 0) for value in values) / 5)
        return Analysis(None, text, {}, tanh(sum(values) / 5), hostility, tuple(cues), tuple(portrayals))

    return analyze


def character_ngrams(practice: Sequence[Example], measured: Sequence[Example]) -> System:
    """Logistic regression on the set's own practice part. It sees who is named, and learns from that."""
    ngrams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    model = make_pipeline(ngrams, LogisticRegression(C=10, max_iter=500))
    model.fit([each.text for each in practice], [each.label for each in practice])
    texts = [each.text for each in measured]
    scores = dict(zip(texts, model.predict_proba(texts)[:, 1].tolist(), strict=True))
    return lambda text: Analysis(None, text, {}, scores[text], scores[text], (), ())


def _is_actor(unit: Unit) -> bool:
    sense = unit.sense
    is_named = sense.mask in ("person", "organisation", "group", "handle")
    return is_named or bool(sense.entry.actor) or sense.lower in WORDS["addressee"]
