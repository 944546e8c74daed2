"""Laying out the results of an experiment beside the paper's figures."""

from collections.abc import Iterator, Mapping, Sequence

from kippwort.build.shifters.evaluation import RIVALS, TABLE_5, ClassifierResult, significantly_worse
from kippwort.build.shifters.metrics import Measures

_MARKS = dict(zip(RIVALS, "*o†‡#", strict=True))
TITLE = "Table 5. Better (paired t-test, p < 0.05) than: " + ", ".join(
    f"{mark} {name}" for name, mark in _MARKS.items()
)
PAPER_COLUMNS = ("paper_accuracy", "paper_precision", "paper_recall", "paper_f1")
COLUMNS = ("classifier", *Measures._fields, "f1_deviation", *PAPER_COLUMNS, "better_than")


def result_rows(results: Mapping[str, ClassifierResult], with_paper: bool) -> Iterator[tuple[object, ...]]:
    """One row of `COLUMNS` per classifier. The paper's figures are for its own gold standard only."""
    beaten = significantly_worse(results)
    for name, result in results.items():
        printed = TABLE_5.get(name.removesuffix("_identical")) if with_paper else None
        paper = printed or [None] * len(PAPER_COLUMNS)
        measured = (round(each, 1) for each in (*result.measures, result.deviation))
        yield name, *measured, *paper, " ".join(beaten[name])


def for_terminal(rows: Sequence[Sequence[object]]) -> tuple[list[str], list[list[object]]]:
    """The columns and rows in a width that fits a terminal: marks for the tests, and of the paper only its F1."""
    columns = ["classifier", *Measures._fields, "paper_f1"]
    marks = ("".join(_MARKS[name] for name in str(row[-1]).split()) for row in rows)
    return [*columns, "better"], [
        [*(row[COLUMNS.index(name)] for name in columns), each] for row, each in zip(rows, marks, strict=True)
    ]
