import pytest


@pytest.fixture
def targets(table, record):
    def targets(*paragraphs, party="FDP", speeches=None):
        speeches = speeches or [1] * len(paragraphs)
        records = [record(text, speech=each, party=party) for text, each in zip(paragraphs, speeches, strict=True)]
        return [row["actor"] for row in table("portrayals", records, context="speech")]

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
