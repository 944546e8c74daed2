"""What a network says of a window: a probability for each tag of each unit, and for each link between two units."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from kippwort.results import Construction, ModifierKind, Role, Voice

# Neighbouring units, by their places in a window.
Run = range
_LONGEST_RUN = 7
_NOT_THE_WRITER = 0.45

ROLES: tuple[Role, ...] = get_args(Role)
CONSTRUCTIONS: tuple[Construction, ...] = get_args(Construction)
MODIFIERS: tuple[ModifierKind, ...] = get_args(ModifierKind)

# Each tag, and the tag that must hold for it to mean anything. `actor` and `anchor` hold if they do for any role.
TAGS: dict[str, str] = {
    **dict.fromkeys((*ROLES, "mention", "cue", "modifier"), ""),
    **{f"{role}_{detail}": role for role in ROLES for detail in ("anchor", "reported", "hypothetical")},
    **dict.fromkeys(CONSTRUCTIONS, "anchor"),
    "name": "actor",
    "continues_mention": "mention",
    "continues_cue": "cue",
    **dict.fromkeys(("negative", "clear", "extreme", "abusive", "flipped", "reported", "hypothetical", "force"), "cue"),
    **dict.fromkeys(MODIFIERS, "modifier"),
}
# Each link, and the tag that the unit at its start must have.
LINKS: dict[str, str] = {
    **{f"{role}_evidence": role for role in ROLES},
    "same_actor": "actor",
    "speaker": "actor",
    "modified_by": "cue",
}
TAG = {name: number for number, name in enumerate(TAGS)}
LINK = {name: number for number, name in enumerate(LINKS)}


class Prediction(NamedTuple):
    """`tags` has the shape (units, tags), and `links` (links, units, units)."""

    tags: NDArray[np.float32]
    links: NDArray[np.float32]


def run_around(continues: NDArray[np.float32], place: int) -> Run:
    """The span that a unit belongs to, given how likely each unit is to continue the one before."""
    start, stop = place, place + 1
    while start and stop - start < _LONGEST_RUN and continues[start] > 0.5:
        start -= 1
    while stop < len(continues) and stop - start < _LONGEST_RUN and continues[stop] > 0.5:
        stop += 1
    return range(start, stop)


def voice_at(tags: Sequence[float] | NDArray[np.float32], prefix: str = "") -> Voice:
    """The likeliest voice of one unit, as a cue or with a role's prefix as a mention."""
    reported, hypothetical = tags[TAG[f"{prefix}reported"]], tags[TAG[f"{prefix}hypothetical"]]
    if reported + hypothetical < _NOT_THE_WRITER:
        return "writer"
    return "reported" if reported >= hypothetical else "hypothetical"
