import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kippwort.errors import InputError
from kippwort.files import check_output
from kippwort.formats import FORMATS, read_table, write_table

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@nutzer lügt", "{=1+1}", "<r>&</r>"]


def read_back(path):
    with read_table(path, ("id", "text")) as table:
        return list(table)


@pytest.mark.parametrize("suffix", [*FORMATS, "csv.gz"])
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text('aä ß,;"\t\n=@-😀\u2028'), max_size=6))
def test_every_format_round_trips(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.mktemp("table") / f"out.{suffix}"
    texts = [f"x{text}" for text in texts] + FORMULAS
    write_table(path, ("id", "text"), enumerate(texts))
    assert [(row.text("id"), row.text("text")) for row in read_back(path)] == [
        (str(number), text.strip()) for number, text in enumerate(texts)
    ]


def test_formulas_are_guarded_in_csv_but_numbers_are_not(tmp_path):
    write_table(path := tmp_path / "out.csv", ["=x"], [["=1+1"], [" @a"], [-1.5], ["-1,5"]])
    rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert [row[0] for row in rows] == ["'=x", "'=1+1", "' @a", "-1.5", "-1,5"]


def test_excel_keeps_long_identifiers_and_says_what_it_cut(tmp_path, capsys):
    write_table(path := tmp_path / "out.xlsx", ("id", "text"), [(1234567890123456789, "a" * 40_000)])
    (row,) = read_back(path)
    assert (row.cells["id"], len(row.cells["text"]), row.cells["text"][-3:]) == ("1234567890123456789", 32_767, "[…]")
    assert "1 cells" in capsys.readouterr().err


def test_parquet_takes_a_type_that_fits_the_whole_column(tmp_path):
    rows = [(1, 1, None)] * 10_001 + [("x", 0.5, {"a": 1})]
    write_table(path := tmp_path / "out.parquet", ("id", "value", "nested"), rows)
    first, *_, last = read_back(path)
    assert (first.cells, last.cells["nested"]) == ({"id": "1", "value": 1.0, "nested": None}, '{"a": 1}')


def test_json_lines_hold_nothing_that_steers_a_terminal(tmp_path):
    text = "\x1b[2J\x9b\u202e\ud83d"
    write_table(path := tmp_path / "out.jsonl", ["text"], [[text]])
    assert path.read_bytes().isascii()
    assert json.loads(path.read_text()) == {"text": text}


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_failed_write_leaves_the_earlier_file_alone(tmp_path, suffix):
    def rows():
        yield ["gut"]
        raise InputError("broken")

    (path := tmp_path / f"out.{suffix}").write_text("earlier")
    with pytest.raises(InputError):
        write_table(path, ["text"], rows())
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "earlier")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("format", FORMATS)
def test_a_full_disk_is_an_error(format):
    with pytest.raises(OSError, match="No space left"):
        write_table(Path("/dev/full"), ["text"], [["gut"]], format)


def test_an_input_is_never_the_output(tmp_path):
    (source := tmp_path / "posts.csv").write_text("text")
    (link := tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(InputError, match="also an input"):
        check_output(link, source)
