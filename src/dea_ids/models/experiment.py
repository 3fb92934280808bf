"""An experiment is a value: which training rows, which selector, which model."""

import hashlib
import json
from dataclasses import asdict, dataclass

from dea_ids.registry import Method


@dataclass(frozen=True)
class Calibration:
    """The trusted benign target rows that drift is measured on, where they are not simply all of them."""

    rows: int | None = None
    contamination: float = 0.0
    """The share of them that attack rows replace."""


@dataclass(frozen=True)
class Alignment:
    """A method that moves the source rows towards the target."""

    method: Method
    shots: int = 0
    """The labelled target rows that it sees. With none, it sees the whole pool, without labels."""


@dataclass(frozen=True)
class Experiment:
    model: Method
    selector: Method | tuple[Method, ...] | None = None
    """One selector, or several that are applied in turn."""
    shots: int = 0
    """Labelled target rows that are added to the source."""
    draw_seed: int = 0
    """Seeds every draw of rows from the pools."""
    source_share: float = 1.0
    """The share of the source pool that is trained on. The rest is held out."""
    matched_threshold: float | None = None
    """Makes the selector a control: it keeps as many features as are stable at this KS threshold,
    and is fitted on source rows alone."""
    calibration: Calibration | None = None
    alignment: Alignment | None = None
    pool_seed: int | None = None
    """Names another draw of the training pools."""

    @property
    def selectors(self) -> tuple[Method, ...]:
        return (self.selector,) if isinstance(self.selector, Method) else self.selector or ()

    @property
    def measures_own_drift(self) -> bool:
        return self.calibration is not None or self.pool_seed is not None

    @property
    def key(self) -> str:
        """Names its model file and its row of metrics. Equal experiments have equal keys."""
        digest = hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()[:8]
        selectors = "+".join(each.name for each in self.selectors) or "all"
        return f"{self.model.name}-{selectors}-{self.shots}-{digest}"
