from hypothesis import given, settings
from hypothesis import strategies as st

from kippwort.report import overview, quotes
from kippwort.study.quotations import quotation

FILLER = st.text("ab .\n😀", max_size=400)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(FILLER, FILLER, st.integers(0, 40))
def test_a_quotation_marks_its_evidence_and_is_made_of_the_text(record, before, between, times):
    analysis = record(f"{before * times} [Minister] {between * times} lügt")
    pieces = quotation(analysis.text, analysis.portrayals)
    assert [piece for piece in pieces if piece[1]] == [("Minister", "actor"), ("lügt", "cue")]
    quoted = "".join(text for text, _ in pieces)
    assert len(quoted) < 700
    assert all(part.strip() in analysis.text for part in quoted.split("…"))


def test_a_long_text_is_quoted_by_its_sentence(record):
    analysis = record("Das ist ein Satz davor. " * 30 + "Am 3. Mai sagte Dr. [Müller], was er will: lügen")
    quoted = "".join(text for text, _ in quotation(analysis.text, analysis.portrayals))
    assert quoted == "… Am 3. Mai sagte Dr. Müller, was er will: lügen"


def test_limits_drop_quotations_but_no_counts_and_spare_small_groups(study, record, monkeypatch):
    monkeypatch.setattr(quotes, "MOST_QUOTATIONS", 4)
    monkeypatch.setattr(quotes, "_MOST_HOSTILE_TEXTS", 0)
    monkeypatch.setattr(overview, "MOST_GROUPS", 3)
    sources = ["groß"] * 50 + ["mittel"] * 2 + ["klein", "winzig"]
    data = overview.Overview(
        study([record(f"Zum {n}. Mal: der [Minister] lügt", n, source=each) for n, each in enumerate(sources)])
    ).to_dict()
    assert data["groups"] == ["groß", "mittel", None]
    assert data["mentions"][3::4] == [50, 2, 2]
    assert sorted(sources[number] for number, *_ in data["quotes"]) == ["groß", "klein", "mittel", "winzig"]


def test_many_actors_that_share_a_last_word_stay_apart(study):
    names = [
        f"{first}{second}{third}ische Regierung"
        for first in "BDFGKLMNPT"
        for second in "aeiou"
        for third in "bdfgklmnpt"
    ]
    assert len(overview.Overview(study([f"Die [{name}] lügt" for name in names])).to_dict()["actors"]) == len(names)
