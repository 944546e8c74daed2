"""Marking all portrayals in a random sample of texts, without sight of what the analyser found."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from kippwort.annotate.measures import Statistic, share
from kippwort.annotate.sampling import stream_sample
from kippwort.annotate.tasks.base import Field, Task, by_annotator
from kippwort.corpus.documents import Inputs
from kippwort.corpus.rows import PlacedDocument
from kippwort.errors import InputError
from kippwort.formats import ERROR, json_line, output_format, write_json_lines
from kippwort.formats.task_file import Answer, Judgement, TaskFile
from kippwort.progress import console, track
from kippwort.results import Analysis
from kippwort.study.findings import tally
from kippwort.study.marks import KIND, ROLES, as_json, checked, findings_in, labellings_by_item, shared
from kippwort.study.passages import Finding
from kippwort.study.validation import FORMAT
from kippwort.text.markup import cleaned
from kippwort.text.tokens import TOKEN

LONGEST_TEXT = 100_000

_UNMARKABLE = ("line", "link", "comma", "punctuation")


class Portrayals(Task):
    """The analyser's record of each text is kept beside it for the figures, and never reaches the page."""

    kind = KIND
    title = "Marking portrayals"
    guide = (
        "Mark each person, group or organisation whom the text casts as a target (blames, criticises, insults, mocks "
        "or threatens them, or shows them doing wrong), as a victim (shows them harmed or suffering), or praises. "
        "Criticism of an act or policy counts against its author, if they are mentioned. Irony counts by what it "
        "means. A plain demand, a denied charge or the mere naming of a group casts nobody. Select the actor without "
        "the article and choose the role. Then add the few words that are the evidence, the actor's other mentions, "
        "pronouns too, and the name: the mention that best tells who it is, never a pronoun or an insult."
    )
    shown_column = "text"

    @classmethod
    def create(cls, path: Path, source: Inputs, size: int, seed: int) -> TaskFile:
        """A task over a simple random sample of the texts. Those that are no saved records are analysed now."""
        from kippwort.analysis.analyzer import analyze

        sample, count = stream_sample(_markable(source), size, seed)
        if not sample:
            raise InputError(f"there are no texts in {source.name}")
        records = (entry.saved or analyze(entry.document) for entry in track(sample, "Preparing", len(sample)))
        # The file goes to annotators, who have no need of the other columns.
        items = [replace(record, meta={}).to_dict() for record in records]
        return TaskFile.create(path, cls.kind, items, {"population": count, "seed": seed})

    def fields(self, item: int) -> tuple[Field, ...]:
        """There is nothing to choose among: the answer is marked in the text."""
        return ()

    def card(self, item: int) -> dict[str, Any]:
        """The text and the spans that can be selected, in code points."""
        clean = cleaned(text := self.text(item))
        tokens = (token for token in TOKEN.finditer(clean.text) if token.lastgroup not in _UNMARKABLE)
        return {"text": text, "words": sorted({clean.original_span(*token.span()) for token in tokens})}

    def read_answer(self, item: int, given: Mapping[str, str]) -> Answer:
        """No findings is an answer; only nothing at all is a skip."""
        return checked(given.get("findings", ""), self.text(item)) if given else {}

    def describe(self, item: int, answer: Answer) -> str:
        """Each actor with role and voice."""
        if not answer:
            return super().describe(item, answer)
        text = self.text(item)
        said = (f"{text[slice(*each.anchor)]}: {each.role}, {each.voice}" for each in findings_in(answer))
        return "; ".join(said) or "nobody"

    def verdicts(self, answer: Answer) -> Mapping[str, str]:
        """Whether the writer attacks anyone, which is what the shares of a study count."""
        return {"attack": str(_attacks(findings_in(answer)))}

    def differ(self, one: Answer, other: Answer) -> bool:
        """Whether either has a finding that the other lacks. Evidence and names may differ."""
        matched, total = shared(findings_in(one), findings_in(other))
        return matched < total

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """The analyser against the people, and the people against each other."""
        marked = [
            (labellings, Analysis.from_dict(self.items[item]))
            for item, labellings in labellings_by_item(judgements).items()
        ]
        figures = []
        for role in ROLES:
            counts = [tally(labellings, record, role) for labellings, record in marked]
            figures += [
                share(f"precision: {role}", sum(each.right for each in counts), sum(each.claimed for each in counts)),
                share(f"recall: {role}", sum(each.found for each in counts), sum(each.labelled for each in counts)),
            ]
        by_people = sum(fmean(map(_attacks, labellings)) for labellings, _ in marked)
        return [
            *figures,
            share("texts with an attack: as marked", by_people, len(marked)),
            share("texts with an attack: as analysed", sum(bool(record.targets) for _, record in marked), len(marked)),
            Statistic("texts in the corpus", self.store.settings["population"]),
            *_agreement_on_findings(judgements),
        ]

    def parts(self, judgements: Sequence[Judgement]) -> Mapping[str, Sequence[Judgement]]:
        """One annotator's marks can be had alone."""
        return by_annotator(judgements)

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """Each marked text once, in the JSON Lines that `kippwort reader train` and `--validated` read."""
        if output_format(output, "jsonl") != "jsonl":
            raise InputError(f"cannot write {output}: marks are JSON Lines. Use the extension .jsonl")
        rows = (
            {"format": FORMAT, "id": self.items[item]["id"], "text": self.text(item), "findings": as_json(typical)}
            for item, (typical, *_) in labellings_by_item(judgements).items()
        )
        write_json_lines(output, map(json_line, rows))


def _markable(source: Inputs) -> Iterator[PlacedDocument]:
    left_out = 0
    for entry in track(source, "Drawing the sample"):
        if (length := len(entry.document.text)) > LONGEST_TEXT:
            raise InputError(
                f"{entry.place} has {length:,} characters, more than the {LONGEST_TEXT:,} that can be marked at once. "
                "Split the texts into paragraphs."
            )
        if entry.document.text.strip() and ERROR not in entry.document.meta:
            yield entry
        else:
            left_out += 1
    if left_out:
        console.print(f"Rows left out because they are empty or broken: {left_out:,}")


def _attacks(findings: Iterable[Finding]) -> bool:
    return any((each.role, each.voice) == ("target", "writer") for each in findings)


def _agreement_on_findings(judgements: Sequence[Judgement]) -> Iterator[Statistic]:
    own = {
        name: {each.item: findings_in(each.answer) for each in theirs}
        for name, theirs in by_annotator(judgements).items()
    }
    for a, b in combinations(own, 2):
        items = own[a].keys() & own[b].keys()
        for role in ROLES:
            counts = [shared(own[a][item], own[b][item], (role,)) for item in items]
            if total := sum(total for _, total in counts):
                yield Statistic(f"F1, {role}: {a} and {b}", sum(hits for hits, _ in counts) / total, items=len(items))
