"""A text cut into marked pieces, and those pieces as HTML for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

Mark = tuple[int, int, str]
Piece = tuple[str, str]

# Notebooks drop style sheets from output, and may be dark.
_STYLES = {
    "actor": "background:#d9e7fb;color:#1d2229;font-weight:600",
    "actor cue": "background:#fddcd7;color:#1d2229;font-weight:600;text-decoration:underline",
    "cue": "background:#fddcd7;color:#1d2229;text-decoration:underline",
    "praise": "background:#d5efdf;color:#1d2229;text-decoration:underline",
    "shifter": "background:#fbeab0;color:#1d2229;font-style:italic",
    "degree": "background:none;color:inherit;text-decoration:underline dotted",
}


def pieces(text: str, marks: Sequence[Mark], start: int, end: int) -> list[Piece]:
    """A stretch of text in pieces, each with its kind of mark or none. Where marks overlap, the earlier counts."""
    inside = [mark for mark in marks if start <= mark[0] and mark[1] <= end]
    edges = sorted({start, end, *(edge for mark in inside for edge in mark[:2])})
    place = {edge: index for index, edge in enumerate(edges)}
    kinds = [""] * (len(edges) - 1)
    for first, last, kind in reversed(inside):
        kinds[place[first] : place[last]] = [kind] * (place[last] - place[first])
    return [(text[left:right], kind) for left, right, kind in zip(edges, edges[1:], kinds, strict=False)]


def marked_html(parts: Iterable[Piece]) -> str:
    """The pieces as one run of HTML."""
    html = (
        f'<mark title="{kind}" style="{_STYLES[kind]}">{escape(text)}</mark>' if kind else escape(text)
        for text, kind in parts
    )
    return f'<span lang="de" style="white-space:pre-line">{"".join(html)}</span>'


def table_html(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table. A cell that is a list holds pieces; any other is shown as text."""

    def cell(value: object) -> str:
        content = marked_html(value) if isinstance(value, list) else escape("" if value is None else str(value))
        return f'<td style="text-align:left">{content}</td>'

    head = "".join(f'<th style="text-align:left">{escape(column)}</th>' for column in columns)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>" if body else ""


def output_html(*parts: str) -> str:
    """A notebook's output, in which two dollar signs start no formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
