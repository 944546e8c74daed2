"""A whole study in one call, for notebooks and scripts."""

import datetime
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from html import escape
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Literal, get_args

from kippwort.corpus.batches import Settings
from kippwort.corpus.documents import Inputs
from kippwort.corpus.run import Run
from kippwort.errors import InputError
from kippwort.files import check_output
from kippwort.formats import json_line, open_output, write_json_lines
from kippwort.formats.dates import Order
from kippwort.highlight import Piece, output_html, table_html
from kippwort.report.page import render_page
from kippwort.results import Analysis
from kippwort.study import frames
from kippwort.study.dates import Unit
from kippwort.study.design import Design, read_day
from kippwort.study.listings import LISTINGS, actor_listing, document_listing
from kippwort.study.lists import Lists, read_aliases, read_watchlist
from kippwort.study.observations import Observations
from kippwort.study.provenance import all_made_with
from kippwort.study.quotations import quotation
from kippwort.study.register import RollUp
from kippwort.study.spool import Spool
from kippwort.study.validation import read_marked

File = str | PathLike[str]

_ACTORS_SHOWN = 10


class Page(str):
    """The report's HTML. A notebook shows it as the page."""

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts allow-downloads" style="width:100%;height:50rem;border:0"'
        return f'<iframe title="Report" {frame} srcdoc="{escape(self)}"></iframe>'


class Study:
    """Analyses and counts `data`: a pandas or Polars frame or series, a file or folder, or texts or records.

    The options are those of `kippwort analyze`. `aliases` may also map each actor to their other names, and
    `watchlist` may be a list of names. `analyser` takes the options of `Analyzer`. The tables are frames of the library
    that `data` is of, or else of the one named by `library`.
    """

    def __init__(
        self,
        data: Any,
        *,
        text: str | None = None,
        id: str | None = None,
        by: str | None = None,
        date: str | None = None,
        context: str | None = None,
        period: Unit | None = None,
        dates: Order | None = None,
        as_of: str | datetime.date | None = None,
        roll_up: RollUp | None = None,
        aliases: File | Mapping[str, str | Iterable[str]] | None = None,
        watchlist: File | Iterable[str] = (),
        validated: File | None = None,
        library: Literal["pandas", "polars"] | None = None,
        jobs: int = 1,
        lexicons: File | Iterable[File] = (),
        **analyser: Any,
    ) -> None:
        for name, value, choices in (("period", period, Unit), ("dates", dates, Order), ("roll_up", roll_up, RollUp)):
            if value not in (None, *get_args(choices)):
                raise InputError(f"{name} is {value!r}, but must be one of: {', '.join(get_args(choices))}")
        watched = read_watchlist(Path(watchlist)) if isinstance(watchlist, str | PathLike) else list(watchlist)
        lists, marked = Lists(_aliases(aliases or {}), watched), read_marked(Path(validated)) if validated else ()
        design = Design(by, date, dates, period, context, lists, roll_up, read_day(as_of, dates), marked)
        files = tuple(map(Path, [lexicons] if isinstance(lexicons, str | PathLike) else lexicons))
        frame = frames.as_frame(data)
        self._library = library or (None if frame is None else frame.implementation)
        self._index = data.index if frame is not None and frame.implementation.is_pandas() else None
        self._input = Path(data) if isinstance(data, str | PathLike) else None
        self._records: Spool[Analysis] = Spool()
        with _as_file(self._input or (data if frame is None else frame.iter_rows(named=True))) as path:
            source = Inputs([path], text, id, [*filter(None, (date, by, context))])
            with Run(source, Settings(files, names=lists.news(), **analyser), jobs).analyses(None) as records:
                for record in records:
                    self._records.append(record)
        self._observations = Observations(self._records, design)

    @property
    def records(self) -> Iterator[Analysis]:
        """The record of each text, in order."""
        return iter(self._records)

    @cached_property
    def documents(self) -> Any:
        """A row for each text. It has the index of a pandas frame, so it can be joined to it."""
        frame = frames.to_frame(document_listing(self._records), self._library)
        return frame.set_axis(self._index) if self._index is not None and hasattr(frame, "set_axis") else frame

    @cached_property
    def portrayals(self) -> Any:
        """A row for each time that an actor is cast."""
        return self._table("portrayals")

    @cached_property
    def actors(self) -> Any:
        """The ranking."""
        return self._table("actors")

    @cached_property
    def groups(self) -> Any:
        """How many texts attack anyone: of all, and of each group and period."""
        return self._table("groups")

    @cached_property
    def attacks(self) -> Any:
        """Who attacks whom."""
        return self._table("attacks")

    def _table(self, name: str) -> Any:
        return frames.to_frame(LISTINGS[name](self._observations), self._library)

    def report(self, path: File | None = None, *, title: str | None = None, language: str = "en") -> Page:
        """The report, which is also saved if there is a `path`."""
        page = render_page(self._observations, title, self._input.name if self._input else "", language)
        if path:
            check_output(Path(path), *filter(None, [self._input]))
            with open_output(Path(path)) as stream:
                stream.write(page)
        return Page(page.decode())

    def _repr_html_(self) -> str:
        study = self._observations
        columns, rows = actor_listing(study, is_split=False)
        leading = [dict(zip(columns, row, strict=True)) for row in islice(rows, _ACTORS_SHOWN)]
        quotes = _strongest_attacks(study, {row["actor"] for row in leading})
        shown = ("actor", "attacked", "mentions", "share", "correction")
        table = table_html(
            (*shown, "strongest attack"), ([*map(row.get, shown), quotes.get(row["actor"])] for row in leading)
        )
        return output_html(table, f"<p>{len(study.texts):,} texts · {escape(all_made_with(study.made_by))}</p>")


def _strongest_attacks(study: Observations, names: set[str]) -> dict[str, list[Piece]]:
    best: dict[str, tuple[float, list[Piece]]] = {}
    for seen, kept in zip(study.texts, study.sources(), strict=True):
        for casting, portrayal in zip(seen.castings, kept.portrayals, strict=True):
            name = study.actors[casting.actor].name
            if name in names and casting.stance == "attacked" and casting.strength > best.get(name, (-1,))[0]:
                best[name] = casting.strength, quotation(kept.text, [portrayal])
    return {name: pieces for name, (_, pieces) in best.items()}


def _aliases(given: File | Mapping[str, str | Iterable[str]]) -> dict[str, str]:
    if not isinstance(given, Mapping):
        return read_aliases(Path(given))
    others = {name: actor for actor, names in given.items() for name in ([names] if isinstance(names, str) else names)}
    return {actor: actor for actor in given} | others


@contextmanager
def _as_file(data: Path | Iterable[Any]) -> Iterator[Path]:
    """Rows take the same way as a file, so that columns are found and faults are told by the same rules."""
    if isinstance(data, Path):
        yield data
        return
    if not isinstance(data, Iterable) or isinstance(data, Mapping | bytes):
        raise InputError(f"a study takes a frame, a file, or texts or records, not {type(data).__name__}")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "data.jsonl")
        write_json_lines(path, map(json_line, frames.json_rows(data)))
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), "the data")) from error
