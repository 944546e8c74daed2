"""Recognising strong words through masks and typing slips: *A****loch*, *Idoit*."""

import re
from collections.abc import Iterable

from kippwort.text.dictionary import dictionary_lemma
from kippwort.text.spelling import capitalised

_ENDINGS = ("", "e", "en", "er", "es", "em", "n", "s", "in", "innen")
# One slip away from a shorter word there is too often a name or another word.
_SHORTEST_MISTYPED = 6
_SHORTEST_MASKED, _MOST_PIECES = 4, 9


class Disguises:
    """An index of the words worth guessing, the likeliest first."""

    def __init__(self, lemmas: Iterable[str]) -> None:
        self._words = {lemma.lower(): lemma for lemma in lemmas}
        self._lines = "\n".join(self._words)
        self._by_start: dict[tuple[str, int], list[str]] = {}
        for word in self._words:
            self._by_start.setdefault((word[:2], len(word)), []).append(word)

    def unmask(self, form: str) -> str | None:
        """The word behind the disguise, with the ending that was typed."""
        lower = form.lower()
        if len(lower) < _SHORTEST_MISTYPED - 1 and "*" not in lower:
            return None
        guess = self._behind_mask if "*" in lower else self._behind_slip
        for ending in _ENDINGS:
            if lower.endswith(ending) and (word := guess(lower.removesuffix(ending))):
                found = self._words[word] + ending
                return capitalised(found) if form[0].isupper() else found
        return None

    def _behind_mask(self, masked: str) -> str | None:
        pieces = re.split(r"(\*+)", masked)
        if not pieces[0] or len(masked) < _SHORTEST_MASKED or len(pieces) > _MOST_PIECES:
            return None
        for slack in (0, 1):
            pattern = "".join(
                rf"\w{{{len(piece)},{len(piece) + slack}}}" if "*" in piece else re.escape(piece) for piece in pieces
            )
            found: list[str] = re.findall(f"^{pattern}$", self._lines, re.MULTILINE)
            if found:
                return next((word for word in found if dictionary_lemma(self._words[word])), found[0])
        return None

    def _behind_slip(self, typed: str) -> str | None:
        """Letters swapped, dropped or doubled. A replaced letter is not guessed, because names differ that way."""
        for position in range(1, len(typed) - 1):
            before, letter, following, rest = typed[:position], *typed[position : position + 2], typed[position + 2 :]
            if (word := before + (following + letter if letter != following else letter) + rest) in self._words:
                return word if len(word) >= _SHORTEST_MISTYPED - 1 else None
        if len(typed) >= _SHORTEST_MISTYPED:
            for word in self._by_start.get((typed[:2], len(typed) + 1), ()):
                if word[-1] == typed[-1] and any(word[:gap] + word[gap + 1 :] == typed for gap in range(2, len(word))):
                    return word
        return None
