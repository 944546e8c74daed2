import csv

import pytest

from kippwort.build.shifters.bootstrap import LEXICON_COLUMNS, Band, lexicon_rows, precision_by_rank
from kippwort.build.shifters.labels import ShifterLabel
from kippwort.build.shifters.scores import combined, read_checks
from kippwort.errors import InputError
from kippwort.formats import write_table
from kippwort.lexicon import Lexicon
from kippwort.models.shifter_scores import TABLE, shifter_score


def rows_of(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def test_rank_check_and_export(invoke, toy, tmp_path):
    command = "shifters", "bootstrap", "--profile", toy.profile
    sheet = rows_of(invoke(*command, "--top", 24).stdout)
    assert not {row["lemma"] for row in sheet} & set(toy.gold)
    assert all(toy.truth[row["lemma"]] and row["predicted"] == "yes" for row in sheet[:8])
    assert sheet[0]["english"].endswith("*")
    assert all(toy.truth[word] for word in sheet[0]["similar_shifters"].split(", "))

    for row in sheet:
        row["verdict"] = "ja" if toy.truth[row["lemma"]] else "nein"
    sheet[0] |= {"scope": "subject", "direction": "negative"}
    checked, lexicon = tmp_path / "checked.xlsx", tmp_path / "lexicon.tsv"
    write_table(checked, list(sheet[0]), [list(row.values()) for row in sheet])
    result = invoke(*command, "--verdicts", checked, "--export", lexicon)
    assert f"{sum(row['verdict'] == 'ja' for row in sheet)} shifters from 24 of" in result.stderr
    assert not {row["lemma"] for row in rows_of(result.stdout)} & {row["lemma"] for row in sheet}
    first, second, last = (Lexicon([lexicon]).entry(sheet[rank]["lemma"], "verb") for rank in (0, 1, -1))
    assert (first.scope, first.direction) == (("subject",), "negative")
    assert "object" in second.scope
    assert not last.scope

    with pytest.raises(InputError, match="would be lost"):
        invoke(*command, "-o", checked)


def test_a_bare_yes_keeps_what_the_lexicon_knows(tmp_path):
    write_table(tmp_path / "mine.tsv", LEXICON_COLUMNS, lexicon_rows({}, {"abheilen": ShifterLabel(True)}))
    entry = Lexicon([tmp_path / "mine.tsv"]).entry("abheilen", "verb")
    assert (entry.scope, entry.direction) == (("subject",), "negative")


def test_ranking_from_no_labels(invoke, toy):
    command = "shifters", "bootstrap", "--profile", toy.profile, "--without", "gold"
    assert all(toy.truth[row["lemma"]] for row in rows_of(invoke(*command, "--top", 20).stdout))
    with pytest.raises(InputError, match="nothing to learn from"):
        invoke(*command, "--without", "dictionary")


def test_the_walk_through_needs_no_outside_data(invoke, own_cache, tmp_path, monkeypatch):
    monkeypatch.delenv("KIPPWORT_MIRROR", raising=False)
    (tmp_path / "verbs.txt").write_text("mitsummen\nwegkürzeln\n", encoding="utf-8")
    result = invoke("shifters", "bootstrap", "--profile", "de-own", "--words", tmp_path / "verbs.txt")
    assert [row["lemma"] for row in rows_of(result.stdout)] == ["wegkürzeln", "mitsummen"]
    assert not (own_cache / "data").exists()


def test_precision_by_rank():
    verdicts = {word: ShifterLabel(word in "abce") for word in "abcdefgi"}
    expected = [Band(1, 2, 2, 2), Band(3, 4, 2, 1), Band(5, 6, 2, 1), Band(7, 9, 2, 0)]
    assert precision_by_rank(list("abcdefghij"), verdicts) == expected


def test_scores_are_graded_by_classifier_and_check():
    assert combined(0.9, "yes") > combined(0.01, "yes") > 0.5 > combined(0.3, "no") > combined(0.1, "no")
    assert combined(0.4, "yes") > combined(0.4, "?") > combined(0.4, "") > combined(0.4, "no")


def test_the_shipped_scores():
    assert shifter_score("verhindern") > 0.9 > 0.1 > shifter_score("backen")
    assert shifter_score("aufloesen") == shifter_score("auflösen")
    assert shifter_score("wegdribbeln") > 0.25 > shifter_score("mitdribbeln")
    assert shifter_score("qwertz") is shifter_score("ent-") is shifter_score("") is None
    assert len(TABLE.read_text(encoding="utf-8").splitlines()) > 9000
    assert len(read_checks(TABLE)) > 1500
