"""A platform's JSON, described as data, and the reader that follows such a description.

A path such as `user.name` leads into a post. In a list it takes the first item in which the rest is found, and with
`^` in front it starts at the object around the list of posts. Where several paths are given, the first that is found
counts. A condition is a string of paths that must all be found; `path=start` also says how the value starts.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from typing import Any

from kippwort.formats.dates import timestamp
from kippwort.formats.exports import Export
from kippwort.formats.json_files import JsonFile, entries
from kippwort.formats.json_stream import TOO_DEEP, is_too_deep
from kippwort.formats.table import SAMPLE_ROWS, Row

Post = dict[str, Any]
Paths = Sequence[str]
# For each path, what turns its value into plain text.
TextPaths = Mapping[str, Callable[[Any], str]]

_RETWEET = re.compile(r"RT @\w+: ")


@dataclass(frozen=True, eq=False)
class Layout:
    """Where a platform keeps what."""

    name: str
    marks: Sequence[str]  # A post that meets one of these conditions gives the layout away.
    text: TextPaths
    lists: Paths = ()  # Where a page has its posts.
    unfold: Callable[[Post], Iterable[tuple[Post, Post]]] | None = None  # Where `lists` will not do.
    lead: TextPaths = field(default_factory=dict)  # A title or warning before the text.
    id: Paths = ()
    date: Paths = ()
    author: Paths = ()
    repost: Paths = ()  # The reposted post, whose text counts.
    replies: str = ""
    no_post: Sequence[str] = ()  # Conditions.
    placeholder: re.Pattern[str] | None = None  # What the platform writes in place of a text or name.
    decode_name: Callable[[Any], str] = str
    columns: Mapping[str, Paths] = field(default_factory=dict)
    context: Sequence[str] = ()  # Fields that do not pass through to the records.
    has_retweets: bool = False

    @cached_property
    def consumed(self) -> frozenset[str]:
        """The fields that the text comes from, and the context."""
        paths = (*self.text, *self.lead, *self.repost, self.replies)
        return frozenset((*self.context, *(path.partition(".")[0] for path in paths)))

    def posts(self, value: Any) -> Iterator[tuple[Any, Post]]:
        """The entries in a page, each with the object around it."""
        for entry, around in entries(value, self.lists):
            yield from self.unfold(entry) if self.unfold and isinstance(entry, dict) else [(entry, around)]

    def fits(self, head: list[Any]) -> bool:
        """Whether a file that starts with these values has this layout."""
        found = islice(self.posts(head), SAMPLE_ROWS)
        return any(_holds(mark, post, around) for post, around in found for mark in self.marks)


def find(post: Any, paths: Iterable[str], around: Any = None) -> Any:
    """The value at the first of the paths that has one."""
    for path in paths:
        if (value := _descend(around if path[0] == "^" else post, _steps(path))) is not None:
            return value
    return None


@cache
def _steps(path: str) -> tuple[str, ...]:
    return tuple(path.removeprefix("^").split("."))


def _descend(value: Any, steps: tuple[str, ...]) -> Any:
    for position, step in enumerate(steps):
        if type(value) is dict:
            value = value.get(step)
        elif type(value) is list:
            found = (_descend(item, steps[position:]) for item in value if type(item) is dict)
            return next((each for each in found if each is not None), None)
        else:
            return None
    return value


@cache
def _demands(condition: str) -> list[tuple[bool, tuple[str, ...], str]]:
    parts = (part.partition("=") for part in condition.split())
    return [(path[0] == "^", _steps(path), start) for path, _, start in parts]


def _holds(condition: str, post: Any, around: Post) -> bool:
    for is_around, steps, start in _demands(condition):
        value = _descend(around if is_around else post, steps)
        if value is None or (start and not (isinstance(value, str | bool) and str(value).startswith(start))):
            return False
    return True


def read_export(file: JsonFile, layout: Layout) -> Export:
    """The posts in a file of this layout."""

    def rows() -> Iterator[Row | None]:
        count = 0
        for line, value, fault, _ in file.units():
            for entry, around in layout.posts(value):
                waiting = [entry]
                while waiting:
                    post, count = waiting.pop(), count + 1
                    yield Row(line, {}, fault) if fault else _row(line or count, post, around, layout)
                    if layout.replies and isinstance(replies := find(post, [layout.replies]), list):
                        waiting += reversed(replies)

    return Export(file.name, file.format, layout.name, rows())


def _row(number: int, post: Any, around: Post, layout: Layout) -> Row | None:
    if not isinstance(post, dict) or any(_holds(each, post, around) for each in layout.no_post):
        return None
    reposted = find(post, layout.repost)
    parts = [_text(reposted, paths, layout) for paths in (layout.lead, layout.text)] if reposted else []
    if not (text := "\n\n".join(filter(None, parts))):
        text = "\n\n".join(filter(None, (_text(post, layout.lead, layout), _text(post, layout.text, layout))))
        if layout.has_retweets and (prefix := _RETWEET.match(text)):
            text, reposted = text[prefix.end() :], True
    if not text:
        return None
    consumed = layout.consumed
    others = {name: value for name, value in post.items() if name not in consumed}
    cells = {"text": text, **_particulars(post, around, layout, others)}
    if layout.repost or layout.has_retweets:
        cells["repost"] = bool(reposted)
    cells = {**cells, **others, **cells}  # Ours come first, and win.
    return Row(number, {}, TOO_DEEP) if is_too_deep(cells) else Row(number, cells, entry=post)


def _text(post: Any, paths: TextPaths, layout: Layout) -> str:
    for path, decode in paths.items():
        if isinstance(value := _descend(post, _steps(path)), str | list) and (text := decode(value)).strip():
            return "" if layout.placeholder and layout.placeholder.fullmatch(text) else text
    return ""


def _particulars(post: Post, around: Post, layout: Layout, others: Post) -> Post:
    cells: Post = {}
    if layout.id:
        cells["id"] = find(post, layout.id)
    if layout.date:
        cells["date"] = timestamp(find(post, layout.date) or others.get("date"))
    if layout.author:
        name = find(post, layout.author) or others.get("author")
        is_known = isinstance(name, str) and not (layout.placeholder and layout.placeholder.fullmatch(name))
        cells["author"] = layout.decode_name(name) if is_known else ""
    for column, paths in layout.columns.items():
        if (value := find(post, paths, around)) is not None:
            cells[column] = value
    return cells
