"""The things that are independent of each other: rows, or whole groups of rows."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._checks.arrays import Array, Data
from ._resampling_inputs import as_groups


@dataclass(frozen=True)
class Spread:
    """Each unit's influence on an estimate. ``count`` is how many equal units they are worth."""

    influences: Array
    count: float

    def __sub__(self, other: "Spread") -> "Spread":
        gaps = self.influences - other.influences
        return Spread(gaps, min(self.count, other.count))

    @cached_property
    def standard_error(self) -> float:
        if 1e-280 < (total := np.einsum("i,i", self.influences, self.influences)) < 1e280:
            return math.sqrt(total)
        largest = float(max(self.influences.max(), -self.influences.min()))
        if not 0 < largest < math.inf:
            return 0.0 if largest == 0 else math.nan
        scaled = self.influences / largest
        return largest * math.sqrt(np.square(scaled, out=scaled).sum())

    @property
    def degrees_of_freedom(self) -> float:
        return max(self.count - 1, 1)


class Units:
    def __init__(self, groups: Data, truth: Array) -> None:
        names = as_groups(groups, truth)
        self.rows = self.count = len(truth)
        self.codes = None
        if names is not None:
            _, first_row, codes = np.unique(names, return_index=True, return_inverse=True)
            self.count = len(first_row)
            # Numbered as they appear, so that renaming the groups does not deal other folds.
            self.codes = first_row.argsort().argsort()[codes] if self.count < self.rows else None
        if self.count < 2:
            what = "is only one row" if self.rows == 1 else "is only one group"
            raise ValueError(f"There {what}, which shows nothing about chance. Pass two or more.")
        self.given = names is not None

    def spread(self, influences: Array, strata: Array | None = None) -> Spread:
        """Add up the rows' influences by unit.

        A unit pulls the estimate towards itself, and so hides part of its own influence. Dividing
        by the root of the share that it does not hold puts that back. For rows this is the usual
        N - 1, and gives the paired t test's variance for a mean and DeLong's for an AUC.
        """
        if self.codes is None:
            return _spread_of_rows(influences, strata)
        strata = np.zeros(self.rows, np.int8) if strata is None else strata
        strata = strata.astype(np.intp) + 1  # rows that the metric ignores go in stratum 0
        sizes = np.bincount(strata).astype(np.float64)
        sizes[0] = math.inf
        weights = 1 / sizes[strata]
        influences = influences - influences.mean()
        _, cell, rows = np.unique(
            self.codes * len(sizes) + strata, return_inverse=True, return_counts=True
        )
        held = rows[cell] / sizes[strata]
        alone = held == 1
        if alone.any() and np.count_nonzero(sizes[1:]) <= 2:
            return Spread(np.full(self.count, np.nan), 1)  # one unit holds a whole class
        influences /= np.sqrt(np.where(alone, 1, 1 - held))
        influences, variances = (np.bincount(self.codes, v) for v in (influences, weights**2))
        count = variances.sum() ** 2 / np.square(variances).sum()  # Satterthwaite's rule
        return Spread(influences, round(float(count), 6))


def _spread_of_rows(influences: Array, strata: Array | None) -> Spread:
    """The same when each row is a unit, and so holds one over the size of its stratum."""
    rows, centred = len(influences), influences - influences.mean()
    if strata is None:
        return Spread(centred / math.sqrt(1 - 1 / rows), rows)
    strata = np.add(strata, 1, dtype=np.intp)
    sizes = np.bincount(strata).astype(np.float64)
    used = sizes[1:][sizes[1:] > 0]
    if not len(used) or (used.min() == 1 and len(used) <= 2):
        return Spread(np.full(rows, np.nan), 1)
    sizes[0], sizes[sizes <= 1] = math.inf, math.inf
    centred /= np.sqrt(1 - 1 / sizes).take(strata)
    return Spread(centred, round(float(np.sum(1 / used) ** 2 / np.sum(1 / used**3)), 6))
