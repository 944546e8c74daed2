"""HTML, forums' BBCode, and the ways in which exports spell line breaks and emoji.

An HTML parser will not do: posts hold *<3* and *<Ironie>*, which it would take for tags, and it gives no offsets.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from kippwort.text.function_words import WORDS
from kippwort.text.markup.clean import CleanText, Piece

_MEANINGS = (
    dict.fromkeys(WORDS["inline_tags"], "") | dict.fromkeys(WORDS["block_tags"], "\n\n") | {"br": "\n", "q": '"'}
)
_QUOTING = ("blockquote", "quote")
_MARKUP = re.compile(
    r"""(?=[<&\[|\\\r\x0b\x0c\x85\u2028\u2029])(?:
    (?P<hidden><!--(?:(?!<!--).)*?-->|<!doctype[^<>]*+>|<(?P<code>script|style)\b(?:(?!<(?P=code)).)*?</(?P=code)>)
  | <U\+(?P<point>[0-9A-F]{4}|000[0-9A-F]{5})>
  | </?(?P<tag>[a-z][a-z0-9]*+)(?:\s++[\w:-]++\s*+=[^<>]*+|\s*+/?)>
  | \[/?(?P<bbcode>[biu]|url|color|size|list|quote)(?:=["']?(?P<author>[^\[\]"';,\n]*+)[^\[\]\n]*+)?\](?!\()
  | &(?:amp;)*(?P<entity>[a-z][a-z0-9]{1,30}|\#[0-9]{1,7}|\#x[0-9a-f]{1,6});
  | (?P<line>\r\n?|[\x0b\x0c\x85\u2028\u2029]|(?-i:\|LBR\||(?:\\r)?\\n))
    )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def strip_tags(clean: CleanText) -> None:
    """Tags vanish or break the line, entities become characters, and a block quotation is someone else's voice."""
    clean.replace(_edits(clean))


def _edits(clean: CleanText) -> Iterator[Piece]:
    quotations: list[re.Match[str]] = []
    for match in _MARKUP.finditer(clean.text):
        name = (match["tag"] or match["bbcode"] or "").lower()
        if (meant := _MEANINGS.get(name) if name else _characters(match)) is not None:
            yield Piece(*match.span(), meant)
        if name in _QUOTING and match[0][1] != "/":
            quotations.append(match)
        elif name in _QUOTING and quotations:
            opening = quotations.pop()
            clean.mark_voice(opening.end(), match.start(), opening.span("author") if opening["author"] else None)


def _characters(match: re.Match[str]) -> str | None:
    if match["hidden"]:
        return ""
    if match["line"]:
        return "\n"
    name = match["entity"] or f"#x{match['point']}"  # R writes an emoji as <U+0001F644>.
    if name[0] != "#" and f"{name};" not in html5:
        return None
    return html.unescape(f"&{name};").replace("\xa0", " ").replace("\r", "")
