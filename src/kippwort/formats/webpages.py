"""The text in HTML: of a post, or of a saved page."""

import re
from itertools import accumulate
from typing import Any

from kippwort.errors import InputError

_PAGE = re.compile(r"\s*(?:(?:<\?xml[^>]*>|<!--.*?-->)\s*+){0,5}+<(?:!doctype html|html)\b", re.IGNORECASE | re.DOTALL)
_BLOCKS = (
    "p,div,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,pre,blockquote,article,section,header,footer,figcaption,hr,table,ul,ol"
)
_AROUND_THE_TEXT = "script,style,noscript,template,svg,iframe,nav,aside,button,select,body>footer,[hidden]"
# The parser's time grows with the square of the depth. The tags left out here need no end tag.
_DEEPEST = 5_000
_NESTING = re.compile(r"<(/?)(?!(?:p|br|hr|img|li|d[dt]|t[rdh]|input|meta|link|option|wbr)\b)[a-z][^<>]*+(?<!/)>", re.I)
# Characters that no text holds. They mark the breaks until white space has been dealt with.
_PARAGRAPH, _LINE, _QUOTE, _UNQUOTE = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"


def is_page(start: str, suffix: str) -> bool:
    """Whether a text that starts like this is a web page."""
    return suffix in ("html", "htm", "xhtml") or bool(_PAGE.match(start))


def post_text(html: str) -> str:
    """Without tags and entities: `<br>` is a line break, and a new paragraph an empty line."""
    if "<" not in html and "&" not in html:
        return html
    return "\n\n".join(_paragraphs(_parsed(html, "a post").body, keeps_spaces=True))


def page_text(html: str, name: str) -> str:
    """The main part of a page, without menus and scripts. Block quotations are marked with `>`."""
    page = _parsed(html, name)
    if page.css_first(".page_wrap .history .message"):
        raise InputError(f"{name} is a Telegram chat saved as a page. Export it again in the format JSON.")
    for node in reversed(page.css(_AROUND_THE_TEXT)):
        node.decompose()
    return "\n\n".join(_paragraphs(page.css_first("main") or page.body, keeps_spaces=False))


def _parsed(html: str, name: str) -> Any:
    from selectolax.lexbor import LexborHTMLParser

    if html.count("<") > _DEEPEST:
        steps = (-1 if tag[1] else 1 for tag in _NESTING.finditer(html))
        if max(accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0) > _DEEPEST:
            raise InputError(f"{name} has HTML that is nested more than {_DEEPEST:,} levels deep")
    return LexborHTMLParser(html.encode(errors="replace").decode())


def _paragraphs(root: Any, keeps_spaces: bool) -> list[str]:
    if root is None:
        return []
    for node in root.css(f"br,{_BLOCKS}"):
        is_quotation = node.tag == "blockquote"
        node.insert_before(_LINE if node.tag == "br" else _PARAGRAPH + _QUOTE * is_quotation)
        if node.tag != "br":
            node.insert_after(_PARAGRAPH + _UNQUOTE * is_quotation)
    found, depth = [], 0
    for paragraph in root.text().split(_PARAGRAPH):
        depth += paragraph.count(_QUOTE) - paragraph.count(_UNQUOTE)
        lines = paragraph.replace(_QUOTE, "").replace(_UNQUOTE, "").split(_LINE)
        if text := "\n".join(lines if keeps_spaces else (" ".join(line.split()) for line in lines)).strip():
            found.append("> " + text.replace("\n", "\n> ") if depth > 0 else text)
    return found
