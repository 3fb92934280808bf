"""The rows that an experiment draws from the training pools. An `InputError` says what a pool lacks."""

import numpy as np
import pandas as pd

from dea_ids.data.pools import is_attack
from dea_ids.errors import InputError
from dea_ids.models.experiment import Calibration
from dea_ids.seeds import random_stream


def fewshot_draw(target: pd.DataFrame, shots: int, seed: int) -> pd.DataFrame:
    """With one seed, a larger draw holds every smaller one."""
    if shots > len(target):
        raise InputError(f"the target's training pool has only {len(target):,} rows")
    return _in_turn(target, seed, "fewshot", slice(shots))


def validation_draw(target: pd.DataFrame, rows: int, shots: int, seed: int) -> pd.DataFrame:
    """Up to `rows` of those that the few-shot draw leaves."""
    return _in_turn(target, seed, "fewshot", slice(shots, shots + rows))


def source_draw(source: pd.DataFrame, share: float, seed: int) -> pd.DataFrame:
    return source if share == 1 else _in_turn(source, seed, "source", slice(round(share * len(source))))


def held_out_draw(source: pd.DataFrame, share: float, seed: int) -> pd.DataFrame:
    """The rows that `source_draw` leaves."""
    return _in_turn(source, seed, "source", slice(round(share * len(source)), None))


def calibration_draw(target: pd.DataFrame, calibration: Calibration, seed: int) -> pd.DataFrame:
    attack = is_attack(target)
    benign, attacks = target[~attack], target[attack]
    rows = calibration.rows or len(benign)
    intruders = round(calibration.contamination * rows)
    if rows > len(benign) or benign.empty:
        raise InputError(f"the target's training pool has only {len(benign):,} benign rows")
    if intruders > len(attacks):
        raise InputError(f"the target's training pool has only {len(attacks):,} attack rows")
    if calibration.contamination and not intruders:
        raise InputError(f"this share of {rows:,} benign rows is less than one row")
    trusted = _in_turn(benign, seed, "calibration", slice(rows - intruders))
    return pd.concat([trusted, _in_turn(attacks, seed, "contamination", slice(intruders))])


def _in_turn(pool: pd.DataFrame, seed: int, purpose: str, turns: slice) -> pd.DataFrame:
    return pool.iloc[np.sort(random_stream(seed, purpose).permutation(len(pool))[turns])]
