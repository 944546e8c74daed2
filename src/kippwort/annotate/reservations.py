"""Who has which item on their screen, so that people who split a task do not get the same one."""

import time
from collections.abc import Callable, Iterable

# After this long without a request, someone has probably closed the page.
SECONDS_HELD = 30 * 60


class Reservations:
    """The items that each annotator holds. The caller keeps threads apart."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._held: dict[str, tuple[set[int], float]] = {}

    def hold(self, annotator: str, items: Iterable[int]) -> None:
        """Keep these items for the annotator, in place of what they held before."""
        self._held[annotator.casefold()] = set(items), self._clock() + SECONDS_HELD

    def of_others(self, annotator: str) -> set[int]:
        """The items that this annotator must not be given."""
        now, own = self._clock(), annotator.casefold()
        return {item for name, (items, end) in self._held.items() if name != own and now < end for item in items}
