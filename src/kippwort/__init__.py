"""Who does a German text cast negatively, how strongly, and through which words?"""

from typing import TYPE_CHECKING, Any

from kippwort.errors import InputError, KippwortError, LexiconError, ResourceError
from kippwort.results import Analysis, Cue, Document, Modifier, Portrayal, Provenance, Speaker

if TYPE_CHECKING:
    from kippwort.analysis.analyzer import Analyzer, analyze
    from kippwort.notebook import Study

__all__ = [
    "Analysis",
    "Analyzer",
    "Cue",
    "Document",
    "InputError",
    "KippwortError",
    "LexiconError",
    "Modifier",
    "Portrayal",
    "Provenance",
    "ResourceError",
    "Speaker",
    "Study",
    "analyze",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # Loaded on first use: spaCy imports this package for every pipeline, and `--help` must be quick.
        if name in ("Analyzer", "analyze"):
            from kippwort.analysis import analyzer

            return getattr(analyzer, name)
        if name == "Study":
            from kippwort.notebook import Study

            return Study
        raise AttributeError(f"module 'kippwort' has no attribute {name!r}")
