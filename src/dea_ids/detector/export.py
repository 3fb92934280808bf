"""From a trained model to the detector that users get."""

from dataclasses import replace

import pyarrow.compute as pc

from dea_ids.config.detector import Detector as Settings
from dea_ids.data.columns import BENIGN, FAMILY
from dea_ids.data.pools import count_values
from dea_ids.data.window_sizes import WindowPlan
from dea_ids.detector.calibration import calibrate_windows
from dea_ids.detector.card import Provenance
from dea_ids.detector.detector import Detector, reference_of
from dea_ids.detector.training import Trained
from dea_ids.evaluation.metrics import alert_rates


def export(trained: Trained, plan: WindowPlan, settings: Settings, budget: float, known: Provenance) -> Detector:
    """`known` holds what training cannot tell: the data's name, and the columns that were left out."""
    is_benign = pc.equal(trained.windows[FAMILY], BENIGN).to_numpy()
    benign, scores = trained.windows.filter(is_benign), trained.scores[is_benign]
    calibration = calibrate_windows(benign, scores, budget, settings.confidence, settings.block_windows)
    rates = alert_rates(trained.windows[FAMILY].to_pandas(), trained.scores > calibration.alert.value)
    counts = count_values(trained.windows[FAMILY])
    provenance = replace(
        known,
        windows={BENIGN: counts[BENIGN]} | dict(sorted(counts.items())),
        validation_recall=rates.drop(BENIGN).to_dict(),
        source_used=trained.source.used,
        source=known.source or trained.source.reason,
    )
    reference = reference_of(benign.select([feature.name for feature in trained.features]), scores)
    return Detector(trained.features, plan, trained.model, calibration, provenance, reference)
