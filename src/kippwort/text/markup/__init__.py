"""A text as its writer meant it: without markup, wrapped lines and stage directions, and with the way back."""

from kippwort.text.markup.characters import repair_encoding
from kippwort.text.markup.clean import CleanText, OtherVoice
from kippwort.text.markup.lines import join_lines
from kippwort.text.markup.markdown import strip_markdown
from kippwort.text.markup.minutes import set_interjections_apart
from kippwort.text.markup.tags import strip_tags

__all__ = ["CleanText", "OtherVoice", "cleaned"]

# Each step reads what the one before has left: `&gt;` may open a quoted line, and a stage direction may be wrapped.
# A step runs only on texts with one of its signs.
_STEPS = (
    (repair_encoding, "ÂÃÅâð√"),
    (strip_tags, "<&[|\\\r\x0b\x0c\x85\u2028\u2029"),
    (strip_markdown, "*_~`[\\"),
    (join_lines, (*"\n>\u00ad", "- ")),
    (set_interjections_apart, "("),
)


def cleaned(text: str) -> CleanText:
    """The text to analyse. Each line break in it is `\\n` and ends a sentence."""
    clean = CleanText(text)
    for step, signs in _STEPS:
        for sign in signs:  # Searching for each alone is several times quicker than one pattern for all.
            if sign in clean.text:
                step(clean)
                break
    return clean
