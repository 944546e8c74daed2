"""Misplacements in a ranked list of phrases (Göhring and Klenner 2022, section 3.2)."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from kippwort.annotate.measures import Statistic, share
from kippwort.annotate.tasks.base import Choice, Field, Task, by_annotator
from kippwort.build.intensity.joint import WINDOW
from kippwort.errors import InputError
from kippwort.formats import write_table
from kippwort.formats.task_file import Answer, Judgement, TaskFile

_FITS = "fits"
_PLACE = Field(
    "place",
    "Does it fit among its neighbours?",
    (
        Choice(_FITS, "ArrowRight", "Fits", ("fit", "ok", "passt")),
        Choice("up", "ArrowUp", "Clearly more negative", ("higher", "more", "hoch", "höher")),
        Choice("down", "ArrowDown", "Clearly less negative", ("lower", "less", "runter", "tiefer")),
    ),
)
_ERROR = Field(
    "error",
    "If it is misplaced, you may first say why",
    (Choice("victim", "1", "victim"), Choice("irony", "2", "irony"), Choice("non-actor", "3", "no actor")),
    optional=True,
)


class Misplacements(Task):
    """Each phrase is seen between the five before it and the five after it."""

    kind = "misplacements"
    title = "Misplacements in a ranking"
    guide = (
        "The list runs from the most negative actor down. Small differences do not count: mark a phrase only if it is "
        "clearly more or less negative than its neighbours."
    )
    shown_column = "phrase"
    exports_parts = True

    @classmethod
    def create(cls, path: Path, phrases: Sequence[str]) -> TaskFile:
        """A task over a ranking, the most negative phrase first."""
        if len(phrases) <= 1:
            raise InputError("a ranking needs at least two phrases")
        return TaskFile.create(path, cls.kind, [{"text": phrase} for phrase in phrases])

    def _window(self, item: int) -> range:
        return range(max(0, item - WINDOW), min(len(self.items), item + WINDOW + 1))

    def card(self, item: int) -> dict[str, Any]:
        """The phrase in its window."""
        return {"ranking": [(each + 1, self.text(each), each == item) for each in self._window(item)]}

    def context(self, item: int) -> dict[str, str]:
        """The window, since a sheet of what is left to judge has gaps."""
        window = self._window(item)
        sides = {"above": range(window.start, item), "below": range(item + 1, window.stop)}
        return {side: " · ".join(map(self.text, near)) for side, near in sides.items()}

    def fields(self, item: int) -> tuple[Field, ...]:
        """Where the phrase belongs, and the paper's three kinds of error."""
        return _PLACE, _ERROR

    def read_answer(self, item: int, given: Mapping[str, str]) -> Answer:
        """A phrase that fits has no kind of error."""
        answer = super().read_answer(item, given)
        return {"place": _FITS} if answer.get("place") == _FITS else answer

    def verdicts(self, answer: Answer) -> Mapping[str, str]:
        """Misplaced or not, as in the paper."""
        return {"place": _FITS if answer["place"] == _FITS else "misplaced"}

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """Each annotator's noise rate: the share of misplaced phrases."""
        return [
            share(f"noise rate: {name}", sum(each.answer["place"] != _FITS for each in own), len(own))
            for name, own in by_annotator(judgements).items()
        ]

    def parts(self, judgements: Sequence[Judgement]) -> Mapping[str, Sequence[Judgement]]:
        """`kippwort intensity` takes one file for each annotator. They stand in the order in which they began."""
        own = by_annotator(judgements)
        return {name: own.get(name, []) for name in self.store.annotators()}

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """One annotator's marks."""
        rows = (
            (each.item + 1, self.text(each.item), int(each.answer["place"] != _FITS), each.answer.get("error", ""))
            for each in sorted(judgements, key=lambda each: each.item)
        )
        write_table(output, ("rank", "phrase", "misplaced", "error"), rows)
