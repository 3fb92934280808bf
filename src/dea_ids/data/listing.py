"""The files of a location, where captures may lie beside tables that are not data."""

from pathlib import Path

from dea_ids.data.files import Listing, assign_sides, is_capture_name, list_files

STANDARD_INPUT = "-"


def is_pipe(location: str | Path) -> bool:
    """What can be read only once."""
    path = Path(location)
    return str(location) == STANDARD_INPUT or path.is_fifo() or path.is_char_device()


def list_data(location: str | Path, labels_file: str | Path | None = None) -> Listing:
    """As `list_files`, but for the labels file."""
    listing = list_files(location)
    labels = Path(labels_file).resolve() if labels_file else None
    names = [name for name in listing.names() if not labels or (listing.root / name).resolve() != labels]
    if len(names) == len(listing.sides) or not (names or captures_left_out(listing)):
        return listing
    sides, outside = assign_sides(names or captures_left_out(listing))
    left_out = {name: reason for name, reason in listing.left_out.items() if name not in sides}
    return Listing(listing.root, sides, left_out | outside)


def captures_left_out(listing: Listing) -> list[str]:
    return list(filter(is_capture_name, listing.left_out))
