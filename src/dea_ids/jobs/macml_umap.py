"""Lay the flows' bytes out in a plane (the paper's Figures 14 and 15)."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from umap import UMAP

from dea_ids.data.columns import FAMILY
from dea_ids.data.pools import read_pool
from dea_ids.features.balancing import thinned_rows
from dea_ids.seeds import random_stream
from dea_ids.spreadsheet import write_csv
from dea_ids.traffic.flow_bytes import Flows

MOST_FLOWS = 1200


def project(sets: list[str], trains: list[Path], tests: list[Path], seed: int, points: Path) -> None:
    """One job for all sets, so that UMAP compiles its code once."""
    tables = []
    for name, *sides in zip(sets, trains, tests, strict=True):
        table = pd.concat(map(read_pool, sides), ignore_index=True)
        drawn = thinned_rows(table[FAMILY], MOST_FLOWS, random_stream(seed, "macml", "umap"))
        values = Flows.of(table).tensors(drawn).reshape(len(drawn), -1).astype(float)
        squares = np.square(values).sum(axis=1)
        distances = np.sqrt(squares[:, None] + squares - 2 * values @ values.T)
        plane = UMAP(metric="precomputed", init="random", min_dist=0.5, random_state=seed, n_jobs=1)
        # It warns of what a plot does not need: an inverse transform, and the next release's layout.
        with warnings.catch_warnings(action="ignore"):
            x, y = plane.fit_transform(distances).T
        tables.append(
            pd.DataFrame({"dataset": name, FAMILY: table[FAMILY].to_numpy()[drawn], "x": x, "y": y})
        )
    write_csv(pd.concat(tables), points)
