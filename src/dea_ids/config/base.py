"""The base of every group of settings."""

from typing import Any, get_origin

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator


class Section(BaseModel):
    """A setting's docstring is its entry in config/README.md."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_type_it(cls, value: Any, info: ValidationInfo) -> Any:
        """One value may stand for a list of one, and a list or a group may be left empty."""
        expected: Any = cls.model_fields[str(info.field_name)].annotation
        kind = get_origin(expected) or expected
        if kind is list and not isinstance(value, list | tuple):
            return [] if value is None else [value]
        if value is None and isinstance(kind, type) and issubclass(kind, dict | Section):
            return {}
        return value

    def plain(self) -> dict[str, Any]:
        """Built-in types only, which is what Snakemake can compare between runs."""
        return self.model_dump(mode="json")
