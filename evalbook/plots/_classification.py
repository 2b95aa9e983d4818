"""Figures for classifiers."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba

from .._checks.arrays import Data, weighted_rows
from .._checks.class_columns import as_scored_rows
from .._checks.labels import as_label_pair, as_labels, as_positives
from .._checks.options import as_number
from .._language import tr
from .._metrics import confusion, cost, curves, probability, scores
from ._models import by_name, legend_of
from ._style import INK, MODELS, MUTED, PAPER, REFERENCE_LINE, drawing_on, model_style, name_ticks

_MAX_DRAWN_CLASSES = 30


def confusion_matrix(
    y_true: Data,
    y_pred: Data,
    *,
    labels: Data = None,
    sample_weight: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the counts, truth down and prediction across. Shading is the share of each true class.

    >>> from evalbook import plots
    >>> ax = plots.confusion_matrix(["cat", "cat", "dog"], ["cat", "dog", "dog"])
    """
    classes = (
        np.union1d(*as_label_pair(y_true, y_pred))
        if labels is None
        else as_labels(labels, "labels")
    )
    k = len(classes)
    if k > _MAX_DRAWN_CLASSES:
        raise ValueError(
            f"{k} classes are too many to read in a figure. "
            f"Choose up to {_MAX_DRAWN_CLASSES} with labels=[...]."
        )
    counts = confusion.confusion_matrix(y_true, y_pred, labels=classes, sample_weight=sample_weight)
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, 1)
    side = max(3.2, 1 + 0.38 * k)
    with drawing_on(ax, (side + 0.3, side)) as ax:
        shades = LinearSegmentedColormap.from_list("", [to_rgba(MODELS[0], a) for a in (0.04, 0.6)])
        edges = np.arange(k + 1) - 0.5
        ax.pcolormesh(edges, edges, shares, cmap=shades, vmin=0, vmax=1, edgecolor=PAPER)
        for (row, column), count in np.ndenumerate(counts):
            text = f"{count:,.0f}" if count == round(count) or count >= 100 else f"{count:.3g}"
            look: dict[str, Any] = {"color": INK if count else MUTED, "size": 12 if k <= 4 else 9}
            ax.text(column, row, text, ha="center", va="center", **look)
        crowded = k * max(len(str(name)) for name in classes) > 9 * side
        name_ticks(ax.xaxis, classes, rotation=90 if crowded else 0)
        name_ticks(ax.yaxis, classes)
        ax.set(xlabel=tr("Predicted"), ylabel=tr("Truth"), ylim=(k - 0.5, -0.5), aspect="equal")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return ax


def roc_curve(
    y_true: Data,
    y_score: Data,
    *,
    threshold: float | None = None,
    pos_label: Any = None,
    sample_weight: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw ROC curves over the chance line, with a dot at ``threshold``.

    ``y_score`` is one model's scores, ``{name: scores}``, or a DataFrame with a column a model.

    >>> from evalbook import plots
    >>> ax = plots.roc_curve([1, 0, 1, 0], {"a": [4, 3, 2, 1], "b": [4, 1, 3, 2]}, threshold=3)
    """
    options = {"pos_label": pos_label, "sample_weight": sample_weight}
    models = {
        name: (score, curves.roc_curve(y_true, score, **options))
        for name, score in by_name(y_score)
    }
    with drawing_on(ax) as ax:
        for name, (score, curve) in models.items():
            area = scores.roc_auc_score(y_true, score, **options)
            label = tr("{name} (AUC {area:.3f})", name=name, area=area)
            style = _draw_model(ax, curve.fpr, curve.tpr, label)
            if threshold is not None:
                at = np.count_nonzero(curve.thresholds[1:] >= as_number(threshold, "threshold"))
                _mark(ax, curve.fpr[at], curve.tpr[at], style)
        _reference(ax, [0, 1], [0, 1], tr("chance"))
        _finish(ax, tr("False positive rate"), tr("True positive rate"), "lower right", threshold)
        ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    return ax


def precision_recall_curve(
    y_true: Data,
    y_score: Data,
    *,
    threshold: float | None = None,
    pos_label: Any = None,
    sample_weight: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the steps that average precision sums, over the chance line at the prevalence.

    ``y_score`` and ``threshold`` are as in ``roc_curve``.

    >>> from evalbook import plots
    >>> ax = plots.precision_recall_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.2])
    """
    options = {"pos_label": pos_label, "sample_weight": sample_weight}
    models = {
        name: (score, curves.precision_recall_curve(y_true, score, **options))
        for name, score in by_name(y_score)
    }
    is_positive, weights = weighted_rows(sample_weight, as_positives(y_true, pos_label))
    with drawing_on(ax) as ax:
        for name, (score, (precision, recall, thresholds)) in models.items():
            label = f"{name} (AP {scores.average_precision_score(y_true, score, **options):.3f})"
            # The closing point, precision 1 at recall 0, was never measured: leave it out.
            measured = np.append(precision[:-1], precision[-2])
            style = _draw_model(ax, recall, measured, label, drawstyle="steps-post")
            if threshold is not None:
                at = np.searchsorted(thresholds, as_number(threshold, "threshold"))
                if at < len(thresholds):
                    _mark(ax, recall[at], precision[at], style)
        _reference(ax, [0, 1], [np.average(is_positive, weights=weights)] * 2, tr("chance"))
        _finish(ax, tr("Recall"), tr("Precision"), "best", threshold)
        ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    return ax


def cost_curve(
    y_true: Data,
    y_score: Data,
    *,
    threshold: float | None = None,
    pos_label: Any = None,
    sample_weight: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each model's lower envelope under that of the two rules that need no model.

    ``y_score`` is as in ``roc_curve``. A ``threshold`` is a thin straight line.

    >>> from evalbook import plots
    >>> ax = plots.cost_curve([1, 0, 1, 0], [0.9, 0.7, 0.6, 0.2])
    """
    options = {"pos_label": pos_label, "sample_weight": sample_weight}
    models = {
        name: (score, cost.cost_curve(y_true, score, **options)) for name, score in by_name(y_score)
    }
    with drawing_on(ax) as ax:
        for name, (score, curve) in models.items():
            label = tr("{name} (area {area:.3f})", name=name, area=curve.area)
            style = _draw_model(ax, curve.probability_cost, curve.normalized_cost, label)
            if threshold is not None:
                truth, score = as_scored_rows(y_true, score, pos_label)
                flagged = score >= as_number(threshold, "threshold")
                fpr = confusion.false_positive_rate(truth, flagged, sample_weight=sample_weight)
                fnr = confusion.false_negative_rate(truth, flagged, sample_weight=sample_weight)
                ax.plot([0, 1], [fpr, fnr], color=style["color"], linewidth=0.8)
        if threshold is not None:
            _reference(
                ax, [], [], tr("threshold {at:g}", at=threshold), linestyle="-", linewidth=0.8
            )
        _reference(ax, [0, 0.5, 1], [0, 0.5, 0], tr("no model"))
        _finish(ax, tr("Probability cost"), tr("Normalised cost"), "upper left")
        ax.set(xlim=(0, 1), ylim=(0, 0.7))
    return ax


def calibration_curve(
    y_true: Data,
    y_proba: Data,
    *,
    n_bins: int = 5,
    strategy: Literal["uniform", "quantile"] = "uniform",
    pos_label: Any = None,
    sample_weight: Data = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the share of positives against the predicted probability, bin by bin.

    ``y_proba`` is one model's probabilities, ``{name: probabilities}``, or a DataFrame.

    >>> from evalbook import plots
    >>> ax = plots.calibration_curve([0, 1, 1, 1], [0.2, 0.4, 0.7, 0.9], n_bins=2)
    """
    options = {
        "n_bins": n_bins,
        "strategy": strategy,
        "pos_label": pos_label,
        "sample_weight": sample_weight,
    }
    models = {
        name: probability.calibration_curve(y_true, proba, **options)
        for name, proba in by_name(y_proba)
    }
    with drawing_on(ax) as ax:
        for name, curve in models.items():
            _draw_model(ax, curve.prob_pred, curve.prob_true, name, marker="o", markersize=4)
        top = 1.05 * max(
            np.max(line.get_xydata()) for line in ax.lines if line.get_gid() == "model"
        )
        _reference(ax, [0, 1], [0, 1], tr("calibrated"))
        _finish(ax, tr("Predicted probability"), tr("Share that were positive"), "best")
        top = top or 1
        ax.set(xlim=(-0.02 * top, top), ylim=(-0.02 * top, top))
    return ax


def _draw_model(ax: Axes, x: Data, y: Data, label: str, **look: Any) -> dict[str, Any]:
    """Draw a curve in the next model's style, so that repeated calls on one Axes differ."""
    style = model_style(sum(line.get_gid() == "model" for line in ax.lines))
    ax.plot(x, y, label=label, gid="model", linewidth=1.7, **style, **look)
    return style


def _mark(ax: Axes, x: float, y: float, style: dict[str, Any]) -> None:
    ax.plot(x, y, "o", color=style["color"], markersize=8, markeredgecolor=PAPER, zorder=3)


def _reference(ax: Axes, x: Data, y: Data, label: str, **look: Any) -> None:
    if not any(line.get_gid() == "reference" and line.get_label() == label for line in ax.lines):
        ax.plot(x, y, label=label, gid="reference", zorder=1, **(REFERENCE_LINE | look))


def _finish(
    ax: Axes, xlabel: str, ylabel: str, corner: Any, threshold: float | None = None
) -> None:
    if threshold is not None:
        _reference(ax, [], [], tr("threshold {at:g}", at=threshold), marker="o", linestyle="")
    ax.set(xlabel=xlabel, ylabel=ylabel)
    lines = [line for kind in ("model", "reference") for line in ax.lines if line.get_gid() == kind]
    legend_of(ax, lines, loc=corner)
