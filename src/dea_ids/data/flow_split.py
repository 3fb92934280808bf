"""The split of the MACML study: whole attack classes are held out, and benign flows are shared out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from dea_ids.config.macml import Macml
from dea_ids.config.reading import Reading, Split
from dea_ids.data.columns import BENIGN, FAMILY, FILE
from dea_ids.data.descriptions import name_key
from dea_ids.data.files import SIDE_WORDS, Listing, is_capture_name, list_files
from dea_ids.data.flow_sets import sample_flows
from dea_ids.data.folder_labels import sounds_benign
from dea_ids.data.parts import part_of
from dea_ids.data.splitting import deal
from dea_ids.data.table_file import Part
from dea_ids.errors import InputError, did_you_mean, some_of
from dea_ids.seeds import random_stream
from dea_ids.traffic.capture import CaptureTally

SIDE = "side"
TEST_CLASS_SHARE, VALIDATION_SHARE = 0.4, 0.15
LEAST_QUERIES, LEAST_STRATUM = 5, 10
LAYOUT = "Give it a folder for each class, such as Benign/ and Port_Scan/, with that class's captures in it."


def split_flows(
    location: str, reading: Reading, split: Split, settings: Macml, seed: int, only_set: bool = True
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Flows with a `side` (train, validation or test), and a note of what was read.

    Where other sets are studied too, `settings.test_classes` may name classes that this one lacks.
    """
    listing, tally = list_files(location), CaptureTally()
    classes = classes_of(listing, reading)
    flows, in_file = sample_flows(classes, settings.class_flows, settings.idle_seconds, seed, tally)
    found = pd.Series(list(in_file.values())).groupby(np.array(list(classes.values())), sort=False).sum()
    least = 2 * max(settings.shots) + LEAST_QUERIES
    sizes = flows[FAMILY].value_counts().reindex(found.index, fill_value=0)
    too_small = sizes[sizes < least].drop(BENIGN, errors="ignore")
    attacks = [name for name in found.index if name != BENIGN and name not in too_small]
    if len(attacks) < 2:
        small = f" Too small: {some_of(too_small.index)}." if len(too_small) else ""
        raise InputError(
            f"{location} needs two attack classes with at least {least} distinct flows each, one to "
            f"meta-train on and one to test, and has {len(attacks)}.{small} {LAYOUT}"
        )
    tested = _test_classes(attacks, settings.test_classes, seed, location, only_set)
    flows = flows[~flows[FAMILY].isin(too_small.index)]
    flows = _assign_sides(flows, tested, listing, split, settings, random_stream(seed, "macml", "split"))

    counts = pd.crosstab(flows[FAMILY], flows[SIDE]).reindex(found.index, fill_value=0)
    counts = counts.reindex(columns=["train", "validation", "test"], fill_value=0)
    _refuse_starved_classes(counts, attacks, tested, max(settings.shots), location)
    return flows, {
        "title": "Captures, as five-tuple flows",
        "location": location,
        "rows": int(found.sum()),
        "pool_rows": len(flows),
        "files": {part.name: count for part, count in in_file.items()},
        "left_out": listing.left_out,
        "classes": counts.assign(found=found, drawn=sizes).to_dict("index"),
        "notes": [
            *tally.notes(),
            *(
                f"{name} is left out: it has {size} distinct flows, and needs {least}."
                for name, size in too_small.items()
            ),
        ],
    }


def classes_of(listing: Listing, reading: Reading) -> dict[Part, str]:
    """Each capture's class, which is its folder's name. Benign captures come first."""
    benign_labels = [label for label in reading.benign_labels if not label.isdigit()]
    classes, spellings = {}, dict[str, str]()
    for name in filter(is_capture_name, listing.names()):
        folders = [each for each in PurePath(name).parent.parts if each.lower() not in SIDE_WORDS]
        if not folders:
            raise InputError(f"{listing.root / name} is in no class's folder. {LAYOUT}")
        is_benign = any(sounds_benign(folder, benign_labels) for folder in folders)
        family = BENIGN if is_benign else spellings.setdefault(name_key(folders[-1]), folders[-1])
        classes[replace(part_of(listing.root / name), name=name)] = family
    if BENIGN not in classes.values():
        raise InputError(f"{listing.root} has no folder of benign captures. {LAYOUT}")
    return dict(sorted(classes.items(), key=lambda item: item[1] != BENIGN))


def _test_classes(
    attacks: Sequence[str], named: Sequence[str], seed: int, location: str, only_set: bool
) -> list[str]:
    if not named:
        # By name, so that two sets tend to hold out the classes that they share.
        ranked = sorted(attacks, key=lambda name: random_stream(seed, "macml", name_key(name)).random())
        return ranked[: min(math.ceil(TEST_CLASS_SHARE * len(attacks)), len(attacks) // 2)]
    tested = [name for name in attacks if name_key(name) in map(name_key, named)]
    absent = [name for name in named if name_key(name) not in map(name_key, attacks)]
    if absent and (only_set or not tested):
        raise InputError(
            f"macml.test_classes names '{absent[0]}', which is not among the usable attack classes of "
            f"{location} ({some_of(attacks)}).{did_you_mean(absent[0], attacks)}"
        )
    if len(tested) == len(attacks):
        raise InputError(f"macml.test_classes leaves no attack of {location} to meta-train on. Name fewer.")
    return tested


def _assign_sides(
    flows: pd.DataFrame,
    tested: Sequence[str],
    listing: Listing,
    split: Split,
    settings: Macml,
    random: np.random.Generator,
) -> pd.DataFrame:
    """Neighbouring flows are alike, so they are dealt in blocks. The set's own test files never train."""
    families = flows[FAMILY].to_numpy()
    in_test_file = flows[FILE].isin(listing.names("test")).to_numpy()
    benign = families == BENIGN
    in_test = np.isin(families, tested) | (benign & in_test_file)
    if benign.any() and not in_test[benign].any():
        episode = max(settings.shots) + settings.queries
        share = max(split.test_share, min(0.5, episode / benign.sum()))
        in_test[benign] = deal(_strata(flows[benign]), split.block_rows, share, random)
    in_training = ~in_test & ~in_test_file
    sides = np.full(len(flows), "test", object)
    validates = deal(_strata(flows[in_training]), split.block_rows, VALIDATION_SHARE, random)
    sides[in_training] = np.where(validates, "validation", "train")
    return flows.assign(**{SIDE: sides})[in_test | in_training].reset_index(drop=True)


def _strata(flows: pd.DataFrame) -> np.ndarray:
    """Every capture reaches both sides, but a class's tiny captures are dealt as one."""
    is_large = flows.groupby(FILE)[FILE].transform("size") >= LEAST_STRATUM
    return pd.factorize(flows[FILE].where(is_large, flows[FAMILY]))[0]


def _refuse_starved_classes(
    counts: pd.DataFrame, attacks: Sequence[str], tested: Sequence[str], shots: int, location: str
) -> None:
    wanted = [(name, "test" if name in tested else "train") for name in attacks]
    for name, side in [(BENIGN, "train"), (BENIGN, "test"), *wanted]:
        if (count := counts[side][name]) <= shots:
            raise InputError(
                f"{location} gives {count} distinct {name} flows on the {side} side, too few for "
                f"{shots} shots. Add captures, or lower macml.shots."
            )
