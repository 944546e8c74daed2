import pytest
from scipy.stats import binomtest

from kippwort.errors import InputError
from kippwort.study.intervals import wilson
from kippwort.study.listings import actor_listing
from kippwort.study.lists import read_aliases, read_watchlist


@pytest.fixture
def ranking(study):
    def ranking(*texts, **lists):
        columns, rows = actor_listing(study(texts, **lists))
        return [(row[0], row[columns.index("attacked")], row[columns.index("mentions")]) for row in rows]

    return ranking


def attacks(*names):
    return [f"So ist [{name}]: korrupt." for name in names]


@pytest.mark.parametrize(
    "names",
    [
        ("Bürgermeister", "Bürgermeisters", "Bürgermeistern", "BÜRGERMEISTER", "Buergermeister", "#Bürgermeister"),
        ("Anna Müller", "Müller", "Müllers", "Frau Müller", "Ministerin Müller", "Frau Dr. Anna Müller", "müller"),
        ("Anna Müller", "@AnnaMueller", "@anna_mueller", "#annamüller", "#Müller", "@Mueller_Anna"),
        ("Anna Brömselke", "Brömselke", "Brömselkes", "Frau Brömselke", "@annabroemselke"),
        ("Grüne", "Grünen", "Grüner", "#DieGrünen", "die Grünen"),
        ("Politiker", "Politiker:innen", "Politiker*innen", "PolitikerInnen"),
        ("@StadtSprecher", "@stadtsprecher", "@STADTSPRECHER"),
        ("AfD", "AFD", "#afd", "@AfD"),
        ("Europäische Union", "Europäischen Union", "#EuropäischeUnion"),
        ("Union", "Union", "UNION"),
        ("Grüne", "Bündnis 90/Die Grünen", "Grünen-Fraktion", "Fraktion der Grünen", "@Die_Gruenen"),
        ("SPD", "SPD-Fraktion", "Sozialdemokraten", "@spdbt"),
        ("Angela Merkel", "Merkel", "Frau Merkel", "Merkels", "Kanzlerin Merkel", "#Merkel"),
        ("Ursula von der Leyen", "von der Leyen", "Frau von der Leyen"),
    ],
    ids=lambda names: names[1],
)
def test_ways_of_naming_merge_into_one_actor(ranking, names):
    assert ranking(*attacks(*names)) == [(names[0], len(names), len(names))]


@pytest.mark.parametrize(
    "names",
    [
        ("Anna Müller", "Peter Müller", "Müller"),
        ("Frau Müller", "Herr Müller"),
        ("Olaf Scholz", "Frau Scholz"),
        ("Frau", "Frauen"),
        ("CDU", "CSU", "CDU/CSU", "Junge Union", "Europäische Union"),
        ("Frau Müller", "Peter Müller"),
        ("Anna Richter", "Richter"),
        ("Herr Koch", "Koch"),
        ("Minister", "Ministerin"),
        ("Deutsche Bank", "Bank"),
        ("deutsche Politiker", "Politiker"),
        ("deutsches Land", "Deutschland"),
        ("@nutzer42", "@nutzer43"),
    ],
    ids=str,
)
def test_different_actors_stay_apart(ranking, names):
    assert sorted(name for name, _, _ in ranking(*attacks(*names))) == sorted(names)


def test_a_surname_means_the_person_of_its_own_text(ranking):
    texts = "Peter Müller kam. [Müller] lügt.", *attacks("Anna Müller"), "Anna Müller kam. Müller ging."
    assert ranking(*texts) == [("Anna Müller", 1, 2), ("Peter Müller", 1, 1)]


def test_neutral_mentions_count_but_titles_and_adjectives_do_not(ranking):
    neutral = "Die Rede des Ministers.", "Minister Müller kam.", "Die Linke tagt.", "Der linke Schuh drückt."
    assert ranking(*attacks("Minister", "Linke"), *neutral) == [("Linke", 1, 2), ("Minister", 1, 2)]


def test_a_text_counts_once_for_an_actor(ranking):
    assert ranking("Der [Minister] kam, und [er=Minister] lügt.") == [("Minister", 1, 1)]


def test_two_mentions_pronouns_and_epithets_do_not_top_the_list(ranking):
    texts = [*attacks("Trainer") * 2, *attacks("Minister") * 3, *["Der Minister kam."] * 50, *attacks("er", "Sie") * 9]
    names = [name for name, _, _ in ranking(*texts, *["Lauter [Idioten]"] * 9)]
    assert names == ["Minister", "Trainer", "Idioten", "Sie", "er"]


def test_a_person_whose_surname_is_a_loaded_word_is_no_epithet(ranking):
    assert ranking("Das war [Anna Feige]", "Das war [Feige]", *attacks("Trainer"))[0] == ("Anna Feige", 2, 2)


def test_aliases_and_watchlist(ranking):
    aliases = {"Ampel": "Bundesregierung", "Regierung": "Bundesregierung", "rote Socken": "Die Linke"}
    texts = *attacks("Regierung", "Ampel"), "Die roten [Socken] lügen.", "Die Ampel tagt.", "Die Feuerwehr kam."
    assert ranking(*texts, aliases=aliases, watchlist=["Feuerwehr", "Anna Müller"]) == [
        ("Bundesregierung", 2, 3), ("Die Linke", 1, 1), ("Feuerwehr", 0, 1), ("Anna Müller", 0, 0),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        "Akteur;Alias\nBahn;DB\nBahn;@DB_Bahn\n",
        "alias,actor,note\nDB,Bahn,kurz\n@DB_Bahn,Bahn,Konto\n",
        "actor\taliases\nBahn\tDB, @DB_Bahn\n",
        "Bahn, DB, @DB_Bahn\n",
        "DB\tBahn\n@DB_Bahn\tBahn\n",
    ],
)
def test_alias_files_in_any_layout(tmp_path, content):
    (path := tmp_path / "aliases.csv").write_text(content)
    assert read_aliases(path) == dict.fromkeys(("Bahn", "DB", "@DB_Bahn"), "Bahn")


def test_an_alias_of_two_actors_is_refused(tmp_path):
    (path := tmp_path / "aliases.csv").write_text("actor,alias\nBahn,DB\nDeutsche Bank,DB\n")
    with pytest.raises(InputError, match="line 3: 'DB' already stands for 'Bahn'"):
        read_aliases(path)


def test_a_watchlist_without_header_keeps_its_first_name(tmp_path):
    (path := tmp_path / "watch.txt").write_text("Bahn\n\nAnna Müller\n", encoding="cp1252")
    assert read_watchlist(path) == ["Bahn", "Anna Müller"]


@pytest.mark.parametrize(("successes", "trials"), [(0, 7), (2, 2), (30, 1000)])
def test_the_interval_is_wilsons(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson(successes, trials) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Habeck, Robert\n", ["Robert Habeck"]),
        ("Habeck, Robert\nMüller, Anna\nChrupalla, Tino\n", ["Robert Habeck", "Anna Müller", "Tino Chrupalla"]),
        ("Bahn\nHabeck, Robert\nLeyen, Ursula von der\n", ["Bahn", "Robert Habeck", "Ursula von der Leyen"]),
        ('Bahn\n"Habeck, Robert"\nPost\n', ["Bahn", "Robert Habeck", "Post"]),
        ('name,note\n"Habeck, Robert",x\n', ["Robert Habeck"]),
        ("name\nOlaf Scholz, Robert Habeck\n", ["Olaf Scholz", "Robert Habeck"]),
    ],
)
def test_a_watchlist_may_put_the_surname_first(tmp_path, content, names):
    (path := tmp_path / "watch.txt").write_text(content, encoding="utf-8")
    assert read_watchlist(path) == names


def test_a_listed_name_is_whole_wherever_the_analyser_saw_its_head(ranking):
    texts = "Der [Bund] der Steuerzahler lügt.", "Der [Bund] lügt.", "Des Bundes der Steuerzahler Bericht kam."
    assert ranking(*texts, watchlist=["Bund der Steuerzahler"]) == [("Bund der Steuerzahler", 1, 2), ("Bund", 1, 1)]
    assert ranking("[Bündnis] 90/Die [Grünen] lügen.", aliases={"Bündnis 90/Die Grünen": "Öko"}) == [("Öko", 1, 1)]


def test_a_pattern_takes_actors_but_no_things(ranking):
    texts = *attacks("Asylbewerber", "Asylanten"), "Die Asylsuchenden kamen.", "Das Asylrecht gilt."
    assert ranking(*texts, aliases={"Asyl*": "Geflüchtete"}) == [("Geflüchtete", 2, 3)]


def test_aliases_build_groups_of_actors_and_of_groups(ranking):
    aliases = {"SPD": "Rot-Grüne Seite", "Grüne": "Rot-Grüne Seite", "Rot-Grüne Seite": "Lager", "Habeck": "Lager"}
    texts = attacks("Sozialdemokraten", "Bündnis 90/Die Grünen", "Robert Habeck", "FDP")
    assert ranking(*texts, aliases=aliases) == [("Lager", 3, 3), ("FDP", 1, 1)]


def test_an_alias_that_matches_nothing_is_reported(ranking, capsys):
    ranking(*attacks("DB", "Asylanten"), aliases={"DB": "Bahn", "Reichsbahn": "Bahn", "Asyl*": "A", "Xyz*": "A"})
    assert "match no actor: Reichsbahn, Xyz*." in capsys.readouterr().err


def test_a_common_noun_is_not_its_namesake(ranking):
    texts = "[Anna Wolf] betrügt.", "Ein Wolf wurde gesehen.", "Wölfe heulen.", "Dazu schweigt Wolf."
    assert ranking(*texts) == [("Anna Wolf", 1, 2)]


def test_one_woman_is_not_women(table):
    rows = table("actors", ["Diese [Frau] lügt.", "[Frauen=Frau] lügen.", "Alle Frauen kamen."])
    assert [(row["actor"], row["kind"], row["mentions"]) for row in rows] == [
        ("Frauen", "named", 2),
        ("Frau", "unspecific", 1),
    ]


@pytest.mark.parametrize(
    ("name", "mention"),
    [
        ("Arzt", "Ärzten"),
        ("Ministerium", "Ministerien"),
        ("Firma", "Firmen"),
        ("Lehrer", "Lehrer*innen"),
        ("Bahn", "BAHN"),
    ],
)
def test_a_mention_is_found_in_any_form(ranking, name, mention):
    assert [counts for _, *counts in ranking(*attacks(name), f"Es geht um {mention}.")] == [[1, 2]]
