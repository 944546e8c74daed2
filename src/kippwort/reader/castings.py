"""From a window's probabilities to its castings: who is cast in which role and voice, and under which name."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kippwort.reader.outputs import CONSTRUCTIONS, LINK, ROLES, TAG, Prediction, Run, run_around, voice_at
from kippwort.reader.units import Unit
from kippwort.results import Construction, Role, Voice
from kippwort.text.casing import DETERMINER
from kippwort.text.function_words import WORDS

_SAME_ACTOR, _NAME, _SPEAKER = 0.3, 0.15, 0.15
# Calling a victim a target is the worst error, so a target must be ten times as likely, or beyond doubt.
_MARGIN, _BEYOND_DOUBT = 10, 0.9
# Above this a further mention of the same actor is the subject of a statement of its own.
_OWN_STATEMENT = 0.5
_QUOTATION_MARKS = frozenset('"„“»«')
_FIRST_CONSTRUCTION = TAG[CONSTRUCTIONS[0]]


class Casting(NamedTuple):
    """`evidence` gives for each unit how likely it is to do the casting."""

    role: Role
    voice: Voice
    construction: Construction
    probability: float
    mention: Run
    name: Run
    speaker: Run | None
    evidence: NDArray[np.float32]


def castings(units: list[Unit], prediction: Prediction, least: Mapping[Role, float]) -> Iterator[Casting]:
    """Those of at least a certain probability for their role."""
    for role in ROLES:
        likely = prediction.tags[:, TAG[role]]
        if likely.max() >= least[role]:
            yield from _of_role(units, prediction, role, least[role])


def _of_role(units: list[Unit], prediction: Prediction, role: Role, least: float) -> Iterator[Casting]:
    tags, links = prediction
    likely, anchored = tags[:, TAG[role]], tags[:, TAG[f"{role}_anchor"]]
    places = [place for place in np.flatnonzero(likely >= least / 2).tolist() if _can_mention(units[place])]
    places.sort(key=lambda place: -likely[place] * (0.1 + anchored[place]))
    found: list[tuple[Casting, int]] = []
    for place in places:
        if any(place in each.mention for each, _ in found):
            continue
        same = np.maximum(links[LINK["same_actor"], place], links[LINK["same_actor"], :, place] * likely)
        evidence = links[LINK[f"{role}_evidence"], place]
        twins = [each for each, other in found if _is_twin(units, place, other, same[other])]
        is_told = any(each.evidence[evidence.argmax()] > _OWN_STATEMENT for each in twins)
        if twins and (is_told or anchored[place] < _OWN_STATEMENT):
            continue
        probability = float(max(likely[place], (likely * same).max()))
        doubt = min(tags[place, TAG["victim"]] * _MARGIN, _BEYOND_DOUBT) if role == "target" else 0
        if probability >= max(least, doubt):
            found.append((_casting(units, prediction, role, place, same, probability), place))
    return (each for each, _ in found)


def _casting(
    units: list[Unit], prediction: Prediction, role: Role, place: int, same: NDArray[np.float32], probability: float
) -> Casting:
    tags, links = prediction
    mention = _mention(units, prediction, place)
    same[mention.start : mention.stop] = 1
    name = _likeliest(units, prediction, same * tags[:, TAG["name"]], _NAME, pronouns=False) or mention
    voice, speaker = voice_at(tags[place], f"{role}_"), None
    if voice == "reported":
        speaker = _likeliest(units, prediction, links[LINK["speaker"], place] * (same < 1), _SPEAKER, pronouns=True)
        if speaker and units[speaker.start].sense.lower in WORDS["first_person"] and not _is_quoted(units, place):
            voice, speaker = "writer", None
    lower = units[place].sense.lower
    if tags[place, TAG["cue"]] > 0.5 or (DETERMINER.fullmatch(lower) and lower.startswith("d")):
        mention = name  # An insult or a relative pronoun goes to its referent.
    elif lower in WORDS["pronouns"]:
        whole = range(min(mention.start, name.start), max(mention.stop, name.stop))
        between = [units[each].sense.lower for each in whole if each not in mention and each not in name]
        if len(between) <= 1 and WORDS["likening"].issuperset(between):
            mention = whole  # *ihr Makler*, *Makler wie du*
    construction = CONSTRUCTIONS[tags[place, _FIRST_CONSTRUCTION:][: len(CONSTRUCTIONS)].argmax()]
    evidence = links[LINK[f"{role}_evidence"], place]
    return Casting(role, voice, construction, probability, mention, name, speaker, evidence)


def _is_quoted(units: list[Unit], place: int) -> bool:
    return any(unit.sense.form in _QUOTATION_MARKS for unit in units[:place])


def _can_mention(unit: Unit) -> bool:
    return unit.sense.kind not in ("punctuation", "emoji")


def _is_twin(units: list[Unit], place: int, other: int, likelihood: float) -> bool:
    """Whether two units mention one actor. The networks cannot see whether two stand-ins hide the same name."""
    one, two = units[place].sense, units[other].sense
    if one.mask and one.lower == two.lower:
        return True
    between = units[min(place, other) + 1 : max(place, other)]
    are_nouns = not {one.lower, two.lower} & WORDS["pronouns"]
    are_listed = are_nouns and 0 < len(between) <= 2 and between[0].sense.form in WORDS["listing"]
    return likelihood > _SAME_ACTOR and not are_listed


def _mention(units: list[Unit], prediction: Prediction, place: int) -> Run:
    run = run_around(prediction.tags[:, TAG["continues_mention"]], place)
    inside = [each for each in run if _can_mention(units[each])]
    return range(inside[0], inside[-1] + 1)


def _likeliest(
    units: list[Unit], prediction: Prediction, scores: NDArray[np.float32], least: float, pronouns: bool
) -> Run | None:
    for place in sorted(np.flatnonzero(scores >= least).tolist(), key=lambda place: -scores[place]):
        if _can_mention(units[place]) and (pronouns or units[place].sense.lower not in WORDS["pronouns"]):
            return _mention(units, prediction, place)
    return None
