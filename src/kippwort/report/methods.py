"""The paragraph that tells readers of a paper how the figures were made."""

from collections.abc import Mapping
from importlib.metadata import version

from kippwort.study.observations import Observations
from kippwort.study.provenance import all_made_with


def methods_paragraph(study: Observations, sentences: Mapping[str, str]) -> str:
    """The `sentences` of a language that apply to this study, filled in."""
    design, accuracy = study.design, study.sample.accuracy

    def count(number: int) -> str:
        return f"{number:,}".replace(",", sentences["thousands"])

    parts = [
        sentences["analysis"].format(texts=count(len(study.texts)), made_with=all_made_with(study.made_by)),
        sentences["merging"].format(version=version("kippwort")),
        sentences["lists"].format(names=count(len({*design.lists.aliases, *design.lists.watchlist})))
        * bool(design.lists.aliases or design.lists.watchlist),
        sentences[design.roll_up] if design.roll_up else "",
        sentences["as_of"].format(day=design.as_of) if design.as_of else "",
        sentences["context"].format(column=design.context) if design.context else "",
    ]
    if accuracy:
        figures = {name: count(value) for name, value in accuracy.findings._asdict().items()}
        parts.append(sentences["corrected"].format(texts=count(accuracy.texts), **figures))
    else:
        parts.append(sentences["uncorrected"])
    return " ".join(filter(None, parts))
