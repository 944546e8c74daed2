import pytest
import spacy

from kippwort import ResourceError
from kippwort.build.syntax import annotator
from kippwort.build.syntax.parser import Parser
from kippwort.build.syntax.segmenter import repaired_sentences
from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline
from kippwort.text.sentences import LONGEST_SENTENCE

TEXT = """Der Stadtrat, der gestern tagte, hat den Plan (3 Seiten) nicht gebilligt. Ob das die Xylofonbauerin freut?
Wir wurden von @konto gewarnt, weil niemand kam! Sie gab auf."""


def repaired(text):
    return [" ".join(word.form for word in each.words) for each in repaired_sentences(text)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("DIE SPD HAT KEINE IDEEN", ["Die SPD hat keine Ideen"]),
        ("der alte mann isst sein essen", ["Der alte Mann isst sein Essen"]),
        ("Die Lehrer:innen und SchülerInnen gruessen", ["Die Lehrerinnen und Schülerinnen grüßen"]),
        ("Dr. Lenz kam am 3. Mai z.B. mit Hut. Gut!!!", ["Dr. Lenz kam am 3. Mai z.B. mit Hut .", "Gut !"]),
        ("@a @b Siehe https://example.org/x 😡 #TrainerMussWeg", ["Siehe", "Trainer muss weg"]),
        ("Der Rat sieht den\nPlan.\n\nNeu", ["Der Rat sieht den Plan .", "Neu"]),
    ],
)
def test_text_is_repaired_and_cut(typed, expected):
    assert repaired(typed) == expected


def test_a_sentence_without_punctuation_is_cut():
    assert max(len(each.split()) for each in repaired("und so weiter " * 500)) == LONGEST_SENTENCE


def test_the_quick_encoder_agrees_with_spacy():
    nlp = annotator.load_pipeline(locate_pipeline(DEFAULT_PARSER))
    sentences = [each.words for each in repaired_sentences(TEXT)]
    quick = annotator.Annotator(nlp).annotate(sentences)
    plain = annotator.Annotator(nlp).annotate_plainly([annotator._spellings(words) for words in sentences])
    assert len(quick) == 4
    for ours, theirs in zip(quick, plain, strict=True):
        assert [list(column) for column in (ours.tags, ours.heads, ours.labels)] == [
            list(column) for column in (theirs.tags, theirs.heads, theirs.labels)
        ]
        assert all(
            set(b.split("|")) - {""} <= set(a.split("|")) for a, b in zip(ours.features, theirs.features, strict=True)
        )


def test_a_pipeline_that_cannot_parse_is_refused(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(ResourceError, match="not a German pipeline with a tagger"):
        Parser(tmp_path)
    with pytest.raises(ResourceError, match="spacy download de_nowhere"):
        Parser("de_nowhere")
