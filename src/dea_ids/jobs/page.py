"""results/report.html."""

import json
from pathlib import Path

from dea_ids.config.settings import Settings
from dea_ids.report.page import render_page
from dea_ids.report.section import ReportSection
from dea_ids.workflow.report_plan import PAGE, receipt


def write_page(
    stamps: dict[str, str],
    left_out: dict[str, str],
    settings: Settings,
    synthetic: bool,
    page: Path,
    contents: Path,
) -> None:
    sections = {
        Path(file).stem: ReportSection.model_validate_json(Path(file).read_bytes()) for file in stamps
    }
    page.write_text(render_page(sections, left_out, settings, synthetic), encoding="utf-8")
    contents.write_text(json.dumps({file: receipt(file, stamp) for file, stamp in stamps.items()}, indent=1))
    for section in sections.values():
        left_out = section.left_out | left_out
    for title, reason in left_out.items():
        print(f"Left out: {title}. {reason}")
    print(f"The report is {Path(PAGE).absolute()}")
