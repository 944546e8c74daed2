import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from kippwort import Analyzer
from kippwort.cli.app import app
from kippwort.results import Analysis, Cue, Portrayal, Provenance, Speaker
from kippwort.study.design import Design
from kippwort.study.listings import LISTINGS
from kippwort.study.lists import Lists
from kippwort.study.observations import Observations

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # The default of 5 seconds is too short on a busy machine.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="session")
def command():
    """Run kippwort as a process of its own."""

    def run(*arguments, stdin="", **environment):
        line = [sys.executable, "-m", "kippwort", *map(str, arguments)]
        return subprocess.run(line, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | environment)

    return run


@pytest.fixture(scope="session")
def invoke():
    """Run a command in this process, where it must succeed or raise."""

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="session")
def documented_table():
    """The rows of the first table on a page of the docs that has a certain column."""

    def read(page, column):
        text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
        tables = (table.splitlines() for table in re.findall(r"(?m)(?:^\|.*\n)+", text))
        cells = ([[cell.strip() for cell in line.strip("|").split("|")] for line in table] for table in tables)
        header, _, *rows = next(table for table in cells if column in table[0])
        return [dict(zip(header, row, strict=True)) for row in rows]

    return read


def marked_record(marked, number=1, *, role="target", voice="writer", confidence=None, speaker=None, **meta):
    """A record in which each [actor] is cast by the last word. [er=Minister] is a resolved pronoun."""
    text, spans = "", []
    for plain, written, actor in re.findall(r"([^\[]*)(?:\[([^\]=]*)=?([^\]]*)\])?", marked):
        text += plain
        if written:
            spans.append((actor or written, len(text), len(text) + len(written)))
            text += written
    word = re.search(r"(\w+)\W*$", text)
    cue = Cue(word.start(1), word.end(1), word[1], -2.0, -2.0, "lexicon")
    if speaker:
        voice, speaker = "reported", Speaker(speaker, text.index(speaker), text.index(speaker) + len(speaker))
    portrayals = tuple(Portrayal(*span, "predicate", role, voice, -2.0, (cue,), confidence, speaker) for span in spans)
    return Analysis(number, text, meta, -0.5, 0.5 * bool(spans), (cue,), portrayals, Provenance("1.0", "small", "abc"))


@pytest.fixture(scope="session")
def record():
    return marked_record


@pytest.fixture(scope="session")
def study():
    def study(texts, aliases=None, watchlist=(), **design):
        records = (marked_record(text, n) if isinstance(text, str) else text for n, text in enumerate(texts, 1))
        return Observations(records, Design(lists=Lists(aliases or {}, watchlist), **design))

    return study


@pytest.fixture(scope="session")
def table(study):
    """The rows of one table of a study."""

    def table(name, texts, **design):
        columns, rows = LISTINGS[name](study(texts, **design))
        return [dict(zip(columns, row, strict=True)) for row in rows]

    return table
