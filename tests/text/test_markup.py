"""Texts are read as their writers meant them, and findings point into the original."""

import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kippwort.analysis.restoring import restored
from kippwort.results import Cue, Modifier, Portrayal, Speaker
from kippwort.text.markup import cleaned


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ein L&uuml;gner, ein L&#252;gner &amp;amp; L&#xFC;gner", "ein Lügner, ein Lügner & Lügner"),
        ("kein&nbsp;Lügner &amp; Co", "kein Lügner & Co"),
        ('<b>kein</b> <A HREF="/x?a=1&b=2">Lüg<i>ner</i></A>', "kein Lügner"),
        ("<p>Eins</p><p>zwei</p><script>dumm()</script><!-- Mist -->", "Eins\n\nzwei\n\n"),
        ("Schluss<br/>Neu |LBR| Mehr\\nEnde\r\nAus", "Schluss\nNeu\nMehr\nEnde\nAus"),
        ("&lt;b&gt; toll <U+0001F644>", "<b> toll 🙄"),
        ("[b]kein[/b] [url=https://example.org]Lügner[/url]", "kein Lügner"),
        (
            "â€žLÃ¼gnerâ€œ, schön groÃŸ, Ã„rger, Ã–l, Ãœbel, bÃƒÂ¶se ðŸ˜¡",
            "„Lügner“, schön groß, Ärger, Öl, Übel, böse 😡",
        ),
        ("L√ºgner", "Lügner"),
        ("_nicht_ *sehr* **un**ehrlich, ***ganz _und_ gar*** ~~so~~ `x`", "nicht sehr unehrlich, ganz und gar so x"),
        ("Der [**Minister**](https://example.org/a_(b)) lügt\\!", "Der Minister lügt!"),
        (
            "Er ist un-\nehrlich, un- ehrlich, un\u00ad\nehrlich, UN-\nEHRLICH",
            "Er ist " + "unehrlich, " * 3 + "UNEHRLICH",
        ),
        (
            "Der SPD-\nChef, Strom-\nund Gaspreis, Steuer-\nabzocker",
            "Der SPD-Chef, Strom- und Gaspreis, Steuerabzocker",
        ),
        (
            "Er ist kein\nLügner und hat nie\nbetrogen,\nsagt Dr.\nLang.",
            "Er ist kein Lügner und hat nie betrogen, sagt Dr. Lang.",
        ),
        ("Er ist kein großer \r\n  Lügner.", "Er ist kein großer Lügner."),
        ("> Er ist kein\n> Lügner\ndoch", "Er ist kein Lügner\n\ndoch"),
        ("Gut. (Beifall bei der SPD) Weiter.", "Gut. Weiter."),
        ("Das ist kein\n\n(Lebhafter Beifall und Lachen bei der\nAfD)\n\nBetrug.", "Das ist kein Betrug."),
        ("Gut. (Heiterkeit – Abg. Eva Roth [SPD] meldet sich zu einer Zwischenfrage) Ja.", "Gut. Ja."),
        ("Das ist kein (Zuruf: Doch!) Betrug. Weiter.", "Das ist kein Betrug.\n\nDoch!\n\n Weiter."),
        ("Das ist (Zuruf: Nein!) kein (Zuruf: Doch!) Betrug", "Das ist kein Betrug\n\nNein!\n\nDoch!\n\n"),
    ],
)
def test_markup_is_read_as_meant(typed, meant):
    assert cleaned(typed).text == meant


@pytest.mark.parametrize(
    "text",
    [
        "Lehrer*innen und Schüler*innen, A***loch, fu**ing, 3 * 4 * 5, -_- ^_^ *_*",
        "@_anna_ und #_x_ auf https://example.org/_a_/b",
        "<3 <Ironie> a < b und c > d, wenn a<b und so>c, H&M; R&D",
        "Strom- und Gaspreise, Ja- auch das, Vor- oder Nachteil",
        "SÃO PAULO, Château, „groß“, Åland",
        "Du bist nicht dumm\nEr ist ein Lügner",
        "du bist nicht dumm\ner ist ein lügner",
        "Ich weiß das\nDer Wirt lügt",
        "Wir fordern\n- keine Lügen\n- weniger Betrug\nhttps://example.org",
        "Meier ist ein ehrlicher Mann\nSchulz ist ein übler Lügner\nKrause ist ein guter Trainer",
        "# Kein Ende\nlügen kann er",
        "Er lacht (Lachen ist gesund) (Foto: dpa) (Quelle: SPD) (Widerspruch zwecklos) (Beifall von den Idioten)",
        "Eva Roth (SPD): Nein. (Laut SPD: Betrug) (Die SPD: ein Witz)",
        ">>Ein Zitat<< sagt er\n>>> Heute live\n>:( Mist\n>50 % lügen",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert cleaned(text).is_original


@pytest.mark.parametrize("width", [30, 45, 72])
def test_a_wrapped_paragraph_is_joined(width):
    text = (
        "Nach Angaben mehrerer Zeugen hat Bürgermeister Lang niemals Gelder veruntreut oder Wähler getäuscht, obwohl "
        "Teile seiner Partei seit Monaten Gerüchte streuen und immer neue Vorwürfe gegen Mitarbeiter erheben."
    )
    assert cleaned(f"Kein Urteil\n\n{textwrap.fill(text, width)}").text == f"Kein Urteil\n\n{text}"


@pytest.mark.parametrize(
    ("text", "voices"),
    [
        ("&gt; Alle lügen\n\nNein.", [("Alle lügen", None)]),
        ("Hallo\n> Eins\n>> Zwei\nDrei", [("Eins", None), ("Zwei", None)]),
        ("<blockquote>Alle lügen</blockquote>Nein", [("Alle lügen", None)]),
        ('[quote="Kalle"]Alle lügen[/quote]Nein', [("Alle lügen", "Kalle")]),
        ("Ja. (Beifall bei der SPD – Zuruf von der AfD: Sie Lügner!) Gut.", [("Sie Lügner!", "AfD")]),
        (
            "(Dr. Eva von Roth [CDU/CSU]: Falsch – ganz falsch! – Lachen bei der FDP)",
            [("Falsch – ganz falsch!", "Dr. Eva von Roth")],
        ),
        (
            "(Jan Alt [Köln] [BÜNDNIS 90/DIE GRÜNEN]: Oh! – Gegenruf der Abg. Ida Neu [DIE LINKE]: Ah!)",
            [("Oh!", "Jan Alt"), ("Ah!", "Ida Neu")],
        ),
        ("(Beifall bei der ÖVP. – Abg. Huber: Unsinn!)", [("Unsinn!", "Huber")]),
        (
            "(Jan Alt (SPD): Oh!) (Ida Neu, CDU: Ah!) (Abg. Udo Kern GRÜNE: Ih!)",
            [("Oh!", "Jan Alt"), ("Ah!", "Ida Neu"), ("Ih!", "Udo Kern")],
        ),
        ("(Jan Alt [FDP], an die SPD gewandt: Oh!)", [("Oh!", "Jan Alt")]),
        ("(Unruhe – Minister Jan Alt: Oh!)", [("Oh!", "Minister Jan Alt")]),
    ],
)
def test_other_voices_and_their_speakers(text, voices):
    found = cleaned(text).voices
    assert [(text[start:end], who and who.actor) for start, end, who in found] == voices
    assert all(text[who.start : who.end] == who.actor for _, _, who in found if who)


_SCRAPS = [
    *"<b> </b> <p> <br> &amp; &gt; Ã¼ â€ž * ** _ [ ](/x) ( ) > - : . , – \\ <!-- --> [quote] [/quote]".split(),
    *("\n", "\r\n", " ", " ", "(Beifall)", "(Zuruf: ", "(Zuruf von der SPD: 7!)", "un- ", "ehrlich", "kein", "1", "23"),
]


@given(st.lists(st.sampled_from(_SCRAPS) | st.text(max_size=2), max_size=25).map("".join))
def test_every_character_leads_back_to_its_origin(text):
    clean = cleaned(text)
    for position, character in enumerate(clean.text):
        start, end = clean.original_span(position, position + 1)
        assert 0 <= start <= end <= len(text)
        assert not character.isdigit() or text[start:end] == character or not text[start:end].isascii()
    assert all(0 <= start < end <= len(text) for start, end, _ in clean.voices)


@pytest.mark.parametrize(
    "scrap",
    [
        "<a ",
        "<!--",
        "<script>",
        "&amp;",
        "[a](/",
        "[",
        "*a ",
        "(A",
        "(Zuruf: a) b ",
        "(Beifall) ",
        "a-\n",
        "> ",
        " ",
        "Ã¼",
        "a\n",
        "<blockquote>",
    ],
)
def test_a_flood_leaves_the_rest_alone(scrap):
    text = scrap * 30_000 + "\n\nDer L&uuml;gner."
    clean = cleaned(text)
    start = clean.text.rindex("Lügner")
    assert text[slice(*clean.original_span(start, start + 6))] == "L&uuml;gner"


def _span(text, word):
    return re.search(word, text).span()


def test_findings_return_to_the_original_and_split_by_voice():
    text = "Der <b>Wirt</b> ist (Zuruf von der SPD: Ein Betrüger!) _kein_ â€žLÃ¼gnerâ€œ."
    clean = cleaned(text)
    negation = Modifier("negation", *_span(clean.text, "kein"), "kein")
    cues = (
        Cue(*_span(clean.text, "Lügner"), "Lügner", -2.0, 1.0, "lexicon", modifiers=(negation,)),
        Cue(*_span(clean.text, "Betrüger"), "Betrüger", -2.0, -2.0, "lexicon"),
    )
    portrayal = Portrayal("Wirt", *_span(clean.text, "Wirt"), "predicate", "target", "writer", -1.0, cues)
    (called, own), portrayals = restored(clean, cues, [portrayal])
    assert [text[each.start : each.end] for each in (called, own, *own.modifiers)] == ["Betrüger", "LÃ¼gner", "kein"]
    assert (called.voice, own.voice) == ("reported", "writer")
    assert [(text[each.start : each.end], each.voice, each.value, each.cues, each.speaker) for each in portrayals] == [
        ("Wirt", "writer", 1.0, (own,), None),
        ("Wirt", "reported", -2.0, (called,), Speaker("SPD", *_span(text, "SPD"))),
    ]


@pytest.mark.parametrize(
    ("text", "voices"),
    [
        ("Der Minister ist un-\nehrlich.", ["writer"]),
        ("Der Minister ist ein LÃ¼gner.", ["writer"]),
        ("Der [Minister](https://example.org/a) ist ein **Betrüger**.", ["writer"]),
        ("Der Minister ist <b>kein</b> Lügner.", []),
        ("> Der Minister ist ein Idiot\n\nDas sehe ich anders.", ["reported"]),
    ],
)
def test_the_analyser_reads_through_markup(analyzer, text, voices):
    targets = [each for each in analyzer.analyze(text).portrayals if each.role == "target"]
    assert [each.voice for each in targets] == voices
    assert all("Minister" in text[each.start : each.end] for each in targets)
