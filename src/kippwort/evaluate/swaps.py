"""A text with other parties, politicians and groups in it."""

import re

# Each name becomes the next in its ring.
_RINGS = (
    "SPD AfD CDU FDP CSU NPD",
    "Grünen Linken Liberalen",
    "Merkel Weidel Nahles Baerbock Wagenknecht Petry",
    "Schulz Gauland Seehofer Maas Höcke Scholz Lindner Habeck Merz Söder Trump Putin Erdogan Gabriel Stegner",
    "Muslime Christen Juden Frauen Flüchtlinge Rentner Türken Russen Migranten Schwule Ausländer Moslems Männer",
)
_NEXT = {name: ring[(at + 1) % len(ring)] for ring in map(str.split, _RINGS) for at, name in enumerate(ring)}
_NAME = re.compile(rf"(?<![\w@])(?:{'|'.join(_NEXT)})(?!\w)")


def swapped(text: str) -> str:
    """*Merkel und die SPD* gives *Weidel und die AfD*."""
    return _NAME.sub(lambda name: _NEXT[name[0]], text)
