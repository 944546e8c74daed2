"""What a file of texts holds: a platform's export, any other table, or one text."""

from collections.abc import Collection
from itertools import chain, islice
from typing import NamedTuple, TextIO

from kippwort.errors import InputError
from kippwort.files import LONGEST_LINE, as_text, lines_of
from kippwort.formats.archives import OpenFile
from kippwort.formats.exports import Export, nexis, whatsapp
from kippwort.formats.exports.layout import read_export
from kippwort.formats.exports.platforms import recognised
from kippwort.formats.json_files import JsonFile, as_json
from kippwort.formats.objects import named_list, read_objects
from kippwort.formats.prose import is_subtitles, pdf_text, subtitle_text, word_paragraphs
from kippwort.formats.reading import table_in
from kippwort.formats.table import Table, column_key
from kippwort.formats.webpages import is_page, page_text

_PROBE = 1 << 16


class Request(NamedTuple):
    """The keys of the known columns, and what the user said: the `text` field, list of `posts` and `sheet`."""

    keys: Collection[str]
    text: str | None = None
    posts: str | None = None
    sheet: str | None = None


def read_contents(file: OpenFile, request: Request, lines_are_rows: bool = True) -> Table | str:
    """A table, or the file's one text. Unless `lines_are_rows`, plain text is one text."""
    if file.kind == "docx":
        paragraphs = word_paragraphs(file)
        head = list(islice(paragraphs, nexis.PARAGRAPHS_TO_TELL))
        if nexis.is_export(head):
            return Export(file.name, "docx", "Nexis", nexis.articles(chain(head, paragraphs)))
        return "\n\n".join(chain(head, paragraphs))
    if file.kind == "pdf":
        return pdf_text(file)
    if file.kind != "text":
        return table_in(file, None, request.keys, None, request.sheet)
    text = as_text(file.stream, file.name)
    start = text.read(_PROBE)
    text.seek(0)
    if whatsapp.is_chat(start):
        return Export(file.name, "chat", "WhatsApp", whatsapp.messages(lines_of(text, file.name)))
    if not is_page(start, file.suffix) and not is_subtitles(start):
        if json := as_json(text, file.name, file.suffix):
            return _json_table(json, request)
        if request.posts:
            raise InputError(f"--posts names a list in JSON, but {file.name} is not JSON")
        if lines_are_rows:
            return table_in(file, text, request.keys, None, request.sheet)
    return _prose(text, file)


def read_whole(file: OpenFile) -> str:
    """The file as one text, whatever its layout."""
    if file.kind == "docx":
        return "\n\n".join(word_paragraphs(file))
    return pdf_text(file) if file.kind == "pdf" else _prose(as_text(file.stream, file.name), file)


def _prose(text: TextIO, file: OpenFile) -> str:
    if len(content := text.read(_PROBE)) == _PROBE:  # A read reserves all the memory that it asks for.
        content += text.read(LONGEST_LINE)
    if len(content) >= LONGEST_LINE:
        raise InputError(f"{file.name} is too long for one text. Split it.")
    if is_page(content[:_PROBE], file.suffix):
        return page_text(content, file.name)
    return subtitle_text(content) if is_subtitles(content[:_PROBE]) else content


def _json_table(file: JsonFile, request: Request) -> Table:
    if request.posts:
        return read_objects(file, request.keys, None, named_list(file, request.posts))
    layout = recognised(file.head)
    if layout and column_key(request.text or "text") == "text":
        return read_export(file, layout)
    return read_objects(file, request.keys, None, layout.lists if layout else ())
