"""The parts of a name as it is written: title, first name and surname, or the words of a longer name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from kippwort.study.words import POLITE, WORD, is_unspecific, listed_as, naming, read_word
from kippwort.text.dictionary import CACHED_FORMS
from kippwort.text.spelling import fold

# What stands before the head in the name of *diese Frau*, who is not women as a group.
SOMEONE = ("ein",)

_SHORTEST_PART = 3
_PART_OF_TAG = re.compile(r"(?<=[a-zäöüß]{2})(?=[A-ZÄÖÜ][a-zäöü])|_+")
_CAPITALISED_RUN = re.compile(
    r"[@#A-ZÄÖÜ]"  # A pattern that starts with a set of characters is searched for much faster.
    r"(?:(?<=[@#])\w+|(?<![@#])(?<!\w.)[\w-]{1,63}+(?:\.? (?:(?:von|van|de|der|zu) ){0,2}[A-ZÄÖÜ][\w-]{1,63}+)+)"
)


class Name(NamedTuple):
    """One way of naming an actor. `head` is the key of its last word, and `before` the stems of the others.

    A person has a `first` name, or is `titled`. `label` is how to print it.
    """

    head: str
    label: str
    before: tuple[str, ...] = ()
    first: str = ""
    titled: bool = False
    gender: str = ""

    @property
    def is_full(self) -> bool:
        """Whether it says more than its last word does."""
        return bool(self.first) or self.before not in ((), SOMEONE)

    @property
    def key(self) -> str:
        """The same for *Anna Müller*, *@anna_mueller* and *#AnnaMüller*."""
        return self.first + (" ".join((*self.before, self.head)) if self.before else self.head)


@lru_cache(maxsize=CACHED_FORMS)
def parse_name(written: str) -> Name:
    """An actor as a portrayal or the user's list names it."""
    words = WORD.findall(written) or [written or "?"]
    if len(words) == 1 and words[0][0] in "@#":
        return _tag(words[0])
    while len(words) > 1 and fold(words[0]) in naming("articles"):
        del words[0]
    head = read_word(words[-1])
    if len(words) == 1:
        return lone_name(words[0])
    # *Bündnis Sahra Wagenknecht* and *Regierung Merkel* are no persons.
    if read_word(words[0]).actor not in ("organisation", "group") and (person := _whole_person(words)):
        return person
    start = written.find(words[0])
    return Name(head.key, written[start:].strip(), tuple(read_word(word).stem for word in words[:-1]))


def _whole_person(words: Sequence[str]) -> Name | None:
    if person := person_at(words, len(words) - 1):
        return person
    before, head = map(read_word, words[-2:])
    is_rare = not head.is_common and not head.listed and not before.is_common
    if (head.listed == "surname" or is_rare) and not before.listed and before.is_nominal and len(head.key) > 2:
        return Name(head.key, f"{words[-2]} {head.lemma if head.listed else words[-1]}", first=before.key)
    return None


def _tag(tag: str) -> Name:
    parts = list(filter(None, _PART_OF_TAG.split(tag[1:])))
    if len(parts) > 1 and (read_word(parts[0]).listed == "first" or fold(parts[0]) in naming("articles")):
        return parse_name(" ".join(parts))
    if len(parts) == 2 and read_word(parts[1]).listed == "first":
        return parse_name(f"{parts[1]} {parts[0]}")
    whole = read_word(tag)
    if len(parts) > 1 and not whole.listed:
        return Name(read_word(parts[-1]).key, tag, tuple(read_word(part).stem for part in parts[:-1]))
    if whole.listed or whole.actor:
        return Name(whole.key, whole.lemma)
    for cut in range(_SHORTEST_PART, len(whole.key) - _SHORTEST_PART):
        first, last = whole.key[:cut], whole.key[cut:]
        if listed_as(first) == "first" and listed_as(last) in ("first", "surname"):
            return parse_name(f"{first} {last}")
    return Name(whole.key, tag)


def person_at(words: Sequence[str], index: int) -> Name | None:
    """The person whose surname is at `index`, if a first name or a title stands before it."""
    if index == 0 or not _may_lead_to_surname(words[index - 1]):
        return None
    surname, start = read_word(words[index]), index
    if surname.listed in ("organisation", "place") or not surname.is_nominal or len(surname.key) < 2:
        return None
    while start > max(0, index - 2) and fold(words[start - 1]) in naming("particles"):
        start -= 1
    family = " ".join((*words[start:index], surname.lemma if surname.listed else words[index]))
    given = start
    while given > max(0, start - 3) and read_word(words[given - 1]).listed == "first":
        given -= 1
    if given < start:
        first = read_word(words[given])
        label = " ".join((*(read_word(word).lemma for word in words[given:start]), family))
        return Name(surname.key, label, first=first.key, gender=first.gender)
    titles = [read_word(word) for word in words[max(0, start - 3) : start]]
    if not titles or surname.is_title or (start < index and surname.is_common):
        return None
    # Any noun for a person can introduce a known surname: *Trainer Müller*, but not *Deutsche Bank*.
    if not titles[-1].is_title and not (titles[-1].actor == "person" and titles[-1].is_nominal and surname.listed):
        return None
    # In *Frau Präsidentin! Herr Merz*, only the last title is his.
    own = [titles[-1], *takewhile(lambda title: title.is_title, reversed(titles[:-1]))]
    gender = next((title.gender for title in reversed(own) if title.gender), "")
    return Name(surname.key, family, titled=True, gender=gender)


def _may_lead_to_surname(typed: str) -> bool:
    word = read_word(typed)
    return word.listed == "first" or word.is_title or word.actor == "person" or fold(typed) in naming("particles")


def people_in(text: str) -> list[Name]:
    """The people whom a text names with first name or title, portrayed or not."""
    return [*chain.from_iterable(map(_people_in_run, _CAPITALISED_RUN.findall(text)))]


@lru_cache(maxsize=CACHED_FORMS)
def _people_in_run(run: str) -> tuple[Name, ...]:
    if run[0] in "@#":
        return (name,) if (name := parse_name(run)).first else ()
    words = WORD.findall(run)
    ends = (at for at in range(1, len(words)) if at == len(words) - 1 or read_word(words[at]).listed != "first")
    return tuple(person for at in ends if (person := person_at(words, at)))


@lru_cache(maxsize=CACHED_FORMS)
def lone_name(typed: str) -> Name:
    """The name that a single word is."""
    if is_unspecific(typed):
        return Name("Sie", "Sie") if typed in POLITE else Name(fold(typed), typed.lower())
    word = read_word(typed)
    if word.key in naming("individuals") and fold(typed).removesuffix("es") == word.key:
        return Name(word.key, word.lemma, SOMEONE)
    return Name(word.key, word.lemma)
