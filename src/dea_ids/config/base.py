"""The base of every group of settings."""

from typing import Any

from pydantic import BaseModel, ConfigDict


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

    def plain(self) -> dict[str, Any]:
        """Built-in types only, which is what Snakemake can compare between runs."""
        return self.model_dump(mode="json")
