"""The small network in torch."""

import torch
from torch import Tensor, nn

from kippwort.reader.features import FEATURES
from kippwort.reader.layers import STATE, Dense, DistanceBias, Heads, unpacked
from kippwort.reader.senses import PIECES, tokenizer

WIDTH = STATE
_LAYERS, _HEADS, _FEED_FORWARD = 6, 4, 640
# The layer that learns the teacher's middle states.
_MIDDLE_LAYER = 4


class Block(nn.Module):
    """A transformer layer."""

    def __init__(self) -> None:
        super().__init__()
        self.before_attention, self.before_feed = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.asking, self.telling = Dense(WIDTH, 3 * WIDTH), Dense(WIDTH, WIDTH, scale=0.3)
        self.widening, self.narrowing = Dense(WIDTH, _FEED_FORWARD), Dense(_FEED_FORWARD, WIDTH, scale=0.3)

    def forward(self, states: Tensor, size: int, bias: Tensor) -> Tensor:
        """`states` has a row for each unit of each window. `bias` is added to the attention's scores."""
        parts = self.asking(self.before_attention(states)).reshape(-1, size, 3 * _HEADS, WIDTH // _HEADS)
        queries, keys, values = parts.transpose(1, 2).split(_HEADS, dim=1)
        weights = (queries @ keys.transpose(2, 3) * (WIDTH // _HEADS) ** -0.5 + bias).softmax(-1)
        states = states + self.telling((weights @ values).transpose(1, 2).reshape(-1, WIDTH))
        return states + self.narrowing(self.widening(self.before_feed(states)).relu())  # type: ignore[no-any-return]


class StudentNetwork(nn.Module):
    """One position for each unit, from the sum of its pieces. Distance is all that it knows of position."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = nn.Embedding(tokenizer().get_vocab_size(), WIDTH, padding_idx=0)
        self.features = nn.Parameter(torch.randn(len(FEATURES), WIDTH) * 1.5 / len(FEATURES) ** 0.5)
        self.spelling = Dense(3 * WIDTH, WIDTH)
        self.neighbours = Dense(3 * WIDTH, WIDTH, scale=0.5)
        # At first one head looks left, one right, one near and one far.
        signed = DistanceBias.distances()
        slopes = [-(signed + 1).abs() / 2 - 3 * (signed > 0), -(signed - 1).abs() / 2 - 3 * (signed < 0)]
        start = torch.stack([*slopes, -signed.abs() / 6, -signed.abs() / 16]).clamp(min=-7)
        self.distance = DistanceBias(start.repeat(_LAYERS, 1))
        self.blocks = nn.ModuleList(Block() for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(WIDTH)
        self.last = Dense(WIDTH, STATE)
        self.heads = Heads()

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """As the teacher's."""
        pieces = rows[..., :PIECES]
        return self.encode(pieces, unpacked(rows[..., PIECES]), pieces[..., 0] > 0)

    def encode(self, pieces: Tensor, features: Tensor, real: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The last and the middle states. `real` is False for padding."""
        size = pieces.shape[1]
        counts = (pieces > 0).sum(-1, keepdim=True)
        vectors = self.pieces(pieces)
        last = vectors * (torch.arange(1, PIECES + 1, device=pieces.device) == counts)[..., None]
        mean = vectors.sum(-2) / counts.clamp(min=1).float().sqrt()
        states = self.spelling(torch.cat([vectors[:, :, 0], last.sum(-2), mean], -1))
        states = states.reshape(-1, size, WIDTH) + features @ self.features
        if real is not None:
            states = states * real[..., None]
        # Each unit takes in its two neighbours at once, which a small network would be slow to learn by attention.
        edged = nn.functional.pad(states, (0, 0, 1, 1))
        around = self.neighbours(torch.cat([edged[:, :-2], states, edged[:, 2:]], -1))
        states = (states + around.reshape(-1, size, WIDTH).relu()).reshape(-1, WIDTH)
        padding = None if real is None else (~real[:, None, None] * -1e4).to(states.dtype)
        for number, block in enumerate(self.blocks, 1):
            bias = self.distance(size, slice((number - 1) * _HEADS, number * _HEADS)).to(states.dtype)
            states = block(states, size, bias if padding is None else bias + padding)
            if number == _MIDDLE_LAYER:
                middle = states
        return self.last(self.norm(states)).reshape(-1, size, STATE), middle.reshape(-1, size, WIDTH)
