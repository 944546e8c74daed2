"""A record laid out for the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from kippwort.progress import printable
from kippwort.results import Analysis, Cue, Portrayal


def explanation(analysis: Analysis) -> Group:
    """The text with its evidence marked, the scores, and a table each of cues and portrayals."""
    shown = printable(analysis.text)
    marked = Text(shown)
    for cue in analysis.cues:
        marked.stylize(f"bold {_colour(cue.value)}", cue.start, cue.end)
        for modifier in cue.modifiers:
            marked.stylize("yellow", modifier.start, modifier.end)
    for portrayal in analysis.portrayals:
        marked.stylize("underline", portrayal.start, portrayal.end)
    scores = Text(f"polarity {analysis.polarity:+.2f}   hostility {analysis.hostility:.2f}")
    if not analysis.german:
        return Group(marked, Text("This is not German, so it was not analysed."))
    cues = [(shown[cue.start : cue.end], cue.prior, _modifiers(cue), cue.value, cue.source) for cue in analysis.cues]
    portrayals = [
        (each.actor, each.role, _voice(each), each.construction, each.value, f"{each.confidence:.2f}", _through(each))
        for each in analysis.portrayals
    ]
    return Group(
        marked,
        scores,
        _table(("cue", "alone", "modifiers", "value", "source"), cues, "No polar words."),
        _table(
            ("actor", "role", "voice", "construction", "value", "sure", "through"), portrayals, "Nobody is portrayed."
        ),
    )


def _voice(portrayal: Portrayal) -> str:
    return f"{portrayal.voice} by {portrayal.speaker.actor}" if portrayal.speaker else portrayal.voice


def _through(portrayal: Portrayal) -> str:
    return ", ".join(cue.lemma for cue in portrayal.cues)


def _modifiers(cue: Cue) -> str:
    return ", ".join(f"{modifier.lemma} ({modifier.kind})" for modifier in cue.modifiers)


def _table(header: tuple[str, ...], rows: Sequence[tuple[str | float, ...]], otherwise: str) -> RenderableType:
    if not rows:
        return Text("\n" + otherwise)
    table = Table(*header, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(
            *(Text(printable(cell)) if isinstance(cell, str) else Text(f"{cell:+.2f}", _colour(cell)) for cell in row)
        )
    return Group(Text(), table)


def _colour(value: float) -> str:
    return "red" if value < 0 else "green"
