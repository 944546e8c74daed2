import pickle
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from kippwort.resources.pipelines import DEFAULT_PARSER, locate_pipeline

TEXTS = ["DER WIRT IST EIN LÜGNER", "", "Die Gäste:innen wurden betrogen.", "Es regnet."]


@pytest.fixture(scope="module")
def blank():
    nlp = spacy.blank("de")
    nlp.add_pipe("kippwort")
    return nlp


def test_it_gives_the_analysers_record_and_a_span_group(blank, analyzer):
    assert [doc._.kippwort for doc in blank.pipe(TEXTS)] == list(analyzer.pipe(TEXTS))
    doc = blank(TEXTS[0])
    assert [(span.text, span.label_) for span in doc.spans["kippwort"]] == [("WIRT", "target")]


def test_it_leaves_the_rest_of_a_pipeline_alone(analyzer):
    nlp = spacy.load(locate_pipeline(DEFAULT_PARSER))
    before = [doc.to_json() for doc in nlp.pipe(TEXTS)]
    nlp.add_pipe("kippwort", first=True)
    docs = list(nlp.pipe(TEXTS))
    assert [{key: value for key, value in doc.to_json().items() if key != "spans"} for doc in docs] == before
    assert [doc._.kippwort for doc in docs] == list(analyzer.pipe(TEXTS))


def test_it_survives_workers_docbin_and_pickling(blank, analyzer):
    expected = list(analyzer.pipe(TEXTS))
    stored = DocBin(docs=blank.pipe(TEXTS, n_process=2, batch_size=1), store_user_data=True).to_bytes()
    assert [doc._.kippwort for doc in DocBin().from_bytes(stored).get_docs(blank.vocab)] == expected
    assert pickle.loads(pickle.dumps(blank))(TEXTS[0])._.kippwort == expected[0]


def test_a_doc_made_from_a_span_has_no_stale_record(blank):
    assert blank("Es regnet. Der Wirt lügt.")[3:].as_doc(copy_user_data=True)._.kippwort is None


def test_a_pipeline_saved_in_format_1_opens_with_its_lexicon():
    saved = Path(__file__).with_name("pipeline_format_1")
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(saved / "config.cfg"))
    nlp.from_disk(saved, exclude=["vocab", "tokenizer"])
    doc = nlp("Der Wirt ist ein Knorz.")
    assert [(cue.lemma, cue.prior) for cue in doc._.kippwort.cues] == [("Knorz", -2)]
    assert [span.text for span in doc.spans["cast"]] == ["Wirt"]


def test_a_saved_pipeline_holds_its_lexicon(tmp_path):
    (own := tmp_path / "own.tsv").write_text("lemma\tvalue\nKnorz\t-2\n")
    nlp = spacy.blank("de")
    nlp.add_pipe("kippwort", config={"lexicons": [str(own)], "spans_key": "cast"})
    nlp.to_disk(tmp_path / "saved")
    own.unlink()
    doc = spacy.load(tmp_path / "saved")("Der Wirt ist ein Knorz.")
    assert [span.text for span in doc.spans["cast"]] == ["Wirt"]
