"""Table 24 and Figure 4: two configurations at matched false-positive rates."""

from pathlib import Path
from typing import Any

from dea_ids.data.pools import is_attack, read_pool
from dea_ids.evaluation.operating_points import Scored, operating_points
from dea_ids.models.draws import validation_draw
from dea_ids.models.experiment import Experiment
from dea_ids.models.fitting import load
from dea_ids.report.paper_tables import COLUMNS, lacking_class, view
from dea_ids.report.plotting import figure
from dea_ids.report.roc_plot import draw_low_fpr_curves
from dea_ids.spreadsheet import write_csv


def compare(
    setups: dict[str, Experiment],
    models: list[Path],
    train: Path,
    test: Path,
    validation_rows: int,
    target_fprs: list[float],
    partial_auc_fpr: float,
    synthetic: bool,
    table: Path,
    curves: list[Path],
) -> None:
    adapted = max(setups.values(), key=lambda each: each.shots)
    validation = validation_draw(read_pool(train), validation_rows, adapted.shots, adapted.draw_seed)
    tested = read_pool(test)
    attack = is_attack(tested)
    classes = {"n_attack": int(attack.sum()), "n_benign": int((~attack).sum())}
    rows: list[dict[str, Any]] = []
    drawn, reasons = {}, {}
    for (setup, experiment), folder in zip(setups.items(), models, strict=True):
        fitted = load(folder, experiment)
        if fitted.reason:
            rows += [{"setup": setup, "target_fpr": each, "reason": fitted.reason} for each in target_fprs]
            reasons[setup] = fitted.reason
            continue
        on_test = Scored(attack, fitted.scores(tested))
        scores = fitted.scores(validation) if len(validation) else on_test.scores[:0]
        points = operating_points(
            on_test, Scored(is_attack(validation), scores), target_fprs, partial_auc_fpr
        )
        rows += [{"setup": setup, **classes, **point} for point in points]
        if on_test.has_both_classes:
            area = f"partial AUC up to {partial_auc_fpr:g}: {points[0]['partial_auc']:.4f}"
            drawn[f"{setup} ({area})"] = on_test.curve()
        else:
            reasons[setup] = lacking_class(classes)
    write_csv(view(rows, COLUMNS[24]), table)
    with figure(*curves, synthetic=synthetic) as canvas:
        draw_low_fpr_curves(canvas, drawn, reasons)
