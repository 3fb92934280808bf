"""Parquet tables."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dea_ids.data.cells import to_numbers, to_text
from dea_ids.data.table_file import HEAD_ROWS, Part
from dea_ids.errors import InputError

MAGIC = b"PAR1"
BATCH_ROWS = 32_768
MAX_TEXT_BYTES_A_ROW = 1 << 14
"""On average over a batch."""
TEXT_TYPES = (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


class ParquetFile:
    def __init__(self, part: Part) -> None:
        self.part = part
        with part.open() as stream:
            self._schema = pq.read_schema(stream)
        self.header: tuple[str, ...] | None = tuple(name.strip() for name in self._schema.names)
        self.width = len(self._schema)
        self.form: object = tuple(self._schema)

    def head(self) -> pa.Table:
        return next(self._batches(HEAD_ROWS), self._schema.empty_table())

    def chunks(self, dropped: Counter[str]) -> Iterator[pa.Table]:
        return self._batches(BATCH_ROWS)

    def _batches(self, rows: int) -> Iterator[pa.Table]:
        # A text is stored once however often it repeats, so it is measured before it is spelt out.
        texts = [field.name for field in self._schema if field.type in TEXT_TYPES]
        with self.part.open() as stream:
            for batch in pq.ParquetFile(stream, pre_buffer=False, read_dictionary=texts).iter_batches(rows):
                if sum(map(_text_bytes, batch.columns)) > MAX_TEXT_BYTES_A_ROW * BATCH_ROWS:
                    raise InputError(
                        f"{self.part.path} has over {MAX_TEXT_BYTES_A_ROW >> 10} KiB of text a row. "
                        "Remove the column that holds it, such as a payload."
                    )
                yield pa.Table.from_batches([batch.cast(self._schema) if texts else batch])

    def parse(
        self,
        chunks: Sequence[pa.Table],
        numbers: Collection[int],
        texts: Collection[int],
        missing: Collection[str],
    ) -> dict[int, pa.Array]:
        return parse_typed(pa.concat_tables(chunks), numbers, texts, missing)


def _text_bytes(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type) or cells.type.value_type not in TEXT_TYPES:
        return 0
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices), min_count=0).as_py()


def parse_typed(
    table: pa.Table, numbers: Collection[int], texts: Collection[int], missing: Collection[str]
) -> dict[int, pa.Array]:
    """`TableFile.parse` for rows whose columns already have types."""
    columns = {position: _text(table.column(position).combine_chunks()) for position in texts}
    for position in numbers:
        cells = table.column(position).combine_chunks()
        if pa.types.is_float32(cells.type):
            # Through the shortest decimal, so that a stored 0.9 is 0.9 and ties with other files.
            columns[position] = cells.cast(pa.string()).cast(pa.float64())
        elif pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type):
            columns[position] = cells.cast(pa.float64(), safe=False)
        else:
            columns[position] = to_numbers(_text(cells), position, missing)
    return columns


def _text(cells: pa.Array) -> pa.Array:
    is_bytes = pa.types.is_binary(cells.type) or pa.types.is_large_binary(cells.type)
    return to_text((cells if is_bytes else cells.cast(pa.string())).cast(pa.binary()).fill_null(b""))
