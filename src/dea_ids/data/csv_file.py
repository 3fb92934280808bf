"""Text tables. Rows are found by a scan for line ends, and only those that are asked for get parsed."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dea_ids.data.cells import MISSING, CellError, to_numbers, to_text
from dea_ids.data.dialect import NUMBER, sniff, split_cells
from dea_ids.data.table_file import HEAD_ROWS, Part
from dea_ids.data.total_rows import without_totals
from dea_ids.errors import InputError

START_BYTES = 1 << 18
BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 20
PARSED_BYTES = 1 << 19
"""What Arrow parses at a time: little enough to stay in the processor's cache."""
NO_ROWS = pa.nulls(0, pa.large_binary())


class CsvFile:
    def __init__(self, part: Part, start: bytes) -> None:
        """`start` is the file's first `START_BYTES` or more."""
        self.part = part
        self._dialect = sniff(start, str(part.path))
        self.header, self.width = self._dialect.header, self._dialect.width
        self._usual_mark = "," if self._dialect.delimiter == ";" else "."
        self.form: object = replace(self._dialect, data_start=0)
        delimiter = re.escape(self._dialect.delimiter)
        self._no_data = {"empty row": rf'^[\s"{delimiter}\x1a-]*$'}
        self._suspect_starts = np.zeros(256, bool)
        self._suspect_starts[list(b' \t\r\n"-\x1a\xef' + self._dialect.delimiter.encode())] = True
        if self.header:
            names = [re.escape(name.encode()).decode("latin-1") for name in self.header[:3]]
            cells = delimiter.join(rf'[ "]*{name}[ "]*' for name in names)
            self._no_data["repeated header"] = rf"^(?:\xef\xbb\xbf)?{cells}"
            self._suspect_starts[list(self.header[0].encode()[:1])] = True

    def head(self) -> pa.Array:
        return next(self.chunks(Counter(), START_BYTES), NO_ROWS)[:HEAD_ROWS]

    def chunks(self, dropped: Counter[str], block_bytes: int | None = None) -> Iterator[pa.Array]:
        rows = self._scan(dropped, block_bytes or BLOCK_BYTES)
        return without_totals(rows, self._dialect.delimiter, dropped)

    def _scan(self, dropped: Counter[str], block_bytes: int) -> Iterator[pa.Array]:
        unfinished, rows = b"", NO_ROWS
        scratch = np.empty(block_bytes + MAX_LINE_BYTES, bool)
        with self.part.open() as stream:
            stream.read(self._dialect.data_start)
            while (block := _read_block(stream, unfinished, block_bytes)) is not None:
                ends = self._row_ends(block, scratch[: len(block)])
                unfinished = block[ends[-1] :].tobytes()
                if max(len(unfinished), np.diff(ends).max(initial=0)) > MAX_LINE_BYTES:
                    raise InputError(
                        f"{self.part.path} has a row of over {MAX_LINE_BYTES >> 20} MiB. "
                        "Look for a quotation mark that is never closed."
                    )
                if len(rows := self._data_rows(block, ends, dropped)):
                    yield rows
        if unfinished:
            yield from self._last_row(unfinished, rows, dropped)

    def _last_row(self, line: bytes, earlier: pa.Array, dropped: Counter[str]) -> Iterator[pa.Array]:
        if line.count(b'"') % 2 and self._dialect.newline in line.rstrip():
            raise InputError(
                f"{self.part.path} has a quotation mark that is never closed, near {line[:40]!r}."
            )
        line += self._dialect.newline
        rows = self._data_rows(np.frombuffer(line, np.uint8), np.array([0, len(line)]), dropped)
        if len(rows) and self._is_cut(split_cells(line, self._dialect.delimiter), earlier):
            dropped["cut last line"] += 1
        elif len(rows):
            yield rows

    def _is_cut(self, cells: list[str], earlier: pa.Array) -> bool:
        """Whether a last line, which has no line end, lacks cells or stops within a word of earlier rows."""
        if len(cells) != self.width or NUMBER.fullmatch(cells[-1]) or not cells[-1].isascii():
            return len(cells) < self.width
        delimiter = re.escape(self._dialect.delimiter)

        def ends_a_row(rest: str) -> bool:
            pattern = rf'{delimiter}"?{re.escape(cells[-1])}{rest}"?[\r\n]+$'
            return bool(pc.any(pc.match_substring_regex(earlier, pattern)).as_py())

        return not ends_a_row("") and ends_a_row(rf'[^{delimiter}"\r\n]+')

    def _row_ends(self, block: np.ndarray, scratch: np.ndarray) -> np.ndarray:
        """0, then the offset after each whole row. A line end within quotes ends no row."""
        ends = np.flatnonzero(np.equal(block, self._dialect.newline[0], out=scratch))
        if np.equal(block, ord('"'), out=scratch).any():
            ends = ends[np.searchsorted(np.flatnonzero(scratch), ends) % 2 == 0]
        return np.concatenate([[0], ends + 1])

    def _data_rows(self, block: np.ndarray, ends: np.ndarray, dropped: Counter[str]) -> pa.Array:
        buffers = [None, pa.py_buffer(ends), pa.py_buffer(block)]
        rows = pa.Array.from_buffers(pa.large_binary(), len(ends) - 1, buffers)
        suspects = np.flatnonzero(self._suspect_starts[block[ends[:-1]]])
        if not len(suspects):
            return rows
        keep = np.ones(len(rows), bool)
        suspect_rows = rows.take(suspects)
        for reason, pattern in self._no_data.items():
            found = suspects[pc.match_substring_regex(suspect_rows, pattern).to_numpy(zero_copy_only=False)]
            keep[found] = False
            dropped.update({reason: len(found)} if len(found) else {})
        return rows if keep.all() else rows.filter(keep)

    def parse(
        self,
        chunks: Sequence[pa.Array],
        numbers: Collection[int],
        texts: Collection[int],
        missing: Collection[str],
    ) -> dict[int, pa.Array]:
        rows = pa.concat_arrays(list(chunks))
        try:
            columns = self._read(rows, numbers, texts, missing)
        except pa.ArrowInvalid:
            # Slower, but it reads more spellings of a number and can name the cell at fault.
            columns = self._read_as_text(rows, [*numbers, *texts])
            for position in numbers:
                columns[position] = to_numbers(
                    columns[position], position, missing, self._dialect.decimal, self._usual_mark
                )
        return columns

    def _read_as_text(self, rows: pa.Array, positions: Collection[int]) -> dict[int, pa.Array]:
        try:
            return self._read(rows, (), positions, ())
        except pa.ArrowInvalid as error:
            for index, row in enumerate(rows.to_pylist()):
                if (count := len(split_cells(row, self._dialect.delimiter))) != self.width:
                    problem = f"has {count} cells, not {self.width}. Repair or remove that row"
                    raise CellError(index, problem) from None
            raise InputError(f"{self.part.path} cannot be read as CSV: {error}") from None

    def _read(
        self, rows: pa.Array, numbers: Collection[int], texts: Collection[int], missing: Collection[str]
    ) -> dict[int, pa.Array]:
        types = {str(position): pa.float64() for position in numbers}
        types |= {str(position): pa.binary() for position in texts}
        lengths = pc.binary_length(rows)
        if not (size := pc.sum(lengths).as_py()):
            table = pa.schema(types).empty_table()
        else:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(rows.buffers()[2][:size]),
                pyarrow.csv.ReadOptions(
                    column_names=list(map(str, range(self.width))),
                    block_size=max(PARSED_BYTES, 2 * pc.max(lengths).as_py()),
                    use_threads=False,
                ),
                pyarrow.csv.ParseOptions(delimiter=self._dialect.delimiter, newlines_in_values=True),
                pyarrow.csv.ConvertOptions(
                    column_types=types,
                    include_columns=list(types),
                    decimal_point=self._dialect.decimal or self._usual_mark,
                    null_values=[*MISSING, *missing],
                ),
            )
        if len(table) != len(rows):
            raise InputError(f"{self.part.path} has a stray quotation mark or carriage return. Remove it.")
        columns = {int(name): table[name].combine_chunks() for name in types}
        return columns | {position: to_text(columns[position]) for position in texts}


def _read_block(stream: Any, unfinished: bytes, size: int) -> np.ndarray | None:
    """`unfinished` and up to `size` more bytes; None at the end."""
    # Arrow's allocator reuses its pages, where fresh ones from the system would cost more than the scan.
    block = np.frombuffer(pa.allocate_buffer(len(unfinished) + size), np.uint8)
    block[: len(unfinished)] = np.frombuffer(unfinished, np.uint8)
    fresh = stream.readinto(block[len(unfinished) :].data)
    if not fresh:
        return None
    filled = block[: len(unfinished) + fresh]
    # The rows of a small file must not keep a whole block alive.
    return filled.copy() if fresh < size // 2 else filled
