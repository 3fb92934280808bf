"""From the training pools to the detector that users get."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyarrow as pa

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import ADDED, BENIGN, FAMILY
from dea_ids.data.descriptions import Column
from dea_ids.data.pools import count_values
from dea_ids.data.window_pool import WindowPool
from dea_ids.detector.card import Provenance
from dea_ids.detector.detector import Detector, reference_of
from dea_ids.detector.features import columns_to_leave_out
from dea_ids.detector.training import Trained, block_for, train
from dea_ids.evaluation.metrics import alert_rates
from dea_ids.features.shortcuts import shortcut_columns


@dataclass(frozen=True)
class Material:
    """What a detector may learn from."""

    target: WindowPool
    left_out: dict[str, str]
    source: pa.Table | None = None
    source_limit: str = "none was named"
    """Why the source offers no windows, or only some."""

    @classmethod
    def read(cls, published: Path, equal: Path, source: Path | None) -> Self:
        # The window size only shows in the rows as they were published.
        rows = WindowPool.read(published)
        names = [column.name for column in rows.features]
        found = shortcut_columns(rows.rows.select([*names, *ADDED]).to_pandas())
        reasons = {name: f"the audit's finding: {kind.replace('_', ' ')}" for name, kind in found.items()}
        target = WindowPool.read(equal)
        left_out = columns_to_leave_out(rows.features, target.plan, reasons)
        if source is None:
            return cls(target, left_out)
        offered = WindowPool.read(source)
        usable = (
            offered.rows.drop_columns(list(shortcut_columns(offered.rows.to_pandas())))
            if offered.rows
            else None
        )
        return cls(target, left_out, usable, offered.note["limit"])

    def block(self, settings: Settings) -> int:
        return block_for(self.target.plan, settings)

    @property
    def columns(self) -> list[Column]:
        return [column for column in self.target.features if column.name not in self.left_out]

    def train(
        self, windows: pa.Table, settings: Settings, budget: float, seed: int, name_families: bool = True
    ) -> Trained:
        """On these of the target's windows."""
        return train(
            windows, self.columns, settings, self.target.plan, budget, seed, self.source, name_families
        )


def build_detector(material: Material, settings: Settings, budget: float, seed: int) -> Detector:
    windows, note = material.target.rows, material.target.note
    trained = material.train(windows, settings, budget, seed)
    calibration = trained.calibrated(budget, settings, material.target.plan)
    rates = alert_rates(windows[FAMILY].to_pandas(), trained.scores > calibration.alert.value)
    counts = count_values(windows[FAMILY])
    provenance = Provenance(
        target=f"{note['title']} ({Path(note['location']).name})",
        synthetic=note["synthetic"],
        windows={BENIGN: counts[BENIGN]} | dict(sorted(counts.items())),
        validation_recall={str(name): rate for name, rate in rates.drop(BENIGN).items()},
        left_out=material.left_out,
        source_used=trained.source.used,
        source="; ".join(filter(None, [material.source_limit, trained.source.reason])),
        seed=seed,
    )
    benign, scores = trained.benign
    reference = reference_of(benign.select([feature.name for feature in trained.features]), scores)
    return Detector(trained.features, material.target.plan, trained.model, calibration, provenance, reference)
