"""Giving words their part of speech, inflection and lemmas, and mending the tagger's known mistakes."""

from functools import cache, lru_cache

from kippwort.morphology.dictionary import dictionary_lemma, is_adjective, is_noun_form, is_verb
from kippwort.morphology.lemmas import CACHED_FORMS, lemmas, uninflected
from kippwort.morphology.spelling import capitalised
from kippwort.syntax.annotator import Annotation
from kippwort.syntax.words import Morph, PartOfSpeech, Word

_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {
    "NN": "noun",
    "NE": "name",
    **dict.fromkeys(("ADJA", "ADJD", "ADV"), "adj"),
    **dict.fromkeys(("PPER", "PRF", "PDS", "PIS", "PRELS", "PWS", "PPOSS"), "pronoun"),
    **dict.fromkeys(("ART", "PDAT", "PIAT", "PPOSAT", "PWAT", "PRELAT"), "determiner"),
}
# The newspaper text that the tagger learnt from has almost no second person.
_FIXED_TAGS = {
    **dict.fromkeys(("du", "dich", "dir", "euch", "ich"), "PPER"),
    **dict.fromkeys(("bist", "seid", "hast", "habt", "wirst", "werdet", "warst", "wärst"), "VAFIN"),
    **dict.fromkeys(("kannst", "sollst", "musst", "willst", "solltest", "solltet", "könnt", "müsst"), "VMFIN"),
}


def tag(words: list[Word], annotation: Annotation) -> None:
    """Set each word's index, tag, part of speech, inflection and lemmas."""
    addresses_du = any(word.lower == "du" for word in words)
    for index, (word, stts, features) in enumerate(zip(words, annotation.tags, annotation.features, strict=True)):
        stts = "NE" if word.kind == "handle" else _FIXED_TAGS.get(word.lower, stts)
        if addresses_du and _is_du_form(word.form) and not stts.endswith("FIN"):
            stts = "VVFIN"
        elif stts in ("NN", "NE") and word.kind != "handle":
            stts = _instead_of_noun(word, words[index + 1] if index + 1 < len(words) else None) or stts
        elif stts == "VVIZU" and "zu" not in word.lower:
            stts = "VVPP"
        word.index, word.tag, word.morph = index, stts, _morph(features)
        word.pos, word.lemmas = _reading(word.form, stts)


def _instead_of_noun(word: Word, following: Word | None) -> str:
    """The tag of an adjective that the tagger took for a noun, because it is rare or has a capital."""
    stem = uninflected(word.lower)
    if not is_adjective(stem) and not (word.form.islower() and not is_noun_form(capitalised(word.form))):
        return ""
    if stem == word.lower:
        return "" if is_noun_form(word.form) and not word.form.islower() else "ADJD"
    precedes_noun = following is not None and following.form[0].isupper()
    return "ADJA" if word.form.islower() or (precedes_noun and not is_noun_form(word.form)) else ""


def _is_du_form(form: str) -> bool:
    return form.endswith("st") and form.islower() and is_verb(dictionary_lemma(form) or "")


@lru_cache(maxsize=CACHED_FORMS)
def _reading(form: str, stts: str) -> tuple[PartOfSpeech, tuple[str, ...]]:
    pos = "verb" if stts.startswith("V") else _PARTS_OF_SPEECH.get(stts, "other")
    if pos == "name" or not form[0].isalpha():
        return pos, (form,)
    if pos == "pronoun":
        return pos, (form.lower(),)
    return pos, lemmas(form, pos if pos in ("noun", "verb", "adj") else "other")


@cache
def _morph(features: str) -> Morph:
    values = dict(feature.lower().partition("=")[::2] for feature in features.split("|"))
    return Morph(**{name: values.get(name, "").capitalize() for name in Morph.__dataclass_fields__})
