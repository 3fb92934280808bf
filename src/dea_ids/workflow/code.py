"""A digest of the code behind a job, so that Snakemake reruns the job when that code changes."""

import hashlib
import re
from functools import cache
from pathlib import Path

from dea_ids.paths import PACKAGE, RESOURCES

IMPORT = re.compile(r"^\s*(?:lazy )?from (dea_ids[\w.]*) import (\([^)]*\)|.*)", re.M)
SETTINGS = "dea_ids.config"
"""Settings reach a job as params, which Snakemake compares itself."""
RESOURCES_OF = {
    "dea_ids.data.descriptions": ("datasets", "layouts"),
    "dea_ids.report.published": ("published",),
    "dea_ids.report.page": ("report",),
}


def code_digest(*modules: str) -> str:
    """Of the modules, everything that they import from the package, and the resources that those read."""
    reached, waiting = set(), list(modules)
    while waiting:
        module = waiting.pop()
        if module not in reached and not module.startswith(SETTINGS):
            reached.add(module)
            waiting += _read(module)[1]
    return hashlib.sha256(b"".join(_read(module)[0] for module in sorted(reached))).hexdigest()[:16]


@cache
def _read(module: str) -> tuple[bytes, list[str]]:
    """A module's own digest, and the names that it imports. A name that is no module has neither."""
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if not file.is_file():
        return b"", []
    source = file.read_text(encoding="utf-8")
    imported = [
        name
        for package, names in IMPORT.findall(source)
        for name in (package, *(f"{package}.{each}" for each in re.findall(r"\w+", names)))
    ]
    resources: list[Path] = [
        path for kind in RESOURCES_OF.get(module, ()) for path in (RESOURCES / kind).glob("*.*")
    ]
    return hashlib.sha256(
        source.encode() + b"".join(map(Path.read_bytes, sorted(resources)))
    ).digest(), imported
