"""Supplying the commas that writers leave out and the parser depends on."""

import re

from kippwort.build.syntax.words import Word
from kippwort.text.dictionary import dictionary_lemma, is_verb

_SUBORDINATORS = frozenset({"dass", "weil", "wenn", "obwohl", "ob", "sondern"})
_JOINS_SUBORDINATOR = frozenset("und oder aber auch nur so ohne als selbst denn doch sondern außer erst".split())
_INTERJECTIONS = frozenset("ach boah boa ey hey oh och ohje naja tja omg lol haha hä wtf pfui".split())
_AUXILIARIES = frozenset({"haben", "sein", "werden", "wollen", "sollen", "müssen", "können"})
_INFIXED_ZU = re.compile(r"(ab|an|auf|aus|bei|durch|ein|fest|mit|nach|vor|weg|zurück)zu\w{3,}n")
_FURTHEST_VERB = 12


def with_commas(words: list[Word]) -> list[Word]:
    """The words, with commas after an opening interjection and before each clause that lacks one."""
    gaps = {1} if len(words) > 2 and words[0].lower in _INTERJECTIONS and words[1].kind != "punctuation" else set()
    for position, word in enumerate(words):
        if word.lower in _SUBORDINATORS:
            before = words[position - 1]
            if position and before.kind != "punctuation" and before.lower not in _JOINS_SUBORDINATOR:
                gaps.add(position)
        elif "zu" in word.lower and _starts_zu_infinitive(words, position) and (gap := _clause_start(words, position)):
            gaps.add(gap)
    for gap in sorted(gaps, reverse=True):
        words.insert(gap, Word(",", ",", "punctuation"))
    return words


def _starts_zu_infinitive(words: list[Word], position: int) -> bool:
    if words[position].form == "zu":
        return position + 1 < len(words) and is_verb(words[position + 1].form)
    return bool(_INFIXED_ZU.fullmatch(words[position].form))


def _clause_start(words: list[Word], zu: int) -> int | None:
    """Where the infinitive clause starts, if the clause before it is visibly complete: *hat es unterlassen | …*."""
    verbs = []
    for position in range(zu - 1, max(zu - _FURTHEST_VERB, -1), -1):
        word = words[position]
        if word.kind == "punctuation" or word.lower in ("und", "oder", "um"):
            break
        lemma = dictionary_lemma(word.form) or ""
        if is_verb(lemma) and not word.lower.startswith("sein") and not words[position + 1].form[0].isupper():
            verbs.append((position, lemma))
    if not verbs or verbs[0][1] in _AUXILIARIES:
        return None
    after_verb = verbs[0][0] + 1
    if len(verbs) > 1 and verbs[1][1] in _AUXILIARIES:
        return after_verb if after_verb < zu else None
    return after_verb + 1 if words[after_verb].lower == "sich" and 1 < after_verb < zu else None
