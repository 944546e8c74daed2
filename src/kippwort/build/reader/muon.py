"""The Muon optimiser. Torch's own always works in bfloat16, which takes seconds a step on processors without it."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from kippwort.reader.layers import QUICKEST

_MOMENTUM, _DECAY = 0.95, 0.05
# The Newton-Schulz iteration of Jordan et al. (2024).
_ROUNDS, _LINEAR, _CUBIC, _QUINTIC = 5, 3.4445, -4.7750, 2.0315
# With this an update is as large as Adam's, so both take the same rate.
_LIKE_ADAM = 0.2


class Muon(torch.optim.Optimizer):
    """Nesterov's momentum with each matrix's update made orthogonal."""

    def __init__(self, matrices: Iterable[nn.Parameter], rate: float) -> None:
        super().__init__(matrices, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        """Move the matrices that have a gradient."""
        (group,) = self.param_groups
        for weights in group["params"]:
            if weights.grad is not None:
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
                update = _orthogonal(weights.grad.lerp(momentum.lerp_(weights.grad, 1 - _MOMENTUM), _MOMENTUM))
                weights.mul_(1 - group["lr"] * _DECAY)
                weights.sub_(update, alpha=group["lr"] * _LIKE_ADAM * max(weights.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / matrix.norm().clamp(min=1e-7)).to(QUICKEST)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=_CUBIC, alpha=_QUINTIC), matrix, beta=_LINEAR)
    return matrix
