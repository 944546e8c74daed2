"""WhatsApp's chat exports from Android and iOS, in German and English."""

import re
from collections.abc import Iterable, Iterator

from kippwort.formats.dates import parse_date
from kippwort.formats.table import Row

_DAY = r"(?P<day>\d{1,4}[./-]\d\d?[./-]\d{2,4}),? "
_TIME = r"(?P<hour>\d\d?)[:.](?P<rest>\d\d(?::\d\d)?)(?:\s(?P<half>[APap]\.?\s?[Mm]\.?|[a-z]{4,11}\.?))?"
_STARTS = (re.compile(rf"{_DAY}{_TIME} - "), re.compile(rf"\u200e?\[{_DAY}{_TIME}\] "))
_AFTERNOON = re.compile(r"[Pp]|nachm|abends")
_INVISIBLE = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# A service line has no sender, but a group's name in it can have a colon.
_SERVICE = re.compile(
    r"""„[^“"]*$|^[^"„]*"[^"]*$|“[^”]*$|\bha(?:s?t|ben)\ (?:d[aei]\w+|ein\w*|sich)\ |\ (?:changed|created|pinned)\ """,
    re.VERBOSE,
)
_NO_TEXT = re.compile(
    r"""<(?:Medien\ ausgeschlossen|Media\ omitted|(?:Anhang|attached):\ [^<>]*|Video(?:notiz|\ note)\ \w+)>
    | \ ?\u200e?<(?:Diese\ Nachricht\ wurde\ bearbeitet|This\ message\ was\ edited)\.?>\Z
    | \A.*\ \((?:Datei\ angehängt|file\ attached)\)$
    | \A.*\u200e(?:Dokument\ weggelassen|document\ omitted)\Z
    | (?:\A|\u200e)(?:Bild|Video|Audio|Sticker|GIF|Videonotiz|Kontaktkarte|image|video|audio|sticker)
      \ (?:weggelassen|ausgelassen|omitted)\Z
    | \A(?:Diese\ Nachricht\ wurde\ gelöscht|Du\ hast\ diese\ Nachricht\ gelöscht|This\ message\ was\ deleted
      | You\ deleted\ this\ message|Verpasster\ (?:Sprach|Video)anruf|Missed\ (?:voice|video)\ call|null
      | (?:Standort|location):\ https://\S+|Live-Standort\ wird\ geteilt|live\ location\ shared)\.?\Z""",
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_NAME = 100


def is_chat(start: str) -> bool:
    """Whether a text that starts like this is a chat: its first line has a time, and some line a sender too."""
    lines = start.lstrip().split("\n")
    pattern = next((each for each in _STARTS if each.match(lines[0])), None)
    return pattern is not None and any((at := pattern.match(line)) and ": " in line[at.end() :] for line in lines)


def messages(lines: Iterable[str]) -> Iterator[Row | None]:
    """A row for each message, which runs up to the next line that starts with a time."""
    patterns, number, start = _STARTS, 0, None
    body: list[str] = []
    for position, line in enumerate(lines, 1):
        if match := next(filter(None, (each.match(line) for each in patterns)), None):
            if start:
                yield _message(number, start, body)
            # Messages that were pasted from the other kind of phone are part of a text.
            patterns, number, start, body = (match.re, match.re), position, match, []
        body.append(line[match.end() if match else 0 :].rstrip("\r\n"))
    if start:
        yield _message(number, start, body)


def _message(number: int, start: re.Match[str], body: list[str]) -> Row | None:
    sender, colon, first = body[0].partition(": ")
    is_service = start.re is _STARTS[0] and _SERVICE.search(re.sub(r"„[^“]*“", "", sender[:_LONGEST_NAME]))
    if not colon or len(sender) > _LONGEST_NAME or is_service:
        return None
    if first.startswith("\u200e"):  # So iOS marks its own words. A caption can follow on the next line.
        first, body = "", body if "<" in first or first.endswith(")") else []
    text = _NO_TEXT.sub("", "\n".join([first, *body[1:]]).rstrip()).strip("\u200e \n")
    cells = {"text": text, "date": _date(start), "author": _INVISIBLE.sub("", sender).lstrip("~\u202f\xa0 ")}
    return Row(number, cells) if text else None


def _date(start: re.Match[str]) -> str:
    hour = int(start["hour"])
    if start["half"] and not start["half"].startswith(("mittag", "nachts")):
        hour = hour % 12 + 12 * bool(_AFTERNOON.match(start["half"]))
    # Whether 03/05/24 is in March, only all the dates together can tell.
    day = None if "/" in start["day"] else parse_date(start["day"], "day-first")
    return f"{day}T{hour:02}:{start['rest']}" if day else f"{start['day']} {hour:02}:{start['rest']}"
