"""A word out of context: its standard spelling, its entry, and what the networks get to see of it."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from kippwort.lexicon import Entry, Lexicon
from kippwort.lexicon.entry import UNKNOWN
from kippwort.reader.features import BITS, TELLING, bits, entry_features
from kippwort.reader.identities import NAMES, STAND_INS, Mask, blinded, identity, is_stranger, mask_of
from kippwort.text.casing import standard_case
from kippwort.text.classes import parts_of_speech
from kippwort.text.dictionary import CACHED_FORMS, CACHED_LOOKUPS, is_noun_form, is_verb
from kippwort.text.lemmas import lemmas, uninflected
from kippwort.text.respelling import in_dictionary, respelt
from kippwort.text.tokens import HASHTAG_PART, Kind

DATA = Path(__file__).with_name("data")
PIECES = 6
HIDDEN = "[MASK]"


class WordSense(NamedTuple):
    """`row` is the networks' input: six word pieces, padded with 0, and the features' bits."""

    form: str
    lower: str
    kind: Kind
    entry: Entry
    mask: Mask
    row: tuple[int, ...]


@cache
def tokenizer() -> Tokenizer:
    """The word pieces of the encoder that the readers descend from."""
    pieces = Tokenizer(models.WordPiece.from_file(str(DATA / "vocab.txt"), unk_token="[UNK]"))
    pieces.normalizer = normalizers.BertNormalizer(strip_accents=False, lowercase=False)
    pieces.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return pieces


def piece_number(name: str) -> int:
    """0 for what is no piece."""
    return tokenizer().token_to_id(name) or 0


def pieces_of(shown: str) -> tuple[int, ...]:
    """Exactly six pieces. A long word keeps its first and last ones."""
    shown = shown.encode(errors="replace").decode()
    whole = piece_number(shown) if shown.isalpha() or shown == HIDDEN else 0
    ids = [whole] if whole else tokenizer().encode(shown).ids or [piece_number(HIDDEN)]
    return (*ids, *[0] * (PIECES - len(ids))) if len(ids) <= PIECES else (*ids[: PIECES // 2], *ids[-PIECES // 2 :])


class Senses:
    """The senses of words under one lexicon. All that depends on the form alone is worked out once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.of = lru_cache(CACHED_FORMS)(self._of)
        self.with_entry = lru_cache(CACHED_LOOKUPS)(self._with_entry)
        self.hashtag = lru_cache(CACHED_LOOKUPS)(self._hashtag)

    def _of(self, typed: str, kind: Kind) -> WordSense:
        if kind == "handle":
            return masked(typed, "handle", kind=kind)
        if kind not in ("word", "hashtag"):
            entry = self._lexicon.emoji(typed) if kind == "emoji" else UNKNOWN
            return _sense(typed, kind, entry, typed, bits([kind, *entry_features(entry)]))
        spelt = respelt(typed, self._lexicon) or typed
        form = standard_case(spelt)
        named = identity(self._lexicon, spelt) if spelt.islower() and spelt != form else UNKNOWN
        if named.source or (named := identity(self._lexicon, form)).source:
            return masked(form, mask_of(named), named, kind)
        entry, features = self._entry(form)
        if is_stranger(form, entry):
            return masked(form, "stranger", kind=kind)
        features |= bits([kind, "shouted" * (spelt.isupper() and form != spelt), "respelt" * (spelt != typed)])
        if (shown := blinded(self._lexicon, form, entry)) != form and not entry.value:
            entry = entry._replace(group=entry.group or "compound")  # *Frauenchor* only names, as *Frauen* does.
        return _sense(form, kind, entry, shown, features)

    def _entry(self, form: str) -> tuple[Entry, int]:
        """The reading that matters most, and the features of all of them."""
        entries = list(self._lexicon.readings(form))
        if "-" in form and form.rpartition("-")[2].islower() and (adjective := self._lexicon.read(form, "adj")).source:
            entries = [adjective]  # The capital of *Öl-verseucht* makes no noun of it.
        if "verb" in parts_of_speech(form) and not any(each.value or each.scope for each in entries):
            entries += filter(lambda each: each.source, [self._lexicon.verb("", lemmas(form, "verb")[0], True)])
        if form.istitle() and is_noun_form(form) and not is_verb(form.lower()):
            entries = [each for each in entries if each.pos != "verb"]  # *Strand* is hardly ever an imperative.
        if own := [each for each in entries if each.has_own_value]:
            entries = own
        elif entries and entries[0].pos == "noun" and not form.islower():
            del entries[1:]
        best = next((each for each in entries if each.value), next(iter(entries), UNKNOWN))
        others = (each._replace(value=0.0) for each in entries if each is not best)
        shifter = next((each for each in entries if each.scope), best)
        features = bits(name for each in (best, *others) for name in entry_features(each))
        return best._replace(scope=shifter.scope, direction=shifter.direction), features

    def _with_entry(self, sense: WordSense, entry: Entry, feature: str) -> WordSense:
        """The word as a part of an expression or of a verb with a particle."""
        features = bits([feature, *entry_features(entry)])
        pieces = pieces_of(HIDDEN) if _is_new(entry, features) else sense.row[:PIECES]
        return sense._replace(entry=entry, row=(*pieces, features | BITS["hidden"] * _is_new(entry, features)))

    def _hashtag(self, typed: str) -> tuple[tuple[int, int, WordSense], ...]:
        """The words of a hashtag, each with its place in it."""
        whole, parts = self.of(typed[1:], "hashtag"), list(HASHTAG_PART.finditer(typed))
        if len(parts) < 2 or "-" in typed or in_dictionary(whole.form) or self._lexicon.knows(whole.form):
            return ((0, len(typed), whole),)
        # In #TrainerMussWeg capitals mark the parts and say nothing of their class.
        return tuple(
            (part.start() * (part is not parts[0]), part.end(), self.of(_uncapitalised(part[0]), "hashtag"))
            for part in parts
        )


def masked(form: str, mask: Mask, entry: Entry = UNKNOWN, kind: Kind = "word") -> WordSense:
    """A name or group term. Only its kind and a telling ending reach the networks."""
    is_genitive = mask in NAMES and form.endswith("s") and form[:-1].lower() == entry.lemma.lower()
    ending = form[len(uninflected(form)) :] if mask == "trait" else "s" * is_genitive
    features = bits([mask, "genitive" * is_genitive, "hashtag" * (kind == "hashtag")])
    return WordSense(form, form.lower(), kind, entry, mask, (*pieces_of(STAND_INS[mask] + ending), features))


def _sense(form: str, kind: Kind, entry: Entry, shown: str, features: int) -> WordSense:
    if _is_new(entry, features):
        shown, features = HIDDEN, features | BITS["hidden"]
    return WordSense(form, form.lower(), kind, entry, "", (*pieces_of(shown), features))


def _is_new(entry: Entry, features: int) -> bool:
    """A user's entry must act through its features, whatever the networks have learnt of the word."""
    is_told = entry.has_own_value or entry.scope or entry.degree or entry.actor
    return entry.source == "user" and bool(is_told and features & TELLING)


def _uncapitalised(part: str) -> str:
    return part.lower() if part.istitle() else part
