from datetime import date

import pytest

OPENING = "Frau Präsidentin! Meine Damen und Herren! Der Bundestag berät heute."


@pytest.fixture
def targets(table, record):
    def targets(*paragraphs, party="FDP", speeches=None, **design):
        speeches = speeches or [1] * len(paragraphs)
        records = [record(text, speech=each, party=party) for text, each in zip(paragraphs, speeches, strict=True)]
        return [row["actor"] for row in table("portrayals", records, context="speech", **design)]

    return targets


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (["Herr Merz, ich komme zu Ihnen."], "Friedrich Merz"),
        (["Das reicht nicht, liebe Kolleginnen und Kollegen von der SPD."], "SPD"),
        (["Nun zu Ihnen von der AfD."], "AfD"),
        (["Frau Präsidentin! Meine Damen und Herren!"], "Sie"),
        (["Frau Präsidentin! Sehr geehrter Herr Minister! Meine Damen und Herren!"], "Sie"),
        (["Frau Präsidentin! Herr Minister Habeck, hören Sie zu."], "Robert Habeck"),
        (["Liebe SPD, hören Sie zu.", "Das ist so, meine Damen und Herren."], "SPD"),
        (["Liebe SPD, hören Sie zu.", "Die AfD hat auch einen Antrag."], "Sie"),
        (["Liebe SPD, hören Sie zu.", "Die FDP hat einen Antrag."], "SPD"),
        (["Liebe SPD, hören Sie zu.", "Es regnet.", "Es schneit."], "Sie"),
        (["Liebe SPD und AfD, hören Sie zu."], "Sie"),
        (["Herr Brömselke, hören Sie zu.", "Sehen Sie nach."], "Sie"),
        (["Vielen Dank, Herr Lindner, für Ihre Arbeit."], "Sie"),
        (["Herr Merz hat gesprochen."], "Sie"),
    ],
)
def test_whom_a_speech_addresses(targets, before, expected):
    assert targets(*before, "Und [Sie] lügen.") == [expected]


def test_an_address_ends_with_its_speech(targets):
    assert targets("Liebe SPD, hören Sie zu.", "Und [Sie] lügen.", speeches=[1, 2]) == ["Sie"]
    assert targets("Liebe SPD, hören Sie zu.", "Und [Sie] lügen.", speeches=["", ""]) == ["Sie"]


def test_the_chair_is_not_blamed_even_if_the_analyser_says_so(targets):
    assert targets("Frau Präsidentin! Das haben [Sie=Frau Präsidentin] verbockt.") == ["Sie"]


def test_an_address_counts_for_its_whole_sentence(targets):
    assert targets("Liebe SPD, gut. Aber [Ihr] Antrag, Herr Merz, ist Murks.") == ["Friedrich Merz"]


def test_earlier_names_titles_and_handles(targets):
    assert targets("Peter Müller kam.", "Anna Müller kam.", "[Müller] lügt.") == ["Anna Müller"]
    assert targets("Minister Habeck kam.", "Der [Minister] lügt.") == ["Robert Habeck"]
    assert targets("Minister Habeck und Minister Lindner kamen.", "Der [Minister] lügt.") == ["Minister"]
    assert targets("Robert Habeck kam.", "[Er=er] lügt.") == ["Robert Habeck"]
    assert targets("Robert Habeck traf Olaf Scholz.", "[Er=er] lügt.") == ["er"]
    assert targets("@nutzer42 hör zu", "und [du] lügst") == ["@nutzer42"]


def test_speaking_to_someone_mentions_them(table, record):
    texts = "Liebe SPD, hören Sie zu.", "Sehen Sie nach.", "Und [Sie] lügen.", "Es regnet."
    (row,) = table("actors", [record(text, speech=1) for text in texts], context="speech")
    assert (row["actor"], row["attacked"], row["mentions"]) == ("SPD", 1, 3)


@pytest.mark.parametrize(
    ("party", "before", "expected"),
    [
        ("CDU/CSU", [], "Bundesregierung"),
        ("SPD", [], "Sie"),
        ("SPD", ["Die Union hat einen Plan."], "CDU/CSU"),
        ("SPD", ["Die CSU hat einen Plan.", "Die Bundesregierung und die FDP haben einen besseren."], "CDU/CSU"),
        ("SPD", ["Die Union und die AfD haben Pläne."], "Sie"),
        ("SPD", ["Die Union hat einen Plan.", "Damit helfen Sie der AfD."], "CDU/CSU"),
        ("SPD", ["Herr Merz, hören Sie zu.", "Sehen Sie nach."], "CDU/CSU"),
        ("SPD", ["Die Union hat einen Plan.", "Herr Brömselke, hören Sie zu.", "Sehen Sie nach."], "Sie"),
        ("CDU/CSU", ["Herr Merz, ich danke Ihnen."], "Bundesregierung"),
        ("CDU/CSU", ["Herr Habeck, hören Sie zu.", "Die Regierung schläft.", "Sehen Sie nach."], "Robert Habeck"),
        ("CDU/CSU", ["Die FDP schweigt."], "Sie"),
        ("CDU/CSU", ["Wir beraten den Antrag der AfD.", "Er ist kurz.", "Er ist alt."], "AfD"),
        ("CDU/CSU", ["Dieser Antrag ist kurz."], "Sie"),
        ("CDU/CSU", ["Unser Antrag ist kurz."], "Bundesregierung"),
        ("CDU/CSU", ["Die AfD schweigt.", "Es regnet."], "Sie"),
        ("AfD", ["Liebe Steuerzahler, hören Sie zu.", "Es regnet.", "Es schneit."], "Sie"),
        ("Tagesblatt", ["Die Union hat einen Plan."], "Sie"),
    ],
)
def test_a_speaker_faces_the_other_side(targets, party, before, expected):
    assert targets(OPENING, *before, "Und [Sie] lügen.", party=party, as_of=date(2023, 6, 1)) == [expected]


def test_the_sides_follow_the_date(targets):
    assert targets(OPENING, "Und [Sie] lügen.", party="FDP", as_of=date(2019, 6, 1)) == ["Bundesregierung"]
    assert targets(OPENING, "Und [Sie] lügen.", party="FDP", as_of=date(2023, 6, 1)) == ["Sie"]
    assert targets(OPENING, "Und [Sie] lügen.", party="FDP", as_of=date(2040, 6, 1)) == ["Sie"]


def test_without_a_date_only_blame_tells_the_sides(targets):
    assert targets(OPENING, "Die [Ampel] lügt.", "Und [Sie] lügen.", party="CDU/CSU")[1] == "Bundesregierung"
    assert targets(OPENING, "Die Ampel handelt.", "Und [Sie] lügen.", party="SPD") == ["Sie"]
    assert targets(OPENING, "Die FDP hilft.", "Und [Sie] lügen.", party="SPD") == ["Sie"]
    assert targets(OPENING, "Die [Union] lügt.", "Und [Sie] lügen.", party="SPD")[1] == "CDU/CSU"


@pytest.mark.parametrize(
    "speech",
    [
        ["Frau Präsidentin! Der Landtag berät heute.", "Und [Sie] lügen."],
        ["Der Bundestag berät heute.", "Und [Sie] lügen."],
        [OPENING, "– Und [Sie] lügen."],
        [OPENING, "Die Zahlen sind da. [Sie] lügen."],
        [OPENING, "[Sie] lügt."],
        [OPENING, "[Ihr] kämpft vergeblich."],
        [OPENING, "Lassen [Sie] mich ausreden."],
        [OPENING, "Frau Präsidentin, da haben [Sie] versagt."],
    ],
    ids=["region", "no speech", "heckler", "they", "she", "familiar", "formula", "chair"],
)
def test_not_every_sie_of_the_opposition_is_the_government(targets, speech):
    assert targets(*speech, party="AfD", as_of=date(2023, 6, 1)) == ["Sie"]


def test_an_interposed_question_has_its_own_addressee(table, record):
    parts = ("SPD", f"{OPENING} Liebe Union, hören Sie zu."), ("AfD", "Frau Präsidentin! Warum lügen [Sie] dreist?")
    records = [record(text, speech=1, party=party) for party, text in parts]
    assert table("portrayals", records, context="speech", as_of=date(2023, 6, 1))[0]["actor"] == "Sie"


def test_an_address_lapses_within_a_speech_that_is_one_text(targets):
    speech = f"{OPENING} Herr Merz, da irren [Sie] sich. {'Das Gesetz hilft vielen. ' * 30}Und [Sie] lügen."
    assert targets(speech, party="SPD", as_of=date(2023, 6, 1)) == ["Friedrich Merz", "CDU/CSU"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Till Steffen hat recht, und [Sie=Till Steffen] lügen.", "Sie"),
        ("Herr Merz, wie Habeck sagt, haben [Sie=Habeck] versagt.", "Friedrich Merz"),
        ("Wir als FDP sagen: Lassen Sie [Ihre=FDP] Spielchen.", "Sie"),
        ("Frau Bundestagspräsidentin, das haben [Sie=Bundestagspräsidentin] verbockt.", "Sie"),
        ("Habeck, [Sie=Habeck] lügen.", "Robert Habeck"),
        ("Die Taliban kamen. [Sie=Taliban] morden.", "Taliban"),
        ("Habeck kam, und [er=Habeck] lügt.", "Robert Habeck"),
        ("[Er=Habeck] lügt, der Habeck, dreist.", "Robert Habeck"),
        ("[Er=Habeck] lügt, wie Habeck sagt.", "er"),
        ("Habeck sagt: [Wer=Habeck] das behauptet, lügt.", "wer"),
        ("Union, SPD und [Grüne=Union] lügen.", "Grüne"),
        ("Konzerne und [Hersteller=Konzerne] lügen.", "Hersteller"),
        ("Frau Präsidentin! Herr [Kühnert] lügt.", "Kevin Kühnert"),
        ("Herr Merz, Ihre [Fraktion] lügt.", "CDU/CSU"),
        ("Herr Merz, von [Ihrer Seite] kam Murks.", "CDU/CSU"),
        ("Habeck sagt: Mit [denen=Habeck] ist es schlimm.", "denen"),
        ("Habeck warnt, und [wir=Habeck] versagen.", "wir"),
        ("Die Grünen warnen, und mit [denen=Grüne] ist es schlimm.", "Grüne"),
        ("Herr Brömselke, Ihre [Fraktion] lügt.", "Fraktion"),
    ],
)
def test_the_analysers_name_is_checked(targets, text, expected):
    assert targets(text) == [expected]


def test_an_adjective_is_no_name(table):
    texts = (
        "[Griechische] Politiker lügen.",
        "Der [russische=Russische] Angriff ist brutal.",
        "Die [linken=Linke] Chaoten.",
    )
    rows = [(row["actor"], row["kind"]) for row in table("portrayals", texts[:2])]
    assert rows == [("griechische Politiker", "named"), ("russisch", "unspecific")]
    assert table("portrayals", ["Die SPD tagt.", texts[2]])[0]["actor"] == "linken Chaoten"


def test_a_vague_noun_is_no_name_in_the_feminine_either(table):
    rows = table("portrayals", ["Die [Rednerin] lügt.", "Die [Sprecherinnen] lügen.", "Die [Lehrerin] lügt."])
    assert [row["kind"] for row in rows] == ["unspecific", "unspecific", "named"]


def test_your_government_is_not_the_speakers_own(targets):
    speech = OPENING, "Die SPD handelt, aber Ihre [Regierung] hat versagt."
    assert targets(*speech, party="AfD", as_of=date(2023, 6, 1)) == ["Bundesregierung"]
    assert targets(*speech, party="SPD", as_of=date(2023, 6, 1)) == ["Ihre Regierung"]


def test_a_former_minister_is_not_the_one_addressed(targets):
    speech = "Minister Scheuer hat gebaut.", "Herr Minister, [Sie] lügen."
    assert targets(*speech, as_of=date(2023, 6, 1)) == ["Minister"]
    assert targets(*speech, as_of=date(2019, 6, 1)) == ["Andreas Scheuer"]
