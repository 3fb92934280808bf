"""Cross-domain network intrusion detection.

    >>> import dea_ids
    >>> scores = dea_ids.score("results/detector", "today.pcap", explain=True)

The names below are imported when they are first used, so that the command and the jobs start quickly.
"""

lazy from dea_ids.api import extract, incidents, monitor, recalibrate, score, score_batches
lazy from dea_ids.detector.detector import Detector
lazy from dea_ids.errors import InputError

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
