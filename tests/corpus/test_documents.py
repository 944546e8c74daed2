import json

import pytest

from kippwort.corpus.documents import Inputs, Intake
from kippwort.errors import InputError
from kippwort.formats import ERROR
from kippwort.results import Document

POST = "Der Minister hat uns belogen."


def documents(tmp_path, content, name="posts.csv", **options):
    (tmp_path / name).write_text(content, encoding="utf-8")
    return [entry.document for entry in Inputs([tmp_path / name], **options)]


@pytest.mark.parametrize("column", ["Text", "full_text", "Beitrag", "KOMMENTAR", "Rohfassung"])
def test_the_text_is_found_by_name_or_as_the_only_running_text(tmp_path, column):
    found = documents(tmp_path, f"Nr;Zeit;{column}\n7;Mo 4 Mär 2024 12:00;{POST}\n")
    assert found == [Document(POST, "7", {"Nr": "7", "Zeit": "Mo 4 Mär 2024 12:00"})]


def test_two_columns_of_text_are_listed_until_one_is_named(tmp_path):
    content = f"Frage;Antwort\nWas hat er denn getan?;{POST}\n"
    with pytest.raises(InputError, match=r"Name one with --text:\n  Frage: Was hat.*\n  Antwort: Der Minister"):
        documents(tmp_path, content)
    assert documents(tmp_path, content, text="antwort")[0].text == POST


def test_a_named_column_must_exist(tmp_path):
    with pytest.raises(InputError, match="no column 'partei'. Its columns are: id, text"):  # noqa: RUF043
        documents(tmp_path, f"id,text\n1,{POST}\n", required=["partei"])


def test_an_empty_text_is_a_document_and_a_broken_row_says_why(tmp_path):
    empty, broken, good = documents(tmp_path, f"id,text\n1,\n2,zu,viele\n3,{POST}\n")
    assert (empty, good) == (Document("", "1", {}), Document(POST, "3", {}))
    assert broken.meta == {"3": "viele", ERROR: "it has 3 cells, but the table has 2 columns"}


def test_a_text_file_is_a_text_a_line_unless_it_is_taken_whole(tmp_path):
    content = f"{POST}\n\nNa, und?\n"
    assert documents(tmp_path, content, "posts.txt") == [Document(POST, 1), Document("Na, und?", 3)]
    assert [each.text for each in documents(tmp_path, content, "posts.txt", whole=True)] == [content]


def test_in_a_folder_each_text_file_is_one_text_and_a_bad_one_costs_no_other(tmp_path):
    (tmp_path / "blog").mkdir()
    (tmp_path / "blog" / "a.txt").write_bytes("Schön\nund gut".encode("cp1252"))
    (tmp_path / "b.txt").write_bytes(bytes(99))
    (tmp_path / "c.csv").write_text(f"text\n{POST}\n")
    (tmp_path / "d.png").write_text("PNG")
    (tmp_path / ".hidden.txt").write_text(POST)
    tally = Intake()
    binary, text, row = (entry.document for entry in Inputs([tmp_path]).entries(tally))
    assert "not a text file" in binary.meta[ERROR]
    assert text == Document("Schön\nund gut", "blog/a.txt", {"folder": "blog"})
    assert row == Document(POST, 1, {"file": "c.csv"})
    assert list(tally.messages()) == [f"Passed over 1 file, {tmp_path / 'd.png'}: neither text nor tables."]


def test_a_chat_export_with_texts_in_parts(tmp_path):
    export = {"name": "Kanal", "messages": [{"id": 4, "text": ["Er ", {"type": "bold", "text": "lügt"}]}]}
    assert documents(tmp_path, json.dumps(export), "result.json") == [Document("Er lügt", 4)]


@pytest.mark.parametrize(("field", "value"), [("role", "hero"), ("value", "high"), ("actor", None), ("end", 999)])
def test_a_damaged_record_is_refused(tmp_path, record, field, value):
    saved = record("Der [Minister] lügt").to_dict()
    saved["portrayals"][0][field] = value
    with pytest.raises(InputError, match=r"line 1: not a record"):
        documents(tmp_path, json.dumps(saved), "saved.jsonl")


def test_a_saved_record_keeps_any_identifier(tmp_path, record):
    saved = record("Der [Minister] lügt", 1.5, tags=["a"])
    assert documents(tmp_path, json.dumps(saved.to_dict()), "saved.jsonl") == [Document(saved.text, 1.5, saved.meta)]


def test_a_record_of_a_later_format_is_refused(tmp_path):
    record = {"format": 99, "text": POST, "cues": [], "portrayals": []}
    with pytest.raises(InputError, match=r"line 1.*format 99"):
        documents(tmp_path, json.dumps(record), "saved.jsonl")
