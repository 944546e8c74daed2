"""Entries for unlisted compounds and derivations, from their parts."""

import re
from collections.abc import Callable

from kippwort.lexicon.entry import UNKNOWN, Entry
from kippwort.morphology.dictionary import dictionary_lemma, is_noun_form
from kippwort.morphology.spelling import capitalised

# The listed entry of a word form as a part of speech, or UNKNOWN.
Listed = Callable[[str, str], Entry]

_LINKS = ("", "s", "es", "n", "en", "er", "e")
_SHORTEST_MODIFIER, _SHORTEST_HEAD = 3, 3
_TELLING = 5
_PEJORATIVE_VALUE = -1.5
_PRIVATIVE_HEADS = ("los", "frei", "arm", "widrig", "feindlich")
_NEGATING_PREFIX = re.compile("un(?!ter)|nicht-?")
_AMPLE_HEADS = ("voll", "reich")


def compound_entry(form: str, pos: str, listed: Listed) -> Entry:
    """*Steuerschmarotzer* is a *Schmarotzer*, *Schuldenabbau* undoes *Schulden*, *unehrenhaft* undoes *ehrenhaft*."""
    if pos == "adj" and (derived := _derived_adjective(form.lower(), listed)):
        return derived
    parts = _split(form, pos, listed)
    if parts is None:
        return UNKNOWN
    prefix, modifier, head = parts
    lemma = prefix + (head.lemma if prefix.endswith("-") else head.lemma.lower())
    whole = head._replace(lemma=lemma, source="compound", name="", degree=0.0, classes=head.classes - {"title"})
    if "pejorative" in modifier.classes and not (
        pos == "adj" and head.value > 0 and prefix.lower().startswith("schei")
    ):
        return _scorned(whole, modifier)
    if head.only_negated:
        return whole._replace(value=0.0, bearer="", only_negated=False)
    if head.only_of_actors:
        # A *Nazischwein* is a person, a *Wildschwein* is not.
        is_abuse = modifier.actor or modifier.group or modifier.name or modifier.value < 0
        return whole._replace(only_of_actors=False, actor="person") if is_abuse else Entry(lemma, pos, "compound")
    if modifier.only_negated:
        modifier = UNKNOWN
    if "object" in head.scope and modifier.value and not modifier.actor and head.shifts(modifier.value):
        bearer = head.bearer if modifier.value > 0 else ""
        return Entry(lemma, pos, "compound", -modifier.value, bearer=bearer, actor=head.actor)
    if modifier.value < 0 and not head.value and modifier.register in ("insult", "slur", "vulgar"):
        return whole if modifier.only_of_actors else _scorned(whole, modifier)
    # What a model has learnt of *Flüchtlingshelfer* or *Lenz-Fan* is what people think of the group or person.
    return whole._replace(
        scope=(), classes=whole.classes | {"plain"} if modifier.group or modifier.name else whole.classes
    )


def _scorned(whole: Entry, modifier: Entry) -> Entry:
    register = whole.register or ("slur" if whole.group else "insult" if whole.actor else modifier.register)
    value = min(whole.value, _PEJORATIVE_VALUE)
    return whole._replace(value=value, bearer="blamed", register=register, group="", scope=(), only_of_actors=False)


def _derived_adjective(form: str, listed: Listed) -> Entry | None:
    if (negation := _NEGATING_PREFIX.match(form)) and (base := listed(form[negation.end() :], "adj")).value:
        bearer = "blamed" if base.bearer == "praised" else ""
        return (
            Entry(negation[0] + base.lemma, "adj", "compound", -base.value, bearer=bearer)
            if base.pos == "adj"
            else None
        )
    for head in (*_PRIVATIVE_HEADS, *_AMPLE_HEADS):
        prefix, found, ending = form.rpartition(head)
        if found and len(prefix) >= _SHORTEST_MODIFIER and ending in ("", "e", "er", "es", "en", "em"):
            base = _modifier(prefix, listed)
            if base and base.value and not base.actor and not base.only_negated:
                return Entry(prefix + head, "adj", "compound", base.value * (1 if head in _AMPLE_HEADS else -1))
    return None


def _split(form: str, pos: str, listed: Listed) -> tuple[str, Entry, Entry] | None:
    """The text before the head, its entry, and the entry of the longest head that is a word."""
    if "-" in form.strip("-"):
        prefix, _, head = form.strip("-").rpartition("-")
        last = prefix.rpartition("-")[2]
        return prefix + "-", _modifier(last, listed) or UNKNOWN, _head(head, pos, listed) or Entry(head, pos)
    for cut in range(_SHORTEST_MODIFIER, len(form) - _SHORTEST_HEAD + 1):
        found = _head(form[cut:], pos, listed)
        if found is None or (len(form) - cut == _SHORTEST_HEAD and not found.value):
            continue
        # Short words turn up inside others by chance, so only a listed one may stand at either end.
        if (modifier := _modifier(form[:cut], listed)) and (cut > _SHORTEST_MODIFIER or modifier.source):
            return form[:cut], modifier, found
        if found.source and len(form) - cut >= _TELLING and dictionary_lemma(form) is None:
            # The modifier may be a compound itself: *Mietpreis|gauner*.
            ends = (_modifier(form[start:cut], listed) for start in range(_SHORTEST_MODIFIER, cut - _SHORTEST_MODIFIER))
            if modifier := next(filter(None, ends), None):
                return form[:cut], modifier, found
    return None


def _head(part: str, pos: str, listed: Listed) -> Entry | None:
    form = capitalised(part) if pos == "noun" else part.lower()
    lemma = dictionary_lemma(form)
    if lemma is None and len(form) < 5 and not part[0].isupper():
        return None
    entry = listed(form, pos)
    if entry.source and entry.pos == pos and not (entry.name and part[0].islower() and not entry.value):
        return entry
    return Entry(lemma, pos) if lemma and (pos != "noun" or is_noun_form(form)) else None


def _modifier(prefix: str, listed: Listed) -> Entry | None:
    lower = prefix.lower()
    stems = [lower.removesuffix(link) for link in _LINKS if lower.endswith(link)]
    stems = [stem for stem in stems if len(stem) >= _SHORTEST_MODIFIER or stem == lower]
    if "pejorative" in (entry := listed(lower, "other")).classes:
        return entry
    for stem in stems:
        if (entry := listed(stem, "noun")).source or (entry := listed(stem, "adj")).source:
            return entry
    forms = (form for stem in stems for form in (capitalised(stem), stem, stem + "en", capitalised(stem) + "e"))
    return Entry(lower) if any(map(dictionary_lemma, forms)) else None
