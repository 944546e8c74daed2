"""The flat tables: a row for each document, portrayal or actor."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kippwort.formats import ERROR, column_key
from kippwort.results import Analysis
from kippwort.study.intervals import wilson
from kippwort.study.quotations import cue_label, quotation
from kippwort.study.roster import Actor
from kippwort.study.study import STANCES, Counts, Study

_MOST_WORDS = 10
_KIND_ORDER = ("named", "epithet", "unspecific")


class Listing(NamedTuple):
    """A table to write."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]


def document_listing(records: Iterable[Analysis]) -> Listing:
    """Each text with the user's columns, its scores and its targets. The records are read twice."""
    results = ("polarity", "hostility", "targets", "victims", "praised", "cues")
    theirs = _user_columns(records)

    def row(record: Analysis) -> list[Any]:
        others = ([each for each in record.portrayals if each.role == role] for role in ("victim", "praised"))
        actors = ("; ".join(dict.fromkeys(each.actor for each in group)) for group in (record.targets, *others))
        cues = "; ".join(f"{cue_label(cue)} ({cue.value:+.2g})" for cue in record.cues)
        scores = (None, None) if ERROR in record.meta else (record.polarity, record.hostility)
        return [record.id, record.text, *map(record.meta.get, theirs), *scores, *actors, cues]

    return Listing(("id", "text", *_renamed(theirs, ("id", "text", *results)), *results), map(row, records))


def portrayal_listing(study: Study) -> Listing:
    """Each portrayal with its merged actor, its quotation and the user's columns."""
    ours = ("id", "actor", "written", "role", "voice", "construction", "value", "words", "quotation", "start", "end")
    theirs = _user_columns(study.records)

    def rows() -> Iterator[list[Any]]:
        for seen in study:
            record = seen.record
            for key, each in zip(seen.portrayed, record.portrayals, strict=True):
                who = study.roster.actor(key).name, record.text[each.start : each.end]
                how = each.role, each.voice, each.construction, each.value, "; ".join(map(cue_label, each.cues))
                quoted = "".join(text for text, _ in quotation(record.text, [each]))
                yield [record.id, *who, *how, quoted, each.start, each.end, *map(record.meta.get, theirs)]

    return Listing((*ours, *_renamed(theirs, ours)), rows())


def actor_listing(study: Study) -> Listing:
    """The ranking. With a group or date column, each actor has a row for each group and period that mentions them."""
    counts: defaultdict[str, defaultdict[tuple[str, ...], Counts]] = defaultdict(lambda: defaultdict(Counts))
    words: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    facets = study.facets
    split = (facets.group_column.found, facets.date_column.found and facets.calendar.unit)
    for seen in study:
        period = facets.calendar.period(seen.day).isoformat() if seen.day else ""
        part = tuple(value for value, column in zip((seen.group, period), split, strict=True) if column)
        for key in seen.mentioned:
            counts[key][part].mentions += 1
        for (key, stance), portrayals in seen.castings().items():
            counts[key][part].add(stance, portrayals[0])
            if stance == "attacked":
                words[key, *part].update(
                    list(dict.fromkeys(cue_label(cue) for each in portrayals for cue in each.cues))
                )
    for key in study.roster.watched - set(counts):
        counts[key][tuple("" for column in split if column)] = Counts()
    listed = study.roster.watched | {key for key in counts if any(any(each.texts) for each in counts[key].values())}
    actors = {key: study.roster.actor(key) for key in listed}

    def rows() -> Iterator[list[Any]]:
        for key in sorted(actors, key=lambda key: _rank(actors[key], list(counts[key].values()))):
            actor = actors[key]
            for part, count in sorted(counts[key].items()):
                commonest = "; ".join(f"{word} ({n})" for word, n in words[key, *part].most_common(_MOST_WORDS))
                yield [actor.name, *part, *_figures(count), commonest, actor.kind, actor.watched]

    ours = (
        "mentions",
        "attacked",
        "share",
        "share_low",
        "share_high",
        "strength",
        *STANCES[1:],
        "words",
        "kind",
        "watched",
    )
    return Listing(("actor", *_renamed(filter(None, split), ("actor", *ours)), *ours), rows())


def _rank(actor: Actor, parts: Sequence[Counts]) -> tuple[Any, ...]:
    attacked, strength = sum(each.texts[0] for each in parts), sum(each.strength[0] for each in parts)
    return _KIND_ORDER.index(actor.kind), -attacked, -strength, -sum(each.mentions for each in parts), actor.name


def _figures(count: Counts) -> list[Any]:
    attacked = count.texts[0]
    shares = (attacked / count.mentions, *wilson(attacked, count.mentions)) if count.mentions else (None,) * 3
    strength = count.strength[0] / attacked if attacked else None
    return [count.mentions, attacked, *(each and round(each, 4) for each in (*shares, strength)), *count.texts[1:]]


def _user_columns(records: Iterable[Analysis]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record.meta))


def _renamed(theirs: Iterable[str], ours: Iterable[str]) -> list[str]:
    """The user's column names, with a prefix on any that one of ours would hide."""
    taken, names = set(map(column_key, ours)), list[str]()
    for name in theirs:
        while column_key(name) in taken or name in names:
            name = f"input_{name}"
        names.append(name)
    return names
