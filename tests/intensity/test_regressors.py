import json

import numpy as np
import pytest

from kippwort.build.intensity.regressors.store import load_regressor
from kippwort.errors import InputError

# Values that no lexicon or pretrained model could know, so only training can get them right.
ADJECTIVES = {"rote": -2, "blaue": -1, "runde": 0.5, "flache": 2}
NOUNS = {"Bäcker": -1, "Maler": 0, "Koch": 0.3, "Lehrer": 1}
HELD_OUT = ["flache Maler", "der rote Bäcker", "eine runde Koch"]


@pytest.fixture
def phrases(write):
    values = {f"{word} {noun}": a + n for word, a in ADJECTIVES.items() for noun, n in NOUNS.items()}
    rows = (f"{text}\t{value}\n" for text, value in values.items() if not any(text in each for each in HELD_OUT))
    return write("phrases.tsv", "phrase\tvalue\n" + "".join(rows) * 4)


@pytest.fixture
def vectors(write):
    words, random = [*ADJECTIVES, *NOUNS], np.random.default_rng(0)
    rows = (f"{word} {' '.join(map(str, random.normal(size=12)))}\n" for word in words)
    return write("tiny.vec", f"{len(words)} 12\n" + "".join(rows))


@pytest.fixture
def tiny_bert(tmp_path):
    import transformers

    transformers.set_seed(0)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *ADJECTIVES, *NOUNS]
    (folder := tmp_path / "base").mkdir()
    (folder / "vocab.txt").write_text("\n".join(tokens), encoding="utf-8")
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    config = transformers.BertConfig(vocab_size=len(tokens), initializer_range=0.1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.mark.parametrize("model", ["default", "mlp", "bert"])
def test_a_regressor_is_trained_saved_loaded_and_ranks(run, write, request, phrases, tmp_path, model):
    options = {
        "default": list,
        "mlp": lambda: ["--vectors", request.getfixturevalue("vectors"), "--epochs", 150],
        "bert": lambda: ["--base", request.getfixturevalue("tiny_bert"), "--epochs", 300],
    }[model]()
    run("intensity", "train", tmp_path / "model", "--model", model, "--phrases", phrases, *options)
    rows = run("rank", write("new.txt", "\n".join(HELD_OUT)), "--model", tmp_path / "model")
    assert [row["phrase"] for row in rows] == ["der rote Bäcker", "eine runde Koch", "flache Maler"]
    assert float(rows[0]["value"]) < -1 and float(rows[-1]["value"]) > 0.5


def test_training_never_writes_over_a_folder(run, phrases, tmp_path):
    with pytest.raises(InputError, match="exists already"):
        run("intensity", "train", tmp_path, "--phrases", phrases)
    assert phrases.exists()


def test_a_setting_for_another_model_is_refused(run, tmp_path):
    with pytest.raises(InputError, match="--base needs --model bert"):
        run("intensity", "train", tmp_path / "model", "--base", "some/model")


@pytest.mark.parametrize(("settings", "message"), [({"format": 2}, "format 2"), ([], "holds no regressor")])
def test_a_folder_that_is_no_regressor_is_refused(write, settings, message):
    with pytest.raises(InputError, match=message):
        load_regressor(write("regressor.json", json.dumps(settings)).parent)


def test_too_few_phrases_are_refused(run, phrases):
    with pytest.raises(InputError, match="too few"):
        run("intensity", "evaluate", "--phrases", phrases)


def test_a_value_that_is_no_number_is_refused(run, write, tmp_path):
    with pytest.raises(InputError, match="line 3: 'nan'"):
        run(
            "intensity",
            "train",
            tmp_path / "model",
            "--phrases",
            write("a.csv", "phrase;value\nein Koch;-1,5\nb;nan\n"),
        )
