"""The paper's preparation of a pool: every feature a finite number."""

import zlib

import pyarrow as pa
import pyarrow.compute as pc

from dea_ids.data.cells import each_distinct
from dea_ids.data.columns import ADDED

TEXT_CODES = 1 << 20


def zero_filled(rows: pa.Table) -> pa.Table:
    """Missing cells become 0, as in the paper, and text becomes its `text_codes`."""
    for position, name in enumerate(rows.column_names):
        column = rows.column(position)
        if name in ADDED:
            continue
        if pa.types.is_string(column.type):
            rows = rows.set_column(position, name, text_codes(column.combine_chunks()))
        elif pc.any(missing := pc.is_nan(column)).as_py():
            rows = rows.set_column(position, name, pc.if_else(missing, 0.0, column))
    return rows


def text_codes(texts: pa.Array) -> pa.Array:
    """A number for each text that depends on the text alone, so it is the same in every pool."""
    return each_distinct(texts, lambda text: float(zlib.crc32(text.encode()) % TEXT_CODES), pa.float64())
