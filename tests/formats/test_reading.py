import codecs
import datetime
import gzip
import json
import random

import pytest
import xlsxwriter

from kippwort.errors import InputError
from kippwort.formats import read_table

NAMES = ("id", "text", "datum")
TEXTS = ["Die Bahn ist, ehrlich, blöd.", "Schön; „so“ nicht\nweiter", "Der Bürgermeister lügt."]
COMMAS = 'id,text\n1,"Die Bahn ist, ehrlich, blöd."\n2,"Schön; „so“ nicht\nweiter"\n3,Der Bürgermeister lügt.\n'
SEMICOLONS = 'id;text\n1;Die Bahn ist, ehrlich, blöd.\n2;"Schön; „so“ nicht\nweiter"\n3;Der Bürgermeister lügt.\n'
OBJECTS = [{"id": number, "text": text} for number, text in enumerate(TEXTS, 1)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="posts.csv", names=NAMES, **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        with read_table(path, names, **options) as table:
            return table, list(table.all_rows())

    return read


def cells(rows):
    return [list(row.cells.values()) for row in rows]


SAVED = {
    "clean.csv": COMMAS,
    "semicolons.csv": SEMICOLONS,
    "windows.csv": SEMICOLONS.encode("cp1252"),
    "mac.csv": SEMICOLONS.encode("mac_roman"),
    "mark.csv": COMMAS.encode("utf-8-sig"),
    "unicode.txt": SEMICOLONS.replace(";", "\t").replace("Schön\t", "Schön;").encode("utf-16"),
    "big-endian.csv": codecs.BOM_UTF16_BE + COMMAS.encode("utf-16-be"),
    "no-mark.csv": COMMAS.encode("utf-16-le"),
    "packed.CSV.gz": gzip.compress(COMMAS.encode()),
    "title.csv": "Export vom 1.3.2024, alle Quellen\n\n" + SEMICOLONS,
    "padded-title.csv": "Text;\n;\n" + SEMICOLONS,
    "details.csv": "Datum;1.3.2024\nZeilen;3\n\n" + SEMICOLONS,
    "hint.csv": "sep=;\n" + SEMICOLONS,
    "empty-rows.csv": SEMICOLONS.replace("\n3", "\n\n  \n;\n3") + ";\n;\n",
    "capitals.csv": COMMAS.replace("id,text", "ID ,TEXT "),
    "spaces.csv": COMMAS.replace("id,", "id, ").replace(',"', ', "').replace("3,", "3, "),
    "no-extension": SEMICOLONS,
    "list.json": json.dumps(OBJECTS, indent=2),
    "answer.json": json.dumps({"tags": ["a"], "data": OBJECTS, "includes": {"users": [{"id": 1}]}}),
    "by-column.json": json.dumps({"id": dict(enumerate((1, 2, 3))), "text": dict(enumerate(TEXTS))}),
    "by-row.json": json.dumps({each["id"]: {"text": each["text"]} for each in OBJECTS}),
    "list.jsonl": json.dumps(OBJECTS),
    "lines.jsonl": "\n\n".join(map(json.dumps, OBJECTS)),
    "split.json": json.dumps({"columns": ["id", "text"], "index": [0, 1, 2], "data": list(enumerate(TEXTS, 1))}),
    "values.json": json.dumps([["id", "text"], *enumerate(TEXTS, 1)]),
    "lists.json": json.dumps({"id": [1, 2, 3], "text": TEXTS}),
    "pages.jsonl": "\n".join(json.dumps({"next": "x", "data": part}) for part in (OBJECTS[:2], [], OBJECTS[2:])),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name):
    table, rows = read(SAVED[name], name)
    assert [(row.text(table.require("id")), row.text(table.require("text"))) for row in rows] == [
        (str(number), text) for number, text in enumerate(TEXTS, 1)
    ]
    assert not any(row.fault for row in rows)


@pytest.mark.parametrize("head", ["text\n", "Rohfassung\n", "Export März\n\nText\n", ""])
def test_one_column_is_not_split_at_its_commas(read, head):
    lines = ["Na gut, dann eben nicht.", "Die Bahn kommt, wie immer zu spät.", "Er lügt, sagt sie jedenfalls."]
    assert cells(read(head + "\n".join(lines))[1]) == [[line] for line in lines]


def test_a_header_of_one_word_decides_even_if_every_row_has_as_many_commas(read):
    lines = [f"Erstens,zweitens,drittens {number}" for number in range(9)]
    assert cells(read("# Export\n# 9 Zeilen\ntext\n" + "\n".join(line.replace(",", ", ") for line in lines))[1])[0] == [
        "Erstens, zweitens, drittens 0"
    ]
    assert cells(read("text\n" + "\n".join(lines))[1]) == [[line] for line in lines]


def test_a_post_that_begins_with_a_column_name_is_not_a_header(read):
    assert cells(read("Text, der mich ärgert", "post.txt")[1]) == [["Text, der mich ärgert"]]


def test_a_post_that_says_text_is_not_a_header(read):
    lines = ["Das ist der erste Beitrag.", "Text", "Das ist der dritte Beitrag."]
    assert cells(read("\n".join(lines), "posts.txt")[1]) == [[line] for line in lines]


def test_a_value_that_is_also_a_column_name_makes_no_header(read):
    table, rows = read("Lauf;Art;Wortlaut\n1;Text;Die Bahn ist blöd.\n2;Text;Der Bus auch.\n")
    assert (table.columns, len(rows)) == (("Lauf", "Art", "Wortlaut"), 2)
    assert len(read("Idiot\nHeld\nLügner\nText\nOpfer\n")[1]) == 5


def test_a_table_without_header_keeps_its_first_row(read):
    table, rows = read("Idiot\t-3\nHeld\t2\n", "words.tsv")
    assert (table.has_header, table.columns, cells(rows)) == (False, ("1", "2"), [["Idiot", "-3"], ["Held", "2"]])
    assert cells(read("Idiot\nHeld\n")[1]) == [["Idiot"], ["Held"]]
    assert cells(read("text\nHeld\n", header=False)[1]) == [["text"], ["Held"]]


def test_unknown_column_names_are_still_a_header(read):
    table, rows = read("Lauf;Wortlaut\n1;Die Bahn ist blöd.\n2;Der Bus auch.\n")
    assert (table.columns, len(rows)) == (("Lauf", "Wortlaut"), 2)


def test_quotation_marks_in_an_unquoted_tsv_swallow_no_rows(read):
    texts = ['"Nie wieder', "mittendrin", 'sagte er"', '"Toll" ist anders', '"offen']
    _, rows = read("id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts)), "posts.tsv")
    assert [(row.cells["text"], row.fault) for row in rows] == [(text, "") for text in texts]


def test_broken_rows_are_numbered_and_cost_no_other_row(read):
    _, rows = read('id,text\n1,"zwei\nZeilen"\n2,zu,viele\n3,"offen\n4,gut\n5,"auch gut"\n6,"abgeschni')
    assert [(row.number, bool(row.fault)) for row in rows] == [
        (2, False), (4, True), (5, True), (6, False), (7, False), (8, True),
    ]  # fmt: skip


def test_iterating_stops_at_a_broken_row(tmp_path):
    (path := tmp_path / "posts.jsonl").write_text('{"text": "gut"}\n{"text": "ab')
    with read_table(path) as table, pytest.raises(InputError, match=r"line 2: it is not valid JSON"):
        list(table)


def test_the_first_umlaut_decides_the_encoding_however_late(read):
    content = "id;text\n" + "1;nur ASCII hier\n" * 20_000 + "2;Lügner\n"
    assert read(content.encode("cp1252"))[1][-1].cells["text"] == "Lügner"


def test_half_an_emoji_does_not_garble_the_umlauts(read):
    content = "text\nSchön ".encode() + "😀".encode()[:2] + "\nÜble Lügner".encode() * 10
    assert cells(read(content)[1]) == [["Schön \ufffd"], *[["Üble Lügner"]] * 10]


def test_workbook_with_title_dates_and_a_second_sheet(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "posts.xlsx", {"default_date_format": "dd.mm.yyyy"}) as workbook:
        workbook.add_worksheet("Info").write_column(0, 0, ["Erstellt", "heute"])
        workbook.add_worksheet("Leer")
        sheet = workbook.add_worksheet("Posts")
        sheet.write(1, 0, "Export")
        sheet.write_row(3, 0, ["ID", "Datum", "Text"])
        sheet.write_row(5, 0, [7, datetime.date(2024, 3, 1), TEXTS[1]])
    _, rows = read(None, "posts.xlsx")
    assert [(row.number, row.cells) for row in rows] == [(6, {"ID": 7, "Datum": "2024-03-01", "Text": TEXTS[1]})]
    with pytest.raises(InputError, match="Info, Leer, Posts"):
        read(None, "posts.xlsx", sheet="Daten")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("noise.csv", random.Random(0).randbytes(5000), "not a text file"),
        ("zeros.txt", bytes(5000), "not a text file"),
        ("cut.csv.gz", gzip.compress(COMMAS.encode())[:-12], "cut off"),
        ("cut.xlsx", b"PK\x03\x04" + bytes(50), "not a readable Excel"),
        ("cut.parquet", b"PAR1\x15" + bytes(50), "cut off"),
        ("cut.json", json.dumps(OBJECTS)[:-20], "cut off"),
        ("paper.pdf", b"%PDF-1.7\n", "Save it as text"),
        ("absent.csv", None, "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value[-8:] else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)
