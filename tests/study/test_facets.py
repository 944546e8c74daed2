from datetime import date

import pytest

from kippwort.errors import InputError
from kippwort.study.facets import Column


def test_slashes_are_read_by_the_dates_that_allow_one_order(study, record):
    def days(*written, **options):
        return [seen.day for seen in study([record("Hallo", datum=each) for each in written], **options).texts]

    assert days("01/02/2024", "01/31/2024")[0] == date(2024, 1, 2)
    assert days("01/02/2024", "31/01/2024")[0] == date(2024, 2, 1)
    assert days("01/02/2024", order="month-first") == [date(2024, 1, 2)]
    with pytest.raises(InputError, match=r"'01/02/2024'.*--dates day-first"):
        days("01/02/2024", "03/04/2024")


def test_unreadable_dates_are_reported(study, record, capsys):
    study([record("Hallo", datum=each) for each in ("1.3.2024", "gestern", "")])
    assert "1 dates such as 'gestern'" in capsys.readouterr().err


def test_groups_merge_across_case_and_spacing(study, record):
    records = [record("Hallo", Partei=each) for each in ("SPD", "spd ", "SPD", "FDP", None)]
    assert [seen.group for seen in study(records).texts] == ["SPD", "SPD", "SPD", "FDP", ""]


def test_a_column_reaches_into_nested_json(record):
    assert Column("user.screen_name").cell(record("Hallo", user={"screen_name": "nutzer42"})) == "nutzer42"


def test_the_identifier_can_be_the_group(study, record):
    assert [seen.group for seen in study([record("Hallo", 7), record("Hallo", "b")], by="ID").texts] == ["7", "b"]


def test_a_stray_date_does_not_stretch_the_periods(study, record):
    written = ["1970-01-01", *(f"2024-03-{day:02}" for day in range(1, 31))]
    calendar = study([record("Hallo", datum=each) for each in written]).facets.calendar
    assert (calendar.unit, len(list(calendar.periods()))) == ("day", 30)
    spread = study([record("Hallo", datum=f"{year}-03-01") for year in range(1950, 2025, 5)]).facets.calendar
    assert (spread.unit, spread.days[0].year) == ("year", 1950)
