"""The training loop of both networks. It saves a checkpoint every few minutes and goes on from there."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from kippwort.build.reader.losses import goals_of, offence_loss, padded, reading_loss
from kippwort.build.reader.targets import Lesson
from kippwort.errors import InputError
from kippwort.progress import track
from kippwort.reader.features import BITS, TELLING
from kippwort.reader.layers import DEVICE, quick_arithmetic
from kippwort.reader.senses import HIDDEN, PIECES, masked, pieces_of

Batch = TypeVar("Batch")

_SECONDS_BETWEEN_CHECKPOINTS = 120
_WARM_UP = 40
# How often a listed word is hidden, so that users' entries work, and any other, which stands in for dropout.
_HIDE_LISTED, _HIDE_ANY = 0.08, 0.015
_AS_GROUP = 0.4


def batches(sizes: Sequence[int], budget: int, seed: int) -> list[list[int]]:
    """One shuffled pass, as lists of indices of about equal size that add up to the budget."""
    rng = random.Random(seed)
    groups: list[list[int]] = [[]]
    longest = 0
    for index in sorted(range(len(sizes)), key=lambda index: sizes[index] + rng.uniform(0, 3)):
        longest = max(longest, sizes[index])
        if groups[-1] and longest * (len(groups[-1]) + 1) > budget:
            groups.append([])
        groups[-1].append(index)
    rng.shuffle(groups)
    return [group for group in groups if group]


def with_words_hidden(rows: Tensor) -> Tensor:
    """The rows with the spelling of some words taken away."""
    chance = torch.where(rows[..., PIECES] & TELLING != 0, _HIDE_LISTED, _HIDE_ANY) * (rows[..., 0] > 0)
    hidden = torch.rand_like(chance) < chance
    rows = rows.clone()
    rows[..., :PIECES][hidden] = rows.new_tensor(pieces_of(HIDDEN))
    rows[..., PIECES][hidden] |= BITS["hidden"]
    return rows


def _with_groups(rows: Tensor) -> Tensor:
    """Some plain nouns for people become the stand-in for groups, which is to be read like any of them."""
    is_plain = rows[..., PIECES] == BITS["noun"] | BITS["actor"]
    chosen = is_plain & (torch.rand_like(is_plain, dtype=torch.float) < _AS_GROUP)
    return torch.where(chosen[..., None], rows.new_tensor(masked("", "group").row), rows)


def lesson_loss(network: Any, lessons: Sequence[Lesson]) -> Tensor:
    """The summed loss of a batch of labelled windows."""
    rows = padded([each.rows for each in lessons]).to(DEVICE)
    tags, links = (each.cpu() for each in network.heads(network(with_words_hidden(_with_groups(rows)))[0]))
    real = rows[..., 0].cpu() > 0
    return reading_loss(tags, links, goals_of(lessons), real) + offence_loss(tags, lessons, real)


def fit(
    network: nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    steps: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    checkpoint: Path,
    description: str,
    cooling: int,
) -> None:
    """Take one step for each batch. The rates rise briefly, hold, and fall to nothing over the last `cooling` steps."""
    trained = {name: each for name, each in network.named_parameters() if each.requires_grad}
    done = 0
    if checkpoint.exists():
        saved = load_file(checkpoint)
        done, planned = saved.pop("steps").tolist()
        if planned != len(steps):
            raise InputError(f"{checkpoint} is from a run with other options or labels. Use those, or a new folder.")
        network.load_state_dict(saved, strict=False)
    groups = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    saved_at = time.monotonic()
    for step in track(range(done, len(steps)), description, len(steps) - done):
        torch.manual_seed(step)
        # The optimisers' moments are not saved, so a resumed run warms up again.
        rate = min((step - done + 1) / min(_WARM_UP, len(steps) / 10), 1, (len(steps) - step) / max(cooling, 1))
        for group, peak in groups:
            group["lr"] = peak * rate
        with quick_arithmetic():
            loss = loss_of(steps[step])
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS or step + 1 == len(steps):
            state = {name: each.detach().cpu().contiguous() for name, each in trained.items()}
            save_file(
                {**state, "steps": torch.tensor([step + 1, len(steps)])}, scratch := checkpoint.with_suffix(".part")
            )
            scratch.replace(checkpoint)
            saved_at = time.monotonic()
