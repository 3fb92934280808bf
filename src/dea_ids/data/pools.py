"""Pools: Parquet files of clean rows that carry a note of where they came from."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
lazy import numpy as np
lazy import pandas as pd

from dea_ids.data.columns import ADDED, BENIGN, FAMILY

NOTE_KEY = b"dea_ids"


def write_pool(rows: pa.Table, note: dict[str, Any], path: Path) -> None:
    note = note | {"pool_rows": len(rows), "families": count_values(rows[FAMILY])}
    pq.write_table(rows.replace_schema_metadata({NOTE_KEY: json.dumps(note)}), path)


def count_values(column: pa.ChunkedArray) -> Counter[str]:
    return Counter({entry["values"]: entry["counts"] for entry in column.value_counts().to_pylist()})


def read_pool(path: Path) -> pd.DataFrame:
    return pq.ParquetFile(path).read().to_pandas()


def read_note(path: Path) -> dict[str, Any]:
    """`Dataset.summary()` of the pool's files, with `pool_rows` and `families` of the pool itself."""
    return json.loads(pq.read_metadata(path).metadata[NOTE_KEY])


def features_of(pool: pd.DataFrame) -> pd.DataFrame:
    return pool.drop(columns=list(ADDED), errors="ignore")


def is_attack(pool: pd.DataFrame) -> np.ndarray:
    return (pool[FAMILY] != BENIGN).to_numpy()
