"""Cutting text into sentences of repaired words, before any parsing."""

from collections.abc import Iterator
from functools import lru_cache

from kippwort.build.syntax.casing import restore_case
from kippwort.build.syntax.words import Sentence, Word
from kippwort.text.dictionary import CACHED_FORMS, dictionary_lemma, is_verb
from kippwort.text.markup import cleaned
from kippwort.text.respelling import KnownWords, in_dictionary, respelt
from kippwort.text.tokens import HASHTAG_PART, KINDS, LONGEST_WORD, TOKEN, Kind, plain_punctuation

# Longer sentences are cut, at a comma if there is one, so that time stays linear whatever the punctuation.
LONG_SENTENCE, LONGEST_SENTENCE = 90, 130
_LONG_PARAGRAPH = 5_000

_FINAL = frozenset({".", "!", "?", ";", "..."})
_QUOTES = frozenset('"„“”«»')
_CLOSERS = frozenset("\"“”«»)’‘'")
_SUBJECT_WORDS = frozenset("ich du er sie es wir ihr man das der die doch ja mir aber auch".split())
_THIRD_PERSON = frozenset(["war", "kann", "will", "soll", "muss", "darf", "sollte", "hatte", "wurde"])


class Segmenter:
    """Finds sentences and repairs their spelling. A `vocabulary` helps with slang and disguised words."""

    def __init__(self, vocabulary: KnownWords | None = None) -> None:
        self._vocabulary = vocabulary
        self._spelling = lru_cache(maxsize=CACHED_FORMS)(self._spell)

    def sentences(self, text: str) -> Iterator[Sentence]:
        """The sentences of a text, not yet parsed."""
        for paragraph in self._paragraphs(cleaned(text).text):
            _mark_quotations(paragraph)
            for words in _cut(paragraph):
                sentence = _set_asides_apart(words)
                restore_case(sentence.words)
                yield sentence

    def _spell(self, typed: str) -> tuple[str, str]:
        form = respelt(typed, self._vocabulary) or typed
        return form, form.lower()

    def _paragraphs(self, text: str) -> Iterator[list[Word]]:
        words: list[Word] = []
        spelling = self._spelling
        for match in TOKEN.finditer(text):
            group, typed, (start, end) = match.lastgroup, match[0], match.span()
            if len(words) > _LONG_PARAGRAPH and (words[-1].form == "." or len(words) > 2 * _LONG_PARAGRAPH):
                yield words
                words = []
            if group == "plain":
                form, lower = spelling(typed)
                words.append(Word(form, lower, "word", start, end))
            elif group == "comma":
                words.append(Word(",", ",", "punctuation", start, end))
            elif group == "line":
                if words:
                    yield words
                    words = []
            elif group == "punctuation":
                form = plain_punctuation(typed)
                words.append(Word(form, form.lower(), "word" if form.isalpha() else "punctuation", start, end))
            elif group == "link" or len(typed) > LONGEST_WORD:
                continue
            elif typed[0] == "#":
                words += self._hashtag(typed, start)
            else:
                kind: Kind = KINDS.get(group, "word")
                form, lower = spelling(typed) if kind == "word" else (typed, typed.lower())
                words.append(Word(form, lower, kind, start, end))
        yield words

    def _hashtag(self, typed: str, start: int) -> list[Word]:
        form, lower = self._spelling(typed[1:])
        parts = list(HASHTAG_PART.finditer(typed))
        if len(parts) < 2 or "-" in typed or in_dictionary(form) or (self._vocabulary and self._vocabulary.knows(form)):
            return [Word(form, lower, "hashtag", start, start + len(typed))]
        # In #MerkelMussWeg capitals mark the parts and say nothing of their class.
        spellings = [self._spelling(part[0].lower() if part[0].istitle() else part[0]) for part in parts]
        return [
            Word(form, lower, "hashtag", start + part.start() * (part is not parts[0]), start + part.end())
            for part, (form, lower) in zip(parts, spellings, strict=True)
        ]


def _mark_quotations(words: list[Word]) -> None:
    marks = [position for position, word in enumerate(words) if word.form in _QUOTES]
    for opening, closing in zip(marks[::2], marks[1::2], strict=False):
        for word in words[opening + 1 : closing]:
            word.quoted = True
    for position in marks:
        words[position].form = '"'


def _cut(words: list[Word]) -> list[list[Word]]:
    tags = len(words)
    while tags and words[tags - 1].kind in ("hashtag", "emoji"):
        tags -= 1
    sentences, start, ended = [], 0, False
    for position, word in enumerate(words):
        attached = position > 0 and word.start == words[position - 1].end
        if ended and word.kind != "emoji":
            is_new = not (attached and (word.form in _CLOSERS or word.form == ","))
        else:
            # Hashtags that close a post stand alone, except for the first, which often completes the sentence.
            is_new = position > tags and word.kind == "hashtag" and not attached
        if is_new or position - start >= LONGEST_SENTENCE:
            sentences.append(words[start:position])
            start, ended = position, False
        if word.kind == "punctuation":
            ended = word.form in _FINAL or (ended and word.form in _CLOSERS) or position - start > LONG_SENTENCE
        elif word.kind == "emoji":
            ended = ended or _opens_sentence(words, position + 1)
    return [*sentences, words[start:]] if words else []


def _opens_sentence(words: list[Word], position: int) -> bool:
    return position < len(words) and words[position].form[0].isupper()


def _set_asides_apart(words: list[Word]) -> Sentence:
    handles = 0
    while handles < len(words) and words[handles].kind == "handle":
        handles += 1
    if handles and _continues_subject(words[handles : handles + 2]):
        handles -= 1
    rest = words[handles:]
    if handles and rest and rest[0].form in (",", ":"):
        del rest[0]
    emoji = [word for word in rest if word.kind == "emoji"]
    return Sentence([word for word in rest if word.kind != "emoji"] if emoji else rest, words[:handles] + emoji)


def _continues_subject(words: list[Word]) -> bool:
    """Whether the handle before these words is their subject (*@x ist ein …*) rather than their addressee."""
    if not words or not words[0].form.islower():
        return False
    verb, after = words[0].form, words[-1].lower
    is_finite = verb.endswith("t") and (verb == "ist" or not verb.endswith("st"))
    if verb not in _THIRD_PERSON and not (is_finite and is_verb(dictionary_lemma(verb) or "")):
        return False
    return after not in _SUBJECT_WORDS or (after in ("der", "die") and verb != "hat")
