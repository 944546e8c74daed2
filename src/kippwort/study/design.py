"""What a user asks of a study."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from kippwort.corpus import columns
from kippwort.errors import InputError
from kippwort.formats.dates import Order, parse_date
from kippwort.study.dates import Unit
from kippwort.study.lists import Lists
from kippwort.study.passages import Passage
from kippwort.study.register import RollUp


@dataclass(frozen=True)
class Design:
    """`by`, `dates` and `context` are columns. Without the first two, a column with a usual name counts.

    `as_of` dates the undated texts for the register. `marked` are texts that people marked, with their identifiers.
    """

    by: str | None = None
    dates: str | None = None
    order: Order | None = None
    unit: Unit | None = None
    context: str | None = None
    lists: Lists = field(default_factory=Lists)
    roll_up: RollUp | None = None
    as_of: date | None = None
    marked: Sequence[tuple[object, Passage]] = ()
    usual_groups: Sequence[str] = (*columns.GROUP, "folder", "file")


def read_day(written: str | date | None, order: Order | None) -> date | None:
    """The day that an option names."""
    day = parse_date(str(written), order or "day-first") if written else None
    if written and not day:
        raise InputError(f"{written!r} is no date such as 2024-03-31 or 31.03.2024")
    return day
