"""Cutting a text into sentences of words as they were typed."""

from collections.abc import Iterator
from typing import NamedTuple

from kippwort.text.tokens import KINDS, LONGEST_WORD, TOKEN, Kind, plain_punctuation

# A longer sentence is cut, at a punctuation mark if there is one, so that it fits the reader's window.
_LONG_SENTENCE, LONGEST_SENTENCE = 80, 120
_FINAL = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"“”«»)’‘',")


class TypedWord(NamedTuple):
    """A word, mark or emoji."""

    typed: str
    kind: Kind
    start: int
    end: int


def sentences(text: str) -> Iterator[list[TypedWord]]:
    """The sentences, none of them empty. A line break ends one, and counts as a full stop where there is no mark."""
    tokens: list[TypedWord] = []
    ended = False
    for match in TOKEN.finditer(text):
        group, typed, (start, end) = match.lastgroup, match[0], match.span()
        kind: Kind = "word"
        if group != "plain":
            if group == "line":
                if tokens and tokens[-1].kind not in ("punctuation", "emoji", "handle"):
                    tokens.append(TypedWord(".", "punctuation", start, start))
                ended = bool(tokens) and tokens[-1].typed != "," and tokens[-1].kind != "handle"
                continue
            if group == "link" or len(typed) > LONGEST_WORD:
                continue
            if group in ("comma", "punctuation"):
                typed = plain_punctuation(typed)
                kind = "word" if typed.isalpha() else "punctuation"
            else:
                kind = "hashtag" if typed[0] == "#" else KINDS.get(group, "word")
        belongs = ended and (kind == "emoji" or (typed in _CLOSERS and start == tokens[-1].end))
        if (ended and not belongs) or len(tokens) >= LONGEST_SENTENCE:
            yield tokens
            tokens = []
        tokens.append(TypedWord(typed, kind, start, end))
        ended = (belongs and typed != ",") or (
            kind == "punctuation" and (typed in _FINAL or len(tokens) > _LONG_SENTENCE)
        )
    if tokens:
        yield tokens
