"""The conversion of TIGER trees, on parses written out as form/tag/head/label."""

import pytest

from kippwort.build.syntax.annotator import Annotation
from kippwort.build.syntax.arguments import arguments
from kippwort.build.syntax.tiger import build_tree
from kippwort.build.syntax.words import Word


def tree(written):
    forms, tags, heads, labels = zip(*(token.split("/") for token in written.split()), strict=True)
    words = [Word(form, form.lower(), "punctuation" if form == "," else "word") for form in forms]
    build_tree(words, Annotation(tags, [""] * len(words), [forms.index(head) for head in heads], labels))
    return {word.form: word for word in words}


def forms(verb, slot):
    return [word.form for word in arguments(verb, slot)]


def test_a_passive_under_a_modal_reads_as_active():
    words = tree(
        "Wir/PPER/können/sb können/VMFIN/können/ROOT nicht/PTKNEG/können/ng vom/APPRART/belogen/sbp "
        "Rat/NN/vom/nk belogen/VVPP/werden/oc werden/VAINF/können/oc"
    )
    verb = words["belogen"]
    assert (verb.parent, verb.lemma, verb.clause.finite) == (None, "belügen", words["können"])
    assert (forms(verb, "subject"), forms(verb, "object"), words["nicht"].parent) == (["Rat"], ["Wir"], verb)


def test_a_separable_verb_has_only_its_whole_lemma():
    words = tree("Er/PPER/gab/sb gab/VVFIN/gab/ROOT auf/PTKVZ/gab/svp")
    assert words["gab"].lemma == "aufgeben" and "geben" not in words["gab"].lemmas


def test_conjuncts_share_relation_preposition_and_subject():
    words = tree(
        "Er/PPER/kam/sb kam/VVFIN/kam/ROOT ohne/APPR/kam/mo Hut/NN/ohne/nk oder/KON/Hut/cd Schal/NN/oder/cj "
        "und/KON/kam/cd fror/VVFIN/und/cj"
    )
    assert forms(words["kam"], "ohne") == ["Hut", "Schal"]
    assert forms(words["fror"], "subject") == ["Er"]


def test_an_infinitive_skips_its_placeholder_and_has_the_subject_above():
    words = tree(
        "Sie/PPER/unterließ/sb unterließ/VVFIN/unterließ/ROOT es/PPER/unterließ/oa "
        "zu/PTKZU/helfen/pm helfen/VVINF/es/re"
    )
    assert (forms(words["unterließ"], "clause"), forms(words["unterließ"], "object")) == (["helfen"], [])
    assert forms(words["helfen"], "subject") == ["Sie"]


def test_a_relative_pronoun_stands_for_its_noun():
    words = tree("Leute/NN/Leute/ROOT ,/$,/Leute/punct die/PRELS/lügen/sb lügen/VVFIN/Leute/rc")
    assert forms(words["lügen"], "subject") == ["Leute"]


@pytest.mark.parametrize("labels", [("sb", "pd"), ("sb", "sb"), ("pd", "pd")])
def test_the_definite_side_of_a_copula_is_its_subject(labels):
    words = tree("Ein/ART/Held/nk Held/NN/ist/{} ist/VAFIN/ist/ROOT er/PPER/ist/{}".format(*labels))
    assert (forms(words["ist"], "subject"), forms(words["ist"], "predicative")) == (["er"], ["Held"])
