"""The comparison's tables and charts, and the detector's section of the report."""

import json
from pathlib import Path

from dea_ids.data.pools import read_note
from dea_ids.detector.detector import Detector
from dea_ids.report.comparison_charts import draw_recall_against_fpr, draw_recall_against_labels
from dea_ids.report.comparison_tables import Comparison
from dea_ids.report.detector_section import detector_section
from dea_ids.report.plotting import figure
from dea_ids.spreadsheet import write_csv


def write(
    metrics: Path,
    detector: Path,
    train: Path,
    labels: int,
    synthetic: bool,
    table: Path,
    details: Path,
    by_labels: Path,
    left_out: Path,
    chart: list[Path],
    labels_chart: list[Path],
    page: Path,
) -> None:
    results, exported = json.loads(metrics.read_bytes()), Detector.load(detector)
    comparison = Comparison(results["rows"], labels, exported.fpr_budget)
    write_csv(comparison.main(), table)
    write_csv(comparison.details(), details)
    write_csv(comparison.by_labels(), by_labels)
    write_csv(comparison.left_out(), left_out)
    with figure(*chart, synthetic=synthetic) as canvas:
        draw_recall_against_fpr(canvas, comparison)
    with figure(*labels_chart, synthetic=synthetic) as canvas:
        draw_recall_against_labels(canvas, comparison)
    detector_section(exported, results, comparison, (chart[0], labels_chart[0]), read_note(train)).write(page)
