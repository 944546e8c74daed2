"""What made a set of records."""

from collections import Counter

from kippwort.progress import console, printable
from kippwort.results import Provenance

MADE_WITH = "made_with"


def made_with(provenance: Provenance | None) -> str:
    """What a table says of one analyser. Records of format 1 do not tell."""
    return str(provenance) if provenance else "not recorded"


def all_made_with(made_by: Counter[Provenance | None]) -> str:
    """The same for all that made some records, with the number of texts if there are several."""
    if len(made_by) == 1:
        return made_with(*made_by)
    return "; ".join(f"{made_with(each)} ({count:,})" for each, count in made_by.most_common())


def warn_if_mixed(made_by: Counter[Provenance | None]) -> None:
    """Say so if different analysers made the records."""
    if len(made_by) > 1:
        advice = "Their counts may not be comparable; --fresh analyses all texts alike."
        console.print(printable(f"The records are mixed, from different analysers: {all_made_with(made_by)}. {advice}"))
