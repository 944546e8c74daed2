"""The notation, and the labels that the project holds."""

import json
import os
import re
from pathlib import Path

import pytest

from kippwort import InputError
from kippwort.analysis.learnt import LearntLexicon
from kippwort.build.reader import labels
from kippwort.build.reader.drawing import measured
from kippwort.build.reader.notation import read_labels
from kippwort.build.reader.targets import lessons
from kippwort.reader.outputs import LINKS, TAGS
from kippwort.reader.units import Cutter

TEXT = "Sie, Herr Lang, sind nicht ehrlich. Das wissen Sie, sagt Anna."
LINE = "Trp|Sie;Sie#2;Lang*|ehrlich +2 ~nicht|Anna"


def test_lines_become_offsets():
    passage = read_labels(TEXT, [LINE])
    ((role, voice, anchor, mentions, evidence, name, speaker, construction),) = passage.findings
    assert (role, voice, construction) == ("target", "reported", "predicate")
    assert (anchor, mentions, name, speaker) == ((0, 3), ((0, 3), (10, 14), (47, 50)), (10, 14), (57, 61))
    assert [(cue.span, cue.force, cue.modifiers) for cue in passage.cues] == [(evidence[0], 2, (("negation", 21, 26),))]


@pytest.mark.parametrize(
    ("line", "message"),
    [("Xw|Sie|ehrlich +2", "no code"), ("Tw|Sie#3|ehrlich +2", "only 2 times"), ("Tw|Si|ehrlich +2", "whole words")],
)
def test_a_faulty_line_is_named(line, message):
    with pytest.raises(InputError, match=message):
        read_labels(TEXT, [line])


def test_labels_become_tags_and_links():
    (lesson,) = lessons(Cutter(LearntLexicon()), read_labels(TEXT, [LINE]))
    assert {name for name, holds in zip(TAGS, lesson.tags[7], strict=True) if holds} == {
        "cue",
        "clear",
        "flipped",
        "reported",
    }
    from_anchor = {(list(LINKS)[link], goal) for link, start, goal in lesson.links if start == 0}
    assert from_anchor == {("target_evidence", 7), ("speaker", 14), *(("same_actor", goal) for goal in (0, 3, 11))}


@pytest.mark.parametrize("path", sorted(labels.DATA.glob("*.jsonl")), ids=lambda path: path.stem)
def test_stored_labels_hold_no_text(path):
    words = set(re.findall(r'"([^"]*)"', path.read_text(encoding="utf-8").partition("\n")[2]))
    assert not [word for word in words if not re.fullmatch(r"[a-z0-9/._-]+", word)]


def test_no_test_case_is_trained_on():
    own = {labels.gist(each.text) for name in labels.TRAINING if "own" in name for each in labels.labelled(name)}
    files = (Path(__file__).parents[1] / "analysis").glob("*.tsv")
    cases = {labels.gist(line.split("\t")[1]) for file in files for line in file.read_text("utf-8").splitlines()}
    assert len(own) > 10_000 and len(cases) > 1_000
    assert not own & cases


@pytest.mark.skipif("KIPPWORT_MIRROR" not in os.environ, reason="needs the public texts")
def test_every_label_finds_its_text_and_none_is_measured_on():
    rounds = {name: labels.labelled(name) for name in labels.TRAINING if "own" not in name}
    for name, passages in rounds.items():
        rows = (labels.DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[1:]
        assert [json.loads(row)["hash"] for row in rows] == [labels.text_hash(each.text) for each in passages]
    learnt = {labels.gist(each.text) for passages in rounds.values() for each in passages}
    assert not learnt & {labels.gist(first.text) for first, _ in labels.twice_labelled()}
    assert not {labels.gist(each.text) for each in rounds["unsure-1"]} & measured()
