"""Cutting a text that `markup` has cleaned into tokens."""

import re
from typing import Literal

from kippwort.text.function_words import PATTERNS

Kind = Literal["word", "hashtag", "handle", "number", "punctuation", "emoji"]

LONGEST_WORD = 64

_LETTER = r"[^\W\d_]"
# Combining accents, soft hyphens and zero-width characters stand inside words.
_INSIDE = r"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060]"
_EMOJI = r"[\U0001f300-\U0001f3fa\U0001f400-\U0001faff\u2600-\u27bf\u2b50]"
_EMOTICON = r"(?:[:;=][-'^o]?(?:\)+|\(+|(?:D+|[Pp/|*])(?![\w/*]))|(?<!\w)[xX]D+\b|</?3+(?!\d)|\^_?\^|-[._]-)"

# The first two kinds are shortcuts for the commonest tokens. No token starts with a space.
TOKEN = re.compile(
    rf"""(?!\ )(?:
    (?P<plain>{_LETTER}{{2,{LONGEST_WORD}}}+(?=[ ,!?\n]|\Z|(?<=\w{{5}})\.\ )(?<!xD)(?<!XD))
  | (?P<comma>,)
  | (?P<line>\n\s*+)
  | (?P<link>(?:https?://|www\.)\S+|[\w.+-]{{1,64}}+@[\w-]{{1,64}}+\.[a-z]{{2,12}}\b)
  | (?P<handle>@\w+)
  | (?P<emoji>{_EMOJI}|{_EMOTICON})
  | (?P<abbreviation>{PATTERNS["abbreviation"]}\.|(?:{_LETTER}\.){{1,12}}(?!{_LETTER}{{2}}))
  | (?P<spaced>(?:{_LETTER}\ ){{3,30}}{_LETTER}\b)
  | (?P<number>\d{{1,2}}\.(?=\ \w)|\d++(?:[.,:]\d++)*+(?![\w-]))
  | (?P<word>\#?[^\W_]{_INSIDE}*+
        (?:(?:[-‑'’]|\*++|[$@]++|(?:[:·/]-?)(?=[iI]n(?:nen)?\b|[rn]\b)){_INSIDE}++|\(in(?:nen)?\)|\*{{2,}}+)*+)
  | (?P<punctuation>[.!?…]++|[,;:()\[\]"„“”«»‚‘’'–—&%€/-])
    )""",
    re.VERBOSE,
)

# The groups whose tokens keep their spelling. Lines, links and punctuation are treated apart.
KINDS: dict[str | None, Kind] = {
    "handle": "handle",
    "emoji": "emoji",
    "number": "number",
}
HASHTAG_PART = re.compile(r"AfD|[A-ZÄÖÜ]+(?![a-zäöüß])|[A-ZÄÖÜ]?[a-zäöüß]+|\d+")
_PUNCTUATION = {"&": "und", "%": "Prozent"}


def plain_punctuation(typed: str) -> str:
    """One spelling for each mark: *!?!* gives *?*."""
    if len(typed) == 1 and typed != "…":
        return _PUNCTUATION.get(typed, typed)
    return "?" if "?" in typed else "!" if "!" in typed else "..."
