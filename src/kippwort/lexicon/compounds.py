"""Entries for unlisted compounds and derivations, from their parts."""

import re
from collections.abc import Callable, Container
from functools import lru_cache

from kippwort.lexicon.entry import UNKNOWN, Entry
from kippwort.text.dictionary import CACHED_LOOKUPS, dictionary_lemma, is_noun_form
from kippwort.text.spelling import capitalised, fold

_LINKS = ("", "s", "es", "n", "en", "er", "e")
_SHORTEST_PART = 3
# A part this long is unlikely to turn up inside another word by chance.
_TELLING = 5
# Where a word can begin: at a vowel, or at the consonants that German allows before one.
_ONSET = re.compile(r"(?=(?:sch[lmnrw]?|s[pt]r?|sk|[bfgkp][lr]|pf[lr]?|[dt]r|[gk]n|[cpt]h|zw|qu|[^\W\d])?[aeiouäöüy])")
_PEJORATIVE_VALUE = -1.5
_NEGATING_PREFIX = re.compile("un(?!ter)|nicht-?")
_SUFFIXED = re.compile(r"(.{3,})(?:(los|frei|arm|widrig|feindlich)|(voll|reich))(?:e[mnrs]?)?")


class Compounds:
    """`listed` gives the entry of a word form as a part of speech, and `keys` holds every folded lemma."""

    def __init__(self, listed: Callable[[str, str], Entry], keys: Container[str]) -> None:
        self._listed, self._keys = listed, keys
        self._head = lru_cache(CACHED_LOOKUPS)(self._read_head)
        self._modifier = lru_cache(CACHED_LOOKUPS)(self._read_modifier)

    def entry(self, form: str, pos: str) -> Entry:
        """A *Steuerschmarotzer* is a *Schmarotzer*, and *unehrenhaft* undoes *ehrenhaft*."""
        if pos == "adj" and (derived := self._derived_adjective(form.lower())):
            return derived
        parts = self.split(form, pos)
        return _composed(*parts) if parts else UNKNOWN

    def _derived_adjective(self, form: str) -> Entry | None:
        if (prefix := _NEGATING_PREFIX.match(form)) and prefix.end() < len(form):
            base = self._listed(form[prefix.end() :], "adj")
            if base.value and base.pos == "adj":
                bearer = "blamed" if base.bearer == "praised" else ""
                return Entry(prefix[0] + base.lemma, "adj", "compound", -base.value, bearer=bearer)
        if (parts := _SUFFIXED.fullmatch(form)) and (noun := self._modifier(parts[1])):
            stem, privative, ample = parts.groups("")
            if noun.value and not noun.actor and not noun.only_negated:
                return Entry(stem + privative + ample, "adj", "compound", noun.value if ample else -noun.value)
        return None

    def split(self, form: str, pos: str) -> tuple[str, Entry, Entry] | None:
        """The text before the head, its entry, and the entry of the longest head that is a word."""
        prefix, hyphen, last = form.strip("-").rpartition("-")
        if hyphen:
            modifier = self._modifier(prefix.rpartition("-")[2].lower())
            return prefix + hyphen, modifier or UNKNOWN, self._head(last, pos) or Entry(last, pos)
        lower = form.lower()
        cuts = [match.start() for match in _ONSET.finditer(lower, _SHORTEST_PART)]
        for cut in cuts:
            head = self._head(lower[cut:], pos) if len(lower) - cut >= _SHORTEST_PART else None
            if head is None or (len(lower) - cut == _SHORTEST_PART and not head.value):
                continue
            if (modifier := self._modifier(lower[:cut])) and (cut > _SHORTEST_PART or modifier.source):
                return form[:cut], modifier, head
            if head.source and len(lower) - cut >= _TELLING and dictionary_lemma(form) is None:
                # The modifier may be a compound itself: *Mietpreis|gauner*.
                ends = (self._modifier(lower[start:cut]) for start in cuts if start < cut - _SHORTEST_PART)
                if modifier := next(filter(None, ends), None):
                    return form[:cut], modifier, head
        return None

    def _read_head(self, part: str, pos: str) -> Entry | None:
        form = capitalised(part) if pos == "noun" else part.lower()
        lemma = dictionary_lemma(form)
        if lemma is None and ((len(form) < _TELLING and part.islower()) or not self._may_be_listed(form)):
            return None
        entry = self._listed(form, pos)
        if entry.source and entry.pos == pos and not (entry.name and part.islower() and not entry.value):
            return entry
        return Entry(lemma, pos) if lemma and (pos != "noun" or is_noun_form(form)) else None

    def _may_be_listed(self, form: str) -> bool:
        """A cheap test before the search for lemmas, which most chance endings fail."""
        key, keys = fold(form), self._keys
        return key in keys or key[:-1] in keys or key[:-2] in keys or key + "r" in keys or key.endswith("innen")

    def _read_modifier(self, lower: str) -> Entry | None:
        if not lower:
            return None
        if fold(lower) in self._keys and "pejorative" in (entry := self._listed(lower, "other")).classes:
            return entry
        stems = [lower.removesuffix(link) for link in _LINKS if lower.endswith(link)]
        stems = [stem for stem in stems if len(stem) >= _SHORTEST_PART or stem == lower]
        for stem in stems:
            if fold(stem) in self._keys and (
                (entry := self._listed(stem, "noun")).source or (entry := self._listed(stem, "adj")).source
            ):
                return UNKNOWN._replace(source=entry.source) if entry.only_negated else entry
        forms = (form for stem in stems for form in (capitalised(stem), stem, stem + "en", capitalised(stem) + "e"))
        return Entry(lower) if any(map(dictionary_lemma, forms)) else None


def _composed(prefix: str, modifier: Entry, head: Entry) -> Entry:
    lemma = prefix + (head.lemma if prefix.endswith("-") else head.lemma.lower())
    # What a model has learnt of *Flüchtlingshelfer* is what people think of the group, so "plain" keeps it away.
    classes = head.classes - {"title"} | ({"plain"} if modifier.group or modifier.name else set())
    whole = head._replace(lemma=lemma, source="compound", name="", degree=0.0, scope=(), classes=classes)
    is_emphatic = head.pos == "adj" and head.value > 0 and modifier.lemma == "scheiß"  # *scheißfreundlich*
    if "pejorative" in modifier.classes and not is_emphatic:
        return _scorned(whole, modifier)
    if head.only_negated:
        return whole._replace(value=0.0, bearer="", only_negated=False)
    if head.only_of_actors:
        # A *Nazischwein* is a person, a *Wildschwein* is not.
        is_abuse = modifier.actor or modifier.group or modifier.name or modifier.value < 0
        return whole._replace(only_of_actors=False, actor="person") if is_abuse else Entry(lemma, head.pos, "compound")
    if "object" in head.scope and modifier.value and not modifier.actor and head.shifts(modifier.value):
        bearer = head.bearer if modifier.value > 0 else ""  # *Schuldenabbau* undoes *Schulden*.
        return Entry(lemma, head.pos, "compound", -modifier.value, bearer=bearer, actor=head.actor)
    is_abusive = modifier.register in ("slur", "vulgar") or (modifier.register == "insult" and bool(head.actor))
    if is_abusive and modifier.value < 0 and not head.value and not modifier.only_of_actors:
        return _scorned(whole, modifier)
    return whole


def _scorned(whole: Entry, modifier: Entry) -> Entry:
    register = whole.register or ("slur" if whole.group else "insult" if whole.actor else modifier.register)
    value = min(whole.value, _PEJORATIVE_VALUE)
    return whole._replace(
        value=value, bearer="blamed", register=register, group="", only_of_actors=False, only_negated=False
    )
