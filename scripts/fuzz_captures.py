"""Fuzz the capture reader and the windows with atheris (pip install atheris). Options are libFuzzer's:

python scripts/fuzz_captures.py CORPUS_FOLDER -max_total_time=60 -rss_limit_mb=1024 -timeout=10
"""

import io
import sys
import warnings
from contextlib import suppress

import atheris
import numpy as np

with atheris.instrument_imports(include=["dea_ids"]):
    from dea_ids.errors import InputError
    from dea_ids.traffic.capture import CaptureTally, read_frames
    from dea_ids.traffic.windows import Windower


def read(data: bytes) -> None:
    """Any input gives an `InputError`, or windows that hold each packet."""
    by_host, release = len(data) % 2, "original" if len(data) % 3 else "revised"
    windower = Windower(3, release, ["10.0.0.0/8"] if by_host else None)
    tally, rows = CaptureTally(), []
    with suppress(InputError):
        for frames in read_frames(io.BytesIO(data), "input", tally, block_bytes=100 + len(data) % 7 * 300):
            assert (frames.network_start < frames.end).all()
            rows += windower.add(frames.packets, frames.all_lengths, frames.kept)
        rows += windower.finish()
        assert by_host or sum(each.packets.sum() for each in rows) == tally.frames - tally.skipped.total()
        assert all(np.isfinite(each.features["Tot size"] + each.end_time).all() for each in rows)


if __name__ == "__main__":
    warnings.simplefilter("error")
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
