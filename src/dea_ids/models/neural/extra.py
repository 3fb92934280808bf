"""Whether the extra `deep` is installed, found out without loading it."""

from importlib.util import find_spec

from dea_ids.errors import InputError

MODULES = ("torch", "safetensors", "captum", "umap")
HOW_TO_INSTALL = (
    "Install it with `python3 scripts/bootstrap.py install deep` in a checkout, "
    "or with `pip install 'dea-ids[deep]'`."
)


def has_deep() -> bool:
    return all(find_spec(module) for module in MODULES)


def require_deep(what: str) -> None:
    if not has_deep():
        raise InputError(f"{what} needs PyTorch, from the extra 'deep'. {HOW_TO_INSTALL}")
