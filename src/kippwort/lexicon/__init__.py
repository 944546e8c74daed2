"""What is known about words. `data/` holds the tables, and `Lexicon` looks words up in them."""

from kippwort.lexicon.entry import Entry
from kippwort.lexicon.lexicon import Lexicon

__all__ = ["Entry", "Lexicon"]
