"""The paper's second regressor: a BERT with a regression head, all of it fine-tuned."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Self

from kippwort.build.intensity.phrases import Phrase, without_article
from kippwort.build.intensity.regressors.base import texts_and_values
from kippwort.errors import ResourceError, missing_extra
from kippwort.progress import track

try:
    # Through importlib, so that the type check is the same with and without the extra.
    torch: Any = import_module("torch")
    transformers: Any = import_module("transformers")
except ImportError as error:
    raise missing_extra("BERT", "bert") from error

_EPOCHS = 3
_BATCH = 64
_RATE = 8e-5
_MOST_TOKENS = 64


@dataclass(frozen=True)
class BertRegressor:
    """It runs on a GPU if there is one."""

    tokenizer: Any
    network: Any

    @classmethod
    def load(cls, source: str | Path) -> Self:
        """Open a model by its name on the Hugging Face hub or by its folder. A missing head starts at random."""
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
            # Weights in any other format are pickles, which can run code.
            network = transformers.AutoModelForSequenceClassification.from_pretrained(
                source, num_labels=1, use_safetensors=True, trust_remote_code=False, ignore_mismatched_sizes=True
            )
        except Exception as error:  # The hub client, the tokenizers and safetensors share no base error.
            raise ResourceError(f"cannot load the model {source}: {error}") from error
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
        return cls(tokenizer, network.float().to(device))

    @classmethod
    def train(cls, phrases: Sequence[Phrase], base: str, epochs: int | None = None) -> Self:
        """Fine-tune `base` on the mean squared error, with AdamW and a rate that rises and then falls linearly."""
        torch.manual_seed(0)
        torch.set_float32_matmul_precision("medium")  # Three times as fast where the hardware has bfloat16.
        regressor = cls.load(base)
        network = regressor.network.train()
        texts, values = texts_and_values(phrases)
        tokens, draws = regressor._tokens(texts), random.Random(0)
        batches = []
        for _ in range(epochs or _EPOCHS):
            epoch = _batches(tokens, draws.sample(range(len(texts)), len(texts)))
            batches += draws.sample(epoch, len(epoch))
        optimizer = torch.optim.AdamW(network.parameters(), lr=_RATE, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimizer, len(batches) // 10, len(batches))
        for batch in track(batches, "Fine-tuning BERT", len(batches)):
            targets = torch.tensor([values[index] for index in batch], device=network.device)
            torch.nn.functional.mse_loss(regressor._forward([tokens[index] for index in batch]), targets).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        return regressor

    def predict(self, texts: Sequence[str]) -> list[float]:
        """The load of each phrase."""
        self.network.eval()
        tokens, values = self._tokens(texts), [math.nan] * len(texts)
        batches = _batches(tokens, range(len(texts)))
        with torch.inference_mode():
            for batch in track(batches, "Applying BERT", len(batches)):
                for index, value in zip(batch, self._forward([tokens[each] for each in batch]).tolist(), strict=True):
                    values[index] = value
        return values

    def save(self, folder: Path) -> dict[str, Any]:
        """The folder is an ordinary Hugging Face model."""
        self.tokenizer.save_pretrained(folder)
        self.network.save_pretrained(folder)
        return {}

    def _tokens(self, texts: Sequence[str]) -> list[list[int]]:
        encoded = self.tokenizer(list(map(without_article, texts)), truncation=True, max_length=_MOST_TOKENS)
        return list(encoded["input_ids"])

    def _forward(self, tokens: list[list[int]]) -> Any:
        inputs = self.tokenizer.pad({"input_ids": tokens}, return_tensors="pt").to(self.network.device)
        return self.network(**inputs).logits[:, 0]


def _batches(tokens: list[list[int]], order: Sequence[int]) -> list[list[int]]:
    """Batches of phrases of like length, so that little time goes on padding."""
    by_length = sorted(order, key=lambda index: len(tokens[index]))
    return [by_length[start : start + _BATCH] for start in range(0, len(by_length), _BATCH)]
