"""Documents, archives, folders and spreadsheets."""

import io
import json

import openpyxl
import pyarrow
import pypdf
import pytest
import xlsxwriter
from pyarrow import parquet

from kippwort.corpus.documents import Inputs
from kippwort.errors import InputError
from kippwort.formats import ERROR

POST = "Der Wirt hat uns belogen."


def test_a_word_document_is_one_text_with_its_changes_accepted(read, made):
    changed = "<w:del><w:r><w:delText>ein</w:delText></w:r></w:del><w:ins><w:r><w:t>kein</w:t></w:r></w:ins>"
    (found,) = read(made.docx("Titel", "", f"{changed}<w:r><w:t> Lügner</w:t></w:r>"), "a.docx")
    assert found.text == "Titel\n\nkein Lügner"


def test_a_page_is_one_text_without_its_menus(read):
    page = """<!DOCTYPE html><title>Blatt</title><style>p{}</style><nav>Start</nav><h1>Der
    Titel</h1><p>Er ist <b>kein</b> L&uuml;gner.<br>Nie.<script>x()</script><blockquote><p>Doch</blockquote>Ende"""
    assert [each.text for each in read(page, "a.html")] == ["Der Titel\n\nEr ist kein Lügner.\nNie.\n\n> Doch\n\nEnde"]
    assert read(page, "saved")[0].text.startswith("Der Titel")


def test_a_pdf_is_one_text(read, made):
    assert [each.text for each in read(made.pdf(["Er ist", "kein"], ["Lügner."]), "a.pdf")] == ["Er ist\nkein\nLügner."]
    with pytest.raises(InputError, match="scan"):
        read(made.pdf([]), "a.pdf")


def test_a_pdf_keeps_the_hyphens_at_the_ends_of_its_lines(read, made):
    lines = ["Der Strom-", "und Gaspreis ist un-", "ehrlich."]
    assert read(made.pdf(lines), "a.pdf")[0].text.split("\n") == lines


def test_a_pdf_is_refused_only_if_reading_it_needs_a_password(read, made):
    def locked(password):
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(made.pdf([POST])))
        writer.encrypt(password, "Verlag")
        return writer.write(io.BytesIO())[1].getvalue()

    assert read(locked(""), "a.pdf")[0].text == POST
    with pytest.raises(InputError, match="locked"):
        read(locked("geheim"), "a.pdf")


def test_a_long_text_is_read_to_its_end(read):
    assert read(text := f"{POST}\n" * 5000, "a.txt", whole=True)[0].text == text


def test_subtitles_are_one_text_without_times(read):
    subtitles = "1\n00:00:01,000 --> 00:00:02,000\nEr ist <i>kein</i>\n\n2\n00:00:02,000 --> 00:00:03,000\nLügner.\n"
    assert [each.text for each in read(subtitles, "a.srt")] == ["Er ist kein Lügner."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        pytest.param("a.html", b"<div>" * 100_000, "nested more than", id="deep"),
        ("a.sav", b"$FL2\0\0", "SPSS.*Save it as CSV"),
        ("data", b"<stata_dta>", "Stata"),
        ("a.tar", b"a.csv\0\0", "Unpack it"),
        ("a.docx", b"PK\x03\x04\0", "cut off"),
        ("a.pdf", b"%PDF-1.7\n", "damaged"),
        ("messages.html", b'<div class="page_wrap"><div class="history"><div class="message">', "Telegram.*JSON"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


def test_a_zip_archive_is_read_like_a_folder(read, made):
    inner = made.zip({"c.txt": POST, "d.docx": made.docx(POST)})
    files = {"b/a.txt": f"{POST}\nJa.", "a.csv": f"text\n{POST}", "c.zip": inner, "d.pdf": "%PDF-", "e.png": ""}
    found = read(made.zip(files), "all.zip")
    assert [(each.id, each.text) for each in found] == [
        (1, POST), ("b/a.txt", f"{POST}\nJa."), ("c.zip/c.txt", POST), ("c.zip/d.docx", POST), ("d.pdf", ""),
    ]  # fmt: skip
    assert "damaged" in found[-1].meta[ERROR] and "e.png" in read.messages[0]


@pytest.mark.parametrize(
    ("export", "place", "others"),
    [
        ("tweets.js", "data/tweets.js", ("Your archive.html", "data/README.txt", "data/like.js")),
        ("result.json", "Chat/result.json", ("Chat/files/plan.txt",)),
        ("message_1.json", "your_facebook_activity/messages/inbox/a/message_1.json", ("profile/info.json",)),
        ("android.txt", "WhatsApp Chat mit Ida.txt", ("Plan.pdf", "Notiz.txt")),
    ],
)
def test_of_a_download_only_the_posts_are_read(read, made, export, place, others):
    files = {place: made.exports[export][1], **dict.fromkeys(others, json.dumps({"text": POST}))}
    assert [each.text for each in read(made.zip(files), "download.zip")] == made.texts


def test_outputs_in_the_input_folder_are_not_read(command, tmp_path):
    (tmp_path / "posts.csv").write_text(f"text\n{POST}\n")
    assert command("analyze", tmp_path, "-o", tmp_path / "records.jsonl").returncode == 0
    records = tmp_path / "records.jsonl"
    command("report", records, "-o", tmp_path / "report.html")
    for table, suffix in (("documents", "xlsx"), ("portrayals", "csv"), ("actors", "json")):
        command("analyze", records, "--table", table, "-o", tmp_path / f"{table}.{suffix}")
    before = records.read_bytes()
    again = command("analyze", tmp_path, "-o", records)
    assert "Passed over 5 files" in again.stderr and records.read_bytes() == before
    (tmp_path / "posts.csv").unlink()
    assert [entry.saved.text for entry in Inputs([tmp_path])] == [POST]


def test_posts_that_a_spreadsheet_took_for_formulas(read):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(1, 1, ["text", "=> Du Idiot", "", "", "", "#NAME?", POST])
        sheet.write_formula(3, 1, "=-so ein Unsinn", None, "#NAME?")
        sheet.write_formula(4, 1, "=VLOOKUP(A1,B:C,2)", None, "#N/A")
        sheet.write_formula(5, 1, '=CONCAT("Na ", "und")', None, "Na und")
    found = read(saved.getvalue(), "a.xlsx")
    assert [each.meta[ERROR][:13] if ERROR in each.meta else each.text for each in found] == [
        "=> Du Idiot", "-so ein Unsinn", "a spreadsheet", "Na und", "a spreadsheet", POST,
    ]  # fmt: skip


def test_a_formula_without_a_result_and_an_id_without_its_end(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["id", "text"], [1, "=> Du Idiot"], [2, "=A1&A2"], [1764900000000395951, POST]):
        workbook.active.append(row)
    workbook.save(path := tmp_path / "a.xlsx")
    post, formula, rounded = Inputs([path])
    assert post.document.text == "=> Du Idiot" and ERROR in formula.document.meta
    assert rounded.document.id == "1.76490000000040E+18" and "lost digits" in rounded.remark


def test_nanoseconds_anywhere_in_parquet(read):
    time = pyarrow.timestamp("ns")
    columns = {
        "text": [POST],
        "took": pyarrow.array([1_000_000_001], pyarrow.duration("ns")),
        "seen": pyarrow.array([{"at": [1_000_000_001]}], pyarrow.struct([("at", pyarrow.list_(time))])),
    }
    parquet.write_table(pyarrow.table(columns), saved := io.BytesIO())
    assert read(saved.getvalue(), "a.parquet")[0].meta == {"took": "0:00:01", "seen": {"at": ["1970-01-01T00:00:01"]}}
