"""How sure we are that a German verb is a polarity shifter. `kippwort shifters scores` makes the table."""

import math
from functools import cache
from pathlib import Path

from kippwort.text.spelling import fold

TABLE = Path(__file__).with_name("data") / "shifter_scores.tsv"
ANY_VERB = "*"
"""The row with the mean score of all verbs. A row such as `ent-` has that of the verbs with this prefix."""

_SHORTEST_BASE = 4
# The prefix decides more than the base verb: *wegdribbeln* shifts, *mitstreichen* hardly does.
_BASE_WEIGHT = 0.3
_HIGHEST_ESTIMATE = 0.6


def shifter_score(lemma: str) -> float | None:
    """From 0 to 1. An unlisted verb is estimated from its prefix and base verb, and is None if it has neither."""
    scores = _scores()
    if not lemma.isalpha():
        return None
    if (listed := scores.get(lemma) or scores.get(key := fold(lemma))) is not None:
        return float(listed)
    cuts = [cut for cut in range(len(key) - _SHORTEST_BASE, 1, -1) if f"{key[:cut]}-" in scores]
    if not cuts or not key.endswith("n"):
        return None
    cut = next((cut for cut in cuts if key[cut:] in scores), cuts[0])
    usual = _log_odds(scores[ANY_VERB])
    base = _log_odds(scores.get(key[cut:], scores[ANY_VERB]))
    log_odds = _log_odds(scores[f"{key[:cut]}-"]) + _BASE_WEIGHT * (base - usual)
    return round(min(1 / (1 + math.exp(-log_odds)), _HIGHEST_ESTIMATE), 3)


@cache
def _scores() -> dict[str, str]:
    rows = [line.split("\t", 2) for line in TABLE.read_text(encoding="utf-8").splitlines()[1:]]
    # The exact spelling wins over a folded one, which two verbs can share.
    return {fold(row[0]): row[1] for row in rows if not row[0].isascii()} | {row[0]: row[1] for row in rows}


def _log_odds(score: str) -> float:
    probability = min(max(float(score), 0.001), 0.999)
    return math.log(probability / (1 - probability))
