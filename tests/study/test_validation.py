import json
from collections import Counter

import numpy as np
import pytest

from kippwort.errors import InputError
from kippwort.study.intervals import corrected, wilson
from kippwort.study.validation import read_marked


@pytest.mark.parametrize(
    ("truth", "recall", "false_alarms", "total", "marked"),
    [
        (0.3, 0.6, 0.05, 50_000, 300),
        (0.1, 0.5, 0.02, 50_000, 100),
        (0.5, 0.7, 0.1, 2_000, 20),
        (0.02, 0.6, 0.003, 50_000, 500),
        (0.3, 0.6, 0.05, 600, 300),
    ],
)
def test_the_intervals_hold_the_truth_95_times_in_100(truth, recall, false_alarms, total, marked):
    random, rounds = np.random.default_rng(0), 2000
    kinds = [(True, True), (False, True), (True, False), (False, False)]
    chances = [truth * recall, truth * (1 - recall), (1 - truth) * false_alarms, (1 - truth) * (1 - false_alarms)]
    held, width, values = Counter(), Counter(), []
    for _ in range(rounds):
        sample = random.multinomial(marked, chances)
        flagged = int((sample + random.multinomial(total - marked, chances))[::2].sum())
        value, *interval = corrected(flagged, total, dict(zip(kinds, map(int, sample), strict=True)))
        values.append(value)
        intervals = {
            "corrected": interval,
            "uncorrected": wilson(flagged, total),
            "sample": wilson(sample[:2].sum(), marked),
        }
        for name, (low, high) in intervals.items():
            held[name] += (low <= truth <= high) / rounds
            width[name] += (high - low) / rounds
    print({name: (round(held[name], 3), round(width[name], 3)) for name in held})  # noqa: T201
    assert 0.94 <= held["corrected"] <= 0.99
    assert held["uncorrected"] < 0.1
    assert width["corrected"] < 1.05 * width["sample"]
    assert np.mean(values) == pytest.approx(truth, rel=0.03)


def marking(record, *names):
    spans = [[record.text.index(name), record.text.index(name) + len(name)] for name in names]
    findings = [
        {"role": "target", "voice": "writer", "anchor": each, "mentions": [each], "name": each} for each in spans
    ]
    return {"format": 1, "id": record.id, "text": record.text, "findings": findings}


@pytest.fixture
def marked(tmp_path):
    def marked(rows):
        (path := tmp_path / "marked.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return read_marked(path)

    return marked


def test_shares_are_corrected_where_the_sample_allows(table, record, marked, capsys):
    found = [record("Die [SPD] lügt", n, source="a") for n in range(100)]
    missed = [record("Die Sozialdemokraten, na ja", n, source="a") for n in range(100, 400)]
    rare = [record("Die [FDP] lügt", n, source="b") for n in range(400, 410)]
    sample = marked([
        *(marking(each, *["SPD"] * (each.id < 8)) for each in found[:10]),
        *(marking(each, *["Sozialdemokraten"] * (each.id < 106)) for each in missed[:30]),
    ])  # fmt: skip
    spd, fdp = table("actors", [*found, *missed, *rare], marked=sample)
    assert (spd["attacked"], spd["correction"], spd["marked"]) == (100, "corrected", 40)
    assert spd["share"] == pytest.approx(0.25 * 0.8 + 0.75 * 0.2)
    assert (fdp["share"], fdp["correction"]) == (1, "uncorrected")
    assert "precision 0.80 (8 of 10) and recall 0.57 (8 of 14)" in capsys.readouterr().err
    groups = table("groups", [*found, *missed, *rare], marked=sample, by="source")
    assert [(row["share"], row["correction"]) for row in groups] == [
        (0.361, "corrected"),
        (0.35, "corrected"),
        (1, "uncorrected"),
    ]


def test_a_sample_of_other_texts_is_refused(study, record, marked):
    with pytest.raises(InputError, match="none of the marked texts"):
        study(["Die [SPD] lügt"], marked=marked([marking(record("Die FDP lügt"), "FDP")]))


@pytest.mark.parametrize(
    "row",
    [
        [1],
        {"text": "ab"},
        {"format": 2, "text": "ab", "findings": []},
        {"text": "ab", "findings": [{"role": "target", "voice": "writer", "anchor": [0, 9], "mentions": []}]},
        {"text": "ab", "findings": [{"role": "hero", "voice": "writer", "anchor": [0, 1], "mentions": []}]},
    ],
)
def test_a_broken_file_is_refused_by_its_line(marked, row):
    with pytest.raises(InputError, match="line 1"):
        marked([row])
