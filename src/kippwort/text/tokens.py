"""Cutting text into tokens. It works on the original, so offsets need no mapping back."""

import re
from typing import Literal

Kind = Literal["word", "hashtag", "handle", "number", "punctuation", "emoji"]

LONGEST_WORD = 64

_LETTER = r"[^\W\d_]"
# Combining accents, soft hyphens and zero-width characters stand inside words.
_INSIDE = r"[\w\u0300-\u036f\u00ad\u200b-\u200d\u2060]"
_ABBREVIATIONS = "Abs|Art|Dr|Hr|Fr|Mio|Mrd|Nr|Prof|St|bspw|bzgl|bzw|ca|evtl|gg|ggf|inkl|sog|vgl|vs"
_EMOJI = r"[\U0001f300-\U0001f3fa\U0001f400-\U0001faff\u2600-\u27bf\u2b50]"
_EMOTICON = r"(?:[:;=][-'^o]?(?:\)+|\(+|(?:D+|[Pp/|*])(?![\w/*]))|(?<!\w)[xX]D+\b|</?3+(?!\d)|\^_?\^|-[._]-)"

# The first two kinds are shortcuts for the commonest tokens. No token starts with a space.
TOKEN = re.compile(
    rf"""(?!\ )(?:
    (?P<plain>{_LETTER}{{2,{LONGEST_WORD}}}+(?=[ ,!?\n]|\Z|(?<=\w{{5}})\.\ )(?<!xD)(?<!XD))
  | (?P<comma>,)
  | (?P<line>(?:\r\n?|[\n\u2028\u2029]|\|LBR\||<br\ ?/?>|\\n)(?:\s*+(?:\|LBR\||\\n))*\s*+)
  | (?P<link>(?:https?://|www\.)\S+|[\w.+-]{{1,64}}+@[\w-]{{1,64}}+\.[a-z]{{2,12}}\b)
  | (?P<handle>@\w+)
  | (?P<emoji>{_EMOJI}|{_EMOTICON})
  | (?P<abbreviation>(?:{_ABBREVIATIONS})\.|(?:{_LETTER}\.){{1,12}}(?!{_LETTER}{{2}}))
  | (?P<spaced>(?:{_LETTER}\ ){{3,30}}{_LETTER}\b)
  | (?P<number>\d{{1,2}}\.(?=\ \w)|\d++(?:[.,:]\d++)*+(?![\w-]))
  | (?P<word>\#?[^\W_]{_INSIDE}*+
        (?:(?:[-‑'’]|\*++|[$@]++|(?:[:·/]-?)(?=[iI]n(?:nen)?\b|[rn]\b)){_INSIDE}++|\(in(?:nen)?\)|\*{{2,}}+)*+)
  | (?P<punctuation>[.!?…]++|&(?:amp|quot|gt|lt);|[,;:()\[\]"„“”«»‚‘’'–—&%€/-])
    )""",
    re.VERBOSE,
)

# The groups whose tokens keep their spelling. The segmenter treats lines, links and punctuation apart.
KINDS: dict[str | None, Kind] = {
    "handle": "handle",
    "emoji": "emoji",
    "number": "number",
}
HASHTAG_PART = re.compile(r"AfD|[A-ZÄÖÜ]+(?![a-zäöüß])|[A-ZÄÖÜ]?[a-zäöüß]+|\d+")
_PUNCTUATION = {"&amp;": "und", "&": "und", "%": "Prozent", "&quot;": '"', "&gt;": "-", "&lt;": "-"}


def plain_punctuation(typed: str) -> str:
    """One spelling for each mark: *!?!* gives *?*."""
    if typed in _PUNCTUATION or (len(typed) == 1 and typed != "…"):
        return _PUNCTUATION.get(typed, typed)
    return "?" if "?" in typed else "!" if "!" in typed else "..."
