"""The layers that both networks share, in torch. The small reader needs them only to be trained."""

import torch
from torch import Tensor, nn

from kippwort.reader.features import FEATURES
from kippwort.reader.outputs import LINKS, TAGS
from kippwort.reader.units import WINDOW

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Bfloat16 is four times as fast where the processor has it, and far slower where not.
QUICKEST = torch.bfloat16 if DEVICE == "cuda" or torch.cpu._is_avx512_bf16_supported() else torch.float32
STATE = 256
_LINK_WIDTH = 32
_FARTHEST = 32


class Dense(nn.Module):
    """A linear layer whose weights keep their name and shape in an ONNX file, so that they can be read back."""

    def __init__(self, inputs: int, outputs: int, bias: float = 0.0, scale: float = 1.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * scale / inputs**0.5)
        self.bias = nn.Parameter(torch.full((outputs,), bias))

    def forward(self, states: Tensor) -> Tensor:
        """The affine map of the last axis. In an ONNX file, the other axes come out as one."""
        if torch.onnx.is_in_onnx_export():
            # As a Gemm, product and bias become one 8-bit kernel.
            return torch.addmm(self.bias, states if states.dim() == 2 else states.flatten(0, -2), self.weight)
        return nn.functional.linear(states, self.weight.T, self.bias)


class DistanceBias(nn.Module):
    """A learnt score for each signed distance between two units."""

    def __init__(self, start: Tensor) -> None:
        super().__init__()
        self.table = nn.Parameter(start)

    @staticmethod
    def distances() -> Tensor:
        """The distances that the table's columns stand for."""
        return torch.arange(-_FARTHEST, _FARTHEST + 1).float()

    def forward(self, size: int, rows: slice = slice(None)) -> Tensor:
        """Some rows' scores for a window of so many units, in the shape (rows, units, units)."""
        # ONNX Runtime works out the scores of a full window once, and then only has to cut them.
        places = torch.arange(WINDOW if torch.onnx.is_in_onnx_export() else size, device=self.table.device)
        distances = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST)
        return self.table[rows][:, distances + _FARTHEST][:, :size, :size]


class Heads(nn.Module):
    """From each unit's state to the logits of its tags and links."""

    def __init__(self) -> None:
        super().__init__()
        self.tags = Dense(STATE, len(TAGS), bias=-2.0, scale=0.3)
        self.ends = Dense(STATE, 2 * len(LINKS) * _LINK_WIDTH, scale=0.3)
        self.distance = DistanceBias((-2 - DistanceBias.distances().abs().log1p() / 2).repeat(len(LINKS), 1))

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Shapes (batch, units, tags) and (batch, links, units, units)."""
        batch, size = states.shape[:2]
        ends = self.ends(states).reshape(batch, size, 2 * len(LINKS), _LINK_WIDTH).transpose(1, 2)
        starts, goals = ends.split(len(LINKS), dim=1)
        links = starts @ goals.transpose(2, 3) * _LINK_WIDTH**-0.5 + self.distance(size)
        return self.tags(states).reshape(batch, size, len(TAGS)), links


def quick_arithmetic() -> torch.autocast:
    """Within it, matrices are multiplied in the quickest type."""
    return torch.autocast(DEVICE, torch.bfloat16, enabled=torch.float32 != QUICKEST)


def unpacked(features: Tensor) -> Tensor:
    """The features' bits as numbers along a new last axis."""
    return (features[..., None] >> torch.arange(len(FEATURES), device=features.device) & 1).float()
