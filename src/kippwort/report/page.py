"""The report: one HTML file that holds its data, style and script, and is forbidden to load anything else."""

import base64
import hashlib
import tomllib
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from kippwort.formats import json_line
from kippwort.report import overview


def render_page(data: dict[str, Any], title: str | None, source: str, language: str) -> bytes:
    """The page for an `Overview`'s data, in `en` or `de`."""
    wording = tomllib.loads(_asset(f"{language}.toml"))
    script = "\n".join(map(_asset, ("data.js", "drawing.js", "page.js")))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_asset("page.html"))
    limits = {"actors": overview.MOST_ACTORS, "quotations": overview.MOST_QUOTATIONS, "groups": overview.MOST_GROUPS}
    return template.render(
        t=wording,
        title=title or wording["title"],
        source=source,
        language=language,
        version=version("kippwort"),
        limits=limits,
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no `<` left in it, no text can end the element that holds the data.
        data=json_line({**data, "wording": wording}).decode().replace("<", "\\u003c"),
    ).encode(errors="replace")


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
