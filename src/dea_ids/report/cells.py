"""How a table's cells are written, on the page and in the exports."""

import math
from collections.abc import Sequence
from typing import Any

MISSING = "–"
DECIMALS = 4


def is_number(cell: Any) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def is_missing(cell: Any) -> bool:
    return cell is None or (is_number(cell) and math.isnan(cell))


def is_numeric(column: Sequence[Any]) -> bool:
    return any(map(is_number, column)) or all(map(is_missing, column))


def holds_shares(column: Sequence[Any]) -> bool:
    return not any(abs(cell) > 1 for cell in column if is_number(cell))


def cell_text(cell: Any, is_share: bool = False, as_given: bool = False) -> str:
    """`as_given` adds no zeros, which would claim a precision that a key or a published figure lacks."""
    if is_missing(cell):
        return MISSING
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if not is_number(cell) or math.isinf(cell):
        return str(cell)
    if isinstance(cell, int) or (cell.is_integer() and (as_given or not is_share) and abs(cell) < 1e15):
        # Four digits may be a seed or a year.
        return f"{cell:,.0f}" if abs(cell) >= 10_000 else f"{cell:.0f}"
    if 0 < abs(cell) < 10**-DECIMALS or abs(cell) >= 1e9:
        return f"{cell:.1e}"
    if abs(cell) >= 100:
        return f"{cell:,.1f}"
    # A share short of 1 must not read as a perfect one.
    decimals = 6 if as_given or (cell < 1 and round(cell, DECIMALS) == 1) else DECIMALS
    text = f"{cell:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if as_given or (abs(cell) > 1 and not is_share) else text


def percent(share: float | None) -> str:
    """With the digits that keep a small share from 0%, and a large one from 100%."""
    if share is None or math.isnan(share):
        return MISSING
    if share in (0, 1):
        return f"{share:.0%}"
    decimals = max(1, 1 - math.floor(math.log10(100 * share)))
    while round(100 * share, decimals) == 100:
        decimals += 1
    return f"{share:.{decimals}%}"
