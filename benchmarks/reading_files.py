"""Every kind of input at any size, filled with the posts of the bundled sample.

A platform's export is the tests' one, repeated: it has two posts and an entry that is none.
"""

import gzip
import json
import runpy
import textwrap
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from html import escape
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import pandas

from kippwort.cli.corpus_job import SAMPLE
from kippwort.corpus.documents import Inputs

FIXTURES = runpy.run_path(str(Path(__file__).parents[1] / "tests/exports/conftest.py"))
TEXTS = [" ".join(entry.document.text.replace('"', "").split()) for entry in Inputs([SAMPLE])]
# How the second post of each export starts.
MARK = "Gut so."

Content = str | bytes | dict[str, str]


def texts(count: int) -> Iterator[str]:
    """So many posts."""
    return islice(cycle(TEXTS), count)


def repeated(part: str, count: int) -> Iterator[str]:
    """Copies of a part with two posts, each with another text, and with the days of ten years."""
    for number, text in enumerate(texts(count // 2)):
        day = date(2014, 1, 1) + timedelta(number % 3650)
        dated = part.replace("2023-11-03", f"{day}").replace("03.11.23", f"{day:%d.%m.%y}")
        yield dated.replace("November 3, 2023 Friday", f"{day:%B %d, %Y %A}").replace(MARK, escape(text, quote=False))


def export(name: str, count: int) -> Content:
    """The tests' export of this name, with so many posts."""
    content = FIXTURES["EXPORTS"][name][1]
    if name.endswith("DOCX"):
        head, body, tail = split_around(ZipFile(BytesIO(content)).read("word/document.xml").decode(), "w:body")
        return FIXTURES["zipped"]({"word/document.xml": head + "".join(repeated(body, count)) + tail})
    if not name.endswith((".json", ".js")):
        return "\n".join(repeated(content.decode(), count))
    script, equals, source = content.decode().rpartition(" = ")
    posts = outermost_list(value := json.loads(source))
    part, posts[:] = json.dumps(posts)[1:-1], ["POSTS"]
    return script + equals + json.dumps(value).replace('"POSTS"', ",\n".join(repeated(part, count)))


def split_around(xml: str, tag: str) -> tuple[str, str, str]:
    """What stands before, in and after an element."""
    start, end = xml.index(f"<{tag}>") + len(tag) + 2, xml.index(f"</{tag}>")
    return xml[:start], xml[start:end], xml[end:]


def outermost_list(value: Any) -> list[Any]:
    """The list that the second post lies in."""
    if isinstance(value, list):
        return value
    return outermost_list(next(each for each in value.values() if "Danke" in json.dumps(each)))


def frame(count: int) -> pandas.DataFrame:
    """Posts with an identifier, a date and an author."""
    authors = [f"nutzer{number % 500}" for number in range(count)]
    return pandas.DataFrame({"id": range(count), "date": "2024-03-05T12:20", "author": authors, "text": texts(count)})


def as_json(orient: str, count: int) -> str:
    """One of pandas' layouts, or `lines`."""
    is_lines = orient == "lines"
    return frame(count).to_json(orient="records" if is_lines else orient, lines=is_lines, force_ascii=False)


def excel(count: int, last: str = MARK) -> bytes:
    """A workbook whose last post is given."""
    frame(count - 1).reindex(range(count)).fillna({"text": last}).to_excel(saved := BytesIO(), index=False)
    return saved.getvalue()


def open_document(count: int) -> bytes:
    """A spreadsheet with as little XML as can be."""
    table = frame(count)
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = ("".join(cell.format(escape(str(each))) for each in row) for row in (table.columns, *table.values))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    files = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    return FIXTURES["zipped"]({**files, "content.xml": f'<table:table table:name="Posts">{body}</table:table>'})


def pdf(count: int) -> bytes:
    """Running text, 50 lines a page."""
    lines = textwrap.wrap(" ".join(texts(count)), 90)
    return FIXTURES["pdf"](*(lines[at : at + 50] for at in range(0, len(lines), 50)))


def each_in(template: str, count: int) -> str:
    """A text that has each post in this template."""
    return "".join(template.format(number=number, text=escape(text)) for number, text in enumerate(texts(count)))


def files(count: int, suffix: str = "txt", encode: Callable[[str], str] = str) -> dict[str, str]:
    """A file for each post."""
    return {f"{number}.{suffix}": encode(text) for number, text in enumerate(texts(count))}


# For each file's name, its kind and what makes it from a number of posts.
KINDS: dict[str, tuple[str, Callable[[int], Content]]] = {
    "posts.csv": ("CSV", lambda count: frame(count).to_csv(index=False)),
    "posts.txt": ("Text file", partial(each_in, "{text}\n")),
    "posts.jsonl": ("JSON Lines", partial(as_json, "lines")),
    "posts.jsonl.gz": ("JSON Lines", lambda count: gzip.compress(as_json("lines", count).encode(), 1)),
    **{f"{each}.json": ("JSON", partial(as_json, each)) for each in "records table split values index columns".split()},
    "posts.parquet": ("Parquet", lambda count: frame(count).to_parquet()),
    "posts.xlsx": ("Excel", excel),
    "formula.xlsx": ("Excel", partial(excel, last="=> Na und")),
    "posts.ods": ("OpenDocument", open_document),
    **{name: (layout, partial(export, name)) for name, (layout, _) in FIXTURES["EXPORTS"].items()},
    "text.docx": ("Word", lambda count: FIXTURES["word_document"](*texts(count))),
    "text.pdf": ("PDF", pdf),
    "text.html": ("HTML", partial(each_in, '<div><p>{text} <a href="#{number}">mehr</a></p></div>')),
    "text.srt": ("Subtitles", partial(each_in, "{number}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n")),
    "posts.folder": ("Folder", files),
    "json.folder": ("Folder", partial(files, suffix="json", encode=lambda text: json.dumps({"text": text}))),
    "posts.zip": ("Zip archive", lambda count: FIXTURES["zipped"](files(count))),
}


def write(path: Path, count: int) -> Path:
    """Make the file or folder that the name asks for."""
    content = KINDS[path.name][1](count)
    for name, data in content.items() if isinstance(content, dict) else [("", content)]:
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path
