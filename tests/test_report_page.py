import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dea_ids.config.settings import Settings
from dea_ids.report.cells import cell_text, percent
from dea_ids.report.page import render_page
from dea_ids.report.plotting import image, log_axis
from dea_ids.report.section import Bar, Bars, Heading, ReportSection, Table, Text, Tile, Tiles

HOSTILE = '"><script>alert(1)</script>{{ 7 * 7 }}$x_{'


class Page(HTMLParser):
    def __init__(self, sections, left_out=None, synthetic=False, **config):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(render_page(sections, left_out or {}, Settings(**config), synthetic))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


@pytest.fixture(scope="module")
def hostile_page():
    def draw(canvas):
        axes = canvas.subplots()
        axes.plot([0, 0.001, 1], [1, 10, 1000])
        axes.set_title(HOSTILE)
        log_axis(axes, "x", linear_below=0.001)
        log_axis(axes, "y")
        assert axes.yaxis.get_major_formatter()(1000, 0) == "1,000"

    blocks = [
        Heading(text=HOSTILE),
        Text(text=f"`{HOSTILE}` {HOSTILE}"),
        Table(caption=HOSTILE, columns=[HOSTILE, "reason"], rows=[[HOSTILE, HOSTILE]], note=HOSTILE),
        Tiles(tiles=[Tile(label=HOSTILE, value=HOSTILE, detail=HOSTILE)]),
        Bars(caption=HOSTILE, bars=[Bar(label=HOSTILE, share=0.5, detail=HOSTILE, published=0.0)]),
        image(HOSTILE, draw, synthetic=False, size=(3, 2)),
    ]
    note = {"title": HOSTILE, "location": HOSTILE, "files": {HOSTILE: 3}, "dropped": {HOSTILE: 1}}
    section = ReportSection(title=HOSTILE, verdict=blocks, blocks=blocks, data={HOSTILE: note})
    return Page({"audit": section, "woa": section}, {HOSTILE: HOSTILE}, target=HOSTILE)


def test_users_text_stays_text(hostile_page):
    assert "script" not in dict(hostile_page.tags)
    assert hostile_page.text.count(HOSTILE) == hostile_page.text.count("alert(1)") > 40


def test_the_page_loads_nothing_and_its_links_lead_somewhere(hostile_page):
    ids = hostile_page.values("id")
    assert len(ids) == len(set(ids))
    for address in hostile_page.values("href") + hostile_page.values("src"):
        assert address.startswith("data:") or address.removeprefix("#") in ids
    assert not re.search(r"url\(|@import", hostile_page.text)


def test_verdicts_come_first_and_a_study_keeps_its_own():
    sections = {
        name: ReportSection(
            title=name, verdict=[Text(text=f"{name}-verdict")], blocks=[Text(text=f"{name}-body")]
        )
        for name in ("paper", "detector", "woa")
    }
    order = re.findall(r"\w+-(?:verdict|body)", Page(sections).text)
    assert order == [
        "paper-verdict",
        "detector-verdict",
        "paper-body",
        "detector-body",
        "woa-verdict",
        "woa-body",
    ]


@pytest.mark.parametrize("synthetic", [True, False])
def test_only_synthetic_results_are_called_so(synthetic):
    assert ("Synthetic data." in Page({}, synthetic=synthetic).text) == synthetic


def test_an_empty_report_says_why_and_shows_the_config():
    text = Page({}, {"The detector": "No `target` was named."}, ks_threshold=0.123).text
    for expected in ("built no results", "No target was named.", "ks_threshold0.1230.1", "snakemake"):
        assert expected in text


def test_data_that_two_sections_read_is_shown_once():
    data = {"target": {"location": "here", "files": {"benign.csv": 12_345}, "dropped": {"cut off": 2}}}
    text = Page({name: ReportSection(title=name, data=data) for name in ("audit", "detector")}).text
    assert text.count("benign.csv12,345") == text.count("Dropped, cut off: 2.") == 1


@pytest.mark.parametrize(
    ("cell", "options", "text"),
    [
        (None, {}, "–"),
        (2024, {}, "2024"),
        (97480.0, {}, "97,480"),
        (1.0, {"is_share": True}, "1.0000"),
        (0.99996, {"is_share": True}, "0.999960"),
        (3.2e-5, {}, "3.2e-05"),
        (0.523, {"as_given": True}, "0.523"),
        (True, {}, "yes"),
    ],
)
def test_cells(cell, options, text):
    assert cell_text(cell, **options) == text


@given(st.integers(1, 10**6), st.integers(1, 10**6))
def test_a_rate_never_reads_as_none_or_all_unless_it_is(hits, misses):
    share = hits / (hits + misses)
    for read in (float(percent(share).removesuffix("%")) / 100, float(cell_text(share, is_share=True))):
        assert 0 < read < 1
        assert read == pytest.approx(share, abs=6e-4)
