"""Gathering the cues of a sentence into one portrayal per actor, role and voice."""

from collections.abc import Callable

from kippwort.analysis.actors import is_actor, mention, named_by
from kippwort.analysis.casting import Casting, castings
from kippwort.analysis.cues import Hit, as_cue, find_hits
from kippwort.analysis.pronouns import addressed, antecedents, looks_back, may_be_polite
from kippwort.analysis.reading import Reading
from kippwort.analysis.voice import voice_of
from kippwort.results import Cue, Portrayal, Role, Voice
from kippwort.syntax.words import Word


class Evidence:
    """The cues of one sentence and whom they cast, before pronouns are resolved."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.cues: list[Cue] = []
        self._groups: dict[tuple[Word, Role | None, Voice], list[tuple[Casting, Cue]]] = {}
        hits = find_hits(reading)
        is_heated = any(hit.entry.bearer == "blamed" and not hit.entry.only_of_actors for hit in hits)
        for hit in hits:
            found = castings(reading, hit)
            if hit.entry.only_of_actors and not _is_said_of_someone(hit, found):
                if _is_marked_as_abuse(reading, hit):
                    found = found or ([] if hit.is_flipped else [Casting(hit.word, "noun", "target", hit)])
                elif not _is_abuse_among_blame(hit, is_heated):
                    continue
            voice = voice_of(reading, hit.word)
            self.cues.append(cue := as_cue(reading, hit, voice))
            for casting in found:
                own = cue if casting.hit is hit else as_cue(reading, casting.hit, voice)
                key = named_by(reading, casting.word), casting.role, casting.voice or voice
                self._groups.setdefault(key, []).append((casting, own))
        for word, role, voice in list(self._groups):
            if role is None:
                joining = self._groups.pop((word, role, voice))
                self._groups.get((word, "target", voice), []).extend(joining)

    @property
    def looks_back(self) -> bool:
        """Whether an actor is a pronoun whose noun may be in the sentence before."""
        return any(looks_back(word) for word, _, _ in self._groups)

    def portrayals(self, earlier: Callable[[], Reading | None], addresses_someone: bool) -> list[Portrayal]:
        """The portrayals, in the order of their actors. `addresses_someone`: the text uses the polite *Sie*."""
        found = []
        for (word, role, voice), members in self._groups.items():
            name, start, end = mention(self.reading, word)
            is_addressed = any(casting.construction == "address" for casting, _ in members)
            if is_addressed and word.lower == "ihr":
                name = "ihr"
            elif addresses_someone and may_be_polite(word):
                name = "Sie"
            elif looks_back(word) and not is_addressed:
                nouns = antecedents(self.reading, word, earlier())
                actors = [each for each in nouns if is_actor(*each, implied=each.word.pos == "name")]
                if nouns and not actors and not any(casting.hit.entry.actor for casting, _ in members):
                    continue  # *Der Film? Er ist dumm.*
                name = mention(*actors[0])[0] if len(actors) == 1 else name
            elif addressee := addressed(self.reading, word):
                name = mention(self.reading, addressee)[0]
                start = addressee.start if word.index == 0 and addressee.kind == "handle" else start
            cues = tuple(sorted({cue.start: cue for _, cue in members}.values(), key=lambda cue: cue.start))
            strongest = max(members, key=lambda member: abs(member[1].value))[0]
            value = round(sum(cue.value for cue in cues), 4)
            found.append(Portrayal(name, start, end, strongest.construction, role or "target", voice, value, cues))
        return sorted(found, key=lambda each: (each.start, each.role, each.voice))


def _is_said_of_someone(hit: Hit, found: list[Casting]) -> bool:
    """Whether a word that is polar only of actors has a bearer: *du Schwein*, and even *der Film ist Müll*."""
    word = hit.word
    is_literal = hit.entry.patient == "punished"  # *entfernt den Verband*, unless it is demanded
    if any(casting.word is not word and not (is_literal and casting.role == "victim") for casting in found):
        return True
    is_bare = not word.dependents("determiner") and word.morph.number != "Plur"
    return hit.entry.pos == "noun" and word.relation == "predicative" and is_bare


def _is_marked_as_abuse(reading: Reading, hit: Hit) -> bool:
    """*korrupte Schweine* and *diese Schweine!*, but not on a farm."""
    word = hit.word
    if hit.entry.pos != "noun":
        return False
    verb = word.parent if word.parent and word.parent.clause else None
    is_pointed_at = any(each.lower.startswith(("dies", "solch")) for each in word.dependents("determiner"))
    return any(reading[each].bearer == "blamed" for each in word.dependents("attribute")) or (
        is_pointed_at and (word.parent is None or (verb is not None and reading[verb].bearer == "blamed"))
    )


def _is_abuse_among_blame(hit: Hit, is_heated: bool) -> bool:
    """Beside a word of blame, *Ratten* and *Flaschen* are likelier abuse than not, though nobody is seen to bear it."""
    return is_heated and hit.entry.pos == "noun" and hit.entry.register == "insult" and hit.word.relation != "object"
