"""The standard spelling of a word as people type it. It depends on the word alone, so it can be cached."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice, product
from typing import Protocol

from kippwort.text.dictionary import dictionary_lemma
from kippwort.text.function_words import STANDARD_FORMS
from kippwort.text.spelling import capitalised

_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200d\u2060 ]")
_GENDER_MARK = re.compile(r"(?:[*:_·/]-?|\()([iI]n(?:nen)?|[rn])\)?(?=$|-)|(?<=[a-zß]{3})(In(?:nen)?)$")
_CLITIC = re.compile(r"['’][sn]$")
_TRANSLITERATED = re.compile(r"(ae|oe|ue|ss|Ae|Oe|Ue|ß)")
_LETTERS = {"ae": "ä", "oe": "ö", "ue": "ü", "ss": "ß", "Ae": "Ä", "Oe": "Ö", "Ue": "Ü", "ß": "ss"}
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_DIGITS_AS_LETTERS = str.maketrans("013457$@", "oieastsa")
_MOST_VARIANTS = 16


class KnownWords(Protocol):
    """Words beyond the dictionary, and the ones worth guessing from a disguised spelling."""

    def knows(self, form: str) -> bool:
        """Whether this is a form of a listed word."""

    def unmask(self, form: str) -> str | None:
        """The word that a masked or mistyped form stands for."""


def in_dictionary(form: str) -> bool:
    """Whether the dictionary has the word, with a capital or without."""
    lower = form.lower()
    return bool(dictionary_lemma(form) or dictionary_lemma(lower) or dictionary_lemma(capitalised(lower)))


def respelt(typed: str, vocabulary: KnownWords | None) -> str:
    """*boese* gives *böse*, *Lügner:innen* *Lügnerinnen*, *duuumm* *dumm*. Letter case is left as it is."""
    form = typed if typed.isalpha() else _CLITIC.sub("", _INVISIBLE.sub("", typed).replace("‑", "-"))
    if not form.isascii():
        form = unicodedata.normalize("NFKC", form)
    if form in STANDARD_FORMS:
        return STANDARD_FORMS[form]
    if dictionary_lemma(form):
        return form
    form = _GENDER_MARK.sub(lambda mark: (mark[1] or mark[2]).lower(), form)
    shouted = form.isupper()
    if not any(map(str.isalpha, form)):
        return typed
    variants = list(_variants(form.capitalize() if shouted else form))
    found = next(filter(in_dictionary, variants), None)
    if found is None and vocabulary is not None:
        found = next(filter(vocabulary.knows, variants), None) or vocabulary.unmask(variants[0])
    if found is None or found == variants[0]:
        return form
    return found.upper() if shouted and "ß" not in found else found


def _variants(form: str) -> Iterator[str]:
    yield form
    if not form.isalpha():
        yield form.replace("*", "")
        if sum(map(str.isalpha, form)) > len(form) / 2:
            yield (form := form.translate(_DIGITS_AS_LETTERS))
    if _STRETCHED.search(form):
        pieces = _STRETCHED.split(form)
        yield from _choices([(piece * 2, piece) if n % 2 else (piece,) for n, piece in enumerate(pieces)])
    elif len(pieces := _TRANSLITERATED.split(form)) > 1:
        yield from _choices([(_LETTERS[piece], piece) if n % 2 else (piece,) for n, piece in enumerate(pieces)])


def _choices(options: list[tuple[str, ...]]) -> Iterator[str]:
    return map("".join, islice(product(*options), _MOST_VARIANTS))
