"""How wrong a network's logits are, against labels or against the teacher's probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.functional import logsigmoid

from kippwort.build.reader.targets import Lesson
from kippwort.reader.outputs import LINKS, ROLES, TAG, TAGS

# What users see first counts most.
_IMPORTANCE = {"target": 3.0, "victim": 2.0, "praised": 2.0, "mention": 0.3, "clear": 0.4, "extreme": 0.4}
_LINK_IMPORTANCE = (0.4, 0.4, 0.4, 0.3, 0.5, 1.0)
_OFFENCE_IMPORTANCE = 3.0
_CONDITIONS = ("", "actor", "anchor", *ROLES, "mention", "cue", "modifier")


class Goals(NamedTuple):
    """The probabilities that a batch should get, and the weight of each window's tags and links."""

    tags: Tensor
    links: Tensor
    known_tags: Tensor | float = 1.0
    known_links: Tensor | float = 1.0


def padded(arrays: Sequence[np.ndarray]) -> Tensor:
    """Arrays of different lengths as one, filled with 0."""
    return torch.nn.utils.rnn.pad_sequence([torch.tensor(each) for each in arrays], batch_first=True)


def goals_of(lessons: Sequence[Lesson]) -> Goals:
    """The labels of a batch."""
    tags = padded([each.tags for each in lessons]).float()
    links = np.zeros((len(lessons), len(LINKS), tags.shape[1], tags.shape[1]), np.float32)
    for sheet, lesson in zip(links, lessons, strict=True):
        sheet[tuple(lesson.links.T)] = 1
    known_tags, known_links = padded([each.known_tags for each in lessons]), padded([e.known_links for e in lessons])
    return Goals(tags, torch.from_numpy(links), known_tags[:, None], known_links[:, None])


def reading_loss(tags: Tensor, links: Tensor, goals: Goals, real: Tensor) -> Tensor:
    """The sum over a batch. A tag or link counts as far as the tag that it depends on holds."""
    holds = _conditions(goals.tags) * real[..., None]
    weights = holds[..., [_CONDITIONS.index(needs) for needs in TAGS.values()]]
    for tag in ("mention", "cue"):
        # Where a span ends is told by the unit after it.
        inside = holds[..., _CONDITIONS.index(tag)]
        weights[:, 1:, TAG[f"continues_{tag}"]] = torch.maximum(inside[:, 1:], inside[:, :-1]) * real[:, 1:]
    weights = weights * goals.known_tags * tags.new_tensor([_IMPORTANCE.get(name, 0.7) for name in TAGS]).float()
    starts = holds[..., [_CONDITIONS.index(needs) for needs in LINKS.values()]] * goals.known_links
    starts = (starts * starts.new_tensor(_LINK_IMPORTANCE)).transpose(1, 2)
    # Few units start a link, and the others' rows would be most of the work.
    batch, link, unit = (starts > 0.02).nonzero(as_tuple=True)
    wrong = cross_entropy(links[batch, link, unit].float(), goals.links[batch, link, unit], reduction="none")
    of_links = ((wrong * real[batch]).sum(1) * starts[batch, link, unit]).sum()
    return cross_entropy(tags.float(), goals.tags, weights, reduction="sum") + of_links


def offence_loss(tags: Tensor, lessons: Sequence[Lesson], real: Tensor) -> Tensor:
    """A label for a whole text trains its cues' force: the text is as offensive as its negative cues together."""
    rated = [place for place, lesson in enumerate(lessons) if lesson.offensive is not None]
    tags = tags[rated].float()
    is_cue = logsigmoid(tags[..., TAG["cue"]]).detach()
    logits = (tags[..., TAG["force"]] + is_cue).masked_fill(~real[rated], -1e4).logsumexp(1)
    labels = logits.new_tensor([lessons[place].offensive for place in rated])
    return _OFFENCE_IMPORTANCE * cross_entropy(logits, labels, reduction="sum")


def _conditions(tags: Tensor) -> Tensor:
    roles = tags[..., [TAG[role] for role in ROLES]]
    anchors = roles * tags[..., [TAG[f"{role}_anchor"] for role in ROLES]]
    derived = {"": torch.ones_like(tags[..., 0]), "actor": roles.amax(-1), "anchor": anchors.amax(-1)}
    return torch.stack([derived[name] if name in derived else tags[..., TAG[name]] for name in _CONDITIONS], -1)
