"""The flat tables: a row for each document, portrayal, actor, group, or attacker and target."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kippwort.formats import ERROR, renamed_apart
from kippwort.results import Analysis
from kippwort.study.counts import CORRECTION_COLUMNS, SHARE_COLUMNS, StanceCounts
from kippwort.study.labels import KINDS
from kippwort.study.observations import STANCES, KeyedPortrayal, Observation, Observations
from kippwort.study.provenance import MADE_WITH, all_made_with, made_with, warn_if_mixed
from kippwort.study.quotations import cue_label, quotation

ALL_TEXTS = "(all)"

_FIGURES = ("attacked", *SHARE_COLUMNS, "strength", *STANCES[1:])

_Part = tuple[str, ...]


class Listing(NamedTuple):
    """A table to write."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def document_listing(records: Iterable[Analysis]) -> Listing:
    """Each text with the user's columns, its scores and its targets. The records are read twice."""
    results = ("polarity", "hostility", "targets", "victims", "praised", "cues", MADE_WITH)
    theirs: dict[str, None] = {}
    made_by: Counter[Any] = Counter()
    for record in records:
        theirs.update(dict.fromkeys(record.meta))
        made_by[record.provenance] += ERROR not in record.meta
    warn_if_mixed(+made_by)

    def row(record: Analysis) -> list[Any]:
        others = ([each for each in record.portrayals if each.role == role] for role in ("victim", "praised"))
        actors = ("; ".join(dict.fromkeys(each.actor for each in group)) for group in (record.targets, *others))
        cues = "; ".join(f"{cue_label(cue)} ({cue.value:+.2g})" for cue in record.cues)
        scores = (None, None) if ERROR in record.meta else (record.polarity, record.hostility)
        return [
            record.id,
            record.text,
            *map(record.meta.get, theirs),
            *scores,
            *actors,
            cues,
            made_with(record.provenance),
        ]

    return Listing(("id", "text", *renamed_apart(theirs, ("id", "text", *results)), *results), map(row, records))


def portrayal_listing(study: Observations) -> Listing:
    """Each portrayal with its merged actor, its quotation and the user's columns."""
    ours = ("id", "actor", "written", "role", "voice", "construction", "value", "words", "quotation", "start", "end")
    last = ("kind", "speaker", "confidence", MADE_WITH)

    def rows() -> Iterator[list[Any]]:
        for seen, source in zip(study.texts, study.sources(), strict=True):
            for casting, each in zip(seen.castings, source.portrayals, strict=True):
                actor, speaker = (
                    study.actors[casting.actor],
                    study.actors[casting.speaker].name if casting.speaker else None,
                )
                how = each.role, each.voice, each.construction, each.value, "; ".join(map(cue_label, each.cues))
                where = "".join(text for text, _ in quotation(source.text, [each])), each.start, each.end
                theirs = map((source.meta or {}).get, study.columns)
                rest = actor.kind, speaker, each.confidence, made_with(source.provenance)
                yield [source.id, actor.name, source.text[each.start : each.end], *how, *where, *theirs, *rest]

    return Listing((*ours, *renamed_apart(study.columns, (*ours, *last)), *last), rows())


def actor_listing(study: Observations, is_split: bool = True) -> Listing:
    """The ranking. With a group or date column, each actor has a row for each group and period that mentions them."""
    split, part_of = _split(study, is_split, is_split)
    counts: dict[str, defaultdict[_Part, StanceCounts]] = {key: defaultdict(StanceCounts) for key in study.actors}
    for number, seen in enumerate(study.texts):
        part, marked, cast = part_of(seen), study.marked.get(number), _grouped(seen.castings, lambda each: each.actor)
        for key in filter(counts.__contains__, seen.mentioned):
            count = counts[key][part]
            count.texts += 1
            if key in cast:
                count.add(cast[key])
            if marked is not None:
                count.add_marked(
                    any(each.stance == "attacked" for each in cast.get(key, ())), (key, "attacked") in marked
                )

    def rank(key: str) -> tuple[Any, ...]:
        actor, parts = study.actors[key], counts[key].values()
        sums = (
            sum(column)
            for column in zip(*((each.by_stance[0], each.strength, each.texts) for each in parts), strict=True)
        )
        return KINDS.index(actor.kind), *([-round(each, 4) for each in sums] or [0, 0, 0]), actor.name

    def rows() -> Iterator[list[Any]]:
        made = all_made_with(study.made_by)
        for key in sorted(counts, key=rank):
            actor = study.actors[key]
            if actor.watched or any(any(each.by_stance) for each in counts[key].values()):
                for part, count in sorted(counts[key].items()) or [(("",) * len(split), StanceCounts())]:
                    *figures, correction, marked = count.figures()
                    yield [
                        actor.name,
                        *part,
                        *figures,
                        count.commonest_words(),
                        actor.kind,
                        actor.watched,
                        correction,
                        marked,
                        made,
                    ]

    ours = ("mentions", *_FIGURES, "words", "kind", "watched", *CORRECTION_COLUMNS, MADE_WITH)
    return Listing(("actor", *renamed_apart(split, ("actor", *ours)), *ours), rows())


def group_listing(study: Observations) -> Listing:
    """How many texts attack anyone: of all, and then of each group and period."""
    split, part_of = _split(study)
    whole, counts = StanceCounts(), defaultdict[_Part, StanceCounts](StanceCounts)
    for number, seen in enumerate(study.texts):
        for count in (whole, counts[part_of(seen)]):
            count.texts += 1
            if seen.castings:
                count.add(seen.castings)
            if number in study.marked:
                is_marked = any(stance == "attacked" for _, stance in study.marked[number])
                count.add_marked(any(each.stance == "attacked" for each in seen.castings), is_marked)
    parts = [((ALL_TEXTS,) * len(split), whole), *(sorted(counts.items()) if split else ())]
    ours = ("texts", *_FIGURES, *CORRECTION_COLUMNS, MADE_WITH)
    rows = ([*part, *count.figures(), all_made_with(study.made_by)] for part, count in parts)
    return Listing((*renamed_apart(split, ours), *ours), rows)


def attack_listing(study: Observations) -> Listing:
    """Who attacks whom: the text's group in the writer's voice, and the speaker in a reported one."""
    split, part_of = _split(study, by_group=False)
    counts: defaultdict[tuple[str, str, str, _Part], StanceCounts] = defaultdict(StanceCounts)
    for seen in study.texts:
        attacks = (
            each
            for each in seen.castings
            if each.stance == "attacked" or (each.stance == "quoted" and each.speaker is not None)
        )
        for (target, speaker), castings in _grouped(attacks, lambda each: (each.actor, each.speaker)).items():
            attacker = seen.group if speaker is None else speaker and study.actors[speaker].name
            count = counts[attacker, target, "writer" if speaker is None else "reported", part_of(seen)]
            count.texts += 1
            count.add(castings, castings[0].stance)
    made = all_made_with(study.made_by)
    rows: list[list[Any]] = [
        [
            attacker,
            study.actors[key].name,
            count.texts,
            round(count.strength / count.texts, 4),
            count.commonest_words(),
            voice,
            study.actors[key].kind,
            *part,
            made,
        ]
        for (attacker, key, voice, part), count in counts.items()
    ]
    rows.sort(key=lambda row: (KINDS.index(row[6]), -row[2], -row[3], row[:2]))
    ours = ("attacker", "target", "texts", "strength", "words", "voice", "kind")
    return Listing((*ours, *split, MADE_WITH), rows)


LISTINGS = {
    "portrayals": portrayal_listing,
    "actors": actor_listing,
    "groups": group_listing,
    "attacks": attack_listing,
}


def _grouped(
    castings: Iterable[KeyedPortrayal], key: Callable[[KeyedPortrayal], Any]
) -> dict[Any, list[KeyedPortrayal]]:
    groups: dict[Any, list[KeyedPortrayal]] = {}
    for each in castings:
        groups.setdefault(key(each), []).append(each)
    return groups


def _split(
    study: Observations, by_group: bool = True, by_period: bool = True
) -> tuple[list[str], Callable[[Observation], _Part]]:
    """The columns that a table is split by, and a text's values in them. Only columns that were asked for count."""
    design, facets = study.design, study.facets
    group = facets.group_column.found if by_group and design.by else None
    unit = facets.calendar.unit if by_period and facets.date_column.found and (design.dates or design.unit) else None

    def part_of(seen: Observation) -> _Part:
        period = (facets.calendar.period(seen.day).isoformat() if seen.day else "",) if unit else ()
        return (seen.group, *period) if group else period

    return list(filter(None, (group, unit))), part_of
