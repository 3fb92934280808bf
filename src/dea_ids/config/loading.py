"""From what the user wrote to validated settings."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from dea_ids.config.base import Section
from dea_ids.config.settings import Settings
from dea_ids.errors import InputError, did_you_mean

PATH_KEYS = ("source", "target", "second_target")
TEXT_KEYS = ("dataset", "captures.labels", "reading.label_column")
"""On the command line these are YAML only as a list or as null: `2024-01-01` and `#1.csv` are names."""


class _UniqueKeyLoader(yaml.SafeLoader):
    """PyYAML would let a later `source: null` undo, in silence, the one that the user added above."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} sets '{key.value}' again. Keep one.")
        return super().construct_mapping(node, deep)


def validate(config: Mapping[str, Any]) -> Settings:
    try:
        return Settings.model_validate(config)
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()))) from None


def read_config(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            config = yaml.load(stream, _UniqueKeyLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict | None):
        raise InputError(f"{path} must hold lines of the form 'key: value'.")
    return config or {}


def apply_assignments(config: dict[str, Any], assignments: Sequence[str]) -> None:
    """Apply `KEY=VALUE` entries, where a key may be dotted and a value is YAML."""
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--config takes KEY=VALUE, not '{assignment}'.")
        try:
            is_text = key in PATH_KEYS or (key in TEXT_KEYS and text[:1] != "[" and text not in ("", "null"))
            value: Any = text if is_text else yaml.safe_load(text)
        except yaml.YAMLError:
            value = text
        for part in reversed(key.strip().split(".")):
            value = {part: value}
        _merge(config, value)


def _merge(config: dict[str, Any], update: dict[str, Any]) -> None:
    for key, value in update.items():
        if isinstance(value, dict) and isinstance(config.get(key), dict):
            _merge(config[key], value)
        else:
            config[key] = value


def all_keys(section: type[Section] = Settings, prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    """Every key in dotted form, each group before its members."""
    for name, field in section.model_fields.items():
        yield prefix + name, field
        if isinstance(field.annotation, type) and issubclass(field.annotation, Section):
            yield from all_keys(field.annotation, f"{prefix}{name}.")


def _explain(problem: ErrorDetails) -> str:
    key, given = ".".join(map(str, problem["loc"])), problem["input"]
    if problem["type"] != "extra_forbidden":
        advice = " Put it in quotes." * (problem["type"] == "string_type" and isinstance(given, bool | date))
        return f"Config key '{key}' cannot be {given!r}: {problem['msg']}.{advice}"
    keys = [known for known, _ in all_keys()]
    misplaced = [known for known in keys if known.rpartition(".")[2] == problem["loc"][-1]]
    return f"Unknown config key '{key}'.{did_you_mean(misplaced[0] if misplaced else key, keys)}"
