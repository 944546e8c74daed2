"""Training the teacher's adapter on labelled passages."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from kippwort.build.reader.targets import Lesson
from kippwort.build.reader.training import batches, fit, lesson_loss
from kippwort.reader.layers import DEVICE, QUICKEST
from kippwort.reader.senses import PIECES
from kippwort.reader.teacher import Teacher

_PIECES_PER_BATCH = 800
_ADAPTER_RATE, _HEAD_RATE = 6e-4, 1.5e-3


def train_teacher(teacher: Teacher, passes: Sequence[Sequence[Lesson]], checkpoint: Path, pace: float = 1.0) -> None:
    """Train in place, cooling down during the last pass. `pace` scales the learning rates."""
    teacher.to(DEVICE).train()
    for weights in teacher.encoder.parameters():
        if not weights.requires_grad:
            weights.data = weights.data.to(QUICKEST)  # Otherwise every step converts them anew.
    steps: list[list[Lesson]] = []
    for seed, lessons in enumerate(passes):
        sizes = [int((lesson.rows[:, :PIECES] > 0).sum()) + 2 for lesson in lessons]
        latest = batches(sizes, _PIECES_PER_BATCH, seed)
        steps += [[lessons[index] for index in batch] for batch in latest]
    trained = {name: each for name, each in teacher.named_parameters() if each.requires_grad}
    groups = [
        {"params": [each for name, each in trained.items() if ("lora" in name) == is_adapter], "lr": rate * pace}
        for is_adapter, rate in ((True, _ADAPTER_RATE), (False, _HEAD_RATE))
    ]

    def loss_of(batch: list[Lesson]) -> Tensor:
        return lesson_loss(teacher, batch) / _PIECES_PER_BATCH

    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    fit(teacher, [optimiser], steps, loss_of, checkpoint, "Training the teacher", len(latest))
