"""The report: one HTML file that holds its data, style and script, and is forbidden to load anything else."""

import base64
import hashlib
import tomllib
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from kippwort.errors import InputError
from kippwort.formats import json_line
from kippwort.report.methods import methods_paragraph
from kippwort.report.overview import MOST_GROUPS, Overview
from kippwort.report.quotes import MOST_QUOTATIONS
from kippwort.study.observations import Observations

_DATA_ELEMENT = b'<script type="application/json" id="data">'
_SCRIPTS = ("data", "search", "counting", "drawing", "download", "filters", "matrix", "page")


def render_page(study: Observations, title: str | None, source: str, language: str) -> bytes:
    """The page of a study, in `en` or `de`."""
    wording, data = _wording(language), Overview(study).to_dict()
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(_asset("page.html"))
    page = template.render(
        t=wording,
        title=title or wording["title"],
        source=source,
        language=language,
        version=version("kippwort"),
        limits={"quotations": MOST_QUOTATIONS, "groups": MOST_GROUPS},
        made_with=data["madeWith"],
        is_mixed=len(study.made_by) > 1,
        methods=methods_paragraph(study, wording["methods"]),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    before, _, after = page.encode(errors="replace").rpartition(_DATA_ELEMENT)
    # With no `<` left in it, no text can end the element that holds the data.
    values = b",".join(
        json_line(name) + b":" + json_line(value) for name, value in {**data, "wording": wording}.items()
    )
    return b"".join((before, _DATA_ELEMENT, b"{", values.replace(b"<", rb"\u003c"), b"}", after))


def _wording(language: str) -> dict[str, Any]:
    if language not in ("en", "de"):
        raise InputError(f"the report's language is en or de, not {language!r}")
    return tomllib.loads(_asset(f"{language}.toml"))


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")
