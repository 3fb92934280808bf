"""The models of one X-FuseRLSTM task, stored in a folder without pickle."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import xgboost

from dea_ids.errors import InputError, some_of
from dea_ids.features.encoding import Encoder
from dea_ids.models.classifiers.x_fuse import XFuseClassifier
from dea_ids.models.classifiers.xgboost_trees import XGBoostTrees

FORMAT_VERSION = 1
MANIFEST, TREES = "models.json", "xgboost.ubj"


@dataclass(frozen=True)
class XFuseModels:
    encoder: Encoder
    networks: dict[str, XFuseClassifier]
    trees: XGBoostTrees

    def encode(self, features: pd.DataFrame) -> pd.DataFrame:
        """What the models take, from rows with the columns of the study's pools."""
        if missing := [name for name in self.encoder.feature_names_in_ if name not in features]:
            raise InputError(f"The rows lack columns that the models were trained on: {some_of(missing)}.")
        return self.encoder.transform(features)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        for name, network in self.networks.items():
            network.save(folder / f"{name}.safetensors")
        assert self.trees.model_ is not None
        (folder / TREES).write_bytes(self.trees.model_.save_raw("ubj"))
        manifest = {
            "format_version": FORMAT_VERSION,
            "networks": list(self.networks),
            "classes": self.trees.classes_.tolist(),
            "encoder": self.encoder.plain(),
        }
        (folder / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        folder = Path(folder)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if (version := manifest["format_version"]) != FORMAT_VERSION:
                raise InputError(
                    f"{folder} has format version {version}, and this dea-ids reads version {FORMAT_VERSION}."
                )
            networks = {
                name: XFuseClassifier.load(folder / f"{name}.safetensors") for name in manifest["networks"]
            }
            encoder = Encoder.from_plain(manifest["encoder"])
            return cls(encoder, networks, _load_trees(folder, manifest["classes"], encoder.feature_names_in_))
        except InputError:
            raise
        except KeyError, TypeError, ValueError:
            raise InputError(f"The models in {folder} are damaged. Train them again.") from None


def _load_trees(folder: Path, classes: list[str], features: np.ndarray) -> XGBoostTrees:
    trees = XGBoostTrees()
    trees.classes_, trees.feature_names_in_, trees.n_features_in_ = np.array(classes), features, len(features)
    trees.model_ = xgboost.Booster({"nthread": 1}, model_file=folder / TREES)
    return trees
