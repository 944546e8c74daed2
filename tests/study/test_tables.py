import csv
import json
from dataclasses import replace

import networkx
import pytest
from typer.testing import CliRunner

from kippwort.cli.app import app
from kippwort.results import Provenance


@pytest.fixture
def debate(record):
    return [
        *[record("Die [SPD] ist feige", party="BÜNDNIS 90/DIE GRÜNEN")] * 2,
        record("Die [Sozialdemokraten] sind faul", party="BÜNDNIS 90/DIE GRÜNEN"),
        record("Die [Grünen] sind naiv", party="SPD"),
        record("Merz nennt die [Grünen] naiv", party="SPD", speaker="Merz"),
        record("Vielleicht ist die [FDP] faul", party="SPD", voice="hypothetical"),
        record("Es regnet", party="<&\x01>"),
    ]


@pytest.fixture
def analyze(tmp_path):
    def analyze(records, output, *options):
        (path := tmp_path / "records.jsonl").write_text("".join(json.dumps(each.to_dict()) + "\n" for each in records))
        CliRunner().invoke(
            app, ["analyze", str(path), "-o", str(tmp_path / output), *map(str, options)], catch_exceptions=False
        )
        return tmp_path / output

    return analyze


def test_who_attacks_whom(table, debate):
    assert [tuple(row.values())[:6] for row in table("attacks", debate)] == [
        ("BÜNDNIS 90/DIE GRÜNEN", "SPD", 3, 2.0, "feige (2); faul (1)", "writer"),
        ("Friedrich Merz", "Grüne", 1, 2.0, "naiv (1)", "reported"),
        ("SPD", "Grüne", 1, 2.0, "naiv (1)", "writer"),
    ]


def test_the_graph_joins_a_group_with_its_actor(analyze, debate, record):
    path = analyze([*debate, record("Die [FDP] lügt", party="<&\x01>")], "attacks.graphml", "--table", "attacks")
    graph = networkx.read_graphml(path)
    assert set(graph.edges(data="weight")) == {
        ("Grüne", "SPD", 3), ("SPD", "Grüne", 1), ("Friedrich Merz", "Grüne", 1), ("<&\ufffd>", "FDP", 1),
    }  # fmt: skip
    assert graph.graph["made_with"] == "kippwort 1.0, reader small, lexicon abc"


def test_groups(table, debate):
    rows = table("groups", debate, by="party")
    assert [(row["party"], row["texts"], row["attacked"], row["quoted"], row["correction"]) for row in rows][::3] == [
        ("(all)", 7, 4, 2, "uncorrected"), ("SPD", 3, 1, 2, "uncorrected"),
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["portrayals", "actors", "groups", "attacks"])
def test_tables_tell_what_made_them(table, debate, name, capsys):
    assert {row["made_with"] for row in table(name, debate)} == {"kippwort 1.0, reader small, lexicon abc"}
    assert not capsys.readouterr().err
    mixed = table(name, [replace(debate[0], provenance=Provenance("1.0", "large", "abc")), *debate])
    assert "reader large" in mixed[0]["made_with"]
    assert "records are mixed" in capsys.readouterr().err


def test_a_watched_name_that_saved_records_missed_is_analysed_again(analyze, analyzer, tmp_path):
    texts = "Der Bund der Steuerzahler lügt.", "Die Tafel ist korrupt.", "Die Tafel tagt.", "Der Minister lügt."
    records = [replace(each, portrayals=()) if "Tafel" in each.text else each for each in analyzer.pipe(texts)]
    (watchlist := tmp_path / "watch.txt").write_text("Bund der Steuerzahler\nTafel\n")
    with analyze(records, "actors.csv", "--table", "actors", "--watchlist", watchlist).open(
        encoding="utf-8-sig"
    ) as file:
        rows = {row["actor"]: (row["attacked"], row["mentions"], row["made_with"]) for row in csv.DictReader(file)}
    made = str(analyzer.provenance)
    assert rows == {"Bund der Steuerzahler": ("1", "1", made), "Tafel": ("1", "2", made), "Minister": ("1", "1", made)}
