"""Names that the user lists as actors, and that the analyser must therefore take for actors."""

import csv
import io
import re
from collections.abc import Sequence
from functools import lru_cache

from kippwort.results import Analysis


def as_lexicon(names: Sequence[str]) -> bytes:
    """A lexicon file that makes each name an actor."""
    table = io.StringIO()
    csv.writer(table, delimiter="\t").writerows(
        [("lemma", "pos", "kind"), *((name, "noun", "group") for name in names)]
    )
    return table.getvalue().encode(errors="replace")


def may_have_missed(record: Analysis, names: tuple[str, ...]) -> bool:
    """Whether a saved record holds one of the names without a portrayal on it, as it would if the name was unknown."""
    return any(
        not any(each.start < match.end() and match.start() < each.end for each in record.portrayals)
        for match in _any_of(names).finditer(record.text)
    )


@lru_cache(maxsize=1)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    inflected = (
        r"\w{0,2}\s+".join(re.escape(re.sub(r"(?<=\w{4})e[mnrs]?$", "", word)) for word in name.split())
        for name in names
    )
    return re.compile(rf"\b(?:{'|'.join(inflected)})\w{{0,2}}\b", re.IGNORECASE)
