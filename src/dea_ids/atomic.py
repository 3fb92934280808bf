"""Results appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomic(destination: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder to; it replaces `destination` once the block succeeds."""
    staging = destination.parent / f".{destination.name}.{os.getpid()}.partial"
    try:
        staging.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(destination)) from None
    draft = staging / destination.name
    try:
        yield draft
        if draft.is_dir() and destination.is_dir():
            destination.rename(staging / ".replaced")
        draft.replace(destination)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
