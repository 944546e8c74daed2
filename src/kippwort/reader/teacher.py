"""The large network: a German encoder from the model hub, with our adapter and heads."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import BertModel, logging

from kippwort.errors import InputError
from kippwort.reader.features import FEATURES
from kippwort.reader.layers import DEVICE, QUICKEST, STATE, Dense, Heads, quick_arithmetic, unpacked
from kippwort.reader.outputs import Prediction
from kippwort.reader.senses import PIECES, piece_number

ENCODER = "deepset/gbert-base"
_RANK = 32
_LONGEST = 512
# The layer whose states hold most of the syntax. The student learns from them too.
_MIDDLE_LAYER = 7


class Adapted(nn.Module):
    """A frozen linear layer plus a low-rank change (LoRA). It adds in place, so it trains quicker than PEFT's."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.lora_down = nn.Parameter(torch.randn(frozen.in_features, _RANK) / frozen.in_features**0.5)
        self.lora_up = nn.Parameter(torch.zeros(_RANK, frozen.out_features))

    def forward(self, states: Tensor) -> Tensor:
        """The changed layer's output."""
        flat = states.flatten(0, -2)
        output: Tensor = self.frozen(flat)
        output.addmm_(flat @ self.lora_down, self.lora_up.to(output.dtype))
        return output.unflatten(0, states.shape[:-1])  # type: ignore[no-any-return, no-untyped-call]

    def merged(self) -> nn.Linear:
        """One plain layer that does the same."""
        self.frozen.weight.data += (self.lora_down @ self.lora_up).T.detach()
        return self.frozen


class Teacher(nn.Module):
    """Only the adapter, the features' weights and the heads are trained and saved."""

    def __init__(self, adapter: Path | None = None) -> None:
        super().__init__()
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        # Dropout costs a third of the time on a CPU. Hiding words does its job.
        calm: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder: Any = BertModel.from_pretrained(
            ENCODER, add_pooling_layer=False, use_safetensors=True, attn_implementation="eager", **calm
        ).requires_grad_(False)
        for name, module in list(self.encoder.named_modules()):
            if isinstance(module, nn.Linear):
                self.encoder.set_submodule(name, Adapted(module))
        width = self.encoder.config.hidden_size
        self.features = Dense(len(FEATURES), width, scale=0.0)
        self.narrowing = Dense(width, STATE)
        self.norm = nn.LayerNorm(STATE)
        self.heads = Heads()
        if adapter:
            self._load(adapter)

    def _load(self, adapter: Path) -> None:
        try:
            missing = self.load_state_dict(load_file(adapter), strict=False).missing_keys
        except (SafetensorError, RuntimeError) as error:
            raise InputError(f"{adapter} is damaged, or no reader's adapter") from error
        if any(self.get_parameter(name).requires_grad for name in missing):
            raise InputError(f"{adapter} lacks some of a reader's weights")

    def save(self, path: Path) -> None:
        """Write the adapter."""
        save_file(
            {name: each.detach().cpu().half() for name, each in self.named_parameters() if each.requires_grad}, path
        )

    def merge(self) -> "Teacher":
        """Fold the adapter into the encoder. That makes it quicker, and unfit for training."""
        for name, module in list(self.encoder.named_modules()):
            if isinstance(module, Adapted):
                self.encoder.set_submodule(name, module.merged())
        return self.to(DEVICE, QUICKEST).eval()

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Each unit's last state and its middle one, for rows of shape (batch, units, 7) that are padded with 0."""
        pieces = rows[..., :PIECES]
        real = pieces > 0
        if int(real.sum((1, 2)).max()) > _LONGEST - 2:
            real[..., (_LONGEST - 2) // rows.shape[1] :] = False
        # Every piece's place in its sequence. Padding goes to place 0, which [CLS] then takes.
        places = real.flatten(1).cumsum(1).view_as(real) * real
        lengths = real.sum((1, 2))
        batch = torch.arange(len(rows), device=rows.device)
        ids = rows.new_zeros(len(rows), int(lengths.max()) + 2).scatter(1, places.flatten(1), pieces.flatten(1))
        ids[:, 0], ids[batch, lengths + 1] = map(piece_number, ("[CLS]", "[SEP]"))
        told = torch.zeros_like(ids).scatter(1, places[..., 0], rows[..., PIECES])
        vectors = self.encoder.embeddings.word_embeddings(ids)
        vectors = vectors + 0.1 * self.features(unpacked(told)).to(vectors.dtype)
        layers = self.encoder(inputs_embeds=vectors, attention_mask=ids > 0, output_hidden_states=True).hidden_states
        pooling = vectors.new_zeros(*rows.shape[:2], ids.shape[1]).scatter(2, places, real.to(vectors.dtype))
        pooling /= pooling.sum(2, keepdim=True).clamp(min=1)
        return self.norm(self.narrowing(pooling @ layers[-1])), pooling @ layers[_MIDDLE_LAYER]


class LargeNetwork:
    """The teacher at work, on a GPU if there is one. Each window runs alone, so no batch can change a result."""

    def __init__(self, adapter: Path) -> None:
        self._teacher = Teacher(adapter).merge()

    def __call__(self, windows: Sequence[NDArray[np.int64]]) -> list[Prediction]:
        """The probabilities for each window."""
        return list(map(self._read, windows))

    def _read(self, rows: NDArray[np.int64]) -> Prediction:
        with torch.inference_mode(), quick_arithmetic():
            states, _ = self._teacher(torch.from_numpy(rows)[None].to(DEVICE))
            return Prediction(*(logits[0].float().sigmoid().cpu().numpy() for logits in self._teacher.heads(states)))
