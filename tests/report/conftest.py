import re

import pytest

from kippwort.corpus import columns
from kippwort.report.facets import Column, Facets
from kippwort.report.roster import Roster
from kippwort.report.study import Study
from kippwort.results import Analysis, Cue, Portrayal


def marked_record(marked, number=1, **meta):
    """A record in which each [actor] is attacked by the last word. [er=Minister] is a resolved pronoun."""
    text, spans = "", []
    for plain, written, actor in re.findall(r"([^\[]*)(?:\[([^\]=]*)=?([^\]]*)\])?", marked):
        text += plain
        if written:
            spans.append((actor or written, len(text), len(text) + len(written)))
            text += written
    word = re.search(r"(\w+)\W*$", text)
    cue = Cue(word.start(1), word.end(1), word[1], -2.0, -2.0, "lexicon")
    portrayals = tuple(Portrayal(*span, "predicate", "target", "writer", -2.0, (cue,)) for span in spans)
    return Analysis(number, text, meta, -0.5, 0.5 * bool(spans), (cue,), portrayals)


@pytest.fixture(scope="session")
def record():
    return marked_record


@pytest.fixture(scope="session")
def study():
    def study(texts, aliases=None, watchlist=(), order=None):
        records = [marked_record(text, n) if isinstance(text, str) else text for n, text in enumerate(texts, 1)]
        facets = Facets(Column(None, columns.GROUP), Column(None, columns.DATE), order)
        return Study(records, Roster(aliases, watchlist), facets)

    return study
