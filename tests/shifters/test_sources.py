import gzip

import pytest

from kippwort.build.shifters.labels import ShifterLabel, read_labels
from kippwort.build.shifters.sources.annotations import read_effects, read_frames, read_thesaurus
from kippwort.build.shifters.sources.dictionaries import read_dictionary
from kippwort.build.shifters.sources.wordnets import Sense, read_wordnet
from kippwort.errors import InputError


@pytest.fixture
def file(tmp_path):
    def write(text, name="file.txt", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "etw. (ganz) löschen {vt} [comp.] | löschend :: to erase sth.; to wipe sth. out | erasing\nTür {f} :: door\n",
        "# DE-EN vocabulary database\n\netw. [Akk.] löschen <lö.>\tto erase sth. [data]\tverb\t[comp.]\n"
        "(völlig) löschen\tto wipe out\t\nLöschen {n}\terasure\tnoun\nden Durst löschen\tto drink\tverb\nTür\tdoor\t\n",
        "# EN-DE vocabulary database\nto erase\tlöschen\tverb\nto wipe sb./sth. out\tjdn./etw. löschen\tverb\n",
        "löschen /loeschen/ <v>\n1. erase\n2. wipe out\nTür /tuer/ <n>\ndoor\n",
        "löschen\terase\nlöschen\twipe out\n",
    ],
    ids=["ding", "dict.cc", "dict.cc from English", "freedict", "pairs"],
)
def test_dictionaries(file, text, encoding):
    assert read_dictionary(file(text, encoding=encoding), ["etw.", "jdn."]) == {"löschen": {"erase": 1, "wipe out": 1}}


def test_a_dictionary_saved_from_a_spreadsheet(file):
    assert read_dictionary(file('löschen;"To\u00a0erase"\ntilgen;erase\n', "pairs.csv"))["löschen"] == {"erase": 1}


def test_princeton_wordnet(file):
    path = file(
        '  1 licence\n00000007 30 v 02 Wipe_out 0 erase 1 001 @ 00000003 v 0000 | remove; "wipe it"\n', "data.verb"
    )
    assert read_wordnet(path.parent).senses == {"00000007": Sense(("wipe out", "erase"), "remove", ("00000003",), "30")}


def test_germanet(file):
    unit = '<lexUnit id="l{}" sense="1" source="core" namedEntity="no" artificial="no" styleMarking="no">{}</lexUnit>'
    synset = '<synset id="s{}" category="verben" class="Veraenderung">{}</synset>'
    below = (
        unit.format(1, "<orthForm>ablassen</orthForm><oldOrthForm>ablaßen</oldOrthForm>")
        + "<paraphrase>leeren</paraphrase>"
    )
    above = unit.format(2, "<orthForm>ändern</orthForm>")
    file(f"<synsets>{synset.format(1, below)}{synset.format(2, above)}</synsets>", "verben.Veraenderung.xml")
    file(
        '<relations><con_rel name="has_hypernym" from="s1" to="s2" dir="revert" inv="has_hyponym"/></relations>',
        "gn_relations.xml",
    )
    paraphrase = '<wiktionaryParaphrase lexUnitId="l1" wiktionarySense="aufhören" edited="no"/>'
    path = file(f"<wiktionaryParaphrases>{paraphrase}</wiktionaryParaphrases>", "wiktionaryParaphrases-verben.xml")
    wordnet = read_wordnet(path.parent)
    assert wordnet.senses["s1"] == Sense(("ablassen", "ablaßen"), "leeren; aufhören", ("s2",), "Veraenderung")
    assert wordnet.ancestors("s1") == ["s2"]


@pytest.mark.parametrize(("version", "pack"), [("1.1", bytes), ("1.3", bytes), ("1.4", gzip.compress)])
def test_wn_lmf(file, version, pack):
    path = file(
        """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" label="t" language="de" email="" license="" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="tilgen" partOfSpeech="v"/><Sense id="e1-1" synset="s1"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Tür" partOfSpeech="n"/><Sense id="e2-1" synset="s2"/></LexicalEntry>
<Synset id="s1" ili="" partOfSpeech="v" lexfile="verb.change"><Definition>beseitigen</Definition>
<SynsetRelation relType="hypernym" target="s3"/></Synset><Synset id="s2" ili="" partOfSpeech="n"/>
</Lexicon></LexicalResource>""",
        "wordnet.xml",
    )
    path.write_bytes(pack(path.read_bytes().replace(b"LMF-1.1", f"LMF-{version}".encode())))
    assert read_wordnet(path).senses == {"s1": Sense(("tilgen",), "beseitigen", ("s3",), "verb.change")}


def test_salsa_joins_particle_verbs(file):
    path = file(
        """<corpus><head><frames><frame name="Unused"/></frames></head><body><s id="s1"><graph><terminals>
<t id="s1_1" word="gab" lemma="geben" pos="VVFIN"/><t id="s1_2" word="auf" lemma="auf" pos="PTKVZ"/>
<t id="s1_3" word="Ende" lemma="Ende" pos="NN"/></terminals></graph><sem><frames>
<frame name="Activity_stop"><target><fenode idref="s1_1"/><fenode idref="s1_2"/></target></frame>
<frame name="Process_end"><target><fenode idref="s1_3"/></target></frame></frames></sem></s></body></corpus>""",
        "salsa.xml",
    )
    assert read_frames(path) == {"aufgeben": ["Activity_stop"]}


def test_effects_and_thesaurus(file):
    assert read_effects(file("Lemma;Effect\nschwächen;-Effect\n", "e.csv")) == {"schwächen": ["-effect"]}
    assert read_effects(file("1\t-Effect\tcut,cut_off\t gloss\n", "e.tff"))["cut off"] == ["-Effect"]
    assert read_thesaurus(file("# note\nsich legen;abflauen (geh.)\n"), ["sich"]) == [["legen", "abflauen"]]


@pytest.mark.parametrize("reader", [read_dictionary, read_wordnet, read_frames, read_effects])
@pytest.mark.parametrize("text", ["", "<broken", "just some words\n"])
def test_a_wrong_file_is_refused(file, reader, text):
    with pytest.raises(InputError):
        reader(file(text, "wrong.xml"))


@pytest.mark.parametrize(
    "text",
    [
        "lösen SHIFTER\nlabel NONSHIFTER",
        "lösen,SHIFTER\nlabel,NONSHIFTER\n",
        "Meine Liste\n\nWort;Urteil\nlösen;Ja\nlabel;NEIN\nbacken;\nkochen;?\n",
        "word,shifter\nlo\u0308sen,1\nlabel,0\n",
        "LÖSEN\tyes\nLabel\tno\n",
        "lemma\tpos\tverdict\nlösen\tverb\tx\nlabel\tverb\tno\nEnde\tnoun\tyes\n",
    ],
)
def test_labels_as_people_save_them(file, text):
    assert read_labels([file(text)]) == {"lösen": ShifterLabel(True), "label": ShifterLabel(False)}


@pytest.mark.parametrize(("rows", "message"), [("a,vielleicht", "line 2.*neither yes nor no"), ("a,yes\na,no", "both")])
def test_unclear_labels_are_refused(file, rows, message):
    with pytest.raises(InputError, match=message):
        read_labels([file(f"lemma,verdict\n{rows}\n")])
