"""What the networks are told of a word besides its spelling. The order is part of a saved reader's format."""

from collections.abc import Iterable, Iterator

from kippwort.lexicon import Entry

FEATURES = """
    noun verb adj negative positive mild clear extreme estimated blamed afflicted praised insult slur vulgar
    only_of_actors only_negated judgement emotion harmed bothered disliked helped liked punished
    shifter scope_object scope_subject scope_dative scope_clause scope_prep shifts_positive shifts_negative
    negator intensifier diminisher actor organisation_noun idiom idiom_part particle plain
    person stranger organisation place group handle topic trait genitive
    hashtag emoji number shouted respelt title hidden
""".split()
BITS = {name: 1 << position for position, name in enumerate(FEATURES)}
# With one of these the lexicon says enough about a word for its spelling to be hidden.
TELLING = BITS["negative"] | BITS["positive"] | BITS["shifter"] | BITS["intensifier"] | BITS["diminisher"]

_CLEAR, _EXTREME = 1.0, 1.6


def bits(names: Iterable[str]) -> int:
    """Features as one number. Names that are no feature are passed over."""
    return sum(map(BITS.__getitem__, BITS.keys() & names))


def entry_features(entry: Entry) -> Iterator[str]:
    """The features that follow from a lexicon entry."""
    yield entry.pos
    if size := abs(entry.value):
        yield "negative" if entry.value < 0 else "positive"
        yield "extreme" if size >= _EXTREME else "clear" if size >= _CLEAR else "mild"
        yield from (entry.bearer, entry.register, entry.appraisal, entry.patient)
        yield "estimated" * (entry.source in ("model", "compound"))
        yield from ("only_of_actors" * entry.only_of_actors, "only_negated" * entry.only_negated)
    if entry.scope:
        yield from ("shifter", f"shifts_{entry.direction}")
        yield from (f"scope_{slot}" if f"scope_{slot}" in BITS else "scope_prep" for slot in entry.scope)
    elif entry.can_flip:
        yield "negator"
    if entry.degree:
        yield "intensifier" if entry.degree > 1 else "diminisher"
    yield from ("actor" * bool(entry.actor), "organisation_noun" * (entry.actor == "organisation"))
    yield "plain" * ("plain" in entry.classes and entry.source == "lexicon")
