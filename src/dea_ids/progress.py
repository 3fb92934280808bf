"""Progress of long steps, on standard error. A step that is quick shows none."""

import sys
import threading
from collections.abc import Iterable

from tqdm import tqdm


class _Bar(tqdm):
    """tqdm's own lock starts a helper process, which warns of a leak when a job ends."""


_Bar.set_lock(threading.RLock())


def progress[Item](
    items: Iterable[Item], label: str, total: int | None = None, unit: str = "it"
) -> Iterable[Item]:
    interval = 0.5 if sys.stderr.isatty() else 10
    return _Bar(items, label, total, unit=unit, delay=5, mininterval=interval, maxinterval=60, ncols=90)
