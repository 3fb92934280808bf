"""The report: one HTML file with no script, which loads nothing."""

import base64
import re
import struct
from collections.abc import Mapping
from datetime import UTC, datetime

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from dea_ids.config.settings import Settings
from dea_ids.paths import RESOURCES
from dea_ids.report.cells import percent
from dea_ids.report.provenance import data_section, settings_section
from dea_ids.report.section import Image, ReportSection
from dea_ids.report.table_layout import lay_out

HEADLINES = ("paper", "audit", "detector")
"""The sections whose verdicts open the page."""
SCREEN_PIXELS_PER_DOT = 0.72


def render_page(
    sections: Mapping[str, ReportSection], left_out: Mapping[str, str], settings: Settings, synthetic: bool
) -> str:
    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"code": _with_code, "lay_out": lay_out, "percent": percent, "width": _width}
    within_sections = {title: why for each in sections.values() for title, why in each.left_out.items()}
    named = {"Source": settings.source, "Target": settings.target, "Second target": settings.second_target}
    return environment.get_template("page.html").render(
        verdicts={name: each for name, each in sections.items() if name in HEADLINES and each.verdict},
        sections=sections,
        appendices={"data": data_section(sections.values()), "config": settings_section(settings)},
        left_out=within_sections | dict(left_out),
        named=[
            *(item for item in named.items() if item[1]),
            *(("Data set", each) for each in settings.dataset),
        ],
        synthetic=synthetic,
        made=datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
    )


def _with_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _width(image: Image) -> int:
    """On the screen, so that text has one size in every figure."""
    (dots,) = struct.unpack_from(">I", base64.b64decode(image.png_base64[:32]), 16)
    return round(dots * SCREEN_PIXELS_PER_DOT)
