"""Scoring portrayals against labelled passages: what both labellings hold must be found, and one excuses a finding."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kippwort.results import Analysis, Portrayal, Role
from kippwort.study.passages import Finding, Span

Labellings = Sequence[Sequence[Finding]]


class Hits(NamedTuple):
    """How many findings are right, of how many that count; how many labelled ones are found, of how many."""

    right: int
    claimed: int
    found: int
    labelled: int


def overlaps(start: int, end: int, spans: Iterable[Span]) -> bool:
    """Whether a span shares a character with any of some others."""
    return any(start < other_end and other_start < end for other_start, other_end in spans)


def agreed(labellings: Labellings, role: Role) -> list[Finding]:
    """The findings that every labelling holds, each with the mentions of all."""
    first, *others = labellings
    kept = []
    for finding in first:
        twins = [next((each for each in other if _is_twin(finding, each)), None) for other in others]
        if finding.role == role and all(twins):
            mentions = {span for each in (finding, *twins) if each for span in each.mentions}
            kept.append(finding._replace(mentions=tuple(mentions)))
    return kept


def matches(portrayal: Portrayal, finding: Finding, any_voice: bool = False) -> bool:
    """Whether the portrayal lies on a mention of the labelled actor, in the same role and voice."""
    is_alike = portrayal.role == finding.role and (any_voice or portrayal.voice == finding.voice)
    return is_alike and overlaps(portrayal.start, portrayal.end, finding.mentions)


def verdicts(labellings: Labellings, analysis: Analysis, role: Role) -> list[tuple[Portrayal, bool]]:
    """The distinct findings that count, and whether each is right."""
    gold = agreed(labellings, role)
    distinct: dict[tuple[str, str], list[Portrayal]] = {}
    for each in analysis.portrayals:
        if each.role == role:
            distinct.setdefault((each.actor.lower(), each.voice), []).append(each)
    judged = []
    for group in distinct.values():
        is_right = any(matches(each, finding) for each in group for finding in gold)
        if is_right or not any(matches(each, finding) for each in group for one in labellings for finding in one):
            judged.append((max(group, key=lambda each: each.confidence or 0), is_right))
    return judged


def tally(labellings: Labellings, analysis: Analysis, role: Role) -> Hits:
    """The counts of one passage."""
    judged, gold = verdicts(labellings, analysis, role), agreed(labellings, role)
    found = sum(any(matches(each, finding) for each in analysis.portrayals) for finding in gold)
    return Hits(sum(is_right for _, is_right in judged), len(judged), found, len(gold))


def _is_twin(one: Finding, other: Finding) -> bool:
    is_alike = (one.role, one.voice) == (other.role, other.voice)
    return is_alike and any(overlaps(*span, other.mentions) for span in one.mentions)
