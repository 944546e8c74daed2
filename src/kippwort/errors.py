"""The errors that kippwort raises on purpose. Each message names the cause and, where there is one, the remedy."""


class KippwortError(Exception):
    """Base of all of kippwort's errors."""


class InputError(KippwortError):
    """A text, file or option cannot be used."""


class LexiconError(KippwortError):
    """A lexicon file is malformed."""


class ResourceError(KippwortError):
    """The parser or another outside resource is missing or damaged."""
