"""UTF-8 that was read in another encoding: *LÃ¼gner*."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kippwort.text.markup.clean import CleanText, Piece

_GARBLED = re.compile(r"[ÂÃÅâð√][^\x00-\x7f]{1,239}")


def repair_encoding(clean: CleanText) -> None:
    """Repair each run of garbled characters alone, since headlines and names often mix them with sound ones."""
    clean.replace(_repairs(clean.text))


def _repairs(text: str) -> Iterator[Piece]:
    for match in _GARBLED.finditer(text):
        if (meant := _meant(match[0])) == match[0]:
            continue
        start, end = match.span()
        if len(meant.encode(errors="replace")) != end - start:
            yield Piece(start, end, meant)
            continue
        for character in meant:  # One garbled character for each byte, so a word's end is known exactly.
            yield Piece(start, start := start + len(character.encode(errors="replace")), character)


@lru_cache(4096)
def _meant(garbled: str) -> str:
    from ftfy import fix_encoding

    # ftfy leaves some runs alone unless they stand inside a word.
    return fix_encoding(f"a{garbled}a")[1:-1]
