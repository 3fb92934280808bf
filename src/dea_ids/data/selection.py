"""The files that a location names, listed and then opened."""

from dataclasses import dataclass, field
from pathlib import Path

from dea_ids.config.captures import Windowing
from dea_ids.config.reading import Reading
from dea_ids.data.capture_file import Recording
from dea_ids.data.files import Listing, Side
from dea_ids.data.listing import captures_left_out, is_pipe, list_data
from dea_ids.data.opening import holds_capture, open_table
from dea_ids.data.own_traffic import windowing_of
from dea_ids.data.parts import list_parts, part_of
from dea_ids.data.recognition import Recognised, bind_all, recognise
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError, UnknownTableError


@dataclass(frozen=True)
class Selection:
    location: str
    parts: list[Part]
    listing: Listing = field(default_factory=lambda: Listing(Path("/"), {}))
    """Both sides."""
    left_out: dict[str, str] = field(default_factory=dict)
    is_live: bool = False
    """Whether rows are wanted as they come."""


def select(location: str | Path | Listing, side: Side = "all", labels_file: Path | None = None) -> Selection:
    if not isinstance(location, Listing) and is_pipe(location):
        part = part_of(Path(location))
        return Selection(str(part.path), [part], is_live=True)
    listing = location if isinstance(location, Listing) else list_data(location, labels_file)
    shown = str(location.root if isinstance(location, Listing) else location)
    parts, left_out = list_parts(listing, side)
    if not parts:
        raise InputError(f"{shown} has no {side} files.")
    return Selection(shown, parts, listing, left_out)


def open_selection(selection: Selection, reading: Reading, windowing: Windowing) -> Recognised:
    if holds_capture(selection.parts[0]):
        recording = Recording(selection.parts, windowing)
        bindings = bind_all(recording.description, recording.files[:1]) * len(recording.files)
        return Recognised(recording.description, recording.files, bindings, windowing, recording)
    try:
        files = [open_table(part) for part in selection.parts]
        description, bindings = recognise(files, reading)
    except InputError as error:
        if not captures_left_out(selection.listing):
            raise
        cause = error.cause if isinstance(error, UnknownTableError) else error
        raise InputError(f"{cause} To read the captures beside it, name them: FOLDER/**/*.pcap") from None
    return Recognised(description, files, bindings, windowing_of(description, files))
