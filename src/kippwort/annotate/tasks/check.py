"""Checking a random sample of the analyser's findings, for its precision and for corrections to the lexicon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from kippwort.annotate.measures import Statistic, share
from kippwort.annotate.sampling import stream_sample
from kippwort.annotate.tasks.base import Choice, Field, Task
from kippwort.corpus.documents import Inputs
from kippwort.errors import InputError
from kippwort.formats import write_table
from kippwort.formats.task_file import Answer, Item, Judgement, TaskFile, by_item
from kippwort.formats.verdicts import NO, YES
from kippwort.lexicon import Lexicon
from kippwort.lexicon.validation import NONE, PARTS_OF_SPEECH
from kippwort.progress import console, printable, track
from kippwort.results import Analysis, Cue, Portrayal
from kippwort.text.classes import parts_of_speech

Unit = Literal["targets", "portrayals", "cues"]

_CONTEXT = 400
_MOST_CORRECTIONS = 9  # One for each digit key.
_ROLES = {"target": "blamed or insulted", "victim": "cast as a victim", "praised": "praised"}
_VOICES = {"writer": "by the writer", "reported": "in reported speech", "hypothetical": "in a condition or question"}
# Here a digit chooses a correction, and a cross may mean either verdict.
_RIGHT, _WRONG = (tuple(word for word in words if word.isalpha() and word != "x") for words in (YES, NO))
_CORRECTION_COLUMNS = ("lemma", "pos", "polarity", "scope")


class Check(Task):
    """Each finding is right or wrong. Where a word's entry is to blame, one key says so and corrects it."""

    kind = "check"
    title = "Checking the analyser"
    guide = (
        "Judge the finding as a reader of the text would. Choose a numbered answer only if the word is at fault "
        "wherever it stands in texts like yours: those answers become corrections to the lexicon."
    )
    shown_column = "text"

    @classmethod
    def create(cls, path: Path, records: Iterable[Analysis], unit: Unit, size: int, seed: int) -> TaskFile:
        """A task over a simple random sample of the findings of one kind."""
        findings = ((record, finding) for record in records for finding in getattr(record, unit))
        sample, count = stream_sample(findings, size, seed)
        if not sample:
            raise InputError(f"the results hold no {unit}, so there is nothing to check")
        items = [_item(record, finding) for record, finding in sample]
        return TaskFile.create(path, cls.kind, items, {"unit": unit, "population": count, "seed": seed})

    def text(self, item: int) -> str:
        """The passage."""
        return "".join(text for text, _ in self.items[item]["passage"])

    def identity(self, item: int) -> dict[str, str]:
        """One passage may hold several findings."""
        return {"finding": self.items[item]["claim"], **super().identity(item)}

    def card(self, item: int) -> dict[str, Any]:
        """The passage with the finding marked."""
        found = self.items[item]
        return {"passage": found["passage"], "notes": [("Because of", found["evidence"]), ("Document", [found["id"]])]}

    def context(self, item: int) -> dict[str, str]:
        """The finding in words."""
        found = self.items[item]
        return {"finding": found["claim"], "because of": "; ".join(found["evidence"]), "document": found["id"]}

    def fields(self, item: int) -> tuple[Field, ...]:
        """Right, wrong, or wrong because of one word."""
        found = self.items[item]
        fixes = [Choice(str(at), str(at), f"Wrong: {fix['label']}") for at, fix in enumerate(found["corrections"], 1)]
        choices = (
            Choice("right", "y", "Right", (*_RIGHT, "richtig", "correct")),
            Choice("wrong", "n", "Wrong here", _WRONG),
        )
        return (Field("verdict", found["claim"], (*choices, *fixes)),)

    def verdicts(self, answer: Answer) -> Mapping[str, str]:
        """Right or wrong, for whatever reason."""
        return {"verdict": "right" if answer["verdict"] == "right" else "wrong"}

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """Precision overall and by group. An item counts with the share of its annotators who find it right."""
        credits = defaultdict(list)
        for item, theirs in by_item(judgements).items():
            credits[self.items[item]["group"]].append(fmean(each.answer["verdict"] == "right" for each in theirs))
        everything = [credit for group in credits.values() for credit in group]
        settings = self.store.settings
        return [
            share("precision", sum(everything), len(everything)),
            *(share(f"precision: {name}", sum(group), len(group)) for name, group in sorted(credits.items())),
            Statistic(f"{settings['unit']} in the results", settings["population"]),
        ]

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """The corrections as a lexicon. One is left out unless it has more support than the entry that it changes."""
        votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for judgement in judgements:
            fixes, verdict = self.items[judgement.item]["corrections"], judgement.answer["verdict"]
            if verdict == "right":
                for entry in {(fix["lemma"], fix["column"]) for fix in fixes}:
                    votes[entry][""] += 1
            elif verdict.isdigit():
                fix = fixes[int(verdict) - 1]
                votes[fix["lemma"], fix["column"]][fix["value"]] += 1
        rows, lexicon = [], Lexicon()
        for (lemma, column), tally in sorted(votes.items()):
            value, count = tally.most_common(1)[0]
            if value and 2 * count > tally.total():
                cells = ({"lemma": lemma, "pos": pos, column: value} for pos in _classes(lemma, column, lexicon))
                rows += [[each.get(name, "") for name in _CORRECTION_COLUMNS] for each in cells]
            elif tally.keys() != {""}:
                console.print(printable(f"Left out {lemma}: its correction has no majority among its judgements."))
        if not rows:
            raise InputError("there are no corrections to export. For all verdicts, add --judgements.")
        write_table(output, _CORRECTION_COLUMNS, rows)


def saved_records(paths: Sequence[Path]) -> Iterator[Analysis]:
    """The records in files that `kippwort analyze` wrote."""
    for entry in track(Inputs(paths), "Reading the results"):
        if entry.saved is None:
            raise InputError(f"{entry.place} is no saved record. First run: kippwort analyze FILE -o results.jsonl")
        yield entry.saved


def _item(record: Analysis, finding: Cue | Portrayal) -> Item:
    cues = (finding,) if isinstance(finding, Cue) else finding.cues
    spans = [(cue.start, cue.end, _polarity(cue.value)) for cue in cues]
    spans += [(modifier.start, modifier.end, "modifier") for cue in cues for modifier in cue.modifiers]
    if isinstance(finding, Cue):
        claim = f"“{record.text[finding.start : finding.end]}” counts as {_polarity(finding.value)} here."
        group = f"from the {finding.source}"
    else:
        claim = f"“{finding.actor}” is {_ROLES[finding.role]} {_VOICES[finding.voice]}."
        group = str(finding.construction)
        spans.append((finding.start, finding.end, "actor"))
    corrections = {fix["label"]: fix for cue in cues for fix in _corrections(cue)}
    return {
        "id": str(record.id),
        "claim": claim,
        "group": group,
        "passage": _passage(record.text, spans),
        "evidence": [_evidence(cue) for cue in cues],
        "corrections": list(corrections.values())[:_MOST_CORRECTIONS],
    }


def _polarity(value: float) -> str:
    return "negative" if value < 0 else "positive" if value else "neutral"


def _evidence(cue: Cue) -> str:
    changed = f" → {cue.value:+.2g}" if cue.value != cue.prior else ""
    modifiers = "".join(f", {modifier.kind} {modifier.lemma}" for modifier in cue.modifiers)
    return f"{cue.lemma} {cue.prior:+.2g}{changed} ({cue.source}{modifiers})"


def _corrections(cue: Cue) -> Iterator[dict[str, str]]:
    def fix(lemma: str, column: str, value: str, says: str) -> dict[str, str]:
        return {"label": f"{lemma} is {says}", "lemma": lemma, "column": column, "value": value}

    if cue.source != "construction":  # *zu teuer* comes from a rule, which no entry changes.
        yield from (fix(cue.lemma, "polarity", each, each) for each in ("neutral", _polarity(-cue.prior)))
    yield from (fix(each.lemma, "scope", NONE, "no shifter") for each in cue.modifiers if each.kind == "shifter")


def _classes(lemma: str, column: str, lexicon: Lexicon) -> list[str]:
    """Every part of speech that the lemma may have stood for, since records have none. *schaden* is not *Schaden*."""
    entries = (lexicon.entry(lemma, pos) for pos in PARTS_OF_SPEECH)
    listed = [each.pos for each in entries if each.lemma == lemma and (each.scope if column == "scope" else each.value)]
    if "-" in lemma or " " in lemma:  # The first letter of *Nazi-verseucht* or *möchtegern-Kanzler* tells nothing.
        return list(dict.fromkeys(listed or PARTS_OF_SPEECH))
    if lemma[0].isupper():
        return list(dict.fromkeys(listed)) or ["noun"]
    # A participle that is listed as an adjective may have been read as a verb.
    possible = [pos for pos in parts_of_speech(lemma) if pos in ("verb", "adj")]
    return list(dict.fromkeys(listed + possible)) if listed else ["verb", "adj", "other"]


def _passage(text: str, spans: Sequence[tuple[int, int, str]]) -> list[tuple[str, str]]:
    """The text around the spans, in pieces with the names of the spans that cover each."""
    start = max(0, min(span[0] for span in spans) - _CONTEXT)
    end = min(len(text), max(span[1] for span in spans) + _CONTEXT)
    cuts = sorted({start, end, *(offset for span in spans for offset in span[:2])})
    pieces = [
        (text[left:right], " ".join(sorted({name for first, last, name in spans if first <= left < last})))
        for left, right in pairwise(cuts)
    ]
    return [("… ", "")] * (start > 0) + pieces + [(" …", "")] * (end < len(text))
