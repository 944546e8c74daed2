"""Telling who is named, in order to hide it: the reader sees one stand-in for all parties, one for all persons."""

from typing import Literal

from kippwort.lexicon import Entry, Lexicon
from kippwort.lexicon.entry import UNKNOWN
from kippwort.text.dictionary import dictionary_lemma
from kippwort.text.function_words import WORDS
from kippwort.text.lemmas import uninflected
from kippwort.text.respelling import in_dictionary
from kippwort.text.spelling import capitalised

Mask = Literal["", "person", "organisation", "place", "group", "handle", "topic", "trait", "stranger"]

# A stranger is a capitalised word that nothing is known of: most often a name, sometimes a typing slip.
STAND_INS: dict[Mask, str] = {
    "person": "Müller",
    "stranger": "Müller",
    "organisation": "Partei",
    "place": "Bremen",
    "group": "Leute",
    "handle": "Nutzer",
    "topic": "Kultur",
    "trait": "örtlich",
}
NAMES: frozenset[Mask] = frozenset({"person", "stranger", "organisation", "place", "handle"})

_NAME_MASKS: dict[str, Mask] = {
    "first": "person",
    "surname": "person",
    "organisation": "organisation",
    "place": "place",
}
_ENDINGS = ("s", "n", "en", "e")
_LONGEST_STRANGER = 12
# The word model takes many a surname for a mild insult.
_CLEAR_INSULT = -1.2


def mask_of(entry: Entry) -> Mask:
    """What stands in for a listed word. A slur is no mere name, so it stays."""
    if entry.value or (entry.pos == "adj" and entry.lemma in WORDS["figurative"]):
        return ""
    if entry.group:
        if entry.pos != "noun":
            return "trait"
        return "topic" if not entry.actor else "organisation" if entry.group == "party" else "group"
    if entry.source == "user" and entry.actor and not entry.name:
        return "person" if entry.actor == "person" else "organisation"
    return _NAME_MASKS.get(entry.name, "")


def identity(lexicon: Lexicon, form: str) -> Entry:
    """The entry of the name or group term of which this is a form, or UNKNOWN."""
    if form.islower():
        if mask_of(entry := lexicon.listed(form, "adj")):
            return entry
        if (dictionary_lemma(form) or "X").islower():
            return UNKNOWN
    entry = lexicon.listed(capitalised(form), "noun")
    if not entry.source and dictionary_lemma(form) in (None, form.removesuffix("n")):
        stems = (lexicon.entry(form.removesuffix(ending), "noun") for ending in _ENDINGS)
        entry = next((each for each in stems if each.group), UNKNOWN)
    if not entry.source and uninflected(form) != form:
        entry = lexicon.listed(form.lower(), "adj")
        entry = entry._replace(pos="noun", actor="person") if entry.group else UNKNOWN
    return entry if mask_of(entry) else UNKNOWN


def is_stranger(form: str, entry: Entry) -> bool:
    """Whether a word looks like a name that no table lists."""
    is_guess = entry.source in ("", "model") and entry.value > _CLEAR_INSULT and entry.value <= 0
    return is_guess and form.istitle() and form.isalpha() and len(form) <= _LONGEST_STRANGER and not in_dictionary(form)


def blinded(lexicon: Lexicon, form: str, entry: Entry) -> str:
    """A compound with a stand-in for each name in it: *SPD-Chef* gives *Partei-Chef*."""
    parts = form.split("-")
    if len(parts) == 1 and entry.source == "compound" and (split := lexicon.compounds.split(form, entry.pos)):
        prefix, modifier, head = split
        is_group = modifier.group and not in_dictionary(form)
        is_named = bool(mask_of(modifier) or is_group or identity(lexicon, capitalised(prefix)).group)
        last = STAND_INS.get(mask_of(head)) if is_named or not in_dictionary(form) else None
        if is_named or last:
            return f"{STAND_INS['group'] if is_named else prefix}-{last or capitalised(form[len(prefix) :])}"
    if len(parts) == 1:
        return form
    return "-".join(STAND_INS.get(mask_of(identity(lexicon, part)), part) if part else part for part in parts)
