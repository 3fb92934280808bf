"""The SHAP analysis: the baseline model on training rows of both networks (section 3.2)."""

from pathlib import Path

import pandas as pd
from scipy.stats import spearmanr

from dea_ids.data.pools import features_of, read_pool
from dea_ids.errors import InputError
from dea_ids.features.selectors.shap_importance import explained_rows
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import load
from dea_ids.report.plotting import figure
from dea_ids.report.shap_plot import draw_summary
from dea_ids.spreadsheet import write_csv


def analyse(
    baseline: Experiment,
    models: Path,
    source: Path,
    target: Path,
    rows: int,
    seed: int,
    synthetic: bool,
    source_figure: list[Path],
    target_figure: list[Path],
    importance: Path,
    agreement: Path,
) -> None:
    fitted = load(models, baseline)
    if fitted.pipeline is None:
        raise InputError(
            f"There is no baseline model to explain: {fitted.reason}. Add the missing class's files."
        )
    mean_sizes = {}
    for role, path, figures in (("source", source, source_figure), ("target", target, target_figure)):
        pool = features_of(read_pool(path))
        values = pool.iloc[explained_rows(len(pool), rows, seed, role)]
        shap_values = fitted.pipeline[-1].shap_values(fitted.pipeline[:-1].transform(values))
        contributions = pd.DataFrame(shap_values[:, :-1], columns=values.columns)
        mean_sizes[role] = contributions.abs().mean()
        with figure(*figures, synthetic=synthetic, size=(7, 5)) as canvas:
            draw_summary(canvas, contributions, values, f"The baseline model on {role} training rows")
    sizes = pd.DataFrame(mean_sizes).sort_values("source", ascending=False, kind="stable")
    write_csv(sizes.rename_axis("feature").reset_index(), importance)
    rho, pvalue = spearmanr(sizes["source"], sizes["target"])
    write_csv(pd.DataFrame({"spearman": [rho], "pvalue": [pvalue], "n_features": [len(sizes)]}), agreement)
