"""Finding short corpus sentences for verbs. It uses no parser, so that millions of words take seconds."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from kippwort.build.shifters.knowledge import Knowledge

_PER_VERB = 3
_SHORTEST, _LONGEST = 35, 130
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}[.!?])\s+|\n")
_CLAUSE_END = re.compile(r"[,;:–(]")
_WORD = re.compile(r"[^\W\d]+")


def sentences_for(verbs: Collection[str], texts: Iterable[str], knowledge: Knowledge) -> dict[str, list[str]]:
    """Up to three different sentences for each verb that has any."""
    wanted, found = set(verbs), defaultdict[str, list[str]](list)
    verbs_in = _verb_finder(knowledge, wanted)
    for text in texts:
        for sentence in _SENTENCE_END.split(text):
            if _SHORTEST <= len(sentence) <= _LONGEST and sentence[0].isupper() and sentence[-1] in ".!?":
                for verb in verbs_in(sentence) & wanted:
                    if sentence not in found[verb]:
                        found[verb].append(sentence)
                    if len(found[verb]) == _PER_VERB:
                        wanted.remove(verb)
        if not wanted:
            break
    return dict(found)


def _verb_finder(knowledge: Knowledge, wanted: Collection[str]) -> Callable[[str], set[str]]:
    profile, verbs = knowledge.profile, {*knowledge.verbs, *wanted}
    particles, is_phrasal = {*profile.prefixes, *profile.particles}, " " in profile.particle_verb

    @lru_cache(1 << 20)
    def verb_of(form: str) -> str | None:
        lemma = knowledge.lemma_of.get(form, form)
        return lemma if lemma in verbs and form.islower() else None

    def verbs_in(sentence: str) -> set[str]:
        found = set()
        for clause in _CLAUSE_END.split(sentence):
            words = _WORD.findall(clause)
            for at, word in enumerate(words):
                if verb := verb_of(word):
                    # *gab … auf* is no example of *geben*. English has its particle next, German at the clause's end.
                    particle = words[min(at + 1, len(words) - 1) if is_phrasal else -1]
                    whole = profile.particle_verb.format(particle=particle, verb=verb)
                    found.add(whole if particle in particles and (whole in verbs or not is_phrasal) else verb)
        return found

    return verbs_in
