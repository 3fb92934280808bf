"""Build a detector without the workflow."""

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.reference import DataReference
from dea_ids.detector.detector import Detector
from dea_ids.jobs import detector, window_pools
from dea_ids.seeds import random_stream
from dea_ids.traffic.pcap_writer import write_pcap


def write_headers(packets, path):
    """A capture without payloads, which is all that a detector reads."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as stream:
        write_pcap(packets, stream, random_stream(0), snap_length=54)
    return path


def pool_settings(settings, seed=0):
    keys = ("window_packets", "benign_windows", "class_windows")
    return window_pools.PoolSettings(seed=seed, **{key: getattr(settings, key) for key in keys})


def fit_detector(location, folder, side="train", budget=0.01, source=None, reference=None, **options):
    """The pools and `detector/` go in `folder`. `reference` holds further fields of the `DataReference`."""
    settings, reference = Settings(**options), reference or {}
    folder.mkdir(parents=True, exist_ok=True)
    published, equal, offered = (folder / f"{name}.parquet" for name in ("published", "equal", "source"))
    data = DataReference(location=str(location), side=side, **reference)
    window_pools.draw_train(data, pool_settings(settings), published, equal)
    if source:
        window_pools.draw_source(DataReference(location=str(source), **reference), equal, 0, offered)
    detector.fit(published, equal, settings, budget, 0, folder / "detector", offered if source else None)
    return Detector.load(folder / "detector")
