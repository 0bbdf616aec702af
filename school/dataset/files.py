"""The dataset as a stream of bytes in each format. None holds more than a few thousand hands in memory."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec.structs import astuple, fields

from school.dataset.rows import LICENCE, Row

# What a spreadsheet would run as a formula, or turn into a number or a date.
NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|[\d\s.,:/eE%$-]+\Z")
# Where the list separator is a semicolon, a spreadsheet starts a new cell at each, whatever the quotes.
BEFORE_A_FORMULA = re.compile(r';(?="*[=+\-@])')
ROW_GROUP = 20_000  # Parquet keeps a note of every group until the file ends, so they must not be small.


def jsonl(batches: Iterable[list[Row]]) -> Iterator[bytes]:
    return map(msgspec.json.Encoder().encode_lines, batches)


def as_csv(batches: Iterable[list[Row]]) -> Iterator[bytes]:
    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return "'" * bool(NOT_TEXT.match(value)) + BEFORE_A_FORMULA.sub(";'", value)

    yield f"{','.join(Row.__struct_fields__)}\r\n".encode("utf-8-sig")  # The mark tells Excel that this is UTF-8.
    for rows in batches:
        text = io.StringIO()
        csv.writer(text).writerows(map(cell, astuple(row)) for row in rows)
        yield text.getvalue().encode()


def parquet(batches: Iterable[list[Row]]) -> Iterator[bytes]:
    # Imported here because it is slow to load, and nothing else needs it.
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    types = {int: pa.int64(), float: pa.float64(), str: pa.string(), bool: pa.bool_()}
    columns = [(one.name, types[(get_args(one.type) or [one.type])[0]]) for one in fields(Row)]
    schema, sink = pa.schema(columns, {"licence": LICENCE}), io.BytesIO()
    with ParquetWriter(sink, schema, compression="zstd") as writer:
        group = schema.empty_table()
        for rows in batches:
            group = pa.concat_tables([group, pa.table(list(zip(*map(astuple, rows), strict=True)), schema=schema)])
            if len(group) >= ROW_GROUP:
                writer.write_table(group)
                group = schema.empty_table()
                yield sink.getvalue()
                sink.seek(0)
                sink.truncate()
        writer.write_table(group)
    yield sink.getvalue()


FORMATS: dict[str, tuple[Callable[[Iterable[list[Row]]], Iterator[bytes]], str]] = {
    "jsonl": (jsonl, "application/jsonl"),
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "parquet": (parquet, "application/vnd.apache.parquet"),
}
