"""Best-worst scaling of negativity: the most and the least negative of four."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from kippwort.annotate.measures import Statistic, named
from kippwort.annotate.sampling import TUPLE_SIZE, best_worst_tuples
from kippwort.annotate.tasks.base import Choice, Field, Task, by_annotator
from kippwort.annotate.tasks.ratings import write_ratings
from kippwort.build.agreement import rho
from kippwort.errors import InputError
from kippwort.formats.task_file import Answer, Judgement, TaskFile

_SPLITS = 50


class BestWorst(Task):
    """A word's score is the share of its tuples in which it was the most negative, less that in which it was least."""

    kind = "best-worst"
    title = "Best-worst scaling"
    guide = "Think of each as said of a person. Choose the most negative of the four, then the least negative."
    shown_column = "words"

    @classmethod
    def create(cls, path: Path, words: Mapping[str, float | None], rounds: int, seed: int) -> TaskFile:
        """A task in which each word comes up `rounds` times. Its value, if it has one, is only compared with."""
        if len(words) < TUPLE_SIZE:
            raise InputError(f"best-worst scaling needs at least {TUPLE_SIZE} words, but there are {len(words)}")
        listed = list(words)
        tuples = best_worst_tuples(len(listed), rounds, seed)
        items = [{"words": [listed[each] for each in members]} for members in tuples]
        return TaskFile.create(path, cls.kind, items, {"values": dict(words), "seed": seed})

    def text(self, item: int) -> str:
        """The four words."""
        return " · ".join(self.items[item]["words"])

    def card(self, item: int) -> dict[str, Any]:
        """The four words, numbered like their keys."""
        return {"options": self.items[item]["words"]}

    def fields(self, item: int) -> tuple[Field, ...]:
        """Two choices among the same four."""
        choices = tuple(Choice(str(at), str(at), word) for at, word in enumerate(self.items[item]["words"], 1))
        return Field("most", "Which is the most negative?", choices), Field("least", "And the least negative?", choices)

    def read_answer(self, item: int, given: Mapping[str, str]) -> Answer:
        """Two different words."""
        answer = super().read_answer(item, given)
        if answer and answer["most"] == answer["least"]:
            raise InputError("the most and the least negative are the same word")
        return answer

    def describe(self, item: int, answer: Answer) -> str:
        """Both choices."""
        words = self.items[item]["words"]
        chosen = [f"{end}: {words[int(answer[end]) - 1]}" for end in ("most", "least") if answer]
        return ", ".join(chosen) or super().describe(item, answer)

    def numbers(self, judgements: Iterable[Judgement]) -> dict[str, float]:
        """Each word's score from -1 (always the least negative) to 1 (always the most)."""
        points = defaultdict(list)
        for judgement in judgements:
            most, least = int(judgement.answer["most"]), int(judgement.answer["least"])
            for at, word in enumerate(self.items[judgement.item]["words"], 1):
                points[word].append((at == most) - (at == least))
        return {word: fmean(each) for word, each in points.items()}

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """How well the scores repeat, and how well they agree with the words' given values."""
        scores = self.numbers(judgements)
        figures = [Statistic("words scored", len(scores)), self._reliability(judgements)]
        if values := {word: value for word, value in self.store.settings["values"].items() if value is not None}:
            figures.append(named("rho: scores and given values", rho(scores, values)))
        return figures

    def _reliability(self, judgements: Sequence[Judgement]) -> Statistic:
        chance, half, found = random.Random(0), len(judgements) // 2, []
        for _ in range(_SPLITS):
            mixed = chance.sample(judgements, len(judgements))
            found.append(rho(self.numbers(mixed[:half]), self.numbers(mixed[half:])).value)
        defined = [value for value in found if value is not None]
        return Statistic("rho: split-half reliability", fmean(defined) if defined else None, items=len(judgements))

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """Each annotator's scores as a ratings file, stretched to the rating scale of 0 to 4."""
        scores = {name: self.numbers(own) for name, own in by_annotator(judgements).items()}
        write_ratings(
            output,
            {name: {word: round(2 * score + 2, 4) for word, score in own.items()} for name, own in scores.items()},
        )
