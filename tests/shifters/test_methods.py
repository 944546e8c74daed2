import gzip
import sys
from collections import Counter

import numpy as np
import pytest
from scipy import sparse

from kippwort.build.shifters import distribution
from kippwort.build.shifters.counts import VerbCounts
from kippwort.build.shifters.mapping import LanguageSpace, align, nearest
from kippwort.build.shifters.transfer import by_dictionary
from kippwort.build.vectors import load_vectors, vectors_of
from kippwort.errors import InputError, ResourceError


@pytest.mark.parametrize("seed", range(3))
def test_self_learning_recovers_a_known_rotation_from_too_few_numerals(seed):
    random, size, dimensions = np.random.default_rng(seed), 600, 16
    table = (random.normal(size=(size, dimensions)) * np.linspace(0.4, 2, dimensions)).astype(np.float32)
    rotation = np.linalg.qr(random.normal(size=(dimensions, dimensions)))[0].astype(np.float32)
    noisy = table @ rotation + random.normal(0, 0.1, table.shape).astype(np.float32)
    own, foreign = ([str(n) if n < 11 else f"{mark}{n}" for n in range(size)] for mark in "ab")
    source, target = LanguageSpace(vectors_of(own, table), 400), LanguageSpace(vectors_of(foreign, noisy), 400)
    alignment = align(source, target)
    # Eleven numerals cannot fix sixteen dimensions, and the words tested lie beyond the cut-off.
    partners, _ = nearest(source.of(own[400:]) @ alignment.rotation, target.of(foreign))
    assert alignment.rounds > 2
    assert np.mean(partners == np.arange(400, size)) > 0.98
    assert np.abs(alignment.rotation - rotation).max() < 0.05


def test_alignment_needs_numerals():
    space = LanguageSpace(vectors_of(["a", "b"], np.eye(2, dtype=np.float32)), 2)
    with pytest.raises(InputError, match="no numerals"):
        align(space, space)


def test_dictionary_vote():
    english = {"stop": True, "hold": False, "keep": False}
    dictionary = {"tied": Counter(["stop", "hold"]), "outvoted": Counter(english.keys()), "odd": Counter(["zork"])}
    labels, covered = by_dictionary(["tied", "outvoted", "odd", "absent"], dictionary, english)
    assert labels.tolist() == [True, False, False, False]
    assert covered.tolist() == [True, True, False, False]
    assert by_dictionary(["outvoted"], dictionary, english, allowed={"stop"})[0].tolist() == [True]


def test_pagerank_solves_its_equation():
    weights = np.random.default_rng(0).random((6, 6))
    preference = np.array([3.0, 1, 0, 0, 0, 0])
    step = (weights / weights.sum(axis=1, keepdims=True)).T
    exact = np.linalg.solve(np.eye(6) - 0.85 * step, 0.15 * preference / 4)
    assert distribution.personalised_pagerank(sparse.csr_matrix(weights), preference) == pytest.approx(exact, abs=1e-4)


def test_labels_spread_from_any_and_anti_to_their_neighbours():
    words = [f"w{n}" for n in range(40)]
    table = np.random.default_rng(0).normal(0, 0.1, (40, 4)) + np.repeat([[1, 0, 0, 0], [-1, 0, 0, 0]], 20, axis=0)
    counts = {"w0": VerbCounts(5, any=2), "w39": VerbCounts(5, anti=2)}
    scores = distribution.propagate_any_and_anti(words, vectors_of(words, table.astype(np.float32)), counts)
    assert (scores > 0.5).tolist() == [True] * 20 + [False] * 20


def test_any_is_normalised_by_frequency():
    rare, common = distribution.rates(["a", "b"], {"a": VerbCounts(40, any=5), "b": VerbCounts(9000, any=20)}, "any")
    assert rare > common


def test_similarity_to_negations_from_a_vector_file(tmp_path):
    (tmp_path / "v.vec").write_text("3 2\nnie 2 0\nlöschen 3 4\nbacken 0 1\n", encoding="utf-8")
    cosines = distribution.negation_similarity(["löschen", "backen", "?"], load_vectors(tmp_path / "v.vec"), ["nie"])
    assert cosines == pytest.approx([0.6, 0, 0])
    (tmp_path / "v.vec").write_text("no vectors here")
    with pytest.raises(InputError, match="not a word2vec"):
        load_vectors(tmp_path / "v.vec")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("end", [None, b"", b"\n"], ids=["text", "binary", "binary with line ends"])
def test_word2vec_files_are_known_by_their_content_and_need_no_gensim(tmp_path, monkeypatch, pack, end):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    words, table = ["nie", "löschen", "7"], np.random.default_rng(0).normal(size=(3, 200)).astype("<f4")
    rows = (f"{' '.join(map(str, row))} \r\n".encode() if end is None else row.tobytes() + end for row in table)
    content = b"3 200\n" + b"".join(f"{word} ".encode() + row for word, row in zip(words, rows, strict=True))
    (path := tmp_path / "vectors.model").write_bytes(pack(content))
    assert np.array_equal(load_vectors(path).matrix(words), table)
    path.write_bytes(pack(content[:-50]))
    with pytest.raises(InputError, match="cut off"):
        load_vectors(path)


def test_a_gzipped_fasttext_model(tmp_path, monkeypatch):
    models = pytest.importorskip("gensim.models")
    model = models.FastText([["nie", "löschen"]], vector_size=4, min_count=1, bucket=20, workers=1)
    models.fasttext.save_facebook_model(model, str(tmp_path / "cc.bin"))
    (path := tmp_path / "cc.bin.gz").write_bytes(gzip.compress((tmp_path / "cc.bin").read_bytes()))
    assert load_vectors(path).matrix(["löschen"])[0] == pytest.approx(model.wv["löschen"])
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(ResourceError, match="pip install gensim"):
        load_vectors(path)
