"""For tests of the networks. It can be imported without the extra `deep`."""

from importlib import import_module

import pytest

from dea_ids.models.classifiers import CLASSIFIERS
from dea_ids.models.neural.extra import has_deep

needs_deep = pytest.mark.skipif(not has_deep(), reason="needs the extra 'deep'")


def quick(name, **parameters):
    return CLASSIFIERS[name](**import_module(CLASSIFIERS.module_of(name)).QUICK | parameters)
