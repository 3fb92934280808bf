"""Errors that are shown to the user as one message, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The user's data or settings cannot be used. The message names the cause and the remedy."""


class UnknownTableError(InputError):
    """A table is no known data set. The remedy depends on what it was wanted for."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause

    def __str__(self) -> str:
        return " ".join(self.args)


def refuse_lfs_pointer(start: bytes, file: str) -> None:
    if start.startswith(b"version https://git-lfs"):
        raise InputError(
            f"{file} is a Git LFS pointer, not the data. Run 'git lfs pull' where you cloned it."
        )


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that suggests the closest choice; empty if none is close."""
    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""


def some_of(names: Iterable[str], most: int = 5) -> str:
    """A list short enough for a message."""
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


EXPLAINED = (InputError, OSError, MemoryError)
"""What is no fault of the program, and so needs no traceback."""


def explain(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return f"Out of memory. {error}".strip()
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
