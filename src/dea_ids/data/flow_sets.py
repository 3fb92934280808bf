"""Tables of flows, read from capture files."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from dea_ids.data.columns import FAMILY, FILE
from dea_ids.data.extraction import capture_parts
from dea_ids.data.table_file import Part
from dea_ids.progress import progress
from dea_ids.traffic.capture import CaptureTally, read_frames
from dea_ids.traffic.flow_bytes import CONTENT, read_flows


def captures_in(locations: Iterable[str | Path]) -> list[Part]:
    return list({part.path: part for location in locations for part in capture_parts(location)}.values())


def flows_in(part: Part, idle_seconds: float, tally: CaptureTally) -> Iterator[pd.DataFrame]:
    with part.open() as stream:
        yield from read_flows(read_frames(stream, str(part.path), tally), idle_seconds)


def sample_flows(
    classes: Mapping[Part, str], most: int, idle_seconds: float, seed: int, tally: CaptureTally
) -> tuple[pd.DataFrame, dict[Part, int]]:
    """`family, file, content` of at most `most` flows of each class, and how many flows each capture had.

    Flows with the same bytes count once, for the capture that comes first. The flows with the lowest hashes
    are drawn, so addresses play no part, and each capture of a class gives its share before any gives more.
    """
    samples, found = [], dict.fromkeys(classes, 0)
    for part, family in progress(classes.items(), "Reading captures", unit="file"):
        sample = pd.DataFrame({CONTENT: pd.Series(dtype=object), "key": pd.Series(dtype=np.uint64)})
        for piece in flows_in(part, idle_seconds, tally):
            found[part] += len(piece)
            keys = pd.util.hash_array(piece[CONTENT].to_numpy(), hash_key=f"{seed:016}", categorize=False)
            sample = pd.concat([sample, piece[[CONTENT]].assign(key=keys)], ignore_index=True)
            sample = sample.drop_duplicates("key").nsmallest(most, "key").sort_index()
        samples.append(sample.assign(**{FAMILY: family, FILE: part.name}))
    flows = pd.concat(samples, ignore_index=True).drop_duplicates("key")
    flows["turn"] = flows.groupby([FAMILY, FILE])["key"].rank()
    kept = flows.sort_values(["turn", "key"]).groupby(FAMILY).head(most).sort_index()
    return kept[[FAMILY, FILE, CONTENT]].reset_index(drop=True), found


def members_of(flows: pd.DataFrame, chosen: np.ndarray | pd.Series | None = None) -> dict[str, np.ndarray]:
    """The positions of each class's flows, among the `chosen` ones."""
    positions = np.arange(len(flows)) if chosen is None else np.flatnonzero(chosen)
    families = flows[FAMILY].to_numpy()[positions]
    return {name: positions[families == name] for name in dict.fromkeys(families)}
