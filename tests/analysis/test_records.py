"""What a record says in detail."""

import shutil

import pandas
import pytest

from kippwort import Analyzer, Document, InputError
from kippwort.analysis import analyzer as analyzer_module
from kippwort.analysis.scores import UNAIMED_CEILING, hostility, polarity
from kippwort.reader.loading import Reader

MISNAMED = pytest.mark.xfail(reason="the reader finds the target, but takes it for another construction or voice")


def marked(analysis, span):
    return analysis.text[span.start : span.end]


def test_stacked_shifts_are_listed_from_the_inside_out(analyzer):
    analysis = analyzer.analyze("Die Flut konnte den Ärger nicht beenden.")
    cue = next(cue for cue in analysis.cues if cue.lemma == "Ärger")
    assert [(each.kind, marked(analysis, each)) for each in cue.modifiers] == [
        ("shifter", "beenden"),
        ("negation", "nicht"),
    ]
    assert cue.prior < 0 and cue.value < 0


def test_a_shifter_that_shifts_adds_no_polarity_of_its_own(analyzer):
    assert [cue.lemma for cue in analyzer.analyze("Wir bekämpfen die Armut.").cues] == ["Armut"]
    assert [cue.lemma for cue in analyzer.analyze("Wir bekämpfen das.").cues] == ["bekämpfen"]


def test_a_phrase_adds_up_its_words(analyzer):
    (target,) = analyzer.analyze("Die Wirtin ist eine feige Heuchlerin.").targets
    assert [cue.lemma for cue in target.cues] == ["feige", "Heuchlerin"]
    assert target.value == pytest.approx(sum(cue.value for cue in target.cues))


@pytest.mark.parametrize(
    ("text", "actor", "construction", "voice"),
    [
        ("Der Heuchler kam spät.", "Heuchler", "noun", "writer"),
        ("Die korrupten Beamten kamen spät.", "Beamten", "attribute", "writer"),
        ("Der Wirt ist korrupt.", "Wirt", "predicate", "writer"),
        ("Der Wirt, ein Heuchler, kam spät.", "Wirt", "apposition", "writer"),
        ("Kommt her, ihr Heuchler!", "ihr", "address", "writer"),
        ("Der Wirt lügt.", "Wirt", "agent", "writer"),
        pytest.param("Ich werfe dem Wirt Betrug vor.", "Wirt", "patient", "writer", marks=MISNAMED),
        ("Sie wirft dem Wirt Betrug vor.", "Wirt", "patient", "reported"),
        ("Ich verachte den Wirt.", "Wirt", "attitude", "writer"),
        ("Sie sagt, der Wirt sei korrupt.", "Wirt", "predicate", "reported"),
        ("„Der Wirt ist korrupt“, stand dort.", "Wirt", "predicate", "reported"),
        ("Der Wirt soll gelogen haben.", "Wirt", "agent", "reported"),
        ("Wenn der Wirt lügt, gehen wir.", "Wirt", "agent", "hypothetical"),
        ("Ist der Wirt korrupt?", "Wirt", "predicate", "hypothetical"),
        ("Der Wirt kam spät. Er ist ein Lügner.", "Wirt", "predicate", "writer"),
        ("Er ist ein Lügner.", "er", "predicate", "writer"),
        ("Die Lügen des Ministers kamen spät.", "Minister", "attribute", "writer"),
        ("@konto_7 du Lügner", "@konto_7", "address", "writer"),
    ],
)
def test_actor_construction_and_voice(analyzer, text, actor, construction, voice):
    found = [each for each in analyzer.analyze(text).portrayals if each.role == "target"]
    assert [(each.actor, each.construction, each.voice) for each in found] == [(actor, construction, voice)]


def test_a_pronoun_for_a_thing_is_no_actor(analyzer):
    assert analyzer.analyze("Der Film lief gestern. Er ist dumm.").portrayals == ()


@pytest.mark.parametrize("typed", ["bo\u0308se", "BOESE", "böööse", "bö\u00adse", "#böse", "b ö s e"])
def test_offsets_cover_the_word_as_it_was_typed(analyzer, typed):
    analysis = analyzer.analyze(f"😀 Der Wirt ist {typed}")
    assert (marked(analysis, analysis.cues[-1]), analysis.cues[-1].lemma) == (typed, "böse")


def test_hostility_without_a_target_stays_low_and_self_blame_has_none(analyzer):
    assert 0 < analyzer.analyze("Scheiße, das Wetter ist beschissen und widerlich!").hostility < UNAIMED_CEILING
    assert analyzer.analyze("Ich bin ein Idiot.").hostility == 0


def test_length_does_not_push_the_scores_to_an_extreme(analyzer):
    text = "Das Essen war gut. Der Kellner war unhöflich. Der Wein war gut. "
    # Up to eight cues add to hostility.
    short, long = analyzer.analyze(text * 8), analyzer.analyze(text * 300)
    assert long.polarity == pytest.approx(short.polarity, abs=0.05)
    assert long.hostility == pytest.approx(short.hostility, abs=0.1)
    assert long.hostility < analyzer.analyze("Der Kellner ist ein Vollidiot.").hostility


def test_the_scores_follow_from_the_record(analyzer):
    analysis = analyzer.analyze("Der feige Wirt betrügt uns, aber das Essen ist gut.")
    assert analysis.polarity == polarity(analysis.cues) != 0
    assert analysis.hostility == hostility(analysis.cues, analysis.portrayals) > 0


def test_a_reported_portrayal_names_its_speaker(analyzer):
    analysis = analyzer.analyze("„Der Wirt ist ein Betrüger“, sagte Anna Berg.")
    (portrayal,) = analysis.portrayals
    assert (portrayal.speaker.actor, marked(analysis, portrayal.speaker)) == ("Anna Berg", "Anna Berg")
    assert analysis.hostility == 0


def test_less_confidence_lets_more_through():
    texts = [f"Der Minister {deed}." for deed in ("lügt", "zögert", "schweigt", "redet viel", "kommt spät", "schläft")]
    found = {
        least: [p for a in Analyzer(min_confidence=least).pipe(texts) for p in a.portrayals] for least in (0.05, 0.8)
    }
    assert len(found[0.05]) > len(found[0.8]) > 0
    assert all(each.confidence >= least for least, portrayals in found.items() for each in portrayals)
    with pytest.raises(InputError, match="between 0 and 1"):
        Analyzer(min_confidence=40)


def test_text_that_is_not_german_has_no_findings_and_is_counted(analyzer, command):
    english = "The rat ran off with a gift, and the mist was bad."
    analysis = analyzer.analyze(english)
    assert (analysis.german, analysis.cues) == (False, ())
    assert analyzer.analyze("Der Boss ist the worst, so ein Idiot").targets
    assert "1 of 2 texts are not German" in command("analyze", stdin=f"{english}\nDu Idiot!\n").stderr


@pytest.mark.parametrize("word", ["ehrlich", "Lügner"])
def test_a_users_value_is_binding(tmp_path, word):
    text = "Der Wirt ist ehrlich." if word.islower() else "Der Wirt ist ein Lügner."
    for value, priors, targets in ((0, [], []), (-0.6, [-0.6], ["Wirt"])):
        (path := tmp_path / "own.tsv").write_text(f"lemma\tvalue\n{word}\t{value}\n", encoding="utf-8")
        analysis = Analyzer(path).analyze(text)
        assert [cue.prior for cue in analysis.cues] == priors
        assert [each.actor for each in analysis.portrayals if each.role != "victim"] == targets


def test_a_folder_that_holds_no_reader_is_refused(tmp_path):
    with pytest.raises(InputError, match="is no reader"):
        Analyzer(reader=tmp_path)
    shutil.copy(Reader.open("small").folder / "reader.json", tmp_path)
    (tmp_path / "network.onnx").write_bytes(b"cut off")
    with pytest.raises(InputError, match="damaged"):
        Analyzer(reader=tmp_path).analyze("Ein Satz.")


def test_a_missing_value_is_an_empty_text_and_a_frame_is_refused(analyzer):
    frame = pandas.DataFrame({"text": ["Du Idiot!", None]})
    assert [each.text for each in analyzer.pipe(frame["text"])] == ["Du Idiot!", ""]
    with pytest.raises(InputError, match="Give it a column"):
        analyzer.pipe(frame)


def test_id_and_columns_pass_through(analyzer):
    (analysis,) = analyzer.pipe([Document("", "a7", {"Quelle": "Forum"})])
    assert (analysis.id, analysis.meta, analysis.polarity, analysis.cues) == ("a7", {"Quelle": "Forum"}, 0, ())


def test_what_is_no_text_or_too_long_is_refused(analyzer, monkeypatch):
    with pytest.raises(InputError, match="not float"):
        analyzer.analyze(float("nan"))
    with pytest.raises(InputError, match="use analyze"):
        list(analyzer.pipe("Ein Text"))
    monkeypatch.setattr(analyzer_module, "LONGEST_TEXT", 10)
    with pytest.raises(InputError, match="the limit is 10"):
        analyzer.analyze("x" * 11)


def test_the_fingerprint_changes_with_the_lexicon(analyzer, tmp_path):
    (path := tmp_path / "own.tsv").write_text("lemma\tvalue\nTisch\t-1\n")
    assert Analyzer().fingerprint == analyzer.fingerprint != Analyzer(path).fingerprint
