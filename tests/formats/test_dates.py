from datetime import date

import pytest

from kippwort.formats.dates import parse_date, timestamp


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-05", "2024-03-05T23:30:00+02:00", "2024-03-05 08:00", "2024/03/05", "20240305", "05.03.2024"),
        *(
            "5.3.24",
            "Di, 05.03.2024 14:30 Uhr",
            "5. März 2024",
            "5. März 2024 9:20 PM GMT+1",
            "05. Mrz 24",
            "Di 5 Mär 2024",
            "March 5, 2024",
            "5 Mar 2024",
        ),
        *("Tue Mar 05 10:19:24 +0000 2024", "Tue, 05 Mar 2024 10:19:24 GMT", "45356", "45356,5", "1709640000"),
        *("1709640000000", "05/03/2024", "2024-03-05T10:19:24.000Z"),
        *(
            "10.30 Uhr, 5. März 2024",
            "10.30 Uhr, 5.3.24",
            "5. März 2024 um 14 Uhr",
            "5. März 2024, 14.30",
            "5.3.24 10.30",
        ),
        *("202403051015", "20240305101500", "2024030510", "20240305T101500Z", "1709640000000000", "1709640000.5"),
        *("Dienstag 5. März 2024", "March 5, 2024 Tuesday 9:20 AM GMT", "Dienstag, den 5. Maerz 2024", "5 mars 2024"),
        *(
            "March 5th, 2024 at 9pm",
            "05-Mar-2024",
            "05-Mar-24",
            "2024-03-05 10:19:24 CET",
            "Di, 2024-03-05",
            "5. 3. 2024",
        ),
        *("Tue Mar 05 2024 10:19:24 GMT+0100", "05.03.2024 | 10:15 Uhr", "5. März 2024 - 10:15", "2024 March 5"),
    ],
)
def test_spellings_of_one_day(written):
    assert parse_date(written, "day-first") == date(2024, 3, 5)


@pytest.mark.parametrize(
    "written",
    [
        *(
            "gestern",
            "31.02.2024",
            "12:30",
            "2024",
            "7",
            "9" * 400,
            "6. März um 14 Uhr",
            "6. März, 14:30",
            "6. März 14.30",
        ),
        *(
            "März 2024",
            "6.3. 14:30",
            "6.3. 14 Uhr",
            "24-03-05",
            "1764900000000395951",
            "123456789",
            "vor 3 Tagen 5 Stunden",
        ),
        *("1.3.2024 - 5.3.2024", "30. Februar 2024", "KW 10 2024", "202413051015", "6. März 9.30"),
    ],
)
def test_what_is_no_day(written):
    assert parse_date(written, "day-first") is None


@pytest.mark.parametrize(
    "value",
    [
        "Wed Mar 06 00:30:05 +0100 2024",
        "2024-03-06T00:30:05+0100",
        "2024-03-05T23:30:05.120Z",
        1709681405.0,
        "1709681405",
        1709681405321,
    ],
)
def test_a_platforms_time_is_given_in_utc(value):
    assert timestamp(value) == "2024-03-05T23:30:05+00:00"
