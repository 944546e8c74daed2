"""What a lexicon row may hold. The same checks run on users' files and, in the tests, on the embedded tables."""

from collections.abc import Iterator

from kippwort.lexicon.entry import Facts, listed

FORMAT = 1
PARTS_OF_SPEECH = ("noun", "verb", "adj", "other")
# In the columns below, this takes back what an earlier table said.
NONE = "none"

_SLOTS = """subject object dative genitive clause als an auf aus bei durch für gegen gegenüber hinter in mit nach ohne
    um unter von vor wegen wider zu zwischen über"""
_CLASSES = """accusing behaving carrier causing ceasing collective conceding conduct contrast copula depriving doubt
    expulsion hearsay lacking naming neg-raising negating-preposition negator pejorative plain showing
    speech title undergoing"""
_CHOICES = {
    "pos": " ".join(PARTS_OF_SPEECH),
    "polarity": "negative positive neutral",
    "appraisal": "appreciation judgement emotion",
    "emotion": "anger disgust fear sadness joy trust anticipation surprise",
    "behaviour": "active passive none",
    "bearer": "blamed afflicted praised none",
    "register": "insult slur vulgar slang none",
    "only": "actor negated none",
    "patient": "harmed punished bothered disliked liked helped none",
    "slot": _SLOTS,
    "scope": _SLOTS + " none",
    "direction": "both positive negative",
    "kind": "person group organisation none",
    "category": "origin religion sex sexuality disability age class status party",
    "name": "first surname organisation place none",
    "class": _CLASSES + " none",
    "format": str(FORMAT),
}
_LISTS = ("slot", "scope", "class")
_RANGES = {"strength": (0.0, 1.0), "value": (-3.0, 3.0), "degree": (0.1, 5.0)}
COLUMNS = ("lemma", *_CHOICES, *_RANGES)


def faults(facts: Facts) -> Iterator[str]:
    """Everything that is wrong with one row."""
    if not facts.get("lemma"):
        yield "the lemma is empty"
    for column, cell in facts.items():
        if cell and column in _CHOICES:
            choices = _CHOICES[column].split()
            if not set(listed(cell) if column in _LISTS else [cell]) <= set(choices):
                yield f"{column} is {cell!r}, but must be one of: {', '.join(choices)}"
        elif cell and column in _RANGES and not _within(cell, *_RANGES[column]):
            yield "{} is {!r}, but must be a number from {:g} to {:g}".format(column, cell, *_RANGES[column])
    polarity, bearer = facts.get("polarity"), facts.get("bearer")
    if (polarity, bearer) in (("positive", "blamed"), ("positive", "afflicted"), ("negative", "praised")):
        yield f"a {polarity} word cannot mark its bearer as {bearer}"
    if facts.get("emotion") and facts.get("appraisal", "emotion") != "emotion":
        yield "only the appraisal 'emotion' has a base emotion"


def _within(cell: str, low: float, high: float) -> bool:
    try:
        return low <= float(cell) <= high
    except ValueError:
        return False
