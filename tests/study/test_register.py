from datetime import date
from itertools import combinations

import pytest

from kippwort.study.register import _rows, register

POLITICS = "Die SPD tagt."


@pytest.fixture
def actor(table, record):
    def actor(text, day=None, others=(POLITICS,), **design):
        return table("portrayals", [record(text, date=day), *others], **design)[0]["actor"]

    return actor


@pytest.mark.parametrize(
    ("text", "day", "expected"),
    [
        ("Der [Kanzler] lügt.", "2023-05-01", "Olaf Scholz"),
        ("Der [Kanzler] lügt.", "2025-06-01", "Friedrich Merz"),
        ("Die [Kanzlerin] lügt.", "2019-05-01", "Angela Merkel"),
        ("Die [Kanzlerin] lügt.", "2023-05-01", "Bundeskanzlerin"),
        ("Der [Kanzler] lügt.", None, "Bundeskanzler"),
        ("Der [Kanzler] lügt.", "2040-01-01", "Bundeskanzler"),
        ("Kanzler Scholz kam. Der [Kanzler] lügt.", None, "Olaf Scholz"),
        ("Merz sagt es so: Der [Kanzler] lügt.", None, "Bundeskanzler"),
        ("Kanzler Nehammer kam. Der [Kanzler] lügt.", "2023-05-01", "Karl Nehammer"),
        ("Der [Kanzler] trifft Nehammer und lügt.", "2023-05-01", "Bundeskanzler (Österreich)"),
        ("Der frühere [Kanzler] lügt.", "2023-05-01", "Bundeskanzler"),
        ("Der [Wirtschaftsminister] lügt.", "2023-05-01", "Robert Habeck"),
        ("Der bayerische [Wirtschaftsminister] lügt.", "2023-05-01", "Wirtschaftsminister"),
        ("In Hessen lügt der [Wirtschaftsminister] dreist.", "2023-05-01", "Wirtschaftsminister"),
        ("Die [Ampel] lügt.", "2023-05-01", "Bundesregierung"),
        ("Die [Ampelkoalition] lügt.", "2025-08-01", "Ampel"),
        ("Die [Ampel] in Mainz lügt.", "2023-05-01", "Ampel"),
        ("Die [GroKo] lügt.", "2019-05-01", "Bundesregierung"),
        ("Die [Regierung] lügt.", None, "Bundesregierung"),
        ("Die vorherige [Bundesregierung] lügt.", "2023-05-01", "Frühere Bundesregierung"),
        ("Das Erbe der unionsgeführten [Regierung] ist Murks.", "2023-05-01", "Unionsgeführte Bundesregierung"),
        ("Die [Koalition] von CDU und FDP log.", "2023-05-01", "Koalition"),
        ("Die [Regierung] in Budapest lügt.", None, "Regierung"),
        ("Die ungarische Regierung tagt. Die [Regierung] lügt.", None, "Regierung"),
        ("[Regierungen=Regierung] lügen.", None, "Regierung"),
        ("Die [Union] lügt.", None, "CDU/CSU"),
        ("Die Europäische Union tagt. Die [Union] lügt.", None, "Union"),
        ("[Trainer Scholz] lügt.", None, "Scholz"),
        ("Peter Scholz kam. [Scholz] lügt.", None, "Peter Scholz"),
    ],
)
def test_an_office_or_nickname_is_resolved_only_where_that_is_settled(actor, text, day, expected):
    assert actor(text, day) == expected


def test_the_corpus_tells_the_country(actor):
    austria = ["Die ÖVP tagt.", "Die SPÖ tagt."]
    assert actor("Der [Kanzler] lügt.", "2023-05-01", austria) == "Karl Nehammer"
    assert actor("Die [Grünen] lügen.", None, austria) == "Grüne (Österreich)"
    assert actor("Der [Bundesrat] lügt.", None, ["Die SVP tagt."]) == "Bundesrat (Schweiz)"
    assert actor("Der [Kanzler] lügt.", "2023-05-01", [*austria, POLITICS]) == "Bundeskanzler"
    assert actor("Die [Regierung] lügt.", None, ()) == "Regierung"


def test_a_day_for_undated_texts(actor):
    assert actor("Die [Ampel] lügt.", as_of=date(2023, 5, 1)) == "Bundesregierung"


@pytest.mark.parametrize(
    ("name", "day", "level", "expected"),
    [
        ("Habeck", None, "party", "Grüne"),
        ("Kanzler", "2023-05-01", "party", "SPD"),
        ("Wagenknecht", "2020-05-01", "party", "Die Linke"),
        ("Wagenknecht", "2024-05-01", "party", "BSW"),
        ("Wagenknecht", None, "party", "Sahra Wagenknecht"),
        ("Habeck", "2023-05-01", "government", "Bundesregierung"),
        ("Habeck", "2020-05-01", "government", "Robert Habeck"),
        ("Lindner", "2025-01-01", "government", "Christian Lindner"),
        ("Kanzleramt", None, "government", "Bundesregierung"),
    ],
)
def test_rolling_up(actor, name, day, level, expected):
    assert actor(f"So ist [{name}]: korrupt.", day, roll_up=level) == expected


def test_a_watched_name_keeps_its_own_row(actor):
    assert actor("[Habeck] lügt.", roll_up="party", watchlist=["Robert Habeck"]) == "Robert Habeck"
    assert actor("Die [Ampelkoalition] lügt.", "2023-05-01", watchlist=["Ampel"]) == "Ampel"


def test_no_name_means_two_actors_of_one_country():
    for key, senses in register().senses.items():
        countries = [sense.listed.country for sense in senses]
        assert len(countries) == len(set(countries)), key


def test_no_office_has_two_holders_at_once():
    terms = [(row["to"], row["from"], row["until"] or "9") for row in _rows("ties") if row["tie"] == "holds"]
    assert all(start < end for _, start, end in terms)
    assert not [
        (one, other)
        for one, other in combinations(terms, 2)
        if one[0] == other[0] and max(one[1], other[1]) < min(one[2], other[2])
    ]


def test_every_name_is_found_in_a_text(table):
    german = [each for each in register().actors.values() if each.country in ("DE", "")]
    cases = [(written, each.name) for each in german for written in (each.name, *each.aliases)]
    rows = table("portrayals", [f"So ist [{written}]: korrupt." for written, _ in cases])
    assert not [(case, row["actor"]) for case, row in zip(cases, rows, strict=True) if row["actor"] != case[1]]
