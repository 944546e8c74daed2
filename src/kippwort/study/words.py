"""What a single word says about who is meant: one key for all its forms, and what it can be."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from kippwort.lexicon.store import embedded_rows
from kippwort.text.dictionary import CACHED_FORMS, dictionary_lemma, is_noun_form
from kippwort.text.lemmas import lemmas, masculine_forms, uninflected
from kippwort.text.respelling import respelt
from kippwort.text.spelling import capitalised, fold

WORD = re.compile(
    r"[@#]?\w[\w\u0300-\u036f\u00ad]{0,63}(?:(?:-|[*:·/](?=[iI]n(?:nen)?\b))[\w\u0300-\u036f]{1,63}){0,5}"
)

# Punctuation is a token too, so that no name reaches across it. The first branch is a shortcut for plain words.
WORD_OR_STOP = re.compile(
    rf" ?+([a-zA-Zäöüß]{{1,64}}+(?=[ ,.])|{WORD.pattern}|[,;:!?–—\n]|(?<![A-Z])(?<!\b[DHF]r)(?<!\bProf)\.)"
)

POLITE = frozenset("Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres".split())

_NAMING = files(__package__) / "data" / "naming.toml"
_GENDER_MARK = re.compile(r"(?:[*:_·/]-?[iI]n(?:nen)?|(?<=[a-zß]{3})In(?:nen)?)$")
_JOINERS = re.compile(r"[\W_]+")


class NameWord(NamedTuple):
    """`key` is the same for all forms and spellings; `stem` is for a word inside a longer name."""

    key: str
    stem: str
    lemma: str
    listed: str  # first, surname, organisation or place in the lexicon's names; else empty.
    actor: str  # person, group or organisation if it is an actor noun; else empty.
    is_title: bool  # *Frau* or *Minister*, after which even *Koch* is a name.
    gender: str  # f or m, of a title or first name.
    is_nominal: bool
    is_common: bool


@cache
def naming(name: str) -> frozenset[str]:
    """One of the lists in `naming.toml`, folded."""
    return frozenset(map(fold, written_list(name)))


def is_listed(name: str, word: str) -> bool:
    """Whether one of the lists has a word, with or without an adjective's ending."""
    return fold(word) in naming(name) or uninflected(fold(word)) in naming(name)


def written_list(name: str) -> list[str]:
    """One of the lists in `naming.toml`, as it is written."""
    return _lists()[name]


@cache
def _lists() -> dict[str, list[str]]:
    return tomllib.loads(_NAMING.read_text(encoding="utf-8"))


@cache
def _listed(table: str, column: str) -> dict[str, tuple[str, str]]:
    return {fold(row["lemma"]): (row["lemma"], row[column]) for row in embedded_rows(table)}


def listed_as(key: str) -> str:
    """What kind of name this folded word is, if the lexicon lists it."""
    return _listed("names", "name").get(key, ("", ""))[1]


def actor_nouns() -> list[str]:
    """The lexicon's nouns for actors."""
    return [lemma for lemma, _ in _listed("actors", "kind").values()]


def names_an_origin(word: NameWord) -> bool:
    """Whether this is a word such as *ungarische* or *Berliner*."""
    groups = _listed("groups", "category")
    return any(groups.get(key, ("", ""))[1] == "origin" for key in (word.stem, word.key))


@lru_cache(maxsize=CACHED_FORMS)
def is_unspecific(word: str) -> bool:
    """Whether this is a pronoun. With a capital it may be a name instead: *Jens*, *MAN*."""
    if not is_listed("unspecific", word):
        return False
    return word.islower() or (word[1:].islower() and not read_word(word).listed and not read_word(word).actor)


@lru_cache(maxsize=CACHED_FORMS)
def read_word(typed: str) -> NameWord:
    """*Bürgermeisters*, *BUERGERMEISTER* and *#Bürgermeister* all have the key *buergermeister*."""
    bare = _bare(typed)
    folded = fold(bare)
    lemma, listed, actor = _lookup(bare, has_gender_mark=bare != typed.lstrip("@#"))
    feminine = actor == "person" and lemma.endswith("in")
    if listed == "first":
        gender = _gender_of_first_name(folded)
    else:
        gender = (
            "f" if feminine or folded in naming("feminine_titles") else "m" * (folded in naming("masculine_titles"))
        )
    key = _JOINERS.sub("", fold(lemma)) or folded
    is_common = not listed and (bool(actor) or dictionary_lemma(lemma) is not None)
    is_nominal = not is_plainly_no_noun(typed)
    return NameWord(key, stem_of(typed), lemma, listed, actor, _is_title(folded, lemma), gender, is_nominal, is_common)


@lru_cache(maxsize=CACHED_FORMS)
def stem_of(typed: str) -> str:
    """What all forms of a word inside a longer name share. Unlike its lemma, it is quickly found."""
    return uninflected(_JOINERS.sub("", fold(_bare(typed))))


def _bare(typed: str) -> str:
    return _GENDER_MARK.sub("", typed.lstrip("@#")) or typed


def is_plainly_no_noun(typed: str) -> bool:
    """Without its capital, *linke* is an adjective, but *merkel* is still a name."""
    return typed[0].islower() and (dictionary_lemma(typed) or "A")[0].islower()


def _is_title(folded: str, lemma: str) -> bool:
    if folded in naming("titles") or folded in naming("masculine_titles") or folded in naming("feminine_titles"):
        return True
    offices = tuple(naming("offices"))
    return any(each in _titles() or each.endswith(offices) for each in map(fold, (lemma, *masculine_forms(lemma))))


@cache
def _titles() -> frozenset[str]:
    return frozenset(fold(row["lemma"].rstrip(".")) for row in embedded_rows("classes") if "title" in row["class"])


def _lookup(bare: str, has_gender_mark: bool) -> tuple[str, str, str]:
    """A word's lemma, what kind of name it is and what kind of actor noun."""
    names, folded = _listed("names", "name"), fold(bare)
    if folded in names:
        return *names[folded], "" if "-" in bare else _actor_kind(bare)  # *Strack-Zimmermann* is no carpenter.
    form = respelt(bare.capitalize() if bare.isupper() else capitalised(bare), None)
    candidates = (form, form + "e", *lemmas(form, "noun")) if has_gender_mark else lemmas(form, "noun")
    for lemma in candidates:
        if kind := _actor_kind(lemma):
            return lemma, "", kind
    if folded.endswith("s") and folded[:-1] in names:
        return *names[folded[:-1]], ""
    return (dictionary_lemma(form) or bare) if is_noun_form(form) else bare, "", ""


def _actor_kind(lemma: str) -> str:
    actors = _listed("actors", "kind")
    head = lemma.rpartition("-")[2]
    for key in map(fold, dict.fromkeys((lemma, head, *masculine_forms(head)))):
        if key in actors:
            return actors[key][1]
    return ""


def _gender_of_first_name(name: str) -> str:
    if name in naming("either"):
        return ""
    return "f" if name in naming("feminine") or (name.endswith(("a", "e")) and name not in naming("masculine")) else "m"
