"""Feature selectors: scikit-learn transformers, one module each."""

from dea_ids.registry import Registry

SELECTORS = Registry(__name__)
