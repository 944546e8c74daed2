"""Words that were hyphenated at the end of a line, whether or not the line break is still there."""

import re
from collections.abc import Iterator

from kippwort.text.function_words import WORDS
from kippwort.text.markup.clean import Piece

_FIRST_PART = re.compile(r"[^\W\d_]{1,40}\Z")
_SECOND_PART = re.compile(r"[^\W\d_]{1,40}")
_LEFTOVER = re.compile(r"[-\u00ad] (?=[a-zäöüß]{2})")
_SHORT_WORD = 4


def leftover_hyphens(text: str, start: int, end: int) -> Iterator[Piece]:
    """The edits that mend *un- ehrlich* within one line. People also type *Ja- auch*, so the dictionary must agree."""
    for match in _LEFTOVER.finditer(text, start, end):
        first, second = _parts(text, *match.span())
        if (
            len(first) > 1
            and second not in WORDS["after_ellipsis"]
            and (match[0][0] != "-" or _is_word(first + second))
        ):
            yield Piece(*match.span(), "")


def across_lines(text: str, hyphen: int, next_line: int) -> Piece | None:
    """The edit that joins a line that ends in a hyphen to the next, or None if the hyphen is a dash."""
    first, second = _parts(text, hyphen, next_line)
    if not second or not text[hyphen - 1 : hyphen].isalnum():
        return None
    if second in WORDS["after_ellipsis"]:
        return Piece(hyphen + 1, next_line, " ")
    same_case = (first[-1:].islower() and second.islower()) or (first + second).isupper()
    if text[hyphen] != "-" or (same_case and _is_word(first + second)):
        return Piece(hyphen, next_line, "")
    if not same_case or second.isupper():
        return Piece(hyphen + 1, next_line, "")  # *SPD-Politiker*
    is_dash = len(second) <= _SHORT_WORD and _is_word(first) and _is_word(second)
    return None if is_dash else Piece(hyphen, next_line, "")


def _parts(text: str, hyphen: int, after: int) -> tuple[str, str]:
    first, second = _FIRST_PART.search(text, max(hyphen - 40, 0), hyphen), _SECOND_PART.match(text, after)
    return first[0] if first else "", second[0] if second else ""


def _is_word(form: str) -> bool:
    from kippwort.text.respelling import in_dictionary

    return in_dictionary(form) or (form.startswith("un") and len(form) > 6 and in_dictionary(form[2:]))
