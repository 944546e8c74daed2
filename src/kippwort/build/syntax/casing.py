"""Restoring letter case. In capitals the parser finds 1% of objects, and in lower case it misses nouns."""

from kippwort.build.syntax.words import Word
from kippwort.text.casing import DETERMINER, has_no_noun_shape, is_acronym, word_class
from kippwort.text.dictionary import is_adjective
from kippwort.text.function_words import WORDS
from kippwort.text.lemmas import uninflected
from kippwort.text.spelling import capitalised

_SHORT_SENTENCE = 5


def restore_case(words: list[Word]) -> None:
    """Give shouted words, and sentences typed in lower case, their standard capitals."""
    # A short sentence that opens with a capital may simply have no nouns.
    evidence = words[1:] if len(words) > _SHORT_SENTENCE else words
    careless = not any(word.form[0].isupper() and not word.form.isupper() for word in evidence)
    for position, word in enumerate(words):
        form = word.form
        if form == word.lower:
            found = word_class(form)
            doubtful = careless or word.kind == "hashtag"
            if found == "noun" or (doubtful and found != "other" and _stands_as_noun(words, position)):
                word.form = capitalised(form)
        elif form.isupper() and len(form) > 1 and not is_acronym(form):
            is_noun = word_class(word.lower) == "noun" or _stands_as_noun(words, position)
            word.form = word.lower.title() if is_noun else word.lower
    if words:
        words[0].form = capitalised(words[0].form)


def _stands_as_noun(words: list[Word], position: int) -> bool:
    """Whether a word that may be a noun ends a noun phrase: *keine lügen*, but not *sie lügen* or *ein feiger Mann*."""
    lower = words[position].lower
    found = word_class(lower)
    if found == "other":
        return False
    following = words[position + 1].lower if position + 1 < len(words) else "."
    if _is_inflected_adjective(lower) and (word_class(following) != "other" or _is_inflected_adjective(following)):
        return False
    if found == "unknown":
        return not has_no_noun_shape(lower)
    before = words[position - 1].lower if position else "."
    return before in WORDS["prepositions"] or bool(DETERMINER.fullmatch(before)) or _is_inflected_adjective(before)


def _is_inflected_adjective(lower: str) -> bool:
    stem = uninflected(lower)
    if stem == lower:
        return False
    return is_adjective(stem) or is_adjective(stem + "e") or stem.endswith(("ig", "lich", "isch"))
