"""Giving words their part of speech, inflection and lemmas, and mending the tagger's known mistakes."""

from functools import cache, lru_cache
from itertools import takewhile

from kippwort.build.syntax.annotator import Annotation
from kippwort.build.syntax.words import Morph, PartOfSpeech, Word
from kippwort.text.dictionary import CACHED_FORMS, dictionary_lemma, is_adjective, is_noun_form, is_verb
from kippwort.text.lemmas import lemmas, participle_verb, uninflected
from kippwort.text.spelling import capitalised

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
_OPENS_OBJECT = frozenset("alle die diese den diesen dieses dich euch ihn dein deine eure".split())
_PERSONAL_ENDINGS = {"ich": "e", "du": "st", "ihr": "t"}
_DOUBTFUL = frozenset(
    {"ART", "PDAT", "ADJA", "ADJD", "ADV", "NE", "NN", "FM", "VVPP", "VVINF", "VVIZU", "VVFIN", "PTKVZ"}
)


def tag(words: list[Word], annotation: Annotation) -> None:
    """Set each word's index, tag, part of speech, inflection and lemmas."""
    persons = [word.lower for word in words if word.lower in _PERSONAL_ENDINGS]
    for index, (word, stts, features) in enumerate(zip(words, annotation.tags, annotation.features, strict=True)):
        word.index = index
        if word.kind == "handle":
            stts = "NE"
        elif word.lower in _FIXED_TAGS:
            stts = _FIXED_TAGS[word.lower]
        elif stts in _DOUBTFUL:
            is_verb_of_person = persons and _agrees_with_person(words, word, persons, annotation)
            stts = "VVFIN" if is_verb_of_person else _mended(words, word, stts, annotation)
        word.tag, word.morph = stts, _morph(features)
        word.pos, word.lemmas = _reading(word.form, stts)


def _mended(words: list[Word], word: Word, stts: str, annotation: Annotation) -> str:
    index = word.index
    if index == 0 and _is_command(words, annotation):
        return "VVIMP"
    if stts in ("NN", "NE"):
        return _instead_of_noun(word, words[index + 1 : index + 3]) or stts
    if stts in ("ART", "PDAT"):
        return (
            stts
            if word.lower.startswith(("d", "ein", "jen", "solch")) or not is_adjective(uninflected(word.lower))
            else "ADJA"
        )
    if stts in ("ADJA", "ADJD"):
        return "NN" if word.form[0].isupper() and _stands_alone(word, annotation) else stts
    is_participle = stts == "VVINF" and lemmas(word.form, "verb")[0] != word.lower and participle_verb(word.form)
    if is_participle or (stts == "VVIZU" and "zu" not in word.lower):
        return "VVPP"
    if (stts, annotation.labels[index]) == ("VVPP", "mo") or (
        stts == "VVFIN" and annotation.labels[index] == "pd" and not is_verb(lemmas(word.form, "verb")[0])
    ):
        return "ADJD"
    if stts == "VVFIN" and _completes_auxiliary(word, annotation):
        return "VVINF" if is_verb(word.lower) else "VVPP" if participle_verb(word.form) else stts
    if stts == "PTKVZ" and lemmas(words[annotation.heads[index]].form, "verb")[0] == "sein":
        return "ADJD"  # *ist kaputt*
    return stts


def _completes_auxiliary(verb: Word, annotation: Annotation) -> bool:
    """*werde … verletzen*: a verb under an auxiliary, with no subject of its own, is not finite."""
    head = annotation.heads[verb.index]
    if annotation.labels[verb.index] != "oc" or not annotation.tags[head].startswith(("VA", "VM")):
        return False
    own = (label for label, each in zip(annotation.labels, annotation.heads, strict=True) if each == verb.index)
    return not {"sb", "cp"} & set(own) and "$," not in annotation.tags[head : verb.index]


def _agrees_with_person(words: list[Word], word: Word, persons: list[str], annotation: Annotation) -> bool:
    """Whether this is the verb of *ich*, *du* or *ihr*, which the tagger has missed."""
    fitting = [person for person in persons if word.lower.endswith(_PERSONAL_ENDINGS[person])]
    if (
        not fitting
        or annotation.tags[word.index] == "VVFIN"
        or not (word.form.islower() or word.index == 0)
        or not is_verb(lemmas(word.form, "verb")[0])
    ):
        return False
    if "du" in fitting and is_verb(dictionary_lemma(word.lower) or ""):
        return not annotation.tags[word.index].endswith("PP")
    is_beside = any(each.lower in fitting for each in words[max(word.index - 1, 0) : word.index + 2])
    return is_beside and not any(each.endswith("FIN") for each in annotation.tags)


def _is_command(words: list[Word], annotation: Annotation) -> bool:
    """*Halt die Klappe*, *Jagt alle Raser*: a bare stem or ihr-form before an object, and no other verb."""
    tags = list(takewhile(lambda each: not each.startswith("$"), annotation.tags))
    if (
        len(tags) < 2
        or tags[0] not in ("NN", "NE", "ADJD", "VVFIN", "VVPP")
        or any(each[0] == "V" for each in tags[1:])
    ):
        return False
    verb = lemmas(words[0].form, "verb")[0]
    stem = verb.removesuffix("en")
    is_form = words[0].lower == stem or (words[0].lower in (stem + "t", stem + "et") and words[-1].form != "?")
    return is_form and is_verb(verb) and words[1].lower in _OPENS_OBJECT


def _stands_alone(adjective: Word, annotation: Annotation) -> bool:
    """*Schwarze sind …*, *keinen Schwulen*: an inflected adjective with a capital and no noun is a noun."""
    following = annotation.tags[adjective.index + 1 :][:1]
    is_inflected = uninflected(adjective.lower) != adjective.lower and is_noun_form(adjective.form)
    return is_inflected and not {"NN", "NE", "ADJA", "$,", "KON", "TRUNC"} & set(following)


def _instead_of_noun(word: Word, following: list[Word]) -> str:
    """The tag of an adjective that the tagger took for a noun, because it is rare or has a capital."""
    stem = uninflected(word.lower)
    if not is_adjective(stem) and not (word.form.islower() and not is_noun_form(capitalised(word.form))):
        return ""
    if stem == word.lower:
        return "" if is_noun_form(word.form) and not word.form.islower() else "ADJD"
    # Directly, or as in *Brutaler und feiger Terror*.
    is_paired = (
        len(following) == 2
        and following[0].lower == "und"
        and following[1].form.islower()
        and following[1].form.endswith(word.lower[len(stem) :])
    )
    precedes_noun = bool(following) and (
        following[0].form[0].isupper() or (is_paired and is_adjective(uninflected(following[1].lower)))
    )
    return "ADJA" if word.form.islower() or (precedes_noun and (word.index == 0 or not is_noun_form(word.form))) else ""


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
