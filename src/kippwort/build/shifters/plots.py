"""Drawing Figures 1 to 3."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kippwort.build.shifters.studies import Point
from kippwort.files import replacing
from kippwort.formats import write_table

_FIGURES = {
    1: ("learning-curve", "Learning curve"),
    2: ("dictionary-size", "Dictionaries of different sizes, without training data"),
    3: ("dictionary-size-svm", "The SVM with dictionaries of different sizes"),
}
_MARKERS = "osD^vP"


def draw(points: Sequence[Point], folder: Path) -> None:
    """Write a PNG file for each figure that has points, and all the numbers as `figures.tsv`."""
    write_table(folder / "figures.tsv", Point._fields, points)
    for number, (name, title) in _FIGURES.items():
        if own := [point for point in points if point.figure == number]:
            figure = Figure((8, 4.6), layout="constrained")
            axes = figure.subplots()
            (_bars if number == 2 else _lines)(axes, own)
            axes.set(title=title, ylabel="F1")
            axes.spines[["top", "right"]].set_visible(False)
            with replacing(folder / f"{name}.png") as path:
                figure.savefig(path, format="png", dpi=110)


def _lines(axes: Axes, points: list[Point]) -> None:
    for name, marker in zip(dict.fromkeys(point.classifier for point in points), _MARKERS, strict=False):
        shares, f1 = zip(*((point.training, point.f1) for point in points if point.classifier == name), strict=True)
        axes.plot(shares, f1, "--" if len(set(f1)) == 1 else f"-{marker}", label=name, markersize=4)
    axes.set_xlabel("Share of the training data (%)")
    axes.grid(alpha=0.3)
    axes.figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize="small")


def _bars(axes: Axes, points: list[Point]) -> None:
    names = [p.classifier + (f"\ncovers {p.coverage:.0f}%" if p.coverage is not None else "") for p in points]
    colours = ["grey" if point.coverage is None else "C0" for point in points]
    axes.bar_label(axes.bar(names, [point.f1 for point in points], color=colours), fmt="%.1f")
