"""What holds for any text."""

import copy
import csv
import json
import pickle
import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kippwort import Analysis, Analyzer

with Path(__file__).with_name("cases.tsv").open(encoding="utf-8", newline="") as file:
    SENTENCES = [row["text"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
PIECES = sorted({piece for sentence in SENTENCES for piece in sentence.split()})
SALAD = st.lists(st.sampled_from(PIECES) | st.text(max_size=4) | st.sampled_from('\n"-*#@,'), max_size=30).map(" ".join)


def check_spans(analysis):
    cues = [*analysis.cues, *(cue for each in analysis.portrayals for cue in each.cues)]
    for span in (*cues, *analysis.portrayals, *(modifier for cue in cues for modifier in cue.modifiers)):
        assert 0 <= span.start < span.end <= len(analysis.text)
        assert analysis.text[span.start : span.end].strip()


@given(SALAD | st.text())
def test_any_text_gives_a_sound_record_that_survives_json(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.text == text and -1 <= analysis.polarity <= 1 and 0 <= analysis.hostility <= 1
    check_spans(analysis)
    assert Analysis.from_dict(json.loads(json.dumps(analysis.to_dict()))) == analysis


def test_shuffled_sentences_give_sound_records(analyzer):
    rng = random.Random(0)
    texts = [" ".join(rng.sample(words, len(words))) for words in (each.split() * 2 for each in SENTENCES)]
    for analysis in analyzer.pipe(texts):
        check_spans(analysis)


def test_batch_and_order_make_no_difference(analyzer):
    texts = random.Random(0).sample(SENTENCES, 200)
    together = list(analyzer.pipe(texts))
    assert together == [analyzer.analyze(text) for text in texts]
    assert together == list(analyzer.pipe(reversed(texts)))[::-1]


def test_a_long_text_loses_and_doubles_nothing_where_it_is_cut(analyzer):
    filler = ["Der Zug fährt heute nach Norden.", "Es ist Montag.", "Am Abend regnet es in den Bergen ein wenig."]
    for seed in range(20):
        rng = random.Random(seed)
        text = " ".join(
            " ".join(rng.choices(filler, k=rng.randint(22, 40))) + " Der Wirt ist ein Lügner." for _ in "abc"
        )
        analysis = analyzer.analyze(text)
        assert [each.start for each in analysis.targets] == [each.start() for each in re.finditer("Wirt", text)]
        assert [cue.lemma for cue in analysis.cues].count("Lügner") == 3


def test_a_mention_has_one_portrayal_for_each_role_and_voice_wherever_its_cues_lie(analyzer):
    for analysis in analyzer.pipe(f"{sentence} " * 30 for sentence in SENTENCES[::24]):
        found = [
            (each.start, each.role, each.voice, each.speaker and each.speaker.actor) for each in analysis.portrayals
        ]
        assert len(found) == len(set(found))
        assert all(each.value == pytest.approx(sum(cue.value for cue in each.cues)) for each in analysis.portrayals)


def test_an_analyzer_can_be_copied(tmp_path):
    (path := tmp_path / "own.tsv").write_text("lemma\tvalue\nKnorz\t-2\n")
    analyzer = Analyzer(path, min_confidence=0.2)
    path.unlink()
    for twin in (copy.deepcopy(analyzer), pickle.loads(pickle.dumps(analyzer))):
        assert twin.analyze("Du Knorz!") == analyzer.analyze("Du Knorz!")


def test_a_record_of_another_format_is_refused(analyzer):
    with pytest.raises(ValueError, match="format 99"):
        Analysis.from_dict({**analyzer.analyze("gut").to_dict(), "format": 99})


@pytest.mark.parametrize(
    "flood",
    [
        "Der Zug fährt heute nach Norden. " * 4_000,
        "und der Mann sah die Frau " * 3_000,
        "a" * 1_000_000,
        "a-" * 200_000,
        "a*" * 200_000,
        "a." * 100_000,
        "😡" * 50_000,
        "dumm, faul und " * 1_000,
        "\x00\x1b[31m\u202e" * 10_000,
        " " * 500_000 + "\n" * 500_000,
        "天地玄黄 Привет мир " * 2_000,
    ],
    ids=lambda flood: ascii(flood[:12]),
)
def test_a_target_is_still_found_after_a_flood(analyzer, flood):
    analysis = analyzer.analyze(flood + "\n\nDer Wirt ist ein Lügner.")
    assert analysis.text[analysis.targets[-1].start : analysis.targets[-1].end] == "Wirt"


def test_a_record_stored_in_format_1_opens_whole():
    stored = json.loads(Path(__file__).with_name("record_format_1.json").read_bytes())

    def migrated(cues):
        return [{**cue, "force": None, "confidence": None} for cue in cues]

    portrayals = [{**p, "cues": migrated(p["cues"]), "confidence": None, "speaker": None} for p in stored["portrayals"]]
    added = {"format": 2, "provenance": None, "german": True}
    assert Analysis.from_dict(stored).to_dict() == stored | added | {
        "cues": migrated(stored["cues"]),
        "portrayals": portrayals,
    }
