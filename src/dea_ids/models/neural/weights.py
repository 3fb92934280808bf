"""A stored network: one safetensors file, which holds numbers and JSON and cannot run code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError, safe_open
from torch import Tensor

from dea_ids.atomic import atomic
from dea_ids.errors import InputError

FORMAT_VERSION = 1
HEADER = "dea-ids"


def save_weights(path: Path, kind: str, tensors: Mapping[str, Tensor], details: Mapping[str, Any]) -> None:
    """`details` is whatever else rebuilds the model, as JSON."""
    header = json.dumps({"format_version": FORMAT_VERSION, "kind": kind, "details": details})
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with atomic(path) as draft:
        draft.write_bytes(safetensors.torch.save(plain, {HEADER: header}))


def load_weights(path: Path, kind: str) -> tuple[dict[str, Tensor], dict[str, Any]]:
    """The tensors, on the CPU, and the details."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name a model's .safetensors file.")
    try:
        with safe_open(path, "pt") as stored:
            header = json.loads((stored.metadata() or {})[HEADER])
            version, found, details = header["format_version"], header["kind"], header["details"]
            tensors = {name: stored.get_tensor(name) for name in stored.keys()}  # noqa: SIM118
    except SafetensorError, KeyError, TypeError, ValueError:
        raise InputError(f"{path} is damaged, or is not a model that dea-ids saved.") from None
    if version != FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, and this dea-ids reads version {FORMAT_VERSION}. "
            "Use the release that wrote it, or train the model again."
        )
    if found != kind:
        raise InputError(f"{path} holds a {found} model, not a {kind} model.")
    return tensors, details
