"""The errors that kippwort raises on purpose. Each message names the cause and, where there is one, the remedy."""


class KippwortError(Exception):
    """Base of all of kippwort's errors."""


class InputError(KippwortError):
    """A text, file or option cannot be used."""


class LexiconError(KippwortError):
    """A lexicon file is malformed."""


class ResourceError(KippwortError):
    """An outside resource or an extra is missing or damaged."""


def missing_extra(what: str, extra: str) -> ResourceError:
    """The error for a feature whose extra is not installed. Its command works in every shell."""
    return ResourceError(f'{what} needs the extra "{extra}". In a clone of kippwort, run: pip install ".[{extra}]"')
