"""Fit and export the detector."""

from pathlib import Path

from dea_ids.config.detector import Detector as Settings
from dea_ids.detector.card import describe_forward, describe_source, describe_threshold
from dea_ids.detector.export import Material, build_detector


def fit(
    published: Path,
    equal: Path,
    settings: Settings,
    budget: float,
    seed: int,
    detector: Path,
    source: Path | None = None,
) -> None:
    built = build_detector(Material.read(published, equal, source), settings, budget, seed)
    built.save(detector)
    print(describe_threshold(built.calibration.alert))
    print(describe_forward(built.calibration), describe_source(built.provenance))
