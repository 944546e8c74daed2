"""Model-written sentences with what any reader would say of them, through the real parser."""

import csv
import re
from pathlib import Path

import pytest

with Path(__file__).with_name("cases.tsv").open(encoding="utf-8", newline="") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def cases(check):
    return pytest.mark.parametrize(("text", "expect"), [(c["text"], c["expect"]) for c in CASES if c["check"] == check])


def roles(analysis, word):
    start, end = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", analysis.text).span()
    return {(each.role, each.voice) for each in analysis.portrayals if each.start < end and start < each.end}


@cases("polarity")
def test_polarity(analyzer, text, expect):
    polarity = analyzer.analyze(text).polarity
    assert ("-" if polarity < 0 else "+" if polarity > 0 else "0") == expect


@cases("target")
def test_target(analyzer, text, expect):
    assert ("target", "writer") in roles(analyzer.analyze(text), expect)


@cases("spared")
def test_spared(analyzer, text, expect):
    assert ("target", "writer") not in roles(analyzer.analyze(text), expect)


@cases("victim")
def test_victim(analyzer, text, expect):
    assert {role for role, _ in roles(analyzer.analyze(text), expect)} == {"victim"}


@cases("stronger")
def test_stronger(analyzer, text, expect):
    assert analyzer.analyze(text).hostility > analyzer.analyze(expect).hostility
