"""Explain X-FuseRLSTM's predictions, in principal components and in the original features."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from dea_ids.config.xfuse import XFuseExplain
from dea_ids.data.columns import FILE, ROW
from dea_ids.data.study_pool import StudyPool
from dea_ids.evaluation.attribution import lime, shap_values
from dea_ids.features.balancing import thinned_rows
from dea_ids.models.neural.runtime import reproducible
from dea_ids.models.neural.supervised import apply
from dea_ids.models.xfuse_models import XFuseModels
from dea_ids.seeds import random_stream
from dea_ids.spreadsheet import write_csv
from dea_ids.studies import xfuse


@dataclass(frozen=True)
class _Space:
    """The explained rows and the references, as one part of the network takes them."""

    logits: Callable[[Tensor], Tensor]
    rows: Tensor
    references: Tensor
    shown: pd.DataFrame
    """The rows as the reader knows them."""

    def probabilities(self, inputs: Tensor) -> Tensor:
        return self.logits(inputs).softmax(1)


def explain(
    models: Path, train: Path, test: Path, settings: XFuseExplain, seed: int, shap: Path, examples: Path
) -> None:
    training, tested = StudyPool.read(train).features, StudyPool.read(test)
    wanted = max(settings.references, settings.lime_samples)
    references = training.iloc[random_stream(seed, "references").permutation(len(training))[:wanted]]
    importances, cases = {}, {}
    for folder in sorted(filter(Path.is_dir, models.iterdir())):
        fitted, truth = XFuseModels.load(folder), tested.classes(folder.name)
        chosen = thinned_rows(truth, settings.rows, random_stream(seed, "explained"))
        rows = tested.rows.iloc[chosen].reset_index(drop=True)
        origins = rows[[FILE, ROW]].assign(**{"class": truth.iloc[chosen].to_numpy()})
        with reproducible(seed, "explain"):
            for name, space in _spaces(fitted, rows, references).items():
                key = folder.name, name
                importances[key], cases[key] = _explain(space, origins, fitted.trees.classes_, settings)
    for path, parts in ((shap, importances), (examples, cases)):
        write_csv(pd.concat(parts, names=["grouping", "space"]).reset_index([0, 1]), path)


def _spaces(fitted: XFuseModels, rows: pd.DataFrame, references: pd.DataFrame) -> dict[str, _Space]:
    model = fitted.networks[xfuse.PROPOSED]
    network = model.network_
    # A position depends on its own feature alone, so swapping positions is swapping the original values.
    own, others = (model.positions(fitted.encode(each)) for each in (rows, references))
    components = apply(network.components, own)
    named = pd.DataFrame(components.cpu().double().numpy()).rename(columns=lambda index: f"PC{index + 1}")
    return {
        xfuse.FEATURES: _Space(network, own, others, rows[model.feature_names_in_]),
        xfuse.COMPONENTS: _Space(network.head, components, apply(network.components, others), named),
    }


def _explain(
    space: _Space, origins: pd.DataFrame, classes: np.ndarray, settings: XFuseExplain
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Mean SHAP magnitudes by true class, and one row of each in full. Both explain the predicted class."""
    compared = space.references[: settings.references]
    probability, predicted = torch.max(apply(space.probabilities, space.rows), dim=1)
    base = apply(space.probabilities, compared).mean(0)[predicted]
    values = shap_values(space.probabilities, space.rows, predicted, compared)
    origins = origins.assign(
        predicted=classes[predicted.tolist()], probability=probability.tolist(), base_value=base.tolist()
    )
    importances, cases = [], []
    for name, members in origins.groupby("class"):
        magnitude = np.abs(values[members.index]).mean(axis=0)
        importances.append(
            pd.DataFrame({"class": name, "feature": space.shown.columns, "mean_abs_shap": magnitude})
        )
        # The first row that was classed right, or else the first.
        at = int(members.index[int((members["predicted"] == members["class"]).argmax())])
        local = lime(
            space.probabilities, space.rows[at], int(predicted[at]), space.references, settings.lime_samples
        )
        explained = {"feature": space.shown.columns, "value": space.shown.iloc[at].to_numpy()}
        explained |= {"shap": values[at], "lime": local.weights, "lime_r2": local.r2}
        cases.append(pd.DataFrame(origins.iloc[at].to_dict() | explained))
    return pd.concat(importances), pd.concat(cases)
