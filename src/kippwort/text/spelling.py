"""Spelling-insensitive keys."""

import unicodedata


def fold(word: str) -> str:
    """The key under which *Böse*, *BOESE* and *böse* are one word."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word).casefold().replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")


def capitalised(word: str) -> str:
    """The word with an upper-case first letter and the rest unchanged."""
    return word[:1].upper() + word[1:]


def without_umlaut(word: str) -> str:
    """The word with its last umlaut undone, as inflection needs it: *Ärzt* gives *Arzt*."""
    if word.isascii():
        return word
    position = max(map(word.rfind, "äöüÄÖÜ"))
    if position < 0:
        return word
    return word[:position] + unicodedata.normalize("NFD", word[position])[0] + word[position + 1 :]
