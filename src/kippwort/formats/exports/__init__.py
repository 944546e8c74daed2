"""Platforms' exports as tables with the columns `text` and, where the platform tells them, `id`, `date`, `author`."""

from collections.abc import Iterable, Iterator

from kippwort.formats.table import Row, Table


class Export(Table):
    """The posts of an export. Its reader gives None for an entry that is no post, and `skipped` counts those."""

    def __init__(self, name: str, format: str, layout: str, entries: Iterable[Row | None]) -> None:
        self.layout = layout
        self.skipped = 0
        super().__init__(name, format, (), self._posts(entries), has_header=True)

    def _posts(self, entries: Iterable[Row | None]) -> Iterator[Row]:
        for entry in entries:
            if entry is None:
                self.skipped += 1
            else:
                yield entry
