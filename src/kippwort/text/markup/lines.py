"""Which line breaks only wrap a sentence, and which lines are quoted with `>`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from kippwort.text.function_words import PATTERNS, WORDS
from kippwort.text.markup.clean import CleanText, Piece
from kippwort.text.markup.hyphens import across_lines, leftover_hyphens

# Not quotations: *>>Zitat<<*, the arrow *>>> Heute*, the face *>:(* and *>50 %*.
_LINE = re.compile(r"^[^\S\n]*+(?P<marks>(?!>>>|>[\d:.=_<-]|.*<[^\S\n]*+$|>>.*<<)(?:>[^\S\n]*+)++)?(?P<body>.*)", re.M)
_APART = re.compile(r"[-–•*+·►▶→]\s|#{1,6}\s|\d{1,2}\)\s|[a-z]\)\s|https?:|www\.")
_NUMBERED = re.compile(r"\d{1,2}\.\s")
_WORD = re.compile(r"[^\W\d_]+")
# No sentence ends in an article, a conjunction, a title or some prepositions, nor in *ein großer*.
_UNFINISHED = re.compile(
    r"(?:(?<![\w@#-])(?:{open_determiner}(?: [a-zäöüß]{{3,}}e[mnrs]?)?|{open_word})|,)\Z".format_map(PATTERNS)
)
# The widths of a newspaper's column and of a wide page, and the share of its paragraph's width that fills a line.
_NARROWEST, _WIDEST, _FULL = 24, 130, 0.8
_WIDTH_OF_MAIL = range(55, 100)


class _TextLine(NamedTuple):
    start: int
    body: str
    depth: int

    @property
    def end(self) -> int:
        return self.start + len(self.body)


def join_lines(clean: CleanText) -> None:
    """A wrapped line break becomes a space, a hyphenated word whole, and a quoted line a paragraph of its own."""
    text = clean.text
    if "\n" in text or text.lstrip().startswith(">"):
        clean.replace(_edits(clean))
    else:
        clean.replace(leftover_hyphens(text, 0, len(text)))


def _edits(clean: CleanText) -> Iterator[Piece]:
    text, done = clean.text, 0
    for lines in _paragraphs(text):
        if text[done : lines[0].start] != (gap := "\n\n" if done else ""):
            yield Piece(done, lines[0].start, gap)
        done = lines[-1].end
        if lines[0].depth:
            clean.mark_voice(lines[0].start, done)
        width = _wrapping_width(lines)
        for line, following in pairwise(lines):
            yield from leftover_hyphens(text, line.start, line.end)
            joint = _joint(text, line, following, width)
            if text[joint.start : joint.end] != joint.replacement:
                yield joint
        yield from leftover_hyphens(text, lines[-1].start, done)
    if text[done:].strip():
        yield Piece(done, len(text), "")


def _paragraphs(text: str) -> Iterator[list[_TextLine]]:
    lines: list[_TextLine] = []
    for match in _LINE.finditer(text):
        body, depth = match["body"].rstrip(), (match["marks"] or "").count(">")
        if lines and (not body or depth != lines[-1].depth):
            yield lines
            lines = []
        if body:
            lines.append(_TextLine(match.start("body"), body, depth))
    if lines:
        yield lines


def _joint(text: str, line: _TextLine, following: _TextLine, width: int | None) -> Piece:
    if line.body[-1] in "-\u00ad" and (joint := across_lines(text, line.end - 1, following.start)):
        return joint
    if _stand_apart(line.body, following.body):
        is_wrapped = False
    elif _runs_on(line.body, following.body):
        is_wrapped = True
    elif width:
        is_wrapped = _is_full(line.body, following.body, width)
    else:
        is_wrapped = len(line.body) in _WIDTH_OF_MAIL and _lacks_its_end(line.body, following.body)
    return Piece(line.end, following.start, " " if is_wrapped else "\n")


def _stand_apart(line: str, following: str) -> bool:
    if _APART.match(following) or line.startswith(("# ", "##")) or (_NUMBERED.match(following) and line[-1] in ".:"):
        return True
    opening = _WORD.match(following)
    return bool(opening and opening[0] in WORDS["openers"]) or bool(
        _NUMBERED.match(line) and _NUMBERED.match(following)
    )


def _runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that the sentence goes on."""
    if _UNFINISHED.search(line, max(len(line) - 40, 0)):
        return True
    # From someone who never types a capital, a small letter says nothing.
    is_open = line[-1].isalnum() or line[-1] in ')"“«%–'
    return is_open and following[0].islower() and not (line.islower() and following.islower())


def _lacks_its_end(line: str, following: str) -> bool:
    """Whether a line stops at a small word, and the next one brings a full stop: *… ist nicht*, *Betrug gewesen.*"""
    return line.rpartition(" ")[2].isalpha() and line[-1].islower() and following[0].isalnum() and following[-1] == "."


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.partition(" ")[0]) > _FULL * width


def _wrapping_width(lines: list[_TextLine]) -> int | None:
    """The width at which a program wrapped this paragraph: most lines are full, and some end in mid-sentence."""
    width = max(len(line.body) for line in lines)
    if len(lines) < 3 or not _NARROWEST <= width <= _WIDEST:
        return None
    pairs = [(line.body, following.body) for line, following in pairwise(lines)]
    full = [pair for pair in pairs if _is_full(*pair, width)]
    broken = sum(line[-1] == "-" or _runs_on(line, following) for line, following in full)
    return width if 3 * len(full) > 2 * len(pairs) and 4 * broken >= len(full) else None
