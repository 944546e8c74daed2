"""Cutting text into sentences of repaired words, before any parsing."""

from collections.abc import Iterator
from functools import lru_cache

from kippwort.build.syntax.casing import restore_case
from kippwort.build.syntax.words import Sentence, Word
from kippwort.text.dictionary import CACHED_FORMS, dictionary_lemma, is_verb
from kippwort.text.markup import cleaned
from kippwort.text.respelling import in_dictionary, respelt
from kippwort.text.sentences import TypedWord, sentences
from kippwort.text.tokens import HASHTAG_PART

_QUOTES = frozenset('"„“”«»')
_SUBJECT_WORDS = frozenset("ich du er sie es wir ihr man das der die doch ja mir aber auch".split())
_THIRD_PERSON = frozenset(["war", "kann", "will", "soll", "muss", "darf", "sollte", "hatte", "wurde"])


def repaired_sentences(text: str) -> Iterator[Sentence]:
    """The sentences of a text, not yet parsed, without emoji and without the handles that a post opens with."""
    for sentence in sentences(cleaned(text).text):
        for tokens in _closing_tags_apart(sentence):
            words = _without_addressees([word for token in tokens if token.kind != "emoji" for word in _words(token)])
            restore_case(words)
            yield Sentence(words)


def _closing_tags_apart(tokens: list[TypedWord]) -> list[list[TypedWord]]:
    """Hashtags that close a sentence stand alone, except for the first, which often completes it."""
    first = len(tokens)
    while first and tokens[first - 1].kind in ("hashtag", "emoji"):
        first -= 1
    return [tokens[: first + 1], *([each] for each in tokens[first + 1 :])]


def _words(token: TypedWord) -> list[Word]:
    if token.kind == "hashtag":
        forms = _hashtag(token.typed)
    elif token.kind == "word":
        forms = [_spelling(token.typed)]
    else:
        forms = ['"' if token.typed in _QUOTES else token.typed]
    return [Word(form, form.lower(), token.kind) for form in forms]


@lru_cache(CACHED_FORMS)
def _spelling(typed: str) -> str:
    return respelt(typed, None) or typed


def _hashtag(typed: str) -> list[str]:
    whole, parts = _spelling(typed[1:]), HASHTAG_PART.findall(typed)
    if len(parts) < 2 or "-" in typed or in_dictionary(whole):
        return [whole]
    # In #TrainerMussWeg capitals mark the parts and say nothing of their class.
    return [_spelling(part.lower() if part.istitle() else part) for part in parts]


def _without_addressees(words: list[Word]) -> list[Word]:
    handles = 0
    while handles < len(words) and words[handles].kind == "handle":
        handles += 1
    if handles and _continues_subject(words[handles : handles + 2]):
        handles -= 1
    rest = words[handles:]
    return rest[1:] if handles and rest and rest[0].form in (",", ":") else rest


def _continues_subject(words: list[Word]) -> bool:
    """Whether the handle before these words is their subject (*@x ist ein …*) rather than their addressee."""
    if not words or not words[0].form.islower():
        return False
    verb, after = words[0].form, words[-1].lower
    is_finite = verb.endswith("t") and (verb == "ist" or not verb.endswith("st"))
    if verb not in _THIRD_PERSON and not (is_finite and is_verb(dictionary_lemma(verb) or "")):
        return False
    return after not in _SUBJECT_WORDS or (after in ("der", "die") and verb != "hat")
