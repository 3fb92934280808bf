"""Errors that are shown to the user as one message, without a traceback."""

import re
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


PYTORCH_MEMORY = {
    r"CUDA (error: )?out of memory|CUBLAS_STATUS_ALLOC_FAILED": (
        "The GPU is full. Free it, or set CUDA_VISIBLE_DEVICES= to use the CPU."
    ),
    "DefaultCPUAllocator": "Use fewer cores, or smaller batches in the config.",
}
"""PyTorch raises a RuntimeError for a lack of memory, which only its text tells from a fault."""


def explain(error: Exception) -> str | None:
    """The message for what is no fault of the program, and so needs no traceback."""
    match error:
        case MemoryError():
            return f"Out of memory. {error}".strip()
        case RuntimeError():
            remedies = (remedy for sign, remedy in PYTORCH_MEMORY.items() if re.search(sign, str(error)))
            return next((f"Out of memory. {remedy}" for remedy in remedies), None)
        case OSError(strerror=str(cause)):
            return f"{error.filename}: {cause}" if error.filename else cause
        case InputError() | OSError():
            return str(error)
    return None
