"""The records of a run so far, in a hidden folder beside its output, from which a killed run resumes."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kippwort.errors import InputError
from kippwort.files import is_stream
from kippwort.formats import ERROR, json_line
from kippwort.progress import console, printable
from kippwort.results import FORMAT, Analysis, Document


class Journal:
    """Records as JSON Lines, with the fingerprint of the analyser that made them. It can be read many times."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "records.jsonl"
        self._stamp = folder / "fingerprint"
        self._confirmed = 0
        self.path.touch()

    def __iter__(self) -> Iterator[Analysis]:
        return (Analysis.from_dict(json.loads(line)) for line in self.lines())

    def lines(self) -> Iterator[bytes]:
        """The records as they were written."""
        with self.path.open("rb") as stream:
            yield from stream

    @property
    def holds_work(self) -> bool:
        """Whether it has records that cost time to make, which copies of saved ones do not."""
        return self._stamp.exists() and self.path.stat().st_size > 0

    def stamp(self, fingerprint: str | None) -> None:
        """Note which analyser makes the records, or that none is known to."""
        if fingerprint is None:
            self._stamp.unlink(missing_ok=True)
        else:
            self._stamp.write_bytes(_stamp_of(fingerprint))

    def was_made_by(self, fingerprint: str) -> bool:
        """Whether the records come from this analyser."""
        return self._stamp.read_bytes() == _stamp_of(fingerprint)

    def confirm(self, line: bytes, document: Document) -> Analysis | None:
        """Keep the next line, and return its record, if it is whole and was made from exactly this document."""
        try:
            record = Analysis.from_dict(json.loads(line))
        except ValueError:
            return None
        # A fault that the analyser found is part of its result; one that the reader found is part of the document.
        meta = {key: value for key, value in record.meta.items() if key != ERROR or key in document.meta}
        unchanged = json_line([record.id, record.text, meta]) == json_line([document.id, document.text, document.meta])
        if not unchanged or not line.endswith(b"\n"):
            return None
        self._confirmed += len(line)
        return record

    def extend(self, batches: Iterator[list[bytes]]) -> None:
        """Write batches of lines after the confirmed ones."""
        with self.path.open("r+b") as stream:
            stream.seek(self._confirmed)
            stream.truncate()
            for lines in batches:
                stream.writelines(lines)
                stream.flush()
            self._confirmed = stream.tell()


def _stamp_of(fingerprint: str) -> bytes:
    return f"{FORMAT} {fingerprint}".encode()


@contextmanager
def open_journal(output: Path | None) -> Iterator[Journal]:
    """The journal for this output. It outlasts a failure, if it holds anything, but not a success."""
    if output is None or is_stream(output):
        with tempfile.TemporaryDirectory() as scratch:
            yield Journal(Path(scratch))
        return
    from filelock import FileLock, Timeout

    folder = output.resolve().with_name(f".{output.resolve().name}.unfinished")
    folder.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as locked:
        try:
            locked.enter_context(FileLock(folder / "lock", timeout=0))
        except Timeout as error:
            raise InputError(f"another run is writing {output}") from error
        journal, finished = Journal(folder), False
        try:
            yield journal
            finished = True
        finally:
            locked.close()
            if finished or not journal.holds_work:
                shutil.rmtree(folder, ignore_errors=True)
            else:
                console.print(printable(f"The analysed texts are kept in {folder}, for the next run to go on from."))
