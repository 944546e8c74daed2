"""Files that hold one text: Word documents, PDFs and subtitles."""

import re
from collections.abc import Iterator
from contextlib import closing
from xml.etree.ElementTree import ParseError, iterparse
from zipfile import ZipFile

from kippwort.errors import InputError
from kippwort.formats.archives import OpenFile, open_member

_WORD_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A drawing's text stands twice, once for old readers, and moved text also where it came from.
_WORD_DOUBLES = ("Fallback", "moveFrom", "pPr")
_SUBTITLES = re.compile(r"\s*(?:WEBVTT\b|\d+\s+\d\d:\d\d:\d\d[,.]\d{3} --> )")


def word_paragraphs(file: OpenFile) -> Iterator[str]:
    """The paragraphs that are not empty, in tables and text boxes too, with tracked changes accepted."""
    archive = ZipFile(file.stream)
    paragraphs: list[list[str]] = [[]]
    doubles = 0
    try:
        with open_member(archive, archive.getinfo("word/document.xml"), file.name) as xml:
            for event, element in iterparse(xml, ("start", "end")):
                tag = element.tag.rpartition("}")[2]
                if tag in _WORD_DOUBLES:
                    doubles += 1 if event == "start" else -1
                elif doubles:
                    continue
                elif event == "start":
                    paragraphs += [[]] * (tag == "p")
                elif tag != "p":
                    paragraphs[-1].append((element.text or "") if tag == "t" else _WORD_CHARACTERS.get(tag, ""))
                else:
                    element.clear()
                    yield from filter(None, ["".join(paragraphs.pop()).strip()])
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{file.name} is a damaged Word document: {error}") from error


def pdf_text(file: OpenFile) -> str:
    """The text of all pages, in the lines in which it was set."""
    from pypdfium2 import PdfDocument, PdfiumError

    pages = []
    try:
        with closing(PdfDocument(file.stream)) as document:
            for page in document:
                with closing(page):
                    pages.append(page.get_textpage().get_text_bounded().strip())
    except PdfiumError as error:
        raise InputError(f"{file.name} is a damaged or locked PDF: {error}") from error
    # PDFium writes U+0002 for a hyphen and the line break after it, also in *Strom- und Gaspreis*.
    text = "\n".join(pages).replace("\r\n", "\n").replace("\x02", "-\n").strip()
    if not text:
        raise InputError(f"{file.name} holds no text. If it is a scan, run text recognition on it first.")
    return text


def is_subtitles(start: str) -> bool:
    """Whether a text that starts like this is SubRip or WebVTT."""
    return bool(_SUBTITLES.match(start))


def subtitle_text(content: str) -> str:
    """What is said, as running text. YouTube repeats each line in the next caption."""
    said: list[str] = []
    is_caption = False
    for line in content.splitlines():
        if "-->" in line or not line:
            is_caption = bool(line)
        elif is_caption and (words := re.sub(r"<[^<>]*>|\{\\[^{}]*\}", "", line).strip()) and [words] != said[-1:]:
            said.append(words)
    return " ".join(said)
