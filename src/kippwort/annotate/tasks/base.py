"""What all tasks have in common: fields to answer, a card to show, an order, figures and an export."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from kippwort.annotate.measures import Statistic
from kippwort.errors import InputError
from kippwort.formats import column_key
from kippwort.formats.task_file import Answer, Judgement, TaskFile

SKIP = "skip"


@dataclass(frozen=True)
class Choice:
    """A possible value, with its key and label on the page, and other spellings that a spreadsheet may have."""

    value: str
    key: str
    label: str
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Field:
    """One question about an item. An optional one is set before the key that gives the judgement."""

    name: str
    prompt: str
    choices: tuple[Choice, ...]
    optional: bool = False
    several: bool = False

    def read(self, text: str) -> str:
        """The value that someone means by this text, however it is spelt."""
        parts = text.replace(";", ",").split(",") if self.several else [text]
        values = {self._value(part) for part in parts if part.strip()}
        return ",".join(choice.value for choice in self.choices if choice.value in values)

    def _value(self, text: str) -> str:
        # A spreadsheet may turn 3 into 3,00. A sign stays, so that -3 is no rating.
        whole, _, decimals = text.strip().replace(",", ".").partition(".")
        key = _key(text if decimals.strip("0") else whole)
        for choice in sorted(self.choices, key=lambda choice: choice.value != key):
            if key in map(_key, (choice.value, choice.label, *choice.spellings)):
                return choice.value
        allowed = ", ".join(choice.value for choice in self.choices)
        raise InputError(f"{text.strip()[:60]!r} is no value for {self.name}. Use one of: {allowed}")


def _key(text: str) -> str:
    return text.strip() if text.strip().startswith("-") else column_key(text)


class Task(ABC):
    """One kind of task over the items of a task file."""

    kind: ClassVar[str]
    title: ClassVar[str]
    guide: ClassVar[str]
    shown_column: ClassVar[str]
    """The spreadsheet's column that holds `text`."""
    orders: Mapping[str, str] = {}
    """The orders that an annotator can switch between, with their labels. The first is the default."""
    exports_parts = False
    """Whether each of the `parts` gets a file of its own."""

    def __init__(self, store: TaskFile) -> None:
        self.store = store
        self.items = store.items

    @abstractmethod
    def fields(self, item: int) -> tuple[Field, ...]:
        """What is asked about an item."""

    @abstractmethod
    def figures(self, judgements: Sequence[Judgement]) -> list[Statistic]:
        """What the judgements say. Skips are not among them."""

    @abstractmethod
    def export(self, judgements: Sequence[Judgement], output: Path | None) -> None:
        """Write the judgements in the form in which the rest of kippwort reads them."""

    def parts(self, judgements: Sequence[Judgement]) -> Mapping[str, Sequence[Judgement]]:
        """The judgements that can be exported apart, by names that stay the same as the work goes on."""
        return {"": judgements}

    def text(self, item: int) -> str:
        """An item in one line."""
        return str(self.items[item]["text"])

    def identity(self, item: int) -> dict[str, str]:
        """The columns that tell an item from all others in a list."""
        return {self.shown_column: self.text(item)}

    def card(self, item: int) -> dict[str, Any]:
        """What the page shows of an item: any of `heading`, `options`, `passage`, `ranking` and `notes`."""
        return {"heading": self.text(item)}

    def context(self, item: int) -> dict[str, str]:
        """What a spreadsheet shows of an item beside its text."""
        return {}

    def queue(self, order: str = "") -> Iterable[int]:
        """All items in the order in which they are to be judged."""
        return range(len(self.items))

    def order_of(self, item: int) -> str:
        """Which of the `orders` an item belongs to."""
        return ""

    def waiting(self, done: Container[int], order: str = "") -> Iterator[int]:
        """The queue without the items that are done."""
        return (item for item in self.queue(order) if item not in done)

    def learn(self) -> None:  # noqa: B027
        """Bring the queue and the `hint` up to date with the judgements. This may take a while."""

    def hint(self) -> str:
        """A line for the page that helps to decide when to stop."""
        return ""

    def numbers(self, judgements: Sequence[Judgement]) -> Mapping[Any, float]:
        """One annotator's judgements on an ordinal scale, if the task has one."""
        return {}

    def verdicts(self, answer: Answer) -> Mapping[str, str]:
        """The classes that agreement is measured on, by question."""
        return {name: answer[name] for name in self._required}

    def differ(self, one: Answer, other: Answer) -> bool:
        """Whether two answers to an item are a disagreement."""
        return self.verdicts(one) != self.verdicts(other)

    @cached_property
    def _required(self) -> list[str]:
        return [field.name for field in self.fields(0) if not field.optional]

    def read_answer(self, item: int, given: Mapping[str, str]) -> Answer:
        """A checked answer from what was typed or sent. Nothing, or *skip*, is a skip."""
        fields, required = self.fields(item), self._required
        if not any(given.values()) or any(column_key(given.get(name, "")) in (SKIP, "?") for name in required):
            return {}
        answer = {field.name: value for field in fields if (value := field.read(given.get(field.name, "")))}
        if missing := [name for name in required if name not in answer]:
            raise InputError(f"{missing[0]} is missing")
        return answer

    def describe(self, item: int, answer: Answer) -> str:
        """An answer in the words of the page."""
        labels = [
            choice.label
            for field in self.fields(item)
            for choice in field.choices
            if choice.value in answer.get(field.name, "").split(",")
        ]
        return ", ".join(labels) or "skipped"


def by_annotator(judgements: Iterable[Judgement]) -> dict[str, list[Judgement]]:
    """The judgements of each annotator, in alphabetical order."""
    grouped = defaultdict(list)
    for judgement in judgements:
        grouped[judgement.annotator].append(judgement)
    return dict(sorted(grouped.items()))


def majority(values: Iterable[str]) -> str | None:
    """The most frequent value, or None if there is a tie or no value."""
    top = Counter(values).most_common(2)
    return top[0][0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None
