"""Ranking phrases by how negatively they cast an actor."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kippwort.errors import InputError
from kippwort.formats import Row, Table, read_table, renamed_apart, write_table
from kippwort.lexicon.strength import INTRINSIC_EMOTIONS
from kippwort.results import Analysis, Cue, Portrayal

if TYPE_CHECKING:
    from kippwort.analysis.analyzer import Analyzer

PHRASE_COLUMNS = ("phrase", "phrases", "np", "text")

_TOTALS = ("total", "sum", "summe", "gesamt", "mittelwert", "mean", "average")
_FRAME = "Gemeint ist {}."
_NOUN_PHRASE = re.compile(r"(?:\w[a-zäöüß]*,? ){1,8}([A-ZÄÖÜ][\w-]+)")
_QUOTED = re.compile(r"[\"'„‚»«“]([^\"'“‘«»”]+)[\"'“‘«»”]")
_WORD = re.compile(r"[^\W\d_]{2,64}")


class Load(NamedTuple):
    """What a phrase says of its actor. `role` is empty if it casts nobody. `note` is *mixed*, *quoted* or empty."""

    value: float = 0.0
    actor: str = ""
    role: str = ""
    note: str = ""


def actor_loads(analyzer: "Analyzer", phrases: Sequence[str]) -> Iterator[Load]:
    """The load of each phrase, in order."""
    # The reader has learnt from sentences, and is less sure of a bare phrase.
    texts = (text for phrase in phrases for text in (phrase, _FRAME.format(phrase)))
    analyses = (_without_afflictions(analyzer, analysis) for analysis in analyzer.pipe(texts))
    for alone, framed in zip(analyses, analyses, strict=True):
        load = max(_portrayed(alone), _portrayed(framed), key=lambda each: (bool(each.actor), -min(each.value, 0)))
        if praise := _praise_in_quotes(analyzer, alone.text):
            yield Load(0.0, praise, "", "quoted")
        elif load.role == "target" and any(_praises(analyzer, word) for word in _WORD.findall(alone.text)):
            yield load._replace(note="mixed" if load.note or not _is_denied(alone, framed) else "")
        elif load.actor:
            yield load
        else:
            yield min(_of_head(analyzer, alone.text, each.cues) for each in (alone, framed))


def _without_afflictions(analyzer: "Analyzer", analysis: Analysis) -> Analysis:
    """With no sentence around it, the reader may take *wehrlose Mieter* for blame. The lexicon knows better."""

    def kept(cues: Sequence[Cue]) -> tuple[Cue, ...]:
        return tuple(cue for cue in cues if not afflicts(cue))

    def afflicts(cue: Cue) -> bool:
        as_adjective = analyzer.lexicon.read(
            analysis.text[cue.start : cue.end], "adj"
        )  # *überlastete*, not *überlasten*
        return cue.value < 0 and "afflicted" in (cue.bearer, as_adjective.bearer)

    def recast(target: Portrayal) -> Portrayal:
        cues = kept(target.cues)
        return replace(target, cues=cues, value=sum(cue.value for cue in cues), role="target" if cues else "victim")

    portrayals = tuple(recast(each) if each.role == "target" else each for each in analysis.portrayals)
    return replace(analysis, cues=kept(analysis.cues), portrayals=portrayals)


def _praises(analyzer: "Analyzer", word: str) -> bool:
    return any(entry.value > 0 and not entry.only_negated for entry in analyzer.lexicon.readings(word))


def _is_denied(*analyses: Analysis) -> bool:
    return any(cue.prior > 0 > cue.value for each in analyses for cue in each.cues)


def _praise_in_quotes(analyzer: "Analyzer", phrase: str) -> str:
    """The actor, if the only polar words are praise in quotation marks: *die „Retter“* withholds it."""
    words = [word for quoted in _QUOTED.findall(phrase) for word in _WORD.findall(quoted)]
    entries = [entry for word in _WORD.findall(phrase) for entry in analyzer.lexicon.readings(word)]
    if not any(_praises(analyzer, word) for word in words) or any(entry.value < 0 for entry in entries):
        return ""
    return next((entry.lemma for entry in reversed(entries) if entry.actor), "")


def _of_head(analyzer: "Analyzer", phrase: str, cues: Sequence[Cue]) -> Load:
    """In running text *der wütende Kunde* and *dreckige Ratte* need not cast anyone. In a list of actors they do."""
    if not (match := _NOUN_PHRASE.fullmatch(phrase)):
        return Load()
    head = analyzer.lexicon.read(match[1], "noun")
    entries = [(cue, analyzer.lexicon.read(cue.lemma, "adj")) for cue in cues if cue.value < 0 and cue.lemma.islower()]
    load = sum(cue.value for cue, entry in entries if entry.emotion not in INTRINSIC_EMOTIONS)
    if head.only_of_actors and head.bearer == "blamed" and load:
        load += head.value
    elif not head.actor and head.name in ("", "place"):
        return Load()
    return Load(round(load, 3), head.lemma, "target") if load else Load()


def _portrayed(analysis: Analysis) -> Load:
    """The blame on the actor who gets most, or else the praise. What a victim suffers is no load.

    Praise does not offset blame: *ein genialer Betrüger* and *ein korrupter Held* are both irony or worse.
    """
    targets, praised, victims = (
        [each for each in analysis.portrayals if each.role == role] for role in ("target", "praised", "victim")
    )
    if targets:
        worst = min(targets, key=lambda each: _total(each, targets))
        is_mixed = any(cue.value > 0 for cue in analysis.cues)
        return Load(_total(worst, targets), worst.actor, "target", "mixed" if is_mixed else "")
    if victims:
        return Load(0.0, victims[0].actor, "victim")
    if not praised:
        return Load()
    best = max(praised, key=lambda each: _total(each, praised))
    return Load(_total(best, praised), best.actor, "praised")


def _total(portrayal: Portrayal, among: list[Portrayal]) -> float:
    return round(sum(each.value for each in among if each.start == portrayal.start), 3)


class PhraseList(NamedTuple):
    """The phrases of a user's file, and beside each the cells of its other columns."""

    phrases: list[str]
    columns: list[str]
    cells: list[list[Any]]


def rows_with_text(table: Table, column: str | None) -> Iterator[tuple[str, Row]]:
    """Each row with its text in plain spacing. Rows with none, and a spreadsheet's row of totals, are left out."""
    for row in table:
        text = " ".join(unicodedata.normalize("NFC", row.text(column)).split())
        if text and not (text.lower() in _TOTALS and len(table.columns) > 1):
            yield text, row


def read_phrase_list(path: Path) -> PhraseList:
    """One phrase per line, or a table with a column of phrases."""
    with read_table(path, PHRASE_COLUMNS) as table:
        column = table.require(*PHRASE_COLUMNS) if len(table.columns) > 1 else next(iter(table.columns), None)
        rows = list(rows_with_text(table, column))
    if not rows:
        raise InputError(f"{table.name} has no phrases")
    others = [each for each in table.columns if each != column]
    return PhraseList([text for text, _ in rows], others, [[row.cells.get(each) for each in others] for _, row in rows])


def write_ranking(path: Path | None, listed: PhraseList, fields: Sequence[str], loads: Sequence[Sequence[Any]]) -> None:
    """Write the phrases by rising value, which is the first of each one's `loads`. Ties keep their order."""
    ours = ("rank", "phrase", *fields)
    columns = (*ours, *renamed_apart(listed.columns, ours))
    order = sorted(range(len(loads)), key=lambda index: loads[index][0])
    rows = ((rank, listed.phrases[index], *loads[index], *listed.cells[index]) for rank, index in enumerate(order, 1))
    write_table(path, columns, rows)
