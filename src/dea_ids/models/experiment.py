"""An experiment is a value: which training rows, which selector, which model."""

import hashlib
import json
from dataclasses import asdict, dataclass

from dea_ids.registry import Method


@dataclass(frozen=True)
class Experiment:
    model: Method
    selector: Method | None = None
    shots: int = 0
    """Labelled target rows that are added to the source."""
    draw_seed: int = 0
    """Seeds the draw of those rows."""

    @property
    def key(self) -> str:
        """Names its model file and its row of metrics. Equal experiments have equal keys."""
        digest = hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()[:8]
        return f"{self.model.name}-{self.selector.name if self.selector else 'all'}-{self.shots}-{digest}"
