"""Shifter labels: on a random sample for a gold standard, and most likely first for bootstrapping."""

import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

from kippwort.annotate.learner import Learner, Unfound, WordEvidence
from kippwort.annotate.measures import Statistic, share
from kippwort.annotate.tasks.base import Choice, Field, Task, majority
from kippwort.formats import write_table
from kippwort.formats.task_file import Answer, Item, Judgement, TaskFile, by_item
from kippwort.formats.verdicts import SHIFTER_VERDICTS
from kippwort.lexicon.entry import listed
from kippwort.lexicon.store import embedded_rows
from kippwort.lexicon.validation import NONE
from kippwort.progress import console

RANDOM, MODEL = "random", "model"

_SLOTS = ("subject", "object", "dative", "genitive", "clause")
_NOTES = ("glosses", "translations", "sentences")
_VERDICT = Field(
    "shifter",
    "Is it a shifter?",
    tuple(
        Choice(value, value[0], label, tuple(word for word, means in SHIFTER_VERDICTS.items() if means is shifts))
        for value, label, shifts in (("yes", "Shifter", True), ("no", "No shifter", False))
    ),
)
_DIRECTION = Field(
    "direction",
    "…and which expressions",
    (Choice("both", "6", "both"), Choice("positive", "7", "only positive"), Choice("negative", "8", "only negative")),
    optional=True,
)


class Shifters(Task):
    """The random sample is drawn before any label and set aside: the model never chooses from it or reorders it."""

    kind = "shifters"
    title = "Shifter labels"
    guide = (
        "A shifter moves the polarity of an expression that depends on it towards the opposite: Schmerzen lindern is "
        "good, Hilfe verweigern is bad. One such sense is enough. A word that is merely negative, such as hassen, is "
        "no shifter."
    )
    shown_column = "lemma"

    def __init__(self, store: TaskFile) -> None:
        super().__init__(store)
        self._sample: list[int] = store.settings["sample"]
        self._sampled = set(self._sample)
        if 0 < len(self._sample) < len(self.items):
            self.orders = {RANDOM: f"Random sample of {len(self._sample):,}", MODEL: "Most likely first"}
            self.exports_parts = True
        self._learning = threading.Lock()
        self._revision: tuple[int, int] | None = None
        self._likeliest: list[int] = []
        self._unfound: Unfound | None = None
        self._found = 0

    @classmethod
    def create(
        cls, path: Path, items: Sequence[Item], evidence: WordEvidence, known: Sequence[bool], sample: int, seed: int
    ) -> TaskFile:
        """A task over words with their notes. `evidence` has their rows, then those of the `known` labels."""
        drawn = random.Random(seed).sample(range(len(items)), min(sample, len(items)))
        settings = {"sample": drawn, "known": list(known), "seed": seed}
        return TaskFile.create(path, cls.kind, items, settings, {"evidence": evidence.to_bytes()})

    @cached_property
    def _learner(self) -> Learner:
        return Learner(WordEvidence.from_bytes(self.store.array("evidence")))

    @cached_property
    def _scope(self) -> Field:
        prepositions = {slot for row in embedded_rows("shifters") for slot in listed(row["scope"])} - {*_SLOTS, NONE}
        choices = [Choice(slot, str(at), slot) for at, slot in enumerate(_SLOTS, 1)]
        choices += [Choice(preposition, "", preposition) for preposition in sorted(prepositions)]
        return Field("scope", "Before a yes, you may add what it shifts…", tuple(choices), optional=True, several=True)

    def fields(self, item: int) -> tuple[Field, ...]:
        """The label, with scope and direction."""
        return _VERDICT, self._scope, _DIRECTION

    def read_answer(self, item: int, given: Mapping[str, str]) -> Answer:
        """What does not shift has no scope or direction."""
        answer = super().read_answer(item, given)
        return {"shifter": "no"} if answer.get("shifter") == "no" else answer

    def card(self, item: int) -> dict[str, Any]:
        """The word with its notes. The model's score would sway the annotator, and is not shown."""
        notes = [(note.capitalize(), lines) for note in _NOTES if (lines := self.items[item].get(note))]
        return {"heading": self.text(item), "notes": notes or [("Notes", ["The resources have nothing on this word."])]}

    def context(self, item: int) -> dict[str, str]:
        """The notes."""
        return {note: " | ".join(self.items[item].get(note, ())) for note in _NOTES}

    def learn(self) -> None:
        """Retrain if a judgement has come or gone. Until that is done, the last ranking is served."""
        with self._learning:
            if (revision := self.store.revision()) == self._revision:
                return
            standing = self.store.standing()
            given = by_item(each for each in standing if each.answer)
            labels = {item: _yes_share(theirs) for item, theirs in given.items()}
            known = dict(enumerate(map(float, self.store.settings["known"]), len(self.items)))
            learner = self._learner.fit(known | labels)
            # Later annotators get the judged words in the order in which they came up, which gives no label away.
            ranking = dict.fromkeys(chain((each.item for each in standing), learner.ranking(), range(len(self.items))))
            self._likeliest = [item for item in ranking if item not in self._sampled]
            self._found, self._unfound = sum(label > 0.5 for label in labels.values()), learner.unfound()
            self._revision = revision

    def queue(self, order: str = "") -> Iterable[int]:
        """The one order, and when it runs out, the other."""
        if self._revision is None:
            self.learn()
        return chain(self._likeliest, self._sample) if order == MODEL else chain(self._sample, self._likeliest)

    def hint(self) -> str:
        """What is found and what may be left."""
        if not self._unfound:
            return ""
        return "Shifters: {:,} found, about {:,} unfound ({:,} to {:,})".format(self._found, *self._unfound)

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """Found and unfound shifters, and the share of shifters in each part."""
        self.learn()
        figures = [Statistic("shifters found", self._found)]
        if self._unfound:
            figures.append(Statistic("shifters unfound (estimate)", *self._unfound))
        for part, its in self.parts(judgements).items():
            labels = [_yes_share(theirs) for theirs in by_item(its).values()]
            if not labels:
                continue
            if part == RANDOM:
                figures.append(share("share of shifters in the random sample", sum(labels), len(labels)))
            else:
                figures.append(
                    Statistic("share of shifters among the model's choices", fmean(labels), items=len(labels))
                )
        return figures

    def order_of(self, item: int) -> str:
        """Whether a word was drawn at random or left to the model."""
        return RANDOM if item in self._sampled else MODEL

    def parts(self, judgements: Sequence[Judgement]) -> Mapping[str, Sequence[Judgement]]:
        """Only the random sample is fit for evaluation, so the two kinds of label never share a file."""
        parts = self.orders or [self.order_of(0)]
        return {part: [each for each in judgements if self.order_of(each.item) == part] for part in parts}

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """The majority's labels, as both `kippwort shifters` and `--lexicon` read them."""
        rows, given = [], by_item(judgements)
        for item, theirs in given.items():
            answers = [each.answer for each in theirs]
            if verdict := majority(answer["shifter"] for answer in answers):
                slots = dict.fromkeys(slot for answer in answers for slot in listed(answer.get("scope", "")))
                direction = majority(answer["direction"] for answer in answers if "direction" in answer)
                # What nobody said stays empty, so that the shipped entry keeps it.
                details = (",".join(slots), direction or "") if verdict == "yes" else (NONE, "")
                rows.append((self.text(item), "verb", verdict, *details, self.order_of(item)))
        if tied := len(given) - len(rows):
            console.print(
                f"Words left out because their annotators are tied: {tied:,}. See: kippwort annotate disagreements"
            )
        write_table(output, ("lemma", "pos", "verdict", "scope", "direction", "drawn"), rows)


def _yes_share(judgements: Sequence[Judgement]) -> float:
    return sum(each.answer["shifter"] == "yes" for each in judgements) / len(judgements)
