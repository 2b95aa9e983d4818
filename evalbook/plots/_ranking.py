"""A figure for a ranked list."""

import numpy as np
from matplotlib.axes import Axes

from .._checks.arrays import Data
from .._language import tr
from .._metrics._packing import one_query
from .._metrics.ranking import Gain, dcg_at_k, discounted_gains, gains, ndcg_at_k
from ._style import INK, MUTED, POSITIVE, drawing_on, name_ticks

_MAX_DRAWN_DOCUMENTS = 50
_MAX_ID_LENGTH = 24


def ranked_list(
    judgments: Data,
    ranking: Data,
    *,
    k: int | None = None,
    gain: Gain = "linear",
    ax: Axes | None = None,
) -> Axes:
    """Draw each document's gain, what the discount leaves of it, and what the ideal list earns.

    The solid bars add up to the DCG and the ticks to the ideal DCG, so the figure runs on past
    a ranking that is shorter than the ideal one. The arguments are those of ``ndcg_at_k``.

    >>> from evalbook import plots
    >>> ax = plots.ranked_list({"a": 1, "c": 3, "z": 2}, ["a", "b", "c"], k=3)
    """
    lists, cutoff = one_query(judgments, ranking, k)
    top, ideal = lists.top(cutoff), lists.ideal(cutoff)
    ideal = ideal.where(ideal.grade > 0)
    rows = max(len(top.rank), len(ideal.rank), 1)
    if rows > _MAX_DRAWN_DOCUMENTS:
        raise ValueError(
            f"{rows} places are too many to read in a figure. "
            f"Choose up to {_MAX_DRAWN_DOCUMENTS} with k=."
        )
    whole, kept = gains(top.grade, gain), discounted_gains(top, gain)
    best = discounted_gains(ideal, gain)
    names = [_shortened(str(document)) for document in lists.ids[0]]
    names += [tr("(empty)")] * (rows - len(names))
    at = "" if k is None else f"@{int(cutoff)}"
    dcg = dcg_at_k(judgments, ranking, k=k, gain=gain)
    ndcg = ndcg_at_k(judgments, ranking, k=k, gain=gain)
    with drawing_on(ax, (4.6, 1.5 + 0.27 * rows)) as ax:
        pale = ax.barh(top.rank - 1, whole, 0.7, color=POSITIVE, alpha=0.22)
        solid = ax.barh(top.rank - 1, kept, 0.7, color=POSITIVE)
        (ticks,) = ax.plot(best, ideal.rank - 1, "|", color=INK, markersize=13, markeredgewidth=2)
        for row in np.flatnonzero(whole == 0).tolist():
            ax.annotate("0", (0, row), (4, 0), "data", "offset points", va="center", color=MUTED)
        name_ticks(
            ax.yaxis, [tr("{}. {}").format(rank, name) for rank, name in enumerate(names, 1)]
        )
        ax.tick_params(axis="y", length=0)
        ax.set(xlim=(0, 1.05 * best.max(initial=0) or 1), ylim=(rows - 0.4, -0.6))
        ax.set_xlabel(tr("Linear gain") if gain == "linear" else tr("Exponential gain"))
        ax.set_title(f"DCG{at} {dcg:.3g}, NDCG{at} {ndcg:.3f}", pad=24)
        ax.legend(
            [pale, solid, ticks],
            [tr("gain"), tr("discounted"), tr("ideal list")],
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=3,
            borderaxespad=0,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1,
        )
    return ax


def _shortened(name: str) -> str:
    """Long ids, such as addresses, often differ only at one end, so keep both."""
    half = _MAX_ID_LENGTH // 2
    return name if len(name) <= _MAX_ID_LENGTH else f"{name[: half - 1]}…{name[-half:]}"
