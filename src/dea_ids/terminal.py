"""Text for the terminal."""

import sys
from collections.abc import Iterable


def printable(text: str) -> str:
    """A label or a file's name must not reach the terminal as a control sequence."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def tell(notes: Iterable[str]) -> None:
    """On standard error, since results may be on standard output."""
    for note in notes:
        print(printable(note), file=sys.stderr)
