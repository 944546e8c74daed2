"""Which files in a folder or zip archive hold the user's texts."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kippwort.errors import InputError
from kippwort.files import suffix_of
from kippwort.formats import Table
from kippwort.formats.archives import WORKBOOK_SUFFIXES, InputFile, is_hidden
from kippwort.formats.contents import Request, read_contents
from kippwort.formats.exports import Export

TABLE_SUFFIXES = ("csv", "tsv", "tab", "json", "jsonl", "ndjson", "parquet", *WORKBOOK_SUFFIXES)
RECORD_FIELDS = frozenset({"format", "text", "cues", "portrayals"})

_PAGE_SUFFIXES = ("html", "htm")
_READABLE = (*TABLE_SUFFIXES, *_PAGE_SUFFIXES, "", "txt", "text", "md", "docx", "pdf", "srt", "vtt", "zip")
# A file that gives a platform's download away. The files below `root` are attachments, profiles and settings.
_DOWNLOAD = re.compile(
    r"""(?P<root>(?:.*?/)??)(?:data/tweets?\.js|_chat\.txt|your_\w+_activity/.*\.json|messages/inbox/.*\.json
    | posts/your_posts.*\.json)""",
    re.VERBOSE,
)
_IN_DOWNLOAD = re.compile(r"(?:tweets?(?:-part\d+)?\.js|\.json|_chat\.txt|WhatsApp[^/]*\.txt)\Z")
_TWEETS = re.compile(r"tweets?(?:-part\d+)?\.js")
_OUR_TABLES = (
    {"polarity", "hostility", "targets", "cues"},
    {"actor", "role", "voice", "quotation"},
    {"actor", "mentions", "attacked"},
    {"attacker", "target", "texts"},
)
_OUR_PAGE = b"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';"""

OTHER_KIND, DOWNLOADED, OUR_OUTPUT = "neither text nor tables", "part of a download, but no posts", "kippwort's output"


class Selection(NamedTuple):
    """The files to read, and the others by the reason."""

    chosen: list[InputFile]
    passed_over: dict[str, list[InputFile]]


def files_in(folder: Path) -> list[InputFile]:
    """The visible files below a folder, each with its path from there."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not is_hidden(path.relative_to(folder)))
    return [InputFile.at(path)._replace(path=path.relative_to(folder)) for path in paths]


def select(files: Sequence[InputFile], is_archive: bool) -> Selection:
    """Sort the files. Saved records count as texts only where there are no others, since they were made of those."""
    roots = _download_roots([file.path.as_posix() for file in files], is_archive)
    groups: dict[str, list[InputFile]] = {}
    for file in files:
        groups.setdefault(_group(file, roots), []).append(file)
    chosen = groups.pop("", None) or groups.pop("records", [])
    if records := groups.pop("records", None):
        groups.setdefault(OUR_OUTPUT, []).extend(records)
    return Selection(chosen, groups)


def _download_roots(paths: list[str], is_archive: bool) -> tuple[str, ...]:
    roots = {match["root"] for path in paths if (match := _DOWNLOAD.fullmatch(path))}
    for path in paths:
        folder, name = path[: path.rfind("/") + 1], path.rpartition("/")[2]
        if name == "result.json":  # Telegram's
            roots.update(folder + each for each in ("files/", "chats/", "stickers/", "contacts/"))
        elif is_archive and name.startswith("WhatsApp") and name.endswith(".txt"):
            roots.add(folder)
    return tuple(roots)


def _group(file: InputFile, roots: tuple[str, ...]) -> str:
    path, suffix = file.path.as_posix(), suffix_of(file.path)
    if suffix not in _READABLE and not _TWEETS.fullmatch(file.path.name):
        return OTHER_KIND
    # Platforms put no tables into a download, so one that lies there is the user's.
    if path.startswith(roots) and (suffix == "json" or suffix not in TABLE_SUFFIXES):
        return "" if _IN_DOWNLOAD.search(path) and _peek(file) == "export" else DOWNLOADED
    if suffix in (*TABLE_SUFFIXES, *_PAGE_SUFFIXES, "", "txt"):
        return {"records": "records", "output": OUR_OUTPUT}.get(_peek(file), "")
    return ""


def _peek(file: InputFile) -> str:
    """*export*, *records*, *output*, or nothing. A file that cannot be read is left for the run to report."""
    try:
        with file.open() as opened:
            start = opened.stream.read(4096)
            opened.stream.seek(0)
            if opened.suffix in _PAGE_SUFFIXES or opened.kind in ("pdf", "docx"):
                return "output" if _OUR_PAGE in start else ""
            if (
                opened.suffix in ("", "txt")
                and not start.startswith(b'{"format"')
                and not _IN_DOWNLOAD.search(file.name)
            ):
                return ""
            table = read_contents(opened, Request({"id", "text", "actor", "attacker"}))
    except InputError:
        return ""
    if not isinstance(table, Table) or isinstance(table, Export):
        return "export" if isinstance(table, Export) else ""
    columns = set(table.columns)
    return "records" if columns >= RECORD_FIELDS else "output" if any(columns >= each for each in _OUR_TABLES) else ""
