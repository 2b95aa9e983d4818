"""One model's value on one metric, with its interval."""

import math
from dataclasses import dataclass

import numpy as np

from ..._checks.arrays import Array
from ..._inference import _influence as influence
from ..._inference._units import Spread, Units
from ..._inference.binomial import wilson_interval
from ..._inference.delong import ENOUGH_FOR_NORMAL, interval_of_area
from ..._inference.jackknife import jackknife_interval
from ..._inference.results import Interval
from .metrics import MetricSpec


@dataclass(frozen=True)
class Measurement:
    value: float
    spread: Spread
    output: Array


def measure(metric: MetricSpec, truth: Array, output: Array, units: Units) -> Measurement:
    value = float(metric.function(truth, output))
    if not math.isfinite(value):
        return Measurement(value, Spread(np.full(units.count, np.nan), 1), output)
    if metric.influence:
        influences = metric.influence(truth, output)
    else:
        terms = terms_of(metric, truth, output)
        # The metric is a multiple of the terms' mean, or of its root.
        slope = value / terms.mean() / (2 if metric.is_root else 1) if terms.any() else 0
        influences = slope * influence.on_mean(terms)
    strata = metric.strata(truth, output) if metric.strata else None
    return Measurement(value, units.spread(influences, strata), output)


def terms_of(metric: MetricSpec, truth: Array, output: Array) -> Array:
    assert metric.terms
    return np.asarray(metric.terms(truth, output), np.float64)


def is_plain_auc(metric: MetricSpec, found: Measurement, units: Units) -> bool:
    return metric.name == "roc_auc_score" and found.output.ndim == 1 and units.codes is None


def is_delong(metric: MetricSpec, truth: Array, found: Measurement, units: Units) -> bool:
    return is_plain_auc(metric, found, units) and np.bincount(truth).min() >= ENOUGH_FOR_NORMAL


def measure_interval(
    metric: MetricSpec, truth: Array, output: Array, units: Units, level: float
) -> Interval:
    """For a metric that no test follows, so that nothing needs each row's own influence."""
    if share := _as_share(metric, truth, output, units, level):
        return share
    if metric.needs == "scores" and output.ndim == 1 and units.codes is None:
        # Sorted within each class, the binary searches stay in the cache.
        by_class = [np.sort(output.compress(truth == label)) for label in (0, 1)]
        truth = np.repeat(np.array([0, 1], truth.dtype), list(map(len, by_class)))
        output = np.concatenate(by_class)
    return interval(metric, truth, measure(metric, truth, output, units), units, level)


def _as_share(
    metric: MetricSpec, truth: Array, output: Array, units: Units, level: float
) -> Interval | None:
    if metric.successes and units.codes is None and len(hits := metric.successes(truth, output)):
        return wilson_interval(int(hits.sum()), len(hits), confidence_level=level)
    return None


def interval(
    metric: MetricSpec, truth: Array, found: Measurement, units: Units, level: float
) -> Interval:
    value, spread = found.value, found.spread
    if share := _as_share(metric, truth, found.output, units, level):
        return share
    if is_plain_auc(metric, found, units) and not math.isnan(spread.standard_error):
        own = interval_of_area(value, spread.standard_error, truth, level)
        return Interval(value, own.low, own.high, level, own.method)
    method = "jackknife" if units.codes is None else "group jackknife"
    return jackknife_interval(value, spread, level, metric.range, method)
