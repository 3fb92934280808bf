"""`dea-ids monitor`."""

import json
from collections.abc import Iterator
from pathlib import PurePath
from typing import Annotated

import typer

from dea_ids.cli._detector_options import DetectorFolder, Inputs
from dea_ids.errors import some_of
from dea_ids.terminal import printable, tell
lazy from dea_ids.detector.card import percent
lazy from dea_ids.detector.detector import Detector
lazy from dea_ids.detector.monitoring import Monitoring, monitor_traffic
lazy from dea_ids.detector.new_traffic import NewTraffic

DRIFTED = 3
MOST_FEATURES = 10


def monitor(
    detector: DetectorFolder,
    inputs: Inputs,
    period: Annotated[
        str | None, typer.Option(help="A number of windows, or for captures a time such as 15m, 1h or 1d.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print nothing if steady, for cron.")] = False,
) -> None:
    """Compare new traffic with the detector's benign reference. Exit code 0: steady, 3: drifted."""
    loaded = Detector.load(detector)
    found = monitor_traffic(loaded, NewTraffic(loaded, inputs), period)
    if found.drifted or not quiet:
        print(json.dumps(found.plain(), indent=2) if as_json else "\n".join(map(printable, _lines(found))))
        tell(found.notes)
    raise typer.Exit(DRIFTED if found.drifted else 0)


def _lines(found: Monitoring) -> Iterator[str]:
    drifted = sum(period.drifted for period in found.periods)
    yield (
        f"{'Drifted' if found.drifted else 'Steady'}: {drifted} of {len(found.periods)} periods differ "
        f"from the reference. {percent(found.alert_rate)} of {found.windows:,} windows alert; "
        f"the budget is {percent(found.budget)}."
    )
    yield found.advice
    if found.moved:
        yield ""
        yield "periods    KS limit Wasserstein   mean was    mean is  moved"
    for shift, count in found.moved[:MOST_FEATURES]:
        named = shift.meaning + f" ({shift.feature})" * (shift.meaning != shift.feature)
        yield (
            f"{count:>7} {shift.ks:>5.2f} {shift.ks_limit:>5.2f} {shift.wasserstein:>11.4g} "
            f"{shift.reference_mean:>10.4g} {shift.mean:>10.4g}  {named}"
        )
    if len(found.moved) > MOST_FEATURES:
        yield f"and {len(found.moved) - MOST_FEATURES} more: see --json"
    starts = [each.start_time or f"{PurePath(each.file).name}:{each.first_row}" for each in found.periods]
    width = max(len("period from"), *map(len, starts))
    yield ""
    yield f"{'period from':<{width}} {'windows':>9} {'alerts':>7} {'top KS':>6}"
    for start, each in zip(starts, found.periods, strict=True):
        moved = [f"moved: {some_of((shift.feature for shift in each.moved), 3)}"] * bool(each.moved)
        state = "; ".join(["over budget"] * each.over_budget + moved) or "steady"
        rate = each.alerts / each.windows
        yield f"{start:<{width}} {each.windows:>9,} {rate:>7.1%} {each.largest_ks:>6.2f}  {state}"
