"""What to call each actor, and whether that is a name at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from kippwort.results import Portrayal
from kippwort.study.names import SOMEONE, Name
from kippwort.study.register import register
from kippwort.study.words import WORD, is_unspecific, naming, read_word
from kippwort.text.spelling import fold

Kind = Literal["named", "epithet", "unspecific"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_OBLIQUE = re.compile(r"\w+e[nm] ")


class Actor(NamedTuple):
    """An *epithet* is known only by a loaded word (*Idiot*); an *unspecific* actor by a pronoun or the like.

    `forms` are the other names that were merged into it.
    """

    name: str
    kind: Kind
    watched: bool = False
    forms: tuple[str, ...] = ()


def is_vague(name: Name) -> bool:
    """Whether nobody could tell who this is: *er*, *die Leute*, *diese Frau*."""
    if name.first or name.titled:
        return False
    is_vague_noun = name.key in naming("unspecific_nouns") or name.key.removesuffix("in") in naming("unspecific_nouns")
    return name.before == SOMEONE or is_unspecific(name.label) or is_vague_noun


class Labels:
    """Collects how each key is named. `full_names` are people's, by key."""

    def __init__(self, full_names: Mapping[str, Name]) -> None:
        self._full_names = full_names
        self._names: defaultdict[str, Counter[Name]] = defaultdict(Counter)
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._as_epithet: Counter[str] = Counter()

    def note(self, key: str, name: Name) -> None:
        """Count one name of an actor."""
        self._names[key][name] += 1

    def note_portrayal(self, key: str, text: str, portrayal: Portrayal) -> None:
        """Count how a portrayed actor is spelt, and whether the word for them is itself the attack."""
        self._as_epithet[key] += 1 if any(cue.start < portrayal.end <= cue.end for cue in portrayal.cues) else -1
        written = text[portrayal.start : portrayal.end]
        if written[:1].isupper() and WORD.fullmatch(written) and read_word(written).key == key:
            self._spellings[key][written] += 1

    def actor(self, key: str) -> Actor:
        """The actor with this key."""
        names = self._names[key]
        forms = [each.label for each in names if not is_vague(each)]
        if listed := register().actors.get(key):
            return Actor(listed.name, "named", forms=(*forms, *listed.aliases))
        if person := self._full_names.get(key):
            return Actor(person.label, "named", forms=tuple(forms))
        if not names:
            return Actor(key, "named")
        # A full name beats a handle, and *deutsche Politiker* beats *deutschen Politikern*.
        best = max(names, key=lambda n: (n.label[0] not in "@#", " " in n.label, not _OBLIQUE.match(n.label), names[n]))
        if is_vague(best):
            return Actor(best.label, "unspecific")
        if key[:2] in ("f:", "m:"):
            return Actor(f"{'Frau' if key[0] == 'f' else 'Herr'} {best.label}", "named", forms=tuple(forms))
        is_epithet = self._as_epithet[key] > 0 and not best.first and not best.titled
        return Actor(
            _usual_form(best.label, self._spellings[key]), "epithet" if is_epithet else "named", False, tuple(forms)
        )


def _usual_form(lemma: str, spellings: Counter[str]) -> str:
    """The form that readers know: *Medien* and *Frauen* are hardly written as the dictionary has them."""
    if " " in lemma or not spellings or read_word(lemma).listed:
        return lemma
    nominatives = dict.fromkeys((f"{lemma}s", f"{lemma}es"), lemma)
    if lemma.endswith("er"):
        nominatives |= {f"{lemma}n": lemma, f"{lemma[:-1]}n": lemma[:-1]}  # *Politikern*, *Abgeordneten*
    forms: Counter[str] = Counter()
    for form, count in spellings.items():
        is_shouted = form.isupper() and len(form) > 4
        forms[lemma if is_shouted else nominatives.get(form, form)] += count
    frequent = [form for form, count in forms.most_common() if 5 * count >= max(forms.values())]
    if forms.total() > 2 or lemma[:-1] in frequent or fold(lemma) in naming("individuals"):
        return min(frequent, key=len)
    return next((form for form in frequent if form.casefold() == lemma.casefold()), lemma)
