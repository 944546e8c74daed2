"""Markdown's emphasis and links, also as messengers write them. The stars of *Lehrer*innen* and *A***loch* stay."""

import re
from collections.abc import Iterator

from kippwort.text.markup.clean import CleanText, Piece

_MARKUP = re.compile(
    r"""(?=[!\[\\*_~`\n@\#hw])(?:
    (?P<link>!?\[(?P<label>[^\[\]]*+)\]\((?:https?:|mailto:|www\.|[/\#])(?:[^\s()]|\([^\s()]*+\))*+(?:\ "[^"()]*+")?\))
  | (?:https?://|www\.)\S++ | [@\#]\w++
  | (?P<escape>\\(?=[*_~`\[\]()\#.!-]))
  | (?P<marks>\*++|_++|~++|`++)
  | (?P<paragraph>\n\ *+\n)
    )""",
    re.VERBOSE,
)
_EMPHASISED = re.compile(r"""[*_~\["„»'@#]{0,6}[^\W_]""")
_LONGEST_MARK = 3


def strip_markdown(clean: CleanText) -> None:
    """A link becomes its label, and marks that come in pairs vanish."""
    clean.replace(Piece(start, end, "") for start, end in sorted(_marks(clean.text, 0, len(clean.text))))


def _marks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    opened: dict[str, tuple[int, int]] = {}
    for match in _MARKUP.finditer(text, start, end):
        if match["link"]:
            yield match.start(), match.start("label")
            yield from _marks(text, *match.span("label"))
            yield match.end("label"), match.end()
        elif match["escape"]:
            yield match.span()
        elif match["paragraph"]:
            opened.clear()
        elif (marks := match["marks"]) and len(marks) <= _LONGEST_MARK:
            before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
            # Only bold type ends inside a word: **un**ehrlich.
            if marks in opened and before.strip() and (marks == "**" or not after.isalnum()):
                yield from (opened.pop(marks), match.span())
            elif not before.isalnum() and _EMPHASISED.match(text, match.end()):
                opened[marks] = match.span()
