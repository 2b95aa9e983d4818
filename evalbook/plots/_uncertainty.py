"""Figures for tests and intervals."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._checks.arrays import Array, Data, as_numbers
from .._checks.options import as_choice, as_number
from .._language import tr
from ._style import FAINT, INK, MUTED, PAPER, POSITIVE, REFERENCE_LINE, drawing_on, name_ticks

_MOST_BARS = 120
_UNSEEN_TAIL = 1e-4
_STATISTIC = tr("Statistic under the null")
_SIMULATED, _DENSITY = tr("Share of simulations"), tr("Density")


class _Bars(NamedTuple):
    """A distribution as bars, with the part of each that is at least as extreme as observed."""

    edges: Array
    heights: Array
    extreme: Array
    share: float
    unit: str


def null_distribution(
    null: Data,
    observed: float,
    *,
    alternative: Literal["two-sided", "greater", "less"] = "two-sided",
    xlabel: str = _STATISTIC,
    ax: Axes | None = None,
) -> Axes:
    """Draw what chance alone produces, mark ``observed``, and shade what is as extreme or more.

    ``null`` is an array of simulated values, or an exact distribution from SciPy such as
    ``stats.binom(100, 0.1)`` or ``stats.t(5)``. ``"greater"`` and ``"less"`` shade one tail.
    ``"two-sided"`` shades simulated values as far from their mean as ``observed``, exact counts
    that are no likelier than it, or equal tails of a smooth curve. The title gives the share.

    >>> from scipy import stats
    >>> from evalbook import plots
    >>> ax = plots.null_distribution(stats.binom(10, 0.3), 6, alternative="greater")
    >>> ax.get_title("left")
    'As extreme or more: 4.73%'
    """
    observed = as_number(observed, "observed")
    as_choice(alternative, "alternative", ("two-sided", "greater", "less"))
    if hasattr(null, "ppf"):
        bars = _exact(null, observed, alternative)
    else:
        bars = _simulated(as_numbers(null, "null"), observed, alternative)
    with drawing_on(ax, (4.6, 3.0)) as ax:
        ax.stairs(bars.heights, bars.edges, fill=True, color=MUTED, alpha=0.35, linewidth=0)
        ax.stairs(bars.extreme, bars.edges, fill=True, color=POSITIVE, linewidth=0)
        if len(bars.heights) <= _MOST_BARS:
            gaps = np.minimum(bars.heights[1:], bars.heights[:-1])
            ax.vlines(bars.edges[1:-1], 0, gaps, color=PAPER, linewidth=0.6)
        top = bars.heights.max()
        if bars.unit == _DENSITY:  # chi-squared can be infinite at 0, and would flatten its tail
            top = min(top, 2 * np.quantile(bars.heights, 0.95)) or top
        ax.vlines(observed, 0, 1.18 * top, color=INK, linewidth=1.5)
        on_right = observed > sum(ax.get_xlim()) / 2
        ax.annotate(
            tr("observed {}").format(format(observed, ",.0f" if abs(observed) >= 1000 else ".3g")),
            (observed, 1.12 * top),
            xytext=(-4 if on_right else 4, 0),
            textcoords="offset points",
            ha="right" if on_right else "left",
            va="center",
        )
        ax.set(xlabel=xlabel, ylabel=bars.unit, ylim=(0, 1.2 * top))
        counts = bool(np.all(np.diff(bars.edges) % 1 == 0))
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=counts, steps=[1, 2, 5, 10]))
        ax.set_title(tr("As extreme or more: {share}", share=_write_share(bars)))
    return ax


def _write_share(bars: _Bars) -> str:
    if bars.share == 0 and bars.unit == _SIMULATED:
        return tr("none")
    return tr("under 0.01%") if bars.share < 0.0001 else f"{100 * bars.share:.3g}%"


def _simulated(values: Array, observed: float, alternative: str) -> _Bars:
    whole = bool(np.all(values == np.round(values))) and np.abs(values).max() < 2**50
    low, high = -math.inf, math.inf
    if alternative == "two-sided":
        mirror = 2 * values.mean() - observed
        low, high = sorted([observed, round(mirror) if whole and observed % 1 == 0 else mirror])
    elif alternative == "greater":
        high = observed
    else:
        low = observed
    slack = 1e-12 * abs(observed)  # the same statistic, summed in another order
    extreme = (values <= low + slack) | (values >= high - slack)
    if whole:
        # A lead in coin tosses moves in twos, and bars of width 1 would leave gaps.
        step = max(int(np.gcd.reduce((values - values.min()).astype(np.int64))), 1)
        edges = _whole_edges(values.min(), values.max(), step)
    else:
        edges = _smooth_edges(values, observed)
    heights, shaded = (np.histogram(v, edges)[0] / len(values) for v in (values, values[extreme]))
    return _Bars(edges, heights, shaded, float(extreme.mean()), _SIMULATED)


def _whole_edges(first: float, last: float, step: int = 1) -> Array:
    width = step * math.ceil((last - first + step) / step / _MOST_BARS)
    return np.arange(first - step / 2, last + width, width)


def _smooth_edges(values: Array, observed: float) -> Array:
    """Equal bins with an edge at ``observed``. A few wild values do not set the scale."""
    first, last = np.quantile(values, [0.001, 0.999], method="nearest")
    if values.min() <= observed <= values.max():
        first, last = min(first, observed), max(last, observed)
    width = (last - first) / 44 or abs(last) / 10 or 1
    start = first - (first - observed) % width if first <= observed <= last else first
    return start + width * np.arange(47)


def _exact(null: Any, observed: float, alternative: str) -> _Bars:
    counts = hasattr(null, "pmf")
    try:
        first, last = null.ppf([_UNSEEN_TAIL, 1 - _UNSEEN_TAIL] if counts else [0.002, 0.998])
    except TypeError:
        first = last = math.nan
    if not math.isfinite(last - first):
        raise ValueError("null lacks valid parameters. Pass, for example, stats.binom(100, 0.1).")
    low, high = _exact_tails(null, observed, alternative)
    share = min(float(null.cdf(low) + null.sf(high)), 1.0)
    if counts:
        edges = _whole_edges(first, last)
    else:
        # Show the shaded tail, unless it is so far out that the curve would be a spike.
        if first - (last - first) < observed < last + (last - first):
            margin = (last - first) / 20
            first, last = min(first, observed - margin), max(last, observed + margin)
        edges = np.linspace(first, last, 801)
    heights = np.diff(null.cdf(edges))
    below, above = null.cdf(np.minimum(edges, low)), null.cdf(np.maximum(edges, high))
    shaded = np.minimum(np.diff(below) + np.diff(above), heights)
    if counts:
        return _Bars(edges, heights, shaded, share, tr("Probability"))
    return _Bars(edges, heights / np.diff(edges), shaded / np.diff(edges), share, _DENSITY)


def _exact_tails(null: Any, observed: float, alternative: str) -> tuple[float, float]:
    """The extreme values are those at or below the first limit, and those above the second."""
    counts = hasattr(null, "pmf")
    if alternative == "greater":
        return -math.inf, math.ceil(observed) - 1 if counts else observed
    if alternative == "less":
        return observed, math.inf
    if not counts:
        tail = min(null.cdf(observed), null.sf(observed))
        return null.ppf(tail), null.isf(tail)
    values = np.arange(null.ppf(1e-12), null.isf(1e-12) + 1)
    likelier = values[null.pmf(values) > null.pmf(observed) * (1 + 1e-7)]
    return (likelier[0] - 1, likelier[-1]) if len(likelier) else (observed, observed)


def intervals(
    results: Mapping[Any, Any],
    *,
    reference: float | None = None,
    xlabel: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw ``{name: interval}`` one above another: a dot at each estimate, on a line.

    ``reference`` adds a dashed line, such as 0 for differences or a baseline's score. An
    infinite limit runs to the edge, and an undefined interval says so.

    >>> import evalbook as eb
    >>> from evalbook import plots
    >>> found = {"small": eb.wilson_interval(8, 10), "large": eb.wilson_interval(800, 1000)}
    >>> ax = plots.intervals(found, reference=0.5, xlabel="Accuracy")
    """
    table = _as_limits(results)
    marks = [] if reference is None else [as_number(reference, "reference")]
    shown = np.append(table[np.isfinite(table)], marks)
    first, last = (shown.min(), shown.max()) if len(shown) else (0, 1)
    margin = 0.08 * (last - first or abs(last) or 1)
    left, right = first - margin, last + margin
    width = 4.6 + 0.08 * max(0, max(len(str(name)) for name in results) - 18)
    with drawing_on(ax, (width, 0.9 + 0.42 * len(table))) as ax:
        for mark in marks:
            ax.axvline(mark, **REFERENCE_LINE)
        for row, (estimate, low, high) in enumerate(table):
            ends = np.clip([low, high], left, right)
            ax.plot(ends, [row, row], color=INK, linewidth=2.5, solid_capstyle="butt")
            ax.plot(estimate, row, "o", color=INK, markersize=8, markeredgecolor=PAPER)
            if np.isnan([low, high]).any() or np.isinf(estimate):
                note = tr("infinite") if np.isinf(estimate) else tr("no interval")
                ax.text(left + margin / 2, row - 0.25, note, color=MUTED, size=9, va="center")
        name_ticks(ax.yaxis, results)
        ax.set(xlim=(left, right), ylim=(len(table) - 0.4, -0.6))
        ax.set_xlabel(_describe(results) if xlabel is None else xlabel)
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ax.grid(axis="x", color=FAINT, linewidth=0.6)
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
    return ax


def _as_limits(results: Any) -> Array:
    fields = ("estimate", "low", "high")
    if not isinstance(results, Mapping) or not results:
        raise ValueError("results is not a filled dict. Pass {name: interval}.")
    for name, result in results.items():
        if not all(hasattr(result, field) for field in fields):
            raise ValueError(
                f"results[{name!r}] is not an interval. Pass what wilson_interval, auc_interval "
                "or the bootstrap returns."
            )
    return np.array([[getattr(r, field) for field in fields] for r in results.values()], float)


def _describe(results: Mapping[Any, Any]) -> str:
    level, *others = {getattr(result, "confidence_level", None) for result in results.values()}
    if others or level is None:
        return tr("Estimate and interval")
    return tr("Estimate and {level:g}% interval", level=100 * level)
