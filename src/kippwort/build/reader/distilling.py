"""Training the student on the teacher's readings and on the labels."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from kippwort.build.reader.losses import Goals, padded, reading_loss
from kippwort.build.reader.muon import Muon
from kippwort.build.reader.readings import STEP, Shard, main_axes
from kippwort.build.reader.student import WIDTH, StudentNetwork
from kippwort.build.reader.targets import Lesson
from kippwort.build.reader.training import batches, fit, lesson_loss, with_words_hidden
from kippwort.reader.layers import DEVICE, STATE, Dense
from kippwort.reader.teacher import Teacher

_UNITS_PER_BATCH = 3500
_MATRIX_RATE, _OTHER_RATE, _PIECE_RATE = 2e-3, 2e-3, 8e-3
_LAST_STATES, _MIDDLE_STATES = 1.0, 1.0
_COOLING = 0.6
_FITTED_ON, _RIDGE = 8, 100.0


class _Excerpt(NamedTuple):
    """Some windows of a shard."""

    shard: Shard
    windows: list[int]

    def tensors(self) -> tuple[Tensor, Tensor, Tensor]:
        """The rows, and the teacher's last and middle states."""
        cuts = [slice(*self.shard.starts[index : index + 2]) for index in self.windows]
        last, middle = (padded([self.shard.states[cut] for cut in cuts]).to(DEVICE) * STEP).chunk(2, -1)
        return padded([self.shard.rows[cut] for cut in cuts]).to(DEVICE), last, middle


def new_student(teacher: Teacher) -> StudentNetwork:
    """It starts with the teacher's word pieces, narrowed, and with its heads."""
    torch.manual_seed(0)
    student = StudentNetwork()
    vectors = nn.functional.normalize(teacher.encoder.embeddings.word_embeddings.weight.detach().float().cpu())
    vectors = vectors - vectors.mean(0)
    student.pieces.weight.data[1:] = (vectors @ main_axes(vectors, WIDTH))[1:]
    student.heads.load_state_dict(teacher.heads.state_dict())
    return student


def distil(
    student: StudentNetwork,
    heads: nn.Module | None,
    passes: Sequence[tuple[Sequence[Shard], Sequence[Lesson]]],
    checkpoint: Path,
    pace: float = 1.0,
    units_per_batch: int = _UNITS_PER_BATCH,
) -> None:
    """Train in place. Each pass mixes shards, to be read through the teacher's `heads`, with labelled windows."""
    steps: list[_Excerpt | list[Lesson]] = []
    for seed, (shards, lessons) in enumerate(passes):
        mixed: list[_Excerpt | list[Lesson]] = [
            _Excerpt(shard, batch)
            for shard in shards
            for batch in batches(np.diff(shard.starts).tolist(), units_per_batch, seed)
        ]
        groups = batches([len(lesson.rows) for lesson in lessons], units_per_batch, seed)
        mixed += [[lessons[index] for index in batch] for batch in groups]
        random.Random(seed).shuffle(mixed)
        steps += mixed
    to_middle = _fitted_to_middle(student.to(DEVICE), [step for step in steps if isinstance(step, _Excerpt)])
    whole = nn.ModuleDict({"student": student, "to_middle": to_middle}).to(DEVICE).train()

    def loss_of(batch: _Excerpt | list[Lesson]) -> Tensor:
        if isinstance(batch, _Excerpt) and heads:
            return _excerpt_loss(student, to_middle, heads, batch) / units_per_batch
        return lesson_loss(student, list(batch)) / units_per_batch  # type: ignore[arg-type]

    cooling = int(_COOLING * len(steps))
    fit(whole, _optimisers(whole, pace), steps, loss_of, checkpoint, "Training the student", cooling)


@torch.no_grad()
def _fitted_to_middle(student: StudentNetwork, excerpts: Sequence[_Excerpt]) -> Dense:
    """The map to the teacher's middle states, by ridge regression. A random one would upset a trained student."""
    squares, products = _RIDGE * torch.eye(WIDTH + 1, device=DEVICE), torch.zeros(WIDTH + 1, STATE, device=DEVICE)
    for rows, _, wanted in map(_Excerpt.tensors, excerpts[:_FITTED_ON]):
        real = rows[..., 0] > 0
        states = nn.functional.pad(student(rows)[1][real], (0, 1), value=1)
        squares += states.T @ states
        products += states.T @ wanted[real]
    to_middle, solution = Dense(WIDTH, STATE), torch.linalg.solve(squares, products).contiguous()
    to_middle.load_state_dict({"weight": solution[:-1], "bias": solution[-1]})
    return to_middle


def _excerpt_loss(student: StudentNetwork, to_middle: Dense, heads: nn.Module, excerpt: _Excerpt) -> Tensor:
    rows, wanted_last, wanted_middle = excerpt.tensors()
    real = rows[..., 0] > 0
    with torch.no_grad():
        goals = Goals(*(logits.float().sigmoid() for logits in heads(wanted_last)))
    last, middle = student(with_words_hidden(rows))
    apart = _LAST_STATES * (last - wanted_last).square().mean(-1)
    apart = apart + _MIDDLE_STATES * (to_middle(middle) - wanted_middle).square().mean(-1)
    tags, links = student.heads(last)
    return reading_loss(tags, links, goals, real) + torch.sum(apart * real)


def _optimisers(network: nn.Module, pace: float) -> list[torch.optim.Optimizer]:
    """Muon needs about half as many steps as Adam, but suits only the inner matrices."""
    groups: dict[str, list[nn.Parameter]] = {"matrices": [], "pieces": [], "other": []}
    for name, weights in network.named_parameters():
        is_inner = weights.dim() == 2 and not any(part in name for part in ("heads", "distance", "features"))
        groups["pieces" if ".pieces." in name else "matrices" if is_inner else "other"].append(weights)
    rest = [
        {"params": groups["pieces"], "lr": _PIECE_RATE * pace},
        {"params": groups["other"], "lr": _OTHER_RATE * pace},
    ]
    return [
        Muon(groups["matrices"], _MATRIX_RATE * pace),
        torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.0, fused=True),
    ]
