"""What minutes of a parliament put in brackets: *(Beifall bei der SPD – Zuruf von der AfD: Unsinn!)*."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kippwort.text.function_words import PATTERNS
from kippwort.text.markup.clean import CleanText, Piece

_BRACKETS = re.compile(r"\((?=[A-ZÄÖÜ])((?:[^()]|\([^()]{0,200}+\)){4,3000}+)\)")
_DASH = re.compile(r"\s[-–—]{1,2}\s")
_PARTY, _EVENT, _CALL = PATTERNS["party"], PATTERNS["event"], PATTERNS["call"]
_EVENTS = (
    rf"(?:(?:[A-ZÄÖÜa-z][a-zäöüß]++,?\ ){{1,3}}?(?<=e[rs]\ |.e\ ))?{_EVENT}(?:(?:,|\ und)\ (?:\w+er?\ )?{_EVENT})*+"
)
_HOUSE = rf"(?:{_PARTY}|{PATTERNS['part_of_house']})"
_DIRECTION = re.compile(
    rf"""{_EVENTS}(?:\.?\Z|\ {PATTERNS["after_event"]}\b(?=.{{0,60}}?{_HOUSE}|\.?\Z))
    | {PATTERNS["members"]}\ [^:]*{PATTERNS["gesture"]}""",
    re.VERBOSE,
)
_CAPITAL = r"[A-ZÄÖÜİŞÇ][\w'’.-]*+"
_NAME = rf"(?:{PATTERNS['degree']}\.[ -]*+)*+{_CAPITAL}(?:\ (?:{_CAPITAL}|{PATTERNS['inside_name']})){{0,5}}?"
# Without a word such as *Abg.* it takes two names, or *(Laut SPD: …)* would be an interjection.
_FULL_NAME = rf"(?!{PATTERNS['no_name']}\b){_NAME}\ (?!{_PARTY}){_CAPITAL}"
_MEMBERSHIP = rf"(?:\ [\[(][\w .-]{{1,40}}[\])])?(?:\ [\[(]|,?\ ){_PARTY}[^:()\[\]]{{0,30}}[\])]?"
_TO_WHOM = r"(?:,\ (?:an|zu[rm]?)\ [^:]{1,80})?"
_INTERJECTIONS = [
    re.compile(rf"{head}{_TO_WHOM}:\s*+", re.VERBOSE)
    for head in (
        rf"(?:{_CALL}\ (?:de[rs]|von)\ )?(?:Abg\.|Abgeordneten?)\ (?P<speaker>{_NAME})(?:{_MEMBERSHIP})?",
        rf"{_CALL}\ (?:von|vom|bei|aus|de[rs])\ (?:(?:de[mnrs]|Abgeordneten|Reihen)\ )*+(?P<speaker>[^:]{{2,60}}?)",
        rf"(?:{_CALL}\ von\ )?(?P<speaker>{_FULL_NAME}){_MEMBERSHIP}",
        rf"(?P<speaker>{_NAME}),\ {PATTERNS['office']}[^:]{{0,60}}",
        rf"{_CALL}(?P<speaker>)",
    )
]
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3})(?<!Prof)(?<!Abg)(?<!bzw)\.[\"“«]?(?!\S)|[!?]++[\"“«]?(?!\S)|(?=\n)|\Z")


class _Interjection(NamedTuple):
    start: int
    end: int
    speaker: tuple[int, int] | None


class _Note(NamedTuple):
    """One pair of brackets, with the white space around it."""

    start: int
    end: int
    interjections: list[_Interjection]


def set_interjections_apart(clean: CleanText) -> None:
    """Stage directions vanish. An interjection becomes a paragraph, after the sentence that it interrupts."""
    if notes := list(_notes(clean.text)):
        for note in notes:
            for interjection in note.interjections:
                clean.mark_voice(*interjection)
        clean.assemble(_pieces(clean.text, notes))


def _notes(text: str) -> Iterator[_Note]:
    done = 0
    for match in _BRACKETS.finditer(text):
        if (interjections := _read_brackets(text, *match.span(1))) is not None:
            start, end = done + len(text[done : match.start()].rstrip()), match.end()
            while text[end : end + 1].isspace():
                end += 1
            yield _Note(start, end, interjections)
            done = end


def _read_brackets(text: str, start: int, end: int) -> list[_Interjection] | None:
    """The interjections in a pair of brackets, or None if the brackets are the writer's own."""
    found: list[_Interjection] = []
    inside = text[start:end].replace("\n", " ").replace("\xa0", " ")
    edges = [0, *(edge for dash in _DASH.finditer(inside) for edge in dash.span()), len(inside)]
    is_minutes = is_speaking = False
    for first, last in zip(edges[::2], edges[1::2], strict=True):
        heads = (each.match(inside, first, last) for each in _INTERJECTIONS if ":" in inside)
        if head := next(filter(None, heads), None):
            speaker = (start + head.start("speaker"), start + head.end("speaker")) if head["speaker"] else None
            found.append(_Interjection(start + head.end(), start + last, speaker))
            is_minutes = is_speaking = True
        elif _DIRECTION.match(inside, first, last):
            is_minutes, is_speaking = True, False
        elif is_speaking:  # The dash belongs to what is said.
            found[-1] = found[-1]._replace(end=start + last)
        elif not is_minutes:
            return None
        elif (colon := inside.find(": ", first, last)) > first:
            found.append(_Interjection(start + colon + 2, start + last, (start + first, start + colon)))
            is_speaking = True
    return found


def _pieces(text: str, notes: list[_Note]) -> Iterator[Piece]:
    waiting: list[_Interjection] = []
    done, is_open = 0, False
    for note in (*notes, _Note(len(text), len(text), [])):
        is_last = note.start == note.end
        ending = _SENTENCE_END.search(text, done, note.start) if waiting else None
        if ending and (ending[0] or ending.end() < note.start or is_last):
            yield Piece(done, done := ending.end())
            yield from _paragraphs(waiting)
            is_open = False
        yield Piece(done, note.start)
        if done < note.start:
            is_open = text[done : note.start].rstrip('"“«')[-1:] not in ".!?"
        waiting += note.interjections
        if waiting and not is_open:
            yield from _paragraphs(waiting)
        elif note.start and note.end < len(text):
            yield Piece(note.start, note.end, "\n" if not is_open and "\n" in text[note.start : note.end] else " ")
        done = note.end


def _paragraphs(waiting: list[_Interjection]) -> Iterator[Piece]:
    """The interjections between empty lines. It empties the list."""
    for start, end, _ in waiting:
        yield from (Piece(start - 1, start, "\n\n"), Piece(start, end))
    yield Piece(waiting[-1].end, waiting[-1].end + 1, "\n\n")
    waiting.clear()
