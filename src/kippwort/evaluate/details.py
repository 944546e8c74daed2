"""How well the details of findings agree with a passage's labels. Most functions count: so many, out of so many."""

from collections.abc import Iterator

from kippwort.results import Analysis, Portrayal
from kippwort.study.findings import Labellings, agreed, matches, overlaps, verdicts
from kippwort.study.passages import Finding
from kippwort.text.spelling import fold, without_umlaut

_BINS = 5
# A lemma may lack this many letters of the form in the text: *Lehrer* for *Lehrerinnen*.
_ENDING, _SHORTEST_STEM = 3, 3


def victims_called_targets(labellings: Labellings, analysis: Analysis) -> tuple[int, int]:
    """Of the victims whom no labelling also makes a target."""
    blamed = [span for one in labellings for each in one if each.role == "target" for span in each.mentions]
    victims = [each for each in agreed(labellings, "victim") if not any(overlaps(*at, blamed) for at in each.mentions)]
    targets = [each for each in analysis.portrayals if each.role == "target"]
    return sum(any(overlaps(t.start, t.end, each.mentions) for t in targets) for each in victims), len(victims)


def names(labellings: Labellings, analysis: Analysis) -> tuple[int, int]:
    """Of the found targets for which the passage gives a name: those that go by one that a labelling gives."""
    results = []
    for finding, found in _found(labellings, analysis):
        if finding.name:
            given = [each.name for one in labellings for each in one if each.name and each.name in finding.mentions]
            results.append(any(_is_called(each.actor, analysis.text[slice(*at)]) for each in found for at in given))
    return sum(results), len(results)


def quotations(labellings: Labellings, analysis: Analysis) -> tuple[int, int]:
    """Of the reported attacks that are found in any voice: those that are not taken for the writer's."""
    own = [span for one in labellings for each in one if each[:2] == ("target", "writer") for span in each.mentions]
    results = [
        all(each.voice != "writer" or overlaps(each.start, each.end, own) for each in found)
        for finding, found in _found(labellings, analysis, any_voice=True)
        if finding.voice == "reported"
    ]
    return sum(results), len(results)


def speakers(labellings: Labellings, analysis: Analysis) -> tuple[int, int]:
    """Of the found reported attacks whose speaker the passage mentions: those with that speaker."""
    results = [
        any(each.speaker and overlaps(each.speaker.start, each.speaker.end, [finding.speaker]) for each in found)
        for finding, found in _found(labellings, analysis)
        if finding.speaker
    ]
    return sum(results), len(results)


def overconfidence(labellings: Labellings, analysis: Analysis) -> list[float]:
    """The number of targets, and for each band of confidence how far it exceeds the truth, by the first labelling."""
    judged = verdicts(labellings[:1], analysis, "target")
    excess = [0.0] * _BINS
    for portrayal, is_right in judged:
        confidence = portrayal.confidence or 1.0
        excess[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return [len(judged), *excess]


def _found(
    labellings: Labellings, analysis: Analysis, any_voice: bool = False
) -> Iterator[tuple[Finding, list[Portrayal]]]:
    for finding in agreed(labellings, "target"):
        if found := [each for each in analysis.portrayals if matches(each, finding, any_voice)]:
            yield finding, found


def _is_called(actor: str, name: str) -> bool:
    last = fold(without_umlaut(name.split()[-1].lstrip("#")))
    return last[: max(len(last) - _ENDING, _SHORTEST_STEM)] in fold(without_umlaut(actor))
