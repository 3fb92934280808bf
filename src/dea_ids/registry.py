"""Methods by name. A method is a module of its package that sets `METHOD` to its estimator class."""

import inspect
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from dea_ids.errors import InputError, did_you_mean


@dataclass(frozen=True)
class Method:
    """A method's name and parameters, as a value that can be compared and hashed."""

    name: str
    parameters: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def of(cls, name: str, /, **parameters: Any) -> Method:
        return cls(name, tuple(sorted(parameters.items())))


@dataclass(frozen=True)
class Registry:
    """Imports a method only when it is used, since some take seconds to load."""

    package: str

    def names(self) -> list[str]:
        modules = pkgutil.iter_modules(import_module(self.package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def module_of(self, name: str) -> str:
        if name not in self.names():
            known = ", ".join(self.names())
            raise InputError(
                f"There is no method '{name}'.{did_you_mean(name, self.names())} Known: {known}."
            )
        return f"{self.package}.{name}"

    def __getitem__(self, name: str) -> Any:
        return import_module(self.module_of(name)).METHOD

    def build(self, method: Method, offered: Mapping[str, Any]) -> Any:
        """The estimator, given its own parameters and those of `offered` that it takes."""
        estimator = self[method.name]
        accepted = inspect.signature(estimator).parameters
        taken = {name: offered[name] for name in offered if name in accepted}
        return estimator(**taken | dict(method.parameters))
