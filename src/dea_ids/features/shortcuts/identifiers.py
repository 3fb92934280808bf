"""Columns that name a host, a connection or the row itself."""

from ipaddress import IPv4Network

import numpy as np
import pandas as pd

from dea_ids.features.shortcuts.checks import Check, Finding
from dea_ids.features.shortcuts.sample import LEAST_ROWS, TOO_FEW, Sample, present

IDENTIFIERS = "identifiers"
ADDRESS = (
    r"(?:\d{1,3}\.){3}\d{1,3}|^(?:[0-9a-fA-F]{0,4}[:-]){5,7}[0-9a-fA-F]{1,4}$|^[0-9a-fA-F:]*::[0-9a-fA-F:]*$"
)
PRIVATE = [IPv4Network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]
FIRST_EPHEMERAL, LAST_PORT = 32768, 65535


def check_identifiers(sample: Sample) -> Check:
    if len(sample) < LEAST_ROWS:
        return Check(IDENTIFIERS, not_checked=TOO_FEW)
    evidence = {name: _in_text(cells) for name, cells in sample.texts.items()}
    for name, cells in sample.numbers.items():
        values = present(cells)
        if len(values) >= LEAST_ROWS and (values == values.round()).all():
            evidence[name] = _serial_number(values) or _client_port(values) or _packed_address(values)
    return Check(IDENTIFIERS, [Finding(name, "identifier", text) for name, text in evidence.items() if text])


def _in_text(cells: pd.Series) -> str:
    counts = cells.dropna().astype(str).value_counts()
    if counts.sum() < LEAST_ROWS:
        return ""
    if (share := counts[counts.index.str.contains(ADDRESS)].sum() / counts.sum()) >= 0.9:
        return f"In {share:.0%} of rows it holds a network address."
    if len(counts) >= 0.9 * counts.sum():
        return f"It holds {len(counts):,} different texts in {counts.sum():,} rows."
    return ""


def _serial_number(values: np.ndarray) -> str:
    """Measured whole numbers that lie this close together would often be equal."""
    gaps = np.diff(np.sort(values))
    ties_by_chance = len(values) * np.log(2) / (2 * max(1, np.median(gaps)))
    if ties_by_chance >= 15 and (gaps == 0).sum() <= ties_by_chance / 50:
        return (
            f"Its {len(values):,} whole numbers lie close together and hardly ever repeat: a serial number."
        )
    return ""


def _client_port(values: np.ndarray) -> str:
    """TCP window sizes share the range, but keep to a few values."""
    high = values[values >= FIRST_EPHEMERAL]
    if values.min() < 0 or values.max() > LAST_PORT or len(high) < 0.5 * len(values):
        return ""
    distinct = np.unique(high)
    if len(distinct) >= max(LEAST_ROWS, min(2000, 0.2 * len(high))) and np.ptp(distinct) > 10_000:
        return f"{len(high) / len(values):.0%} of its values are spread over the random ports of clients."
    return ""


def _packed_address(values: np.ndarray) -> str:
    inside = sum((values >= int(network[0])) & (values <= int(network[-1])) for network in PRIVATE)
    if values.max() < 2**32 and (share := np.mean(inside)) >= 0.5 and np.ptp(values) > 0:
        return f"In {share:.0%} of rows it is a private IPv4 address, written as a number."
    return ""
