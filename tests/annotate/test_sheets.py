import csv
import io

import openpyxl
import pytest

from kippwort import InputError
from kippwort.annotate.sheets import import_file
from kippwort.build.intensity.raters import read_ratings


@pytest.fixture
def rows(ratings, annotate):
    return list(csv.reader(io.StringIO(annotate("sheet", ratings.store.path, "--annotator", "Anna")), delimiter="\t"))


def saved(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def answers(task):
    return {(each.annotator, task.text(each.item)): each.answer.get("rating") for each in task.store.standing()}


@pytest.mark.parametrize(
    ("kind", "typed", "expected"),
    [
        ("ratings", [3], {"rating": "3"}),
        ("ratings", [0], {"rating": "0"}),
        ("best_worst", [2, 4], {"most": "2", "least": "4"}),
        ("misplacements", ["Down", "victim"], {"place": "down", "error": "victim"}),
        (
            "shifters",
            ["JA", "auf; Object", "negative"],
            {"shifter": "yes", "scope": "object,auf", "direction": "negative"},
        ),
        ("check", [1], {"verdict": "1"}),
    ],
)
def test_each_task_goes_to_excel_and_back(request, annotate, tmp_path, kind, typed, expected):
    task, path = request.getfixturevalue(kind), tmp_path / "sheet.xlsx"
    annotate("sheet", task.store.path, "-o", path)
    workbook = openpyxl.load_workbook(path)
    assert all(cell.data_type != "f" for row in workbook.active for cell in row)
    for column, value in enumerate(typed, 3):
        workbook.active.cell(3, column, value)
    workbook.save(path)
    annotate("import", task.store.path, path, "--annotator", "Anna")
    assert [(each.item, each.answer, each.via) for each in task.store.standing()] == [(1, expected, "sheet")]
    assert f"{task.store.name}-2\t" not in annotate("sheet", task.store.path, "--annotator", "anna")
    with pytest.raises(InputError, match="may hold someone's answers"):
        annotate("sheet", task.store.path, "-o", path)


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_a_sheet_as_people_save_it(ratings, rows, tmp_path, delimiter, encoding):
    for row, typed in zip(rows[1:], ["0", " 3,0 ", "Strongly Negative", "skip"], strict=False):
        row[2] = typed
    messy = [["Bewertungen"], [], [name.upper() for name in rows[0]], *reversed(rows[1:]), [""] * 5]
    assert import_file(ratings, saved(tmp_path / "sheet.csv", messy, delimiter, encoding), None) == 4
    expected = {"müde": "0", "stur": "3", "frech": "3", "gemein": None}
    assert answers(ratings) == {("Anna", word): rating for word, rating in expected.items()}


def test_importing_again_takes_the_sheets_edits_and_keeps_the_pages(ratings, rows, judge, tmp_path):
    rows[1][2] = rows[2][2] = "1"
    import_file(ratings, saved(tmp_path / "sheet.csv", rows), None)
    judge(ratings, "Anna", {"müde": "4"})
    rows[2][2] = "2"
    assert import_file(ratings, saved(tmp_path / "sheet.csv", rows), None) == 1
    assert answers(ratings) == {("Anna", "müde"): "4", ("Anna", "stur"): "2"}


def test_importing_again_keeps_a_correction_made_after_undo(ratings, rows, judge, tmp_path):
    rows[1][2] = "1"
    import_file(ratings, sheet := saved(tmp_path / "sheet.csv", rows), None)
    ratings.store.undo("Anna", ratings.store.latest("Anna").id)
    judge(ratings, "Anna", {"müde": "4"})
    assert (import_file(ratings, sheet, None), answers(ratings)) == (0, {("Anna", "müde"): "4"})


def test_importing_again_keeps_the_correction_of_an_answer_that_the_sheet_repeated(ratings, rows, judge, tmp_path):
    rows[1][2] = "1"
    judge(ratings, "Anna", {"müde": "1"})
    assert import_file(ratings, sheet := saved(tmp_path / "sheet.csv", rows), None) == 0
    judge(ratings, "Anna", {"müde": "4"})
    assert (import_file(ratings, sheet, None), answers(ratings)) == (0, {("Anna", "müde"): "4"})


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "tsv.gz", "jsonl", "parquet"])
def test_an_export_replaces_an_export_but_no_sheet(ratings, best_worst, judge, annotate, tmp_path, suffix):
    judge(ratings, "Anna", {"müde": "1"})
    annotate("sheet", best_worst.store.path, "-o", sheet := tmp_path / f"sheet.{suffix}")
    before = sheet.read_bytes()
    with pytest.raises(InputError, match="may hold someone's answers"):
        annotate("export", ratings.store.path, "-o", sheet)
    assert sheet.read_bytes() == before
    annotate("export", ratings.store.path, "-o", export := tmp_path / f"export.{suffix}")
    judge(ratings, "Anna", {"müde": "2"})
    annotate("export", ratings.store.path, "-o", export)
    assert read_ratings(export) == {"Anna": {"müde": 2}}


@pytest.mark.parametrize(
    ("column", "typed", "message"),
    [
        (2, "5", "'5' is no value for rating"),
        (2, "-3", "'-3' is no value"),
        (2, "2,5", "'2,5' is no value"),
        (0, "k000000-2", "the id 'k000000-2' is not from"),
        (1, "böse", "the id belongs to another row"),
    ],
)
def test_one_faulty_row_is_named_and_nothing_is_imported(ratings, rows, tmp_path, column, typed, message):
    rows[1][2] = rows[2][2] = "1"
    rows[2][column] = typed
    with pytest.raises(InputError, match=f"line 3: {message}"):
        import_file(ratings, saved(tmp_path / "sheet.csv", rows), None)
    assert answers(ratings) == {}


def test_a_sheet_needs_answers_and_a_name(ratings, rows, tmp_path):
    with pytest.raises(InputError, match="has no answers"):
        import_file(ratings, saved(tmp_path / "sheet.csv", rows), None)
    rows[1][2], rows[1][-1] = "1", ""
    with pytest.raises(InputError, match="whose answer is this"):
        import_file(ratings, saved(tmp_path / "sheet.csv", rows), None)
