"""The whole configuration."""

from pydantic import Field, field_validator

from dea_ids.config.acafs import Acafs
from dea_ids.config.audit import Audit
from dea_ids.config.base import Section
from dea_ids.config.captures import Captures
from dea_ids.config.demo import Demo
from dea_ids.config.detector import Detector
from dea_ids.config.macml import Macml
from dea_ids.config.paper import Paper, XGBoost
from dea_ids.config.reading import Reading, Split
from dea_ids.config.studies import Studies
from dea_ids.config.woa import Woa
from dea_ids.config.xfuse import XFuse


class Settings(Section):
    """Top-level keys."""

    source: str | None = None
    """The network to learn from: a file, a folder or a glob."""
    target: str | None = None
    """The network to detect on: a file, a folder or a glob."""
    second_target: str | None = None
    """A further target, for Table 15."""
    dataset: list[str] = Field(default=[])
    """The data of `woa`, `acafs`, `xfuse` and `macml`: one path or a list."""
    fpr_budget: float = Field(default=0.01, gt=0, lt=1)
    """The share of benign windows that the detector may flag."""
    seed: int = Field(default=42, ge=0, lt=2**31)
    """Seeds every draw and every model."""
    pool_rows: int = Field(default=100_000, ge=10)
    """The most rows in each of the paper's pools."""
    ks_threshold: float = Field(default=0.1, gt=0, le=1)
    """A feature is stable if its KS statistic between the two networks' benign rows is below this."""
    fewshot_rows: int = Field(default=1000, ge=1)
    """Labelled target rows that the few-shot configurations add to the source."""

    reading: Reading = Field(default_factory=Reading)
    split: Split = Field(default_factory=Split)
    captures: Captures = Field(default_factory=Captures)
    demo: Demo = Field(default_factory=Demo)
    xgboost: XGBoost = Field(default_factory=XGBoost)
    paper: Paper = Field(default_factory=Paper)
    audit: Audit = Field(default_factory=Audit)
    detector: Detector = Field(default_factory=Detector)
    studies: Studies = Field(default_factory=Studies)
    woa: Woa = Field(default_factory=Woa)
    acafs: Acafs = Field(default_factory=Acafs)
    xfuse: XFuse = Field(default_factory=XFuse)
    macml: Macml = Field(default_factory=Macml)

    @field_validator("source", "target", "second_target")
    @classmethod
    def _not_blank(cls, value: str | None) -> str | None:
        if value is not None and not value.strip():
            raise ValueError("the path is empty")
        return value

    @property
    def is_demo(self) -> bool:
        return not (self.source or self.target or self.second_target or self.dataset)
