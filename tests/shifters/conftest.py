"""An invented language in which a verb shifts if it means "to remove", and mostly starts with "ne"."""

import random
from types import SimpleNamespace

import numpy as np
import pytest


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KIPPWORT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def toy(tmp_path, own_cache):
    choose, noise = random.Random(0), np.random.default_rng(0)
    folder = tmp_path / "toy"
    (folder / "wordnet").mkdir(parents=True)
    stems = sorted({"".join(choose.choices("bdgklmprst", k=6)) for _ in range(240)})
    shifts = {stem: choose.random() < 0.2 for stem in stems}
    verb = {stem: ("ne" if choose.random() < (0.7 if shifts[stem] else 0.1) else "") + stem + "i" for stem in stems}
    gold = choose.sample(stems, 140)

    def write(name, lines):
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    def listed(words):
        return [f"{word} {'SHIFTER' if shifts[stem] else 'NONSHIFTER'}" for stem, word in words]

    def vectors(name, words, table):
        rows = (f"{word} {' '.join(f'{x:.4f}' for x in row)}" for word, row in zip(words, table, strict=True))
        write(name, [f"{len(words)} {table.shape[1]}", *rows])

    write("gold.txt", listed((stem, verb[stem]) for stem in gold))
    write("english.txt", listed((stem, stem) for stem in stems))
    write("dictionary.tsv", [f"{verb[stem]}\tto {stem}" for index, stem in enumerate(stems) if index % 5])
    write("glosses.tsv", [f"{verb[stem]}\t{'forigi ion' if shifts[stem] else 'fari ion'}" for stem in stems[::2]])
    write(
        "counts.tsv",
        ["lemma\tfrequency\tany\tclash\tanti"]
        + [f"{verb[s]}\t9\t{int(shifts[s])}\t0\t{int(not shifts[s])}" for s in stems[::3]],
    )
    glosses = {True: "remove", False: "do"}
    write("wordnet/data.verb", [f"{n:08} 30 v 01 {s} 0 000 | {glosses[shifts[s]]}" for n, s in enumerate(stems)])
    numerals = [str(number) for number in range(20)]
    table = noise.normal(size=(len(stems) + 21, 12))
    table[:, 0] += 4 * np.array([*shifts.values(), *[0] * 20, 3])
    vectors("own.vec", [*verb.values(), *numerals, "ne"], table)
    vectors("english.vec", [*stems, *numerals, "not"], table @ np.linalg.qr(noise.normal(size=(12, 12)))[0])
    resources = {"gold": "gold.txt", "dictionary": "dictionary.tsv", "glosses": "glosses.tsv", "counts": "counts.tsv"}
    resources |= {
        "vectors": "own.vec",
        "english_vectors": "english.vec",
        "english_lexicon": "english.txt",
        "english_wordnet": "wordnet",
    }
    settings = [
        'language = "xx"',
        "inherit_resources = false",
        'negations = ["ne"]',
        'prefixes = ["ne"]',
        'particles = ["ne"]',
    ]
    write("xx.toml", [*settings, "[resources]", *(f'{role} = "{name}"' for role, name in resources.items())])
    truth = {verb[stem]: shifts[stem] for stem in stems}
    return SimpleNamespace(folder=folder, profile=folder / "xx.toml", truth=truth, gold=[verb[stem] for stem in gold])
