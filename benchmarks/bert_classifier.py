"""What users would pick instead: `gbert-base`, fine-tuned to tell offensive tweets, in 8 bits on ONNX Runtime.

`python benchmarks/bert_classifier.py` prints its AUC on the held-out GermEval tweets. The first run trains it, in about
five minutes. With a file of JSON Lines it only classifies that, for `speed.py` to time.
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from kippwort.resources.cache import cached

BATCH, RATE, PIECES = 16, 4e-5, 128


def fine_tune(scratch: Path) -> Path:
    """One pass over the practice part of GermEval 2018."""
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import BertForSequenceClassification, BertTokenizerFast, get_linear_schedule_with_warmup

    from kippwort.evaluate.sets import examples
    from kippwort.progress import track
    from kippwort.reader.layers import quick_arithmetic
    from kippwort.reader.teacher import ENCODER

    torch.manual_seed(0)
    tokenizer, model = (
        BertTokenizerFast.from_pretrained(ENCODER),
        BertForSequenceClassification.from_pretrained(ENCODER),
    )
    tweets = sorted(examples("germeval", held_out=False), key=lambda each: len(each.text))
    batches = [tweets[start : start + BATCH] for start in range(0, len(tweets), BATCH)]
    random.Random(0).shuffle(batches)
    optimiser = torch.optim.AdamW(model.train().parameters(), RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 10, len(batches))
    for batch in track(batches, "Fine-tuning", len(batches)):
        inputs = tokenizer([each.text for each in batch], padding=True, return_tensors="pt")
        with quick_arithmetic():
            loss = model(**inputs, labels=torch.tensor([int(each.label) for each in batch])).loss
        loss.backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    (folder := scratch / "classifier").mkdir()
    names = {"input_names": ["ids"], "dynamic_axes": {"ids": {1: "pieces"}}}
    torch.onnx.export(model.eval(), (inputs["input_ids"][:1],), scratch / "exact.onnx", dynamo=False, **names)
    quantize_dynamic(scratch / "exact.onnx", folder / "network.onnx", per_channel=True, reduce_range=True)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def classify(texts: Sequence[str]) -> list[float]:
    """The log-odds of each text's most offensive stretch. Short stretches are the quickest way to read a long text."""
    folder = cached("bert-classifier", fine_tune)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(PIECES)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "network.onnx", options)
    return [
        max(np.diff(session.run(None, {"ids": np.array([part.ids])})[0]).item() for part in (first, *first.overflowing))
        for first in map(tokenizer.encode, texts)
    ]


if __name__ == "__main__":
    if sys.argv[1:]:
        classify([json.loads(line)["text"] for line in Path(sys.argv[1]).read_bytes().splitlines()])
    else:
        from sklearn.metrics import roc_auc_score

        from kippwort.evaluate.sets import examples

        tweets = examples("germeval", held_out=True)
        print(f"AUC {roc_auc_score([each.label for each in tweets], classify([each.text for each in tweets])):.2f}")
