"""Captures to a table of windows: what `dea-ids extract` does."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from dea_ids.config.captures import PRIVATE_NETWORKS, Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.capture_file import Recording
from dea_ids.data.columns import BENIGN, CAPTURE, LABEL, LOCAL_NETWORKS
from dea_ids.data.files import is_capture_name
from dea_ids.data.folder_labels import label_by_folder
from dea_ids.data.listing import is_pipe, list_data
from dea_ids.data.own_traffic import describe
from dea_ids.data.parts import part_of, parts_in
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError
from dea_ids.progress import progress
from dea_ids.table_writer import refuse_overwriting, write_batches


def extract(
    captures: Sequence[str | Path], output: str | Path, windowing: Windowing | None = None
) -> list[str]:
    """Write the windows of files, folders, globs or `-`. Returns what the user should be told."""
    windowing, output = (windowing or Windowing()).windowing(), Path(output)
    parts = list({part.path: part for location in captures for part in capture_parts(location)}.values())
    refuse_overwriting(output, [part.path for part in parts])
    recording = Recording(parts, windowing)
    labels, label_notes = _labels(parts)
    stated: dict[str, object] = {}
    if windowing.by_host and windowing.local_networks != PRIVATE_NETWORKS:
        stated[LOCAL_NETWORKS] = " ".join(windowing.local_networks)

    def batches() -> Iterator[pa.Table]:
        for part, table in progress(recording.all_windows(), "Extracting", unit=" batches"):
            constants = stated | {CAPTURE: part.name} | ({LABEL: labels[part]} if labels else {})
            for name, value in constants.items():
                table = table.append_column(name, pa.repeat(value, len(table)))
            yield table

    rows = write_batches(batches(), output, live=any(part.is_pipe for part in parts))
    tally = recording.tally
    done = f"{tally.frames - tally.skipped.total():,} packets gave {rows:,} rows: {describe(windowing)}."
    return [done, *recording.notes(), *label_notes]


def capture_parts(location: str | Path) -> list[Part]:
    """The captures in a file, a folder, a glob or a pipe, whatever lies beside them."""
    if is_pipe(location):
        return [part_of(Path(location))]
    listing = list_data(location)
    names = [*listing.sides, *listing.left_out]
    if not Path(location).expanduser().is_file():
        names = sorted(filter(is_capture_name, names)) or [name for name in names if name.endswith(".zip")]
    if not names:
        raise InputError(f"{location} holds no .pcap, .pcapng or .cap file.")
    return [part for name in names for part in parts_in(listing.root, name)[0]]


def _labels(parts: Sequence[Part]) -> tuple[dict[Part, str], list[str]]:
    """None, unless names state them: a table without labels is still labelled by the folder it is put in."""
    if any(part.is_pipe for part in parts):
        return {}, []
    paths = {part: Path(os.path.abspath(part.path)) for part in parts}  # noqa: PTH100
    root = Path(os.path.commonpath([path.parent for path in paths.values()]))
    names = {part: path.relative_to(root).as_posix() for part, path in paths.items()}
    try:
        found = label_by_folder(root, list(names.values()), Reading().benign_labels)
    except InputError as error:
        return {}, [f"The rows have no labels. {error}"]
    if not found.are_stated:
        return {}, []
    return {
        part: found.by_name[name] for part, name in names.items()
    }, found.notes if BENIGN in found.by_name.values() else []
