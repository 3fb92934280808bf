"""Cross-domain network intrusion detection.

    >>> import dea_ids
    >>> scores = dea_ids.score("results/detector", "today.pcap", explain=True)

The names below are imported when they are first used, so that the command and the jobs start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dea_ids.api import extract, incidents, monitor, recalibrate, score, score_batches
    from dea_ids.detector.detector import Detector
    from dea_ids.errors import InputError

__all__ = [
    "Detector",
    "InputError",
    "extract",
    "incidents",
    "monitor",
    "recalibrate",
    "score",
    "score_batches",
]
_HOMES = {"Detector": "detector.detector", "InputError": "errors"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted([*globals(), *__all__])
