"""Our classifier's features for a list of words, cached on disk.

knowledge = Knowledge("de")
features = features_of(knowledge, ["lindern", "backen"])
features.zero_label        # probabilities that need no German label
Classifier(features).fit({"lindern": True, "backen": False}).probabilities()
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from kippwort.build.shifters.knowledge import Knowledge
from kippwort.build.shifters.matrices import Scores, Sparse, numbered, side_by_side
from kippwort.build.shifters.profile import ROLES
from kippwort.build.shifters.views import Views
from kippwort.build.shifters.vocabulary import VerbVocabulary
from kippwort.build.shifters.zero_label import SHIFTER_SHARE, zero_label_scores
from kippwort.build.vectors import Matrix
from kippwort.progress import console
from kippwort.resources.cache import cached

Arrays = Mapping[str, NDArray[Any]]

_VECTOR_KERNEL_SHARPNESS = 2
_SETS_KEPT = 6
# The effects have no known licence, so nothing that ships may learn from them.
_ROLES = [role for role in ROLES if role not in ("gold", "english_effects")]


@dataclass(frozen=True, eq=False)
class Features:
    """One row per word. No label of the words' own language went into them."""

    words: list[str]
    views: Sparse
    vectors: Matrix
    transfers: Matrix
    prior: Scores | None
    """Log odds from the English lexicons alone; None if nothing links the language to them."""

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word."""
        return numbered(self.words)

    @property
    def zero_label(self) -> Scores | None:
        """A rough probability that each word shifts, for when there are no labels."""
        return None if self.prior is None else np.asarray(expit(self.prior))

    def similarity(self, columns: list[int]) -> Matrix:
        """How alike in meaning all words are to those in `columns`."""
        alike: Matrix = (self.views @ self.views[columns].T).toarray()
        if self.vectors.size:
            alike += np.exp(_VECTOR_KERNEL_SHARPNESS * (self.vectors @ self.vectors[columns].T - 1))
        return alike

    def kernel(self, columns: list[int]) -> Matrix:
        """The sum of three kernels: over the views, the vectors and, at half their weight, the zero-label scores."""
        return 2 * self.similarity(columns) + self.transfers @ self.transfers[columns].T


def features_of(knowledge: Knowledge, words: Iterable[str] | None = None) -> Features:
    """The features of these words; by default of all verbs that the resources know."""
    wanted = list(dict.fromkeys(knowledge.verbs if words is None else words))
    stored = cached_arrays("features", knowledge, _ROLES, wanted, lambda: _compute(knowledge, wanted))
    views = sparse.csr_matrix((stored["data"], stored["indices"], stored["ends"]), shape=tuple(stored["shape"]))
    return Features(wanted, views, stored["vectors"], stored["transfers"], stored.get("prior"))


def cached_arrays(
    name: str, knowledge: Knowledge, roles: Iterable[str], words: list[str], compute: Callable[[], Arrays]
) -> Arrays:
    """What `compute` gives, kept until the words, the profile, one of these resources or the code for it changes."""
    digest = hashlib.sha256(repr((knowledge.fingerprint(roles), words)).encode(errors="replace"))
    package = Path(__file__).parent
    for source in (*sorted(package.rglob("*.py")), package.with_name("vectors.py")):
        digest.update(source.read_bytes())

    def make(scratch: Path) -> Path:
        _forget_old(scratch.parent, name)
        np.savez(scratch / "arrays.npz", **compute())  # type: ignore[arg-type]
        return scratch / "arrays.npz"

    with np.load(cached(f"shifters/{name}-{digest.hexdigest()[:20]}.npz", make)) as stored:
        return dict(stored)


def _forget_old(folder: Path, name: str) -> None:
    """The features of a whole language take 200 MB, so only the latest few sets stay."""
    with suppress(OSError):  # Another run may be doing the same.
        for path in sorted(folder.glob(f"{name}-*.npz"), key=lambda path: -path.stat().st_mtime)[_SETS_KEPT:]:
            path.unlink()


def _compute(knowledge: Knowledge, words: list[str]) -> Arrays:
    console.print(f"Computing the features of {len(words):,} verbs. They are cached for the next run.")
    verbs = list(map(knowledge.headword, words))
    views = Views(VerbVocabulary(knowledge, verbs))
    rows = [views.vocabulary.index[verb] for verb in verbs]
    blocks = views.of_rows(rows)
    joined = side_by_side(blocks.values()) * np.float32(len(blocks) ** -0.5)
    arrays = {"data": joined.data, "indices": joined.indices, "ends": joined.indptr, "shape": np.array(joined.shape)}
    arrays |= {"vectors": views.dense(rows), "transfers": np.zeros((len(rows), 0), np.float32)}
    if scores := zero_label_scores(views):
        table = np.column_stack(list(scores.values()))
        standard = (table - table.mean(axis=0)) / table.std(axis=0).clip(1e-3)
        arrays["transfers"] = (standard[rows] * len(scores) ** -0.5).astype(np.float32)
        # As many verbs as in English are taken to shift, and a standard deviation is worth two units of log odds.
        combined = standard[:, list(scores).index("combined")]
        arrays["prior"] = 2 * (combined[rows] - np.quantile(combined, 1 - SHIFTER_SHARE))
    return arrays
