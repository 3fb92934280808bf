"""Sustained alerts, merged into events for a SIEM."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from dea_ids.data.columns import END_TIME, FAMILY, FILE, HOST, START_TIME, TOP_DESTINATION, TOP_SOURCE
from dea_ids.data.equal_windows import LAST_ROW
from dea_ids.data.pools import count_values
from dea_ids.detector.model import UNKNOWN
from dea_ids.detector.reasons import REASONS
from dea_ids.detector.streams import TRAILING, streams
from dea_ids.table_writer import destination

STREAM = "(stream)"
GAP_SECONDS = 60.0
GAP_WINDOWS = 2 * TRAILING
"""Takes the place of the gap in seconds, for rows without times."""
MOST_LISTED, MOST_COUNTED = 5, 1000
"""A flood from forged addresses must not fill the memory."""

Event = dict[str, Any]


@dataclass
class _Incident:
    first: dict[str, Any]
    last: dict[str, Any]
    peak: dict[str, Any]
    reached: float = -np.inf
    """Its end on the clock of its stream: a time, or a window's number."""
    windows: int = 0
    counts: dict[str, Counter[str]] = field(
        default_factory=lambda: {name: Counter() for name in (FAMILY, TOP_SOURCE, TOP_DESTINATION)}
    )

    def extend(self, rows: pa.Table, reached: float) -> None:
        self.last, self.reached = _row(rows, len(rows) - 1), max(self.reached, reached)
        self.windows += len(rows)
        highest = _row(rows, int(rows["score"].to_numpy().argmax()))
        self.peak = max(self.peak, highest, key=lambda row: row["score"])
        for name in self.counts.keys() & set(rows.column_names):
            counts = self.counts[name] + count_values(rows[name].drop_null())
            self.counts[name] = Counter(dict(counts.most_common(MOST_COUNTED)))

    def event(self, status: str) -> Event:
        first, last = self.first, self.last
        is_timed = first.get(START_TIME) is not None
        sources, destinations = (
            [address for address, _ in self.counts[name].most_common(MOST_LISTED)]
            for name in (TOP_SOURCE, TOP_DESTINATION)
        )
        origin = (first[FILE], first["first_row"], first.get(START_TIME))
        return {
            "id": hashlib.sha256(ascii(origin).encode()).hexdigest()[:16],
            "status": status,
            START_TIME: iso_time(first[START_TIME]) if is_timed else None,
            END_TIME: iso_time(self.reached) if is_timed else None,
            FAMILY: max(self.counts[FAMILY], key=self.counts[FAMILY].__getitem__, default=UNKNOWN),
            "peak_score": self.peak["score"],
            "windows": self.windows,
            "hosts": list(dict.fromkeys(filter(None, [first.get(HOST), *sources, *destinations]))),
            "sources": sources,
            "destinations": destinations,
            FILE: first[FILE],
            "first_row": first["first_row"],
            "last_file": last[FILE],
            LAST_ROW: last[LAST_ROW],
        } | (
            {"reasons": [self.peak[name] for name in REASONS if self.peak[name]]}
            if REASONS[0] in last
            else {}
        )


class Incidents:
    """An incident is a run of sustained windows of one stream and host, with no pause longer than the gap."""

    def __init__(self, gap: float = GAP_SECONDS, announce: bool = False) -> None:
        """With `announce`, an incident also gives an event as it opens: a live attack may go on for hours."""
        self._gap, self._announce = gap, announce
        self._open: dict[tuple[str, ...], _Incident] = {}
        self._stream, self._seen = "", 0
        self.count = 0

    def add(self, results: pa.Table) -> list[Event]:
        """The events that these rows of `scoring.results` complete."""
        events = []
        for (stream,), members in streams(pa.table({FILE: results[STREAM]})):
            if stream != self._stream:
                events += self.finish()
                self._stream, self._seen = stream, 0
            events += self._add_stream(results.slice(members[0], len(members)))
        return events

    def finish(self) -> list[Event]:
        return self._close(list(self._open))

    def _add_stream(self, rows: pa.Table) -> list[Event]:
        if START_TIME in rows.column_names and not rows[START_TIME].null_count:
            ends, gap = rows[END_TIME].to_numpy(), self._gap
        else:
            ends, gap = self._seen + np.arange(len(rows)), GAP_WINDOWS
        self._seen += len(rows)
        places = np.flatnonzero(rows["sustained"].to_numpy())
        flagged, events = rows.take(places), []
        by_host = (
            streams(flagged.select([HOST])) if HOST in rows.column_names else [((), np.arange(len(places)))]
        )
        for host, members in by_host if len(places) else ():
            at = places[members]
            # Ends, not starts: a slow host's window may begin long before it completes and is seen.
            pauses = np.flatnonzero(np.abs(np.diff(ends[at])) > gap) + 1
            for run in np.split(members, pauses):
                if host in self._open and abs(ends[places[run[0]]] - self._open[host].reached) > gap:
                    events += self._close([host])
                events += self._extend(host, flagged.take(run), float(ends[places[run]].max()))
        return events + self._close(
            [host for host, each in self._open.items() if ends[-1] - each.reached > gap]
        )

    def _extend(self, host: tuple[str, ...], rows: pa.Table, reached: float) -> list[Event]:
        is_new = host not in self._open
        if is_new:
            first = _row(rows, 0)
            self._open[host] = _Incident(first, first, first)
            self.count += 1
        self._open[host].extend(rows, reached)
        return [self._open[host].event("open")] if is_new and self._announce else []

    def _close(self, hosts: list[tuple[str, ...]]) -> list[Event]:
        return [self._open.pop(host).event("closed") for host in hosts]


def _row(rows: pa.Table, index: int) -> dict[str, Any]:
    return rows.slice(index, 1).to_pylist()[0]


def iso_time(seconds: float) -> str | None:
    """None for a time that no calendar holds, as a damaged capture may have."""
    try:
        return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    except ValueError, OverflowError, OSError:
        return None


@contextmanager
def incident_log(path: Path, live: bool) -> Iterator[Callable[[list[Event]], None]]:
    """Yields a function that writes events as JSON Lines. Its first call opens the file."""
    with ExitStack() as stack:
        opened: list[BinaryIO] = []

        def write(events: list[Event]) -> None:
            if not opened:
                opened.append(stack.enter_context(destination(path, live)))
            opened[0].write("".join(json.dumps(event) + "\n" for event in events).encode())
            opened[0].flush()

        yield write
