"""The parts of speech that a word form can be, out of context."""

from functools import lru_cache

from kippwort.text.dictionary import CACHED_LOOKUPS, dictionary_lemma, is_adjective, is_noun_form, is_verb
from kippwort.text.lemmas import participle_verb, uninflected
from kippwort.text.spelling import capitalised


@lru_cache(CACHED_LOOKUPS)
def parts_of_speech(form: str) -> tuple[str, ...]:
    """The likeliest first, going by the capital and the dictionary."""
    if not form[0].isalpha():
        return ("other",)
    lower = form.lower()
    lemma = dictionary_lemma(lower) or ""
    as_noun = ("noun",) if form != lower else ()
    if lemma.islower() and is_verb(lemma):
        may_be_adjective = participle_verb(lower) or is_adjective(uninflected(lower))
        return (*as_noun, "verb", "adj", "other") if may_be_adjective else (*as_noun, "verb", "other")
    if not lemma.islower() and is_noun_form(capitalised(lower)) and not is_adjective(uninflected(lower)):
        return ("noun", "other")
    may_be_verb = lower.endswith(("t", "en", "e"))
    return (*as_noun, "adj", "verb", "other") if may_be_verb else (*as_noun, "adj", "other")
