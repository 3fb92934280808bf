"""Find each point's likeliest Gaussian: the one with the least squared whitened distance plus surcharge.

Single precision is enough to choose. A score in it would depend on the window's batch.
"""

import numpy as np

FEW_KINDS = 24
"""Up to this many, measuring every distance is faster than ruling some out."""
BOUND_DIRECTIONS = 4
PRODUCT_NUMBERS = 3_000_000
"""Windows times directions times kinds, at a time."""


def likeliest(
    points: np.ndarray, centres: np.ndarray, whiteners: np.ndarray, surcharges: np.ndarray
) -> np.ndarray:
    # Many features are the same throughout a batch. They go into an offset, which a row of ones adds.
    varying = np.ptp(points, axis=1) > 0
    offsets = whiteners @ (points[:, 0] * ~varying - centres)[..., None]
    factors = np.dstack([whiteners[..., varying], offsets])
    padded = np.vstack([points[varying], np.ones(points.shape[1])], dtype=np.float32)
    if len(centres) <= FEW_KINDS:
        # The triangular factor gives the same lengths with fewer rows.
        return _costs(np.asarray(np.linalg.qr(factors, mode="r")), surcharges, padded).argmin(axis=0)
    directions = _towards_others(whiteners @ (centres.T - centres[..., None]))
    bounds = _costs(directions.mT @ factors, surcharges, padded)
    return _least_within(bounds, factors.astype(np.float32), surcharges, padded.T.copy())


def _costs(factors: np.ndarray, surcharges: np.ndarray, padded: np.ndarray) -> np.ndarray:
    stacked, lengths = np.concatenate(factors, dtype=np.float32), []
    for part in np.array_split(padded, 1 + len(stacked) * padded.shape[1] // PRODUCT_NUMBERS, axis=1):
        whitened = (stacked @ part).reshape(*factors.shape[:2], -1)
        lengths.append(np.einsum("kfw,kfw->kw", whitened, whitened))
    return np.hstack(lengths) + surcharges[:, None]


def _towards_others(gaps: np.ndarray) -> np.ndarray:
    """Orthonormal directions that hold much of each kind's distance to the others, by one power iteration.

    Any such directions give a lower bound of a distance, and these give a close one.
    """
    return np.linalg.qr(gaps @ (gaps.mT @ gaps[..., :BOUND_DIRECTIONS])).Q


def _least_within(
    bounds: np.ndarray, factors: np.ndarray, surcharges: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Measure the kind with the lowest bound, and then only those whose bound is below the best so far."""
    chosen, least = bounds.argmin(axis=0), np.full(len(rows), np.inf)

    def measure(kind: int, wanted: np.ndarray) -> None:
        places = np.flatnonzero(wanted)
        whitened = rows[places] @ factors[kind].T
        costs = np.einsum("wf,wf->w", whitened, whitened) + surcharges[kind]
        better = costs < least[places]
        chosen[places[better]], least[places[better]] = kind, costs[better]

    for kind in range(len(factors)):
        measure(kind, chosen == kind)
    for kind, bound in enumerate(bounds):
        measure(kind, (bound < least) & (chosen != kind))
    return chosen
