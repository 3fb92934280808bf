"""Captures as tables of windows."""

import re
import socket
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import inf
from pathlib import Path, PurePath

import numpy as np
import pyarrow as pa

from dea_ids.config.captures import Windowing
from dea_ids.data.columns import END_TIME, HOST, PACKETS, START_TIME, TOP_DESTINATION, TOP_SOURCE, WINDOW
from dea_ids.data.descriptions import Description, description
from dea_ids.data.parquet_file import parse_typed
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError, some_of
from dea_ids.traffic.capture import CaptureTally, read_frames
from dea_ids.traffic.hosts import NO_HOST
from dea_ids.traffic.windows import Rows, Windower

OWN_TRAFFIC = {"original": "own-traffic", "revised": "own-traffic-revised"}
NO_HOST_NAME = "other"
ROTATION_SECONDS = (-0.001, 60)
"""How long after the last packet of a file the next file begins, if they are one rotated capture."""
FIRST_BLOCK_BYTES = 1 << 13


class Recording:
    """Captures read with one windowing. Rotated files give the windows that one long file would give."""

    def __init__(self, parts: Sequence[Part], windowing: Windowing) -> None:
        self.windowing, self.tally = windowing, CaptureTally()
        self.description: Description = description(OWN_TRAFFIC[windowing.columns])
        series: dict[tuple[PurePath, str], list[Part]] = {}
        for part in parts:
            series.setdefault((part.path.parent, re.sub(r"\d+", "", part.path.name)), []).append(part)
        self.files: list[CaptureFile] = []
        self._next_begins: dict[Part, tuple[float, float]] = {}
        """When each file and the next of its series begin."""
        self._empty: list[str] = []
        for members in series.values():
            # The file that tcpdump has just begun is empty for a while.
            if len(members) > 1 and (filled := list(filter(_has_bytes, members))):
                self._empty += sorted(part.name for part in {*members} - {*filled})
                members = filled
            begins = {part: _first_time(part) if len(members) > 1 else inf for part in members}
            # Names do not give the order: tcpdump counts 1, 2 ... 10, and a ring of files starts again.
            members.sort(key=begins.__getitem__)
            self.files += [CaptureFile(part, self) for part in members]
            for part, following in pairwise(members):
                self._next_begins[part] = begins[part], begins[following]
        self._carried: tuple[int, Windower] | None = None
        self._has_hosts = False

    def notes(self) -> list[str]:
        """What the user must be told, once the files are read."""
        advice = (
            "No packet has a local address, so there are no windows by host. "
            "Name your devices' network with --local, or under captures.local_networks."
        )
        notes = self.tally.notes() + [advice] * (self.windowing.by_host and not self._has_hosts)
        return notes + [f"Empty, and left out: {some_of(self._empty)}."] * bool(self._empty)

    def all_windows(self) -> Iterator[tuple[Part, pa.Table]]:
        for file in self.files:
            yield from ((file.part, table) for table in self.windows(file))

    def windows(self, file: CaptureFile) -> Iterator[pa.Table]:
        """Ask for the files in their order. A window belongs to the file in which it ends."""
        index, part = self.files.index(file), file.part
        if index == 0:
            self.tally = CaptureTally()
        carried, self._carried = self._carried, None
        windower = carried[1] if carried and carried[0] == index else self._windower()
        last_time = -inf
        with part.open() as stream:
            for frames in read_frames(stream, str(part.path), self.tally, live=part.is_pipe):
                yield from map(self._table, windower.add(frames.packets, frames.all_lengths, frames.kept))
                last_time = frames.packets.time[-1] if len(frames.packets) else last_time
                if part.is_pipe:
                    yield from map(self._table, windower.completed())
        began, following = self._next_begins.get(part, (inf, inf))
        if began < following and is_rotation(last_time, following):
            yield from map(self._table, windower.completed())
            self._carried = index + 1, windower
        else:
            yield from map(self._table, windower.finish())
        if index == len(self.files) - 1:
            self._refuse_no_packets()

    def _windower(self) -> Windower:
        settings = self.windowing
        return Windower(
            settings.window, settings.columns, settings.local_networks if settings.by_host else None
        )

    def _table(self, rows: Rows) -> pa.Table:
        self._has_hosts |= bool((rows.host != NO_HOST).any())
        columns = rows.features | {
            START_TIME: rows.start_time,
            END_TIME: rows.end_time,
            PACKETS: rows.packets,
        }
        addresses = {TOP_SOURCE: rows.top_source, TOP_DESTINATION: rows.top_destination}
        addresses |= {HOST: rows.host} if self.windowing.by_host else {}
        texts = {name: _as_text(values) for name, values in addresses.items()}
        return pa.table(columns | texts | {WINDOW: np.full(len(rows.packets), self.windowing.window)})

    def _refuse_no_packets(self) -> None:
        if self.tally.frames > self.tally.skipped.total():
            return
        name = str(self.files[0].part.path) + (" and the other captures" if len(self.files) > 1 else "")
        if self.tally.frames:
            raise InputError(
                f"There is no IPv4 or ARP packet in {name}, only frames that are skipped "
                f"({self.tally.reasons()}). Capture on an Ethernet or IP interface that carries IPv4."
            )
        raise InputError(f"There is no packet in {name}" + (": it is cut short." if self.tally.cut else "."))


class CaptureFile:
    def __init__(self, part: Part, recording: Recording) -> None:
        self.part, self._recording = part, recording
        names = [*recording.description.layout.by_name, WINDOW]
        self.header: tuple[str, ...] | None = tuple(
            name for name in names if name != HOST or recording.windowing.by_host
        )
        self.width = len(self.header)
        self.form: object = part

    def head(self) -> pa.Table:
        """Nothing: the settings say what the columns are, and a pipe can be read only once."""
        return pa.table({name: pa.nulls(0, pa.float64()) for name in self.header or ()})

    def chunks(self, dropped: Counter[str]) -> Iterator[pa.Table]:
        return (table.select(self.header) for table in self._recording.windows(self))

    def parse(
        self,
        chunks: Sequence[pa.Table],
        numbers: Collection[int],
        texts: Collection[int],
        missing: Collection[str],
    ) -> dict[int, pa.Array]:
        return parse_typed(pa.concat_tables(chunks), numbers, texts, missing)


def is_rotation(ended: float | None, resumed: float | None) -> bool:
    """Whether traffic that resumes then continues the traffic before it."""
    least, most = ROTATION_SECONDS
    return ended is not None and resumed is not None and least <= resumed - ended <= most


def _has_bytes(part: Part) -> bool:
    return part.is_pipe or not Path(part.path).is_file() or Path(part.path).stat().st_size > 0


def _first_time(part: Part) -> float:
    if part.is_pipe:
        return inf
    with part.open() as stream:
        for frames in read_frames(stream, str(part.path), CaptureTally(), FIRST_BLOCK_BYTES):
            if len(frames.packets):
                return float(frames.packets.time[0])
    return inf


def _as_text(addresses: np.ndarray) -> pa.Array:
    distinct, codes = np.unique(addresses, return_inverse=True)
    texts = [
        NO_HOST_NAME if each == NO_HOST else socket.inet_ntoa(each.to_bytes(4)) for each in distinct.tolist()
    ]
    return pa.array(texts, pa.string()).take(codes)
