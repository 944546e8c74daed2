import pytest

import kippwort
from kippwort.errors import InputError
from kippwort.ranking import actor_loads


@pytest.fixture(scope="module")
def load():
    analyzer = kippwort.Analyzer()
    return lambda phrase: next(actor_loads(analyzer, [phrase]))


def test_a_phrase_adds_up_its_words(load):
    parts = load("eine brutale Nachbarin").value + load("eine Betrügerin").value
    assert load("eine brutale Betrügerin").value == pytest.approx(parts)
    assert parts < load("ein lauter Angeber").value < 0


def test_degree_words_scale_the_load(load):
    values = [load(f"ein {degree}korrupter Beamter").value for degree in ("sehr ", "", "etwas ", "nicht ")]
    assert values[0] < values[1] < values[2] < values[3] == 0


def test_denied_blame_is_none_and_denied_praise_is_blame(load):
    assert load("kein Lügner").value == 0
    assert load("kein ehrlicher Politiker").value < 0 < load("ein ehrlicher Politiker").value


@pytest.mark.parametrize(
    "phrase", ["die misshandelte Bevölkerung", "die verängstigten Kinder", "der verletzte Rentner"]
)
def test_victims_carry_no_load(load, phrase):
    assert (load(phrase).value, load(phrase).role) == (0, "victim")


@pytest.mark.parametrize("adjective", ["wehrlose", "überlastete", "hochverschuldete", "insolvente"])
def test_what_an_actor_suffers_adds_no_load_however_the_reader_takes_it(load, adjective):
    assert load(f"{adjective} Netzbetreiber").value == 0
    assert load(f"der {adjective} Betrüger").value == load("der Betrüger").value < 0


@pytest.mark.parametrize("phrase", ["die gute Botschaft", "die schlechte Botschaft", "der furchtbare Tisch"])
def test_things_carry_no_load(load, phrase):
    assert load(phrase) == (0, "", "", "")


@pytest.mark.parametrize("phrase", ["korrupte Politiker", "dreckige Ratte", "die sture Merkel", "der wütende Kunde"])
def test_fragments_are_read_as_actor_phrases(load, phrase):
    assert load(phrase).value < 0


def test_praise_does_not_offset_blame(load):
    assert load("ein großartiger Betrüger").value <= load("ein Betrüger").value < 0
    assert (load("der schlechte Retter").role, load("der schlechte Retter").note) == ("target", "mixed")


def test_scare_quotes_withhold_praise(load):
    assert load("die Retter").value > 0
    assert (load("die „Retter“").value, load("die „Retter“").note) == (0, "quoted")


def test_the_command_sorts_and_keeps_other_columns(run, write):
    table = "Meine Liste\nPHRASE;value\nder ehrliche Händler;1\n\nder brutale Mörder;2\nder faule Schüler;3\n"
    rows = run("rank", write("phrases.csv", table, "cp1252"))
    assert [(row["rank"], row["actor"], row["input_value"]) for row in rows] == [
        ("1", "Mörder", "2"),
        ("2", "Schüler", "3"),
        ("3", "Händler", "1"),
    ]


def test_bad_input_is_refused(run, write):
    with pytest.raises(InputError, match="no phrases"):
        run("rank", write("empty.txt", "\n"))
    path = write("phrases.txt", "ein Lügner\n")
    with pytest.raises(InputError, match="overwritten"):
        run("rank", path, "-o", path)
