from datetime import date

import pytest

from kippwort.errors import InputError
from kippwort.study.dates import parse_date
from kippwort.study.facets import Column


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-05", "2024-03-05T23:30:00+02:00", "2024-03-05 08:00", "2024/03/05", "20240305", "05.03.2024"),
        *("5.3.24", "Di, 05.03.2024 14:30 Uhr", "5. März 2024", "05. Mrz 24", "March 5, 2024", "5 Mar 2024"),
        *("Tue Mar 05 10:19:24 +0000 2024", "Tue, 05 Mar 2024 10:19:24 GMT", "45356", "45356,5", "1709640000"),
        *("1709640000000", "05/03/2024", "2024-03-05T10:19:24.000Z"),
    ],
)
def test_spellings_of_one_day(written):
    assert parse_date(written, "day-first") == date(2024, 3, 5)


@pytest.mark.parametrize("written", ["gestern", "31.02.2024", "12:30", "2024", "7", "9" * 400])
def test_what_is_no_day(written):
    assert parse_date(written, "day-first") is None


def test_slashes_are_read_by_the_dates_that_allow_one_order(study, record):
    def days(*written, **options):
        return [seen.day for seen in study([record("Hallo", datum=each) for each in written], **options)]

    assert days("01/02/2024", "01/31/2024")[0] == date(2024, 1, 2)
    assert days("01/02/2024", "31/01/2024")[0] == date(2024, 2, 1)
    assert days("01/02/2024", order="month-first") == [date(2024, 1, 2)]
    with pytest.raises(InputError, match=r"'01/02/2024'.*--dates day-first"):
        days("01/02/2024", "03/04/2024")


def test_unreadable_dates_are_reported(study, record, capsys):
    list(study([record("Hallo", datum=each) for each in ("1.3.2024", "gestern", "")]))
    assert "1 dates such as 'gestern'" in capsys.readouterr().err


def test_groups_merge_across_case_and_spacing(study, record):
    records = [record("Hallo", Partei=each) for each in ("SPD", "spd ", "SPD", "FDP", None)]
    assert [seen.group for seen in study(records)] == ["SPD", "SPD", "SPD", "FDP", ""]


def test_a_column_reaches_into_nested_json():
    assert Column("user.screen_name").cell({"user": {"screen_name": "nutzer42"}}) == "nutzer42"
