"""Who is who in a corpus. It is read once to learn the names, and can then tell the actors of each text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from kippwort.results import Analysis, Portrayal
from kippwort.study.names import Name, parse_name, people_in, person_at
from kippwort.study.words import WORD, WORD_OR_STOP, is_unspecific, listed_as, naming, read_word
from kippwort.text.dictionary import CACHED_FORMS
from kippwort.text.spelling import fold

Kind = Literal["named", "epithet", "unspecific"]

# A bare surname goes to the person who has at least this share of the corpus's full names with that surname.
_DOMINANT = 0.9
_LONGEST_NAME = 80
_MOST_WORDS = 6
_OBLIQUE = re.compile(r"\w+e[nm] ")


@dataclass(frozen=True)
class Actor:
    """An *epithet* is known only by a loaded word (*Idiot*); an *unspecific* actor by a pronoun or the like."""

    name: str
    kind: Kind
    watched: bool


class Roster:
    """Merges inflections, titles, surnames and full names, hashtags and handles, and the user's aliases."""

    def __init__(self, aliases: Mapping[str, str] | None = None, watchlist: Sequence[str] = ()) -> None:
        self._aliases = dict(aliases or {})
        self._watchlist = watchlist
        self._portrayed: Counter[Name] = Counter()
        self._as_epithet: Counter[Name] = Counter()
        self._attacked: Counter[Name] = Counter()
        self._people: defaultdict[str, Counter[Name]] = defaultdict(Counter)
        self._phrases: defaultdict[str, dict[tuple[str, ...], Name]] = defaultdict(dict)
        self._heads: dict[str, str] = {}
        self._redirects: dict[str, str] = {}
        self._owners: dict[tuple[str, str], str | None] = {}
        self._labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._epithets: Counter[str] = Counter()
        self._given: dict[str, str] = {}
        self._may_name = lru_cache(CACHED_FORMS)(self._is_head)
        self.watched: set[str] = set()

    def learn(self, record: Analysis) -> None:
        """Note the names in one record."""
        for portrayal in record.portrayals:
            name = parse_name(portrayal.actor)
            self._portrayed[name] += 1
            self._as_epithet[name] += _is_own_cue(portrayal)
            self._attacked[name] += portrayal.role == "target"
            written = record.text[portrayal.start : portrayal.end]
            if written[:1].isupper() and WORD.fullmatch(written) and read_word(written).key == name.key:
                self._spellings[name.key][written] += 1
        for person in people_in(record.text):
            self._people[person.head][person] += 1

    def settle(self) -> None:
        """Decide who is who, once all records are learnt."""
        listed = (*self._aliases, *self._watchlist)
        names = [*self._portrayed, *map(parse_name, listed)]
        self._heads = {name.head: name.head for name in names}
        for name in names:
            if name.first or name.titled:
                self._people[name.head][name] += 1
            elif name.before:
                self._phrases[name.head][name.before] = name
        for written in listed:
            if len(words := WORD.findall(written)) > 1 and not (name := parse_name(written)).before:
                self._phrases[name.head][tuple(read_word(word).stem for word in words[:-1])] = name
        self._link_forms()
        for alias, actor in self._aliases.items():
            self._redirects[parse_name(alias).key] = parse_name(actor).key
        self.watched = {self._identify(parse_name(written)) for written in self._watchlist}
        self._given = {self._identify(parse_name(each)): each for each in (*self._watchlist, *self._aliases.values())}
        for name, count in self._portrayed.items():
            key = self._identify(name)
            self._epithets[key] += 2 * self._as_epithet[name] - count
            self._labels[key][self._label(name, key)] += count

    def prominent(self, count: int) -> set[str]:
        """The keys that the most often portrayed and the most often attacked names can stand for, and the watched."""
        keys = set(self.watched)
        for name, _ in (*self._portrayed.most_common(count), *self._attacked.most_common(count)):
            head = self._heads[name.head]
            namesakes = (*self._people.get(head, ()), *self._phrases.get(head, {}).values())
            keys.update(self._identify(each) for each in (name, *namesakes))
        return keys

    def _link_forms(self) -> None:
        """Genitives of names that no dictionary has, and full names run together in a tag."""
        for head in list(self._heads):
            if not read_word(head).is_common and len(head) > 3 and head[-1] != "s" and not listed_as(head + "s"):
                self._heads[head + "s"] = head
            for person in self._people.get(head, ()):
                if person.first:
                    self._heads[person.key] = person.key
            for phrase in self._phrases.get(head, {}).values():
                joined = read_word("".join(WORD.findall(phrase.label)))
                if not joined.is_common and not joined.listed:
                    self._heads[joined.key] = joined.key
                    self._redirects[joined.key] = phrase.key

    def actors_of(self, record: Analysis) -> tuple[list[str], set[str]]:
        """The key of each portrayal's actor, and the keys of all known actors whom the text mentions."""
        words = WORD_OR_STOP.findall(record.text)
        possible = (index for index, word in enumerate(words) if self._may_name(word) and not _leads_up(words, index))
        found = [name for index in possible if (name := self._name_at(words, index))]
        nearby: defaultdict[str, dict[str, Name]] = defaultdict(dict)
        for name in found:
            if name.first or name.titled:
                nearby[name.head][name.key if name.first else name.gender] = name
        mentioned = {self._identify(name, nearby[name.head].values()) for name in set(found)}
        portrayed = []
        for portrayal in record.portrayals:
            name = self._name_of(portrayal, record.text)
            portrayed.append(key := self._identify(name, nearby[name.head].values()))
            if key not in self._labels:
                self._labels[key][self._label(name, key)] += 1
        return portrayed, mentioned.union(portrayed)

    def _is_head(self, typed: str) -> bool:
        word = read_word(typed)
        return typed[0] in "@#" or word.key in self._heads

    def _name_at(self, words: Sequence[str], index: int) -> Name | None:
        typed = words[index]
        if typed[0] in "@#":
            name = parse_name(typed)
            return name if name.head in self._heads or name.key in self._heads else None
        word = read_word(typed)
        if (head := self._heads.get(word.key)) is None:
            return None
        if phrases := self._phrases.get(head):
            stems = tuple(read_word(each).stem for each in words[max(0, index - _MOST_WORDS) : index])
            if phrase := next(filter(None, (phrases.get(stems[start:]) for start in range(len(stems)))), None):
                return phrase
        if is_unspecific(typed.lower()):
            return Name(fold(typed), typed)
        if not word.is_nominal:
            return None
        person = person_at(words, index) if head in self._people else None
        return person._replace(head=head) if person and self._is_surname(typed, person) else Name(head, word.lemma)

    def _is_surname(self, typed: str, person: Name) -> bool:
        # *gibt Peter Geld* and *nennt Politiker Lügner* name nobody.
        word = read_word(typed)
        return (
            bool(word.listed)
            or not word.is_common
            or (not word.actor and bool(person.first))
            or person in self._portrayed
        )

    def _name_of(self, portrayal: Portrayal, text: str) -> Name:
        name = parse_name(portrayal.actor)
        name = name._replace(head=self._heads.get(name.head, name.head))
        if name.first or name.titled or name.before:
            return name
        # The portrayal has only the head of *Deutsche Bahn*, or of an alias such as *rote Socken*.
        words = WORD_OR_STOP.findall(text[max(0, portrayal.end - _LONGEST_NAME) : portrayal.end])
        in_text = self._name_at(words, len(words) - 1) if words else None
        return in_text if in_text and in_text.head == name.head else name

    def _identify(self, name: Name, nearby: Iterable[Name] = ()) -> str:
        name = name._replace(head=self._heads.get(name.head, name.head))
        key = name.key
        if not name.first and not name.before and key not in self._redirects and name.head in self._people:
            key = self._bearer(name, list(nearby)) or key
        key = self._redirects.get(key, key)
        return self._redirects.get(key, key)  # A tag leads to a name, which may be an alias.

    def _bearer(self, name: Name, nearby: Sequence[Name]) -> str | None:
        """Whom a surname means: the text's own person of that name, or else the corpus's."""
        fitting = [each for each in nearby if _may_be(each, name.gender)]
        full = {each.key for each in fitting if each.first}
        if len(full) == 1:
            return full.pop()
        word = read_word(name.label.rpartition(" ")[2])
        if full or not (name.titled or fitting or (not word.actor and self._is_name(name.head, word.is_common))):
            return None
        genders = {each.gender for each in fitting} - {""}
        gender = name.gender or (genders.pop() if len(genders) == 1 else "")
        if (name.head, gender) not in self._owners:
            self._owners[name.head, gender] = self._owner(name.head, gender, bool(word.actor))
        return self._owners[name.head, gender]

    def _is_name(self, head: str, is_common: bool) -> bool:
        return not is_common or any(each.first and each in self._portrayed for each in self._people[head])

    def _owner(self, head: str, gender: str, is_also_noun: bool) -> str | None:
        people = self._people[head]
        full: Counter[str] = Counter()
        for person, count in people.items():
            if person.first and _may_be(person, gender):
                full[person.key] += count
        if full and full.most_common(1)[0][1] >= _DOMINANT * full.total():
            return full.most_common(1)[0][0]
        # *Frau Müller* is not *Herr Müller*, and *Herr Koch* is not *der Koch*.
        others = sum(count for person, count in people.items() if not _may_be(person, gender))
        return f"{gender or 'x'}:{head}" if is_also_noun or others > (1 - _DOMINANT) * people.total() else None

    def _label(self, name: Name, key: str) -> str:
        if key[:2] in ("f:", "m:"):
            return f"{'Frau' if key[0] == 'f' else 'Herr'} {name.label}"
        full = Counter(
            {each: n for each, n in self._people.get(name.head, {}).items() if each.first and each.key == key}
        )
        return full.most_common(1)[0][0].label if full else name.label

    def actor(self, key: str) -> Actor:
        """The actor with this key, who must be watched or portrayed."""
        watched = key in self.watched
        if key in self._given:
            return Actor(self._given[key], "named", watched)
        labels = self._labels[key]
        # A full name beats a handle, and *deutsche Politiker* beats *deutschen Politikern*.
        name = max(labels, key=lambda each: (each[0] not in "@#", " " in each, not _OBLIQUE.match(each), labels[each]))
        if is_unspecific(name) or fold(name) in naming("unspecific_nouns"):
            return Actor(name, "unspecific", watched)
        name = name if " " in name else _usual_form(name, self._spellings[key])
        is_epithet = self._epithets[key] > 0 and not parse_name(name).first
        return Actor(name, "epithet" if is_epithet else "named", watched)


def _leads_up(words: Sequence[str], index: int) -> bool:
    """Whether a word is the title or first name of what follows, and so names nobody else."""
    word = read_word(words[index])
    if index + 1 == len(words) or not (word.actor == "person" or word.listed == "first"):
        return False
    return words[index + 1][0].isupper() and (read_word(words[index + 1]).is_title or bool(person_at(words, index + 1)))


def _usual_form(lemma: str, spellings: Counter[str]) -> str:
    """The form that readers know: *Grüne* and *Medien* are hardly written as the dictionary has them."""
    nominatives = dict.fromkeys((f"{lemma}s", f"{lemma}es"), lemma)
    if lemma.endswith("er"):
        nominatives |= {f"{lemma}n": lemma, f"{lemma[:-1]}n": lemma[:-1]}  # *Politikern*, *Grünen*
    forms: Counter[str] = Counter()
    for form, count in spellings.items():
        is_shouted = form.isupper() and len(form) > 4
        forms[lemma if is_shouted else nominatives.get(form, form)] += count
    frequent = [form for form, count in forms.most_common() if 5 * count >= max(forms.values())]
    if forms.total() > 2 or lemma[:-1] in frequent:
        return min(frequent, key=len)
    return next((form for form in frequent if form.casefold() == lemma.casefold()), lemma)


def _may_be(person: Name, gender: str) -> bool:
    return not gender or person.gender in (gender, "")


def _is_own_cue(portrayal: Portrayal) -> bool:
    return any(cue.start < portrayal.end <= cue.end for cue in portrayal.cues)
