"""Adapt a meta-trained MACML model to the user's captures, and score flows with the result."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from dea_ids.data.columns import BENIGN, FAMILY, FILE
from dea_ids.data.descriptions import name_key
from dea_ids.data.files import CAPTURE_NAME, uncompressed_name
from dea_ids.data.flow_sets import captures_in, flows_in, members_of, sample_flows
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError, some_of
from dea_ids.evaluation.metrics import wilson_interval
from dea_ids.models.macml.stored import Details, FlowClassifier, Start
from dea_ids.progress import progress
from dea_ids.seeds import random_stream
from dea_ids.table_writer import refuse_overwriting, write_batches
from dea_ids.traffic.capture import CaptureTally
from dea_ids.traffic.flow_bytes import CONTENT, Flows

MOST_CHECKED = 2000
ALWAYS_LEARNT = 10
"""Past this many flows, a class gives at least every other flow to the check."""


def adapt_to_captures(
    model: Path, benign: Sequence[str], attacks: Sequence[str], output: Path, shots: int = 100, seed: int = 42
) -> list[str]:
    """Write the adapted model. Returns what the user should be told."""
    if output.suffix != ".safetensors":
        raise InputError(f"{output} does not end in .safetensors. Name the model's file so.")
    start, classes, tally = Start.load(model), _classes(benign, attacks), CaptureTally()
    refuse_overwriting(output, [model, *(part.path for part in classes)])
    table = sample_flows(classes, shots + MOST_CHECKED, start.details.idle_seconds, seed, tally)[0]
    members, flows, random = members_of(table), Flows.of(table), random_stream(seed, "adapt")
    if empty := [name for name in dict.fromkeys(classes.values()) if name not in members]:
        raise InputError(
            f"There is no flow to learn {some_of(empty)} from: the captures hold no IPv4 or ARP packets, "
            "or only flows that another class has too."
        )
    learnt = {
        name: random.permutation(each)[: min(shots, ALWAYS_LEARNT + max(0, len(each) - ALWAYS_LEARNT) // 2)]
        for name, each in members.items()
    }
    classifier = start.adapted_to(flows, learnt)
    classifier.save(output)
    checks = [
        f"{name}: learnt from {len(each):,} flow(s). "
        + _check(classifier, name, flows.take(np.setdiff1d(members[name], each)))
        for name, each in learnt.items()
    ]
    caution = "These checks share their captures with the flows learnt from. Expect worse on other traffic."
    return [*tally.notes(), *checks, caution, *_origin(start.details)]


def _classes(benign: Sequence[str], attacks: Sequence[str]) -> dict[Part, str]:
    classes = dict.fromkeys(captures_in(benign), BENIGN)
    for location in attacks:
        path = Path(location).expanduser()
        named = path.resolve() if path.is_dir() else path if path.exists() else path.absolute().parent
        name = re.sub(
            CAPTURE_NAME.pattern, "", uncompressed_name(named.name.removesuffix(".zip")), flags=re.I
        )
        if name_key(name) == name_key(BENIGN):
            raise InputError(f"{location} is given as an attack, and its name says benign. Rename it.")
        for part in captures_in([location]):
            if other := next((label for each, label in classes.items() if each.path == part.path), None):
                raise InputError(f"{part.path} is given twice, as {other} and as {name}.")
            classes[part] = name
    return classes


def _check(classifier: FlowClassifier, name: str, unused: Flows) -> str:
    if not len(unused):
        return "None is left to check it on."
    verdicts = _verdicts(classifier, unused, threshold=0.5)
    hits = int((verdicts["alert"] == 1).sum() if name == BENIGN else (verdicts[FAMILY] == name).sum())
    low, high = wilson_interval(hits, len(unused))
    outcome = "raise a false alarm" if name == BENIGN else "are recognised"
    interval = f"95% interval {low:.1%} to {high:.1%}"
    return f"Of {len(unused):,} others, {hits / len(unused):.1%} {outcome} ({interval})."


def classify_captures(
    model: Path, captures: Sequence[str], output: Path, threshold: float = 0.5
) -> list[str]:
    """Write a row for each flow. Returns what the user should be told."""
    if not 0 <= threshold <= 1:
        raise InputError("The threshold must lie between 0 and 1.")
    classifier, parts, tally = FlowClassifier.load(model), captures_in(captures), CaptureTally()
    refuse_overwriting(output, [model, *(part.path for part in parts)])
    alerts: Counter[str] = Counter()

    def batches() -> Iterator[pa.Table]:
        pieces = (
            (part, each) for part in parts for each in flows_in(part, classifier.details.idle_seconds, tally)
        )
        for part, piece in progress(pieces, "Scoring", unit=" pieces"):
            rows = piece.drop(columns=CONTENT).join(_verdicts(classifier, Flows.of(piece), threshold))
            rows.insert(0, FILE, str(part.path))
            for end in ("source", "destination"):
                rows[end] = rows[end].map({each: str(IPv4Address(each)) for each in set(rows[end].tolist())})
            alerts.update(rows.loc[rows["alert"] == 1, FAMILY].tolist())
            yield pa.Table.from_pandas(rows, preserve_index=False)
        if tally.frames == tally.skipped.total():
            raise InputError(f"There is no IPv4 or ARP packet in {some_of(captures)}.")

    flows = write_batches(batches(), output)
    by_attack = [f"  {name}: {count:,}" for name, count in alerts.most_common()]
    return [
        *tally.notes(),
        f"{alerts.total():,} of {flows:,} flows alert.",
        *by_attack,
        *_origin(classifier.details),
    ]


def _verdicts(classifier: FlowClassifier, flows: Flows, threshold: float) -> pd.DataFrame:
    """`score` is the probability of any attack, and an alert's `family` the likeliest one."""
    probabilities = classifier.probabilities(flows)
    score = (1 - probabilities[:, 0]).round(6)
    alert = score > threshold
    label = alert * (1 + probabilities[:, 1:].argmax(axis=1))
    names = np.array(classifier.details.classes, object)
    return pd.DataFrame({"score": score, "alert": alert.astype(int), FAMILY: names[label]})


def _origin(details: Details) -> list[str]:
    return ["This model was meta-trained on SYNTHETIC traffic, from the demo."] * details.synthetic
