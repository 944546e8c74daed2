"""People's findings in a text, as the workbench's page sends them and its task file keeps them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from kippwort.errors import InputError
from kippwort.formats.task_file import Answer, Judgement, by_item
from kippwort.results import Role, Voice
from kippwort.study.findings import agreed
from kippwort.study.passages import Finding, Passage, Span

KIND = "portrayals"
ROLES: tuple[Role, ...] = get_args(Role)

_KEPT = ("role", "voice", "anchor", "mentions", "name", "speaker", "evidence")


def as_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    """The fields that people mark."""
    return [{name: getattr(finding, name) for name in _KEPT} for finding in findings]


def findings_in(answer: Answer) -> tuple[Finding, ...]:
    """The findings of an answer that has been checked."""
    return Passage.from_labels("", {"findings": json.loads(answer["findings"])}).findings


def checked(sent: str, text: str) -> Answer:
    """An answer in its one spelling: in the order of the text, with each actor once for a role and voice."""
    try:
        findings = [_finding(each, len(text)) for each in json.loads(sent)]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError("these are no marks in this text") from error
    distinct: list[Finding] = []
    for finding in findings:
        twins = [each for each in distinct if agreed([[each], [finding]], finding.role)]
        distinct = [each for each in distinct if each not in twins] + [_joined([*twins, finding])]
    distinct.sort(key=lambda each: (each.anchor, each.role, each.voice))
    return {"findings": json.dumps(as_json(distinct))}


def shared(one: Sequence[Finding], other: Sequence[Finding], roles: Sequence[Role] = ROLES) -> tuple[int, int]:
    """How many of two people's findings have a counterpart among the other's, and how many there are."""
    matched = sum(len(agreed(pair, role)) for role in roles for pair in ((one, other), (other, one)))
    return matched, sum(each.role in roles for each in (*one, *other))


def labellings_by_item(judgements: Iterable[Judgement]) -> dict[int, list[tuple[Finding, ...]]]:
    """Each marked text's findings by annotator. Whoever agrees best with the others comes first, or else the earliest.

    That one can stand for all: keeping only what all hold, or whatever anyone does, would bias the shares.
    """

    def typical_first(labellings: list[tuple[Finding, ...]]) -> list[tuple[Finding, ...]]:
        def unmatched(one: Sequence[Finding]) -> int:
            return sum(total - matched for matched, total in (shared(one, other) for other in labellings))

        return sorted(labellings, key=unmatched)

    given = by_item(each for each in judgements if each.answer)
    return {item: typical_first([findings_in(each.answer) for each in given[item]]) for item in sorted(given)}


def _finding(sent: Any, length: int) -> Finding:
    def span(pair: Any) -> Span:
        start, end = pair
        if not (type(start) is type(end) is int and 0 <= start < end <= length):
            raise ValueError(pair)
        return start, end

    if sent["role"] not in ROLES or sent["voice"] not in get_args(Voice):
        raise ValueError(sent)
    anchor, name, speaker = (
        span(sent["anchor"]),
        *(span(sent[key]) if sent[key] else None for key in ("name", "speaker")),
    )
    mentions = (anchor, *map(span, sent["mentions"]), *([name] if name else []))
    speaker = speaker if sent["voice"] == "reported" else None
    return Finding(sent["role"], sent["voice"], anchor, mentions, tuple(map(span, sent["evidence"])), name, speaker)


def _joined(twins: Sequence[Finding]) -> Finding:
    first = twins[0]
    others = {span for each in twins for span in each.mentions} - {first.anchor}
    return first._replace(
        mentions=(first.anchor, *sorted(others)),
        evidence=tuple(sorted({span for each in twins for span in each.evidence})),
        name=next((each.name for each in twins if each.name), None),
        speaker=next((each.speaker for each in twins if each.speaker), None),
    )
