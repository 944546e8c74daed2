"""The joint model (section 3.2): the actor classifier picks phrases with unlisted nouns, and a regressor ranks them."""

import random
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from kippwort.build.intensity.metric import Metric, actor_load
from kippwort.build.intensity.regressors.base import Regressor
from kippwort.build.intensity.silver import listed_actor, phrase_text
from kippwort.lexicon.entry import Facts
from kippwort.models.words import estimate

WINDOW = 5
# A difference of one step of the appraisal factor on a strong word is still a matter of taste.
_TOLERANCE = 0.75
_IS_ACTOR = 0.5


class Line(NamedTuple):
    """A line of the sheet for annotators, who fill in the last two columns."""

    rank: int
    phrase: str
    value: float
    misplaced: str = ""
    error: str = ""


def rank_new_actors(
    pairs: Iterable[tuple[Facts, str]], metric: Metric, regressor: Regressor, count: int
) -> tuple[list[Line], list[float]]:
    """A sample of the phrases with a negative adjective, most negative first, and the metric's value for each."""
    found = {
        phrase_text(adjective["lemma"], noun): actor_load(adjective) + actor_load(metric.facts(noun, "noun"))
        for adjective, noun in pairs
        if actor_load(adjective) < 0 and _is_new_actor(metric, noun)
    }
    texts = random.Random(0).sample(sorted(found), min(count, len(found)))
    ranked = sorted(zip(regressor.predict(texts) if texts else [], texts, strict=True))
    lines = [Line(rank, text, round(value, 3)) for rank, (value, text) in enumerate(ranked, 1)]
    return lines, [found[line.phrase] for line in lines]


def misplaced(reference: Sequence[float]) -> list[bool]:
    """For reference values in a ranking's order, whether each stands out from the five before and the five after."""
    windows = (
        [*reference[max(at - WINDOW, 0) : at], *reference[at + 1 : at + 1 + WINDOW]] for at in range(len(reference))
    )
    return [
        bool(near) and abs(value - median(near)) > _TOLERANCE for value, near in zip(reference, windows, strict=True)
    ]


def _is_new_actor(metric: Metric, noun: str) -> bool:
    if listed_actor(metric, noun) or metric.facts(noun, "noun").get("name"):
        return False
    found = estimate(noun, "noun")
    return found is not None and found.actor >= _IS_ACTOR
