"""Results of any length, written batch by batch: CSV, compressed or not, or Parquet, by the file's name."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path, PurePath
from typing import BinaryIO, cast

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from xopen import xopen

from dea_ids.atomic import atomic
from dea_ids.errors import InputError
from dea_ids.spreadsheet import as_text
from dea_ids.traffic.capture import MAGIC_BYTES, is_capture

STANDARD_STREAM = "-"
PARQUET_ENDINGS = (".parquet", ".pq")


def refuse_overwriting(output: Path, inputs: Iterable[PurePath]) -> None:
    """A slip in the order of the arguments must not cost an input or a capture."""
    if str(output) == STANDARD_STREAM:
        return
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name the file to write.")
    if not output.is_file():
        return
    sources = {each for path in inputs for each in (Path(path), *Path(path).parents)}
    if any(source.exists() and output.samefile(source) for source in sources):
        raise InputError(f"{output} is also an input. Write to another file.")
    with output.open("rb") as stream:
        if is_capture(stream.read(MAGIC_BYTES)):
            raise InputError(f"{output} is a capture, and would be overwritten. Write to another file.")


def write_batches(batches: Iterable[pa.Table], path: Path, live: bool = False) -> int:
    """The file appears whole or not at all; with `live`, it grows as batches come. Returns the rows."""
    rest = iter(batches)
    first = next(rest)  # Input that is refused at once leaves an earlier file as it was.
    rows = 0
    with destination(path, live) as stream, ExitStack() as stack:
        if path.suffix.lower() in PARQUET_ENDINGS:
            write = stack.enter_context(pq.ParquetWriter(stream, first.schema)).write_table
        else:
            stream.write(",".join(map(_cell, first.column_names)).encode() + b"\n")

            def write(batch: pa.Table) -> None:
                stream.write(_lines(batch))

        # Arrow formats one batch on another core while the next is being made.
        worker, writing = stack.enter_context(ThreadPoolExecutor(1)), None
        for batch in filter(len, chain([first], rest)):
            if writing:
                writing.result()
            writing = worker.submit(write, batch)
            rows += len(batch)
            if live:
                writing.result()
                stream.flush()
        if writing:
            writing.result()
    return rows


@contextmanager
def destination(path: Path, live: bool) -> Iterator[BinaryIO]:
    if str(path) == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with ExitStack() as stack:
        if live or (path.exists() and not path.is_file()):
            path.parent.mkdir(parents=True, exist_ok=True)
        else:
            path = stack.enter_context(atomic(path.resolve() if path.is_symlink() else path))
        yield cast(BinaryIO, stack.enter_context(xopen(path, "wb", threads=0)))


def _cell(text: str) -> str:
    text = as_text(text)
    return '"' + text.replace('"', '""') + '"' if any(mark in text for mark in ',"\r\n') else text


def _spelt(column: pa.Array) -> pa.Array:
    if pa.types.is_integer(column.type):
        return column.cast(pa.string())
    # Features repeat a few values, so each distinct value is formatted once.
    encoded = column.dictionary_encode()
    if pa.types.is_string(encoded.type.value_type) or pa.types.is_large_string(encoded.type.value_type):
        values = encoded.dictionary.to_pylist()
        spellings = pa.array([_cell(each).encode(errors="replace") for each in values], pa.string())
    else:
        spellings = encoded.dictionary.cast(pa.string())
    return spellings.take(encoded.indices)


def _lines(batch: pa.Table) -> pa.Buffer:
    cells = [_spelt(column.combine_chunks()) for column in batch.columns]
    cells[-1] = pc.binary_join_element_wise(cells[-1], "", "\n", null_handling="replace")
    lines = pc.binary_join_element_wise(*cells, ",", null_handling="replace")
    return lines.buffers()[2][: pc.sum(pc.binary_length(lines)).as_py()]
