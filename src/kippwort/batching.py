"""Working through a stream in batches."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from kippwort.results import Document

_Item = TypeVar("_Item")

# About half a second of work: little is lost in a crash, and little time goes into handing it over.
BATCH_CHARACTERS = 50_000
BATCH_DOCUMENTS = 500


def batched(items: Iterable[_Item], size_of: Callable[[_Item], int], budget: int) -> Iterator[list[_Item]]:
    """A batch ends with the item that uses up the budget."""
    batch: list[_Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= budget:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def document_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Even an empty document takes some room."""
    least = BATCH_CHARACTERS // BATCH_DOCUMENTS
    return batched(documents, lambda document: max(len(document.text), least), BATCH_CHARACTERS)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For work that builds many objects without cycles: searching them for garbage again and again only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 100_000), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
