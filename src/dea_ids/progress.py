"""Progress of long steps, on standard error. A step that is quick shows none."""

import sys
from collections.abc import Iterable

from tqdm import tqdm


def progress[Item](
    items: Iterable[Item], label: str, total: int | None = None, unit: str = "it"
) -> Iterable[Item]:
    interval = 0.5 if sys.stderr.isatty() else 10
    return tqdm(items, label, total, unit=unit, delay=5, mininterval=interval, maxinterval=60, ncols=90)
