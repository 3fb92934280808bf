"""Classifiers: scikit-learn estimators, one module each."""

from dea_ids.registry import Registry

CLASSIFIERS = Registry(__name__)
