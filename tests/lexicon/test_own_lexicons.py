import pytest

from kippwort import Analyzer, LexiconError
from kippwort.analysis.learnt import LearntLexicon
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


@pytest.mark.parametrize(
    ("word", "pos"),
    [("versterben", "verb"), ("dumm", "adj"), ("Lügner", "noun"), ("Steuergauner", "noun"), ("verhunzt", "adj")],
)
@pytest.mark.parametrize("says_pos", [True, False])
@pytest.mark.parametrize(
    ("column", "cell"), [("verdict", "ja"), ("shifter", "no"), ("scope", "dative"), ("kind", "group"), ("degree", "2")]
)
def test_a_row_that_names_no_value_leaves_it_alone(saved, word, pos, says_pos, column, cell):
    own = LearntLexicon([saved(f"lemma\tpos\t{column}\n{word}\t{pos * says_pos}\t{cell}\n")])
    before, after = LearntLexicon().read(word, pos), own.read(word, pos)
    assert before.value < 0
    assert (after.value, after.bearer, after.register) == (before.value, before.bearer, before.register)
    assert not after.has_own_value
    said = {"verdict": after.scope, "shifter": not after.scope, "scope": after.scope == ("dative",)}
    assert (said | {"kind": after.actor == "group", "degree": after.degree == 2})[column]


def test_only_what_a_row_says_of_the_value_changes_it(saved):
    rows = "versterben\tnegative\t\t\ndumm\t\t0.5\t\nGauner\tneutral\t\t\nSteuergauner\t\t\tgroup\n"
    own, shipped = LearntLexicon([saved("lemma\tpolarity\tstrength\tkind\n" + rows)]), LearntLexicon()
    assert own.entry("versterben", "verb").value == shipped.entry("versterben", "verb").value != -0.7
    assert own.entry("versterben", "verb").has_own_value
    assert own.entry("dumm", "adj").value == Lexicon([saved("dumm NEG=0.5 adj\n")]).entry("dumm", "adj").value
    without_kind = LearntLexicon([saved("Gauner NEU=0 nomen\n")]).read("Steuergauner", "noun")
    assert own.read("Steuergauner", "noun").value == without_kind.value != shipped.read("Steuergauner", "noun").value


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
        ("lemma\tverdict\nbacken\tjein\n", "line 2: the verdict 'jein' is neither"),
        ("lemma\tNotiz\nTisch\tx\n", "says nothing about its words"),
        ("Tisch NEG=1 nomen\nStuhl\n", "line 2: expected"),
        ("", "empty"),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(saved, text, message):
    with pytest.raises(LexiconError, match=message):
        Lexicon([saved(text)])
