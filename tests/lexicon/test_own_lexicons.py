import pytest

from kippwort import Analyzer, LexiconError
from kippwort.lexicon import Lexicon


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="own.txt"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("lemma\tpos\tpolarity\tstrength\nGrünkohl\tnoun\tnegative\t0.5\n", "utf-8"),
        ("Meine Wörter;;\n\nWort;Value;Notiz\r\nGrünkohl;-0,5;schön\r\n", "cp1252"),
        ("LEMMA, POS, POLARITY, STRENGTH\nGrünkohl,Noun,Negative,0.5\n,,,\n", "utf-16"),
        ("%% Meine Liste\nGrünkohl NEG=0.5 nomen\n", "utf-8-sig"),
    ],
)
def test_one_entry_in_any_format(saved, text, encoding):
    entry = Lexicon([saved(text, encoding)]).read("Grünkohls", "noun")
    assert (entry.value, entry.source) == (-0.5, "user")


@pytest.mark.parametrize(
    "text",
    [
        "backen SHIFTER\nword NONSHIFTER\nlindern NONSHIFTER\n",
        "verb,backen,SHIFTER,AFFECTS_BOTH,GOLD\nverb,lindern,NONSHIFTER,NONE,GOLD\n",
        "lemma\tpos\tscope\nbacken\tverb\tobject\nlindern\tverb\tnone\n",
    ],
)
def test_shifters_are_added_and_removed(saved, text):
    analyzer = Analyzer(saved(text))
    shifted = [analyzer.analyze(f"Wir {verb} die Schmerzen.").cues[-1].value > 0 for verb in ("backen", "lindern")]
    assert shifted == [True, False]


def test_later_files_win_and_the_rest_of_an_entry_stays(saved):
    first = saved("lemma\tvalue\nLügner\t-1\ngut\t0\nTisch\t-1\n", name="1.tsv")
    lexicon = Lexicon([first, saved("Tisch POS=1 nomen\n")])
    liar = lexicon.entry("Lügner", "noun")
    assert (liar.value, liar.bearer, liar.actor) == (-1, "blamed", "person")
    assert (lexicon.entry("gut", "adj").value, lexicon.entry("Tisch", "noun").value) == (0, 1)
    assert Lexicon().entry("Tisch", "noun").value == 0


def test_a_new_insult_and_a_new_idiom_find_their_target(saved):
    analyzer = Analyzer(saved("lemma\tpos\tvalue\nKnorz\tnoun\t-2\nGras kauen\tverb\t-1\n"))
    texts = ("Der Wirt ist ein Knorz.", "Der Wirt kaut schon wieder Gras.")
    assert [analysis.targets[0].actor for analysis in analyzer.pipe(texts)] == ["Wirt", "Wirt"]


def test_no_lexicon_makes_a_group_negative(saved):
    assert Lexicon([saved("Flüchtling NEG=1 nomen\n")]).entry("Flüchtling", "noun").value == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lemma\tpolarity\nTisch\tschlimm\n", "line 2: polarity is 'schlimm'"),
        ("lemma\tvalue\nTisch\tnan\n", "a number from -3 to 3"),
        ("lemma\tpolarity\tbearer\nTisch\tpositive\tblamed\n", "cannot mark its bearer"),
        ("lemma\tvalue\tformat\nTisch\t1\t2\n", "format is '2'"),
        ("lemma\tNotiz\nTisch\tx\n", "says nothing about its words"),
        ("Tisch NEG=1 nomen\nStuhl\n", "line 2: expected"),
        ("", "empty"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(saved, text, message):
    with pytest.raises(LexiconError, match=message):
        Lexicon([saved(text)])
