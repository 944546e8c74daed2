"""Model-written sentences with what any reader would say of them, through the real reader. None is trained on.

`constructions.tsv` has one case for each construction, `real_text.tsv` for each kind of fault met in real text, and
`cases.tsv` is broad. `missed.tsv` lists those that the shipped reader gets wrong.
"""

import csv
import re
from pathlib import Path

import pytest

SHARES = {"constructions": 1.0, "real_text": 0.95, "cases": 0.9}


def read(name):
    with Path(__file__).with_name(f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return list(map(tuple, rows))


def holds(analyzer, check, text, expect):
    analysis = analyzer.analyze(text.replace("\\n", "\n"))
    if check == "polarity":
        return {"-": analysis.polarity < 0, "+": analysis.polarity > 0, "0": abs(analysis.polarity) <= 0.1}[expect]
    if check == "stronger":
        return analysis.hostility > analyzer.analyze(expect).hostility
    if check == "named":
        return any(expect in each.actor for each in analysis.targets)
    if check == "speaker":
        return any(
            expect in each.speaker.actor for each in analysis.portrayals if each.speaker and each.role == "target"
        )
    start, end = re.search(rf"(?<!\w){re.escape(expect)}(?!\w)", analysis.text).span()
    there = [each for each in analysis.portrayals if each.start < end and start < each.end]
    voices = {each.voice for each in there if each.role == "target" and each.value < 0}
    return {
        "target": "writer" in voices,
        "spared": "writer" not in voices,
        "reported": voices == {"reported"},
        "victim": any(each.role == "victim" for each in there),
    }[check]


MISSED = set(read("missed"))
CASES = [
    pytest.param(*case, marks=[pytest.mark.xfail(reason="the reader misses it")] * (case in MISSED))
    for name in SHARES
    for case in read(name)
]


@pytest.mark.parametrize(("check", "text", "expect"), CASES)
def test_case(analyzer, check, text, expect):
    assert holds(analyzer, check, text, expect)


@pytest.mark.parametrize(("name", "share"), SHARES.items())
def test_few_cases_are_missed(analyzer, name, share):
    results = [holds(analyzer, *case) for case in read(name)]
    assert sum(results) >= share * len(results)
