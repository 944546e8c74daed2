"""Negativity ratings on the five-point scale of Göhring and Klenner (2022, section 2.2)."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from kippwort.annotate.measures import Statistic, named
from kippwort.annotate.tasks.base import Choice, Field, Task, by_annotator
from kippwort.build.agreement import rho
from kippwort.formats import write_table
from kippwort.formats.task_file import Judgement, TaskFile, by_item

_CLASSES = ("Neutral", "Just a bit negative", "Negative", "Strongly negative", "Extremely negative")
_RATING = Field(
    "rating", "How negative is it?", tuple(Choice(str(at), str(at), label) for at, label in enumerate(_CLASSES))
)


class Ratings(Task):
    """One rating from 0 to 4 for each word. The raters do not see the lexicon's value."""

    kind = "ratings"
    title = "Negativity ratings"
    guide = "Think of it as said of a person, and rate how badly it casts them. Skip a word that you do not know."
    shown_column = "word"

    @classmethod
    def create(cls, path: Path, words: Mapping[str, float | None]) -> TaskFile:
        """A task over these words. Their values are only compared with."""
        return TaskFile.create(path, cls.kind, [{"text": word, "value": value} for word, value in words.items()])

    def fields(self, item: int) -> tuple[Field, ...]:
        """The scale."""
        return (_RATING,)

    def numbers(self, judgements: Iterable[Judgement]) -> dict[int, float]:
        """The ratings by item."""
        return {each.item: int(each.answer["rating"]) for each in judgements}

    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """The mean rating (the paper's formula 2), and each rater, against the words' values."""
        values = {at: item["value"] for at, item in enumerate(self.items) if item["value"] is not None}
        if not values:
            return []
        means = {at: fmean(int(each.answer["rating"]) for each in theirs) for at, theirs in by_item(judgements).items()}
        raters = {"mean rating": means} | {name: self.numbers(own) for name, own in by_annotator(judgements).items()}
        return [named(f"rho: {name} and given values", rho(ratings, values)) for name, ratings in raters.items()]

    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """A ratings file."""
        write_ratings(
            output,
            {
                name: {self.text(item): rating for item, rating in self.numbers(own).items()}
                for name, own in by_annotator(judgements).items()
            },
        )


def write_ratings(output: Path | None, ratings: Mapping[str, Mapping[str, float]]) -> None:
    """Write each rater's ratings by word, as `kippwort intensity` reads them."""
    rows = ((word, rater, rating) for rater, given in ratings.items() for word, rating in given.items())
    write_table(output, ("word", "rater", "rating"), rows)
