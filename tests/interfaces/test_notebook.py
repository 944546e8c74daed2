from datetime import date

import pandas as pd
import polars as pl
import pytest

import kippwort

POSTS = {
    "post": ["Der Kanzler lügt.", None, "Der Kanzler kam heute an.", "Die SPD ist korrupt."],
    "party": ["AfD", "SPD", None, "AfD"],
    "day": [date(2023, 5, 1), None, date(2023, 5, 2), date(2023, 5, 3)],
}


@pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])
def test_a_frame_gives_frames_of_its_kind(library):
    study = kippwort.Study(library.DataFrame(POSTS), date="day", period="year")
    assert {type(getattr(study, name)) for name in ("documents", "portrayals", "actors", "groups", "attacks")} == {
        library.DataFrame
    }
    assert list(study.documents["text"]) == [each or "" for each in POSTS["post"]]
    assert dict(zip(study.actors["actor"], study.actors["mentions"], strict=True)) == {"Olaf Scholz": 2, "SPD": 1}
    assert list(study.attacks["attacker"]) == ["AfD", "AfD"]


def test_missing_values_and_the_index_of_pandas():
    posts = pd.Series(["Du Idiot!", float("nan"), pd.NA, None], index=[9, 7, 5, 3], dtype=object)
    documents = kippwort.Study(posts).documents
    assert (documents.hostility > 0).to_dict() == {9: True, 7: False, 5: False, 3: False}


def test_records_files_and_lists(record, tmp_path):
    records = [record("Die [DB] lügt", 1), record("Es regnet", "b", extra={"a": 1})]
    study = kippwort.Study(records, aliases={"Bahn": ["DB"]}, watchlist=["Polizei"], library="polars")
    assert list(study.records) == records
    assert study.actors.select("actor", "attacked").rows() == [("Bahn", 1), ("Polizei", 0)]
    assert study.documents["id"].to_list() == ["1", "b"]
    (path := tmp_path / "posts.txt").write_text("Es regnet heute.\n")
    empty = kippwort.Study(path)
    assert (len(empty.documents), len(empty.attacks)) == (1, 0)
    assert empty.report(tmp_path / "report.html") == (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (pd.DataFrame(POSTS), {"by": "Quelle"}, "the data has no column 'Quelle'"),
        (pd.DataFrame(POSTS), {"period": "decade"}, "must be one of"),
        ([], {}, "no texts"),
        ([7], {}, "must be a string"),
        (7, {}, "not int"),
    ],
)
def test_faults_are_told(data, options, message):
    with pytest.raises(kippwort.InputError, match=message):
        kippwort.Study(data, **options)


def test_what_a_notebook_shows(browser, record):
    analysis = record("<img src=x> Der [Minister] lügt")
    study, page = kippwort.Study([analysis]), browser.new_page()
    for shown in (analysis, study):
        page.set_content(shown._repr_html_())
        assert page.locator("mark").all_inner_texts() == ["Minister", "lügt"]
        assert "<img src=x>" in page.inner_text("body")
    page.set_content(study.report()._repr_html_())
    report = page.frame_locator("iframe")
    report.get_by_label("Search").fill("Trainer")
    assert report.locator("#ranking").inner_text() == "No actor fits these filters."
