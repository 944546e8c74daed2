"""Parquet files."""

from collections.abc import Iterator
from typing import IO, Any

from kippwort.errors import InputError
from kippwort.formats.table import Row, Table, plain


def read_parquet(stream: IO[bytes], name: str) -> Table:
    """A Parquet file, read a batch at a time."""
    from pyarrow import ArrowException, parquet, schema

    def rows() -> Iterator[dict[str, Any]]:
        for batch in file.iter_batches(1024, use_threads=False):
            fields = [each.with_type(_in_microseconds(each.type)) for each in batch.schema]
            yield from batch.cast(schema(fields), safe=False).to_pylist()

    def numbered() -> Iterator[Row]:
        try:
            yield from (Row(number, plain(cells)) for number, cells in enumerate(rows(), 1))
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(f"{name} is damaged: {error}") from error

    try:
        file = parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is cut off or damaged: {error}") from error
    return Table(name, "parquet", file.schema_arrow.names, numbered(), has_header=True)


def _in_microseconds(kind: Any) -> Any:
    # pandas stores nanoseconds, which Python's times cannot hold.
    import pyarrow as arrow

    if getattr(kind, "unit", None) == "ns":
        if arrow.types.is_timestamp(kind):
            return arrow.timestamp("us", kind.tz)
        return arrow.duration("us") if arrow.types.is_duration(kind) else arrow.time64("us")
    if arrow.types.is_struct(kind):
        return arrow.struct([each.with_type(_in_microseconds(each.type)) for each in kind])
    if arrow.types.is_map(kind):
        return arrow.map_(_in_microseconds(kind.key_type), _in_microseconds(kind.item_type))
    if arrow.types.is_list(kind) or arrow.types.is_large_list(kind) or arrow.types.is_fixed_size_list(kind):
        return arrow.large_list(_in_microseconds(kind.value_type))
    return kind
