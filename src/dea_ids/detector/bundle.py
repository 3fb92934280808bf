"""A detector on disk: JSON and Parquet files, with a format version and checksums. Nothing in it runs."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from dea_ids.atomic import atomic
from dea_ids.data.window_sizes import WindowPlan
from dea_ids.detector.calibration import Calibration, Threshold
from dea_ids.detector.card import Provenance, model_card
from dea_ids.detector.features import Feature
from dea_ids.detector.forest import Forest
from dea_ids.detector.model import Model, Scale, Supervised
from dea_ids.detector.novelty import Novelty, Standardiser
from dea_ids.errors import InputError
lazy from dea_ids.detector.detector import Detector

FORMAT_VERSION = 1
MANIFEST, CARD, REFERENCE = "detector.json", "model_card.md", "benign_reference.parquet"
NOVELTY, ATTACK, NAMER = "benign_model.json", "attack_trees.json", "family_trees.json"
FILES = (MANIFEST, CARD, REFERENCE, NOVELTY, ATTACK, NAMER, ".snakemake_timestamp")


def write_bundle(detector: Detector, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(each.name not in FILES for each in folder.iterdir())):
        raise InputError(f"{folder} exists, and holds more than a detector. Name a new folder.")
    model, supervised = detector.model, detector.model.supervised
    reference = pa.BufferOutputStream()
    pq.write_table(detector.reference, reference)
    contents = {
        REFERENCE: reference.getvalue().to_pybytes(),
        NOVELTY: json.dumps(asdict(model.novelty), default=np.ndarray.tolist).encode(),
    }
    if supervised:
        forests = {ATTACK: supervised.attack, NAMER: supervised.namer}
        contents |= {name: forest.document.encode() for name, forest in forests.items() if forest}
    manifest = {
        "format_version": FORMAT_VERSION,
        "calibration": asdict(detector.calibration),
        "windows": asdict(detector.plan),
        "provenance": asdict(detector.provenance),
        "features": [asdict(feature) for feature in detector.features],
        "benign_scale": asdict(model.novelty_scale),
        "attack_scale": asdict(supervised.scale) if supervised else None,
        "ratios": supervised.ratios if supervised else [],
        "families": supervised.families if supervised else [],
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()},
    }
    contents[MANIFEST] = json.dumps(manifest, indent=1).encode()
    contents[CARD] = model_card(
        detector.features, detector.plan, detector.calibration, detector.provenance
    ).encode()
    with atomic(folder.resolve()) as draft:
        draft.mkdir()
        for name, content in contents.items():
            (draft / name).write_bytes(content)


def read_bundle(folder: Path) -> dict[str, Any]:
    """The fields of a `Detector`."""
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is no detector: it has no {MANIFEST}. Name a folder such as results/detector."
        )
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"{folder} has format version {version}, and this dea-ids reads up to {FORMAT_VERSION}. "
                "Update dea-ids, or build the detector again."
            )
        return _fields(manifest, folder)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _damaged(folder, f"{MANIFEST} is not as it was written") from error


def _damaged(folder: Path, problem: str) -> InputError:
    return InputError(f"The detector {folder} is damaged: {problem}. Copy it again, or build it again.")


def _arrays(stored: dict[str, list[Any]]) -> dict[str, np.ndarray]:
    return {name: np.array(values) for name, values in stored.items()}


def _fields(manifest: dict[str, Any], folder: Path) -> dict[str, Any]:
    def read(name: str) -> bytes:
        if not (folder / name).is_file():
            raise _damaged(folder, f"{name} is missing")
        content = (folder / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != manifest["sha256"][name]:
            raise _damaged(folder, f"{name} does not match its checksum")
        return content

    supervised = None
    if families := tuple(manifest["families"]):
        namer = Forest(read(NAMER).decode()) if len(families) > 1 else None
        ratios = tuple((over, under) for over, under in manifest["ratios"])
        if not all(0 <= place < len(manifest["features"]) for pair in ratios for place in pair):
            raise ValueError(ratios)
        supervised = Supervised(
            Forest(read(ATTACK).decode()), ratios, Scale(**manifest["attack_scale"]), families, namer
        )
    stored = json.loads(read(NOVELTY))
    novelty = Novelty(Standardiser(**_arrays(stored.pop("standardise"))), **_arrays(stored))
    features = tuple(
        Feature(**each | {"categories": None if each["categories"] is None else tuple(each["categories"])})
        for each in manifest["features"]
    )
    if len(features) != len(novelty.standardise.logged):
        raise ValueError(features)
    calibration = manifest["calibration"]
    thresholds = {
        name: Threshold(**calibration[name] | {"value": float(calibration[name]["value"])})
        for name in ("alert", "sustained")
    }
    return {
        "features": features,
        "plan": WindowPlan(**manifest["windows"]),
        "model": Model(novelty, Scale(**manifest["benign_scale"]), supervised),
        "calibration": Calibration(**calibration | thresholds),
        "provenance": Provenance(**manifest["provenance"]),
        "reference": pq.ParquetFile(pa.BufferReader(read(REFERENCE))).read(),
    }
