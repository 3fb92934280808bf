# The pools and settings of the rules in detector.smk.

WINDOW_POOL_KEYS = ("window_packets", "benign_windows", "class_windows")
WINDOW_POOL_SETTINGS = {key: settings.detector.plain()[key] for key in WINDOW_POOL_KEYS} | {"seed": settings.seed}
DETECTOR_SOURCE = "results/pools/equal/source.parquet" if inputs.has("source") else []


def window_pools(side):
    return {windows: f"results/pools/{windows}/target_{side}.parquet" for windows in ("published", "equal")}
