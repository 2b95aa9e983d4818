"""Figures for models that predict numbers."""

import numpy as np
from matplotlib.axes import Axes

from .._checks.arrays import Data, as_numbers, weighted_rows
from .._checks.pairing import rows_by_position
from .._language import tr
from .._metrics.regression import mean_absolute_error, root_mean_squared_error
from ._models import by_name, legend_of
from ._style import MODELS, REFERENCE_LINE, drawing_on

_MARKERS = ("o", "^", "s", "D", "v")  # so that colour is never the only cue
_MAX_VECTOR_POINTS = 5_000


@rows_by_position
def residuals(
    y_true: Data, y_pred: Data, *, sample_weight: Data = None, ax: Axes | None = None
) -> Axes:
    """Draw each row's residual, truth minus prediction, against its prediction.

    Points above the line were predicted too low. ``y_pred`` is one model's predictions,
    ``{name: predictions}``, or a DataFrame with a column a model. Heavier rows get larger
    markers, and rows of weight 0 are left out.

    >>> from evalbook import plots
    >>> ax = plots.residuals([10, 20, 30], {"a": [12, 18, 33], "b": [20, 20, 20]})
    """
    models = []
    for name, predictions in by_name(y_pred):
        mae = mean_absolute_error(y_true, predictions, sample_weight=sample_weight)
        rmse = root_mean_squared_error(y_true, predictions, sample_weight=sample_weight)
        columns = as_numbers(y_true, "y_true"), as_numbers(predictions, "y_pred")
        label = tr("{} (MAE {}, RMSE {})").format(name, _short(mae), _short(rmse))
        models.append((label, weighted_rows(sample_weight, *columns)))
    with drawing_on(ax) as ax:
        if not any(line.get_gid() == "reference" for line in ax.lines):
            ax.axhline(0, gid="reference", **REFERENCE_LINE)
        for label, (truth, predicted, weights) in models:
            index = sum(points.get_gid() == "model" for points in ax.collections)
            ax.scatter(
                predicted,
                truth - predicted,
                s=22 if weights is None else np.clip(22 * weights / weights.mean(), 3, 200),
                color=MODELS[index % len(MODELS)],
                marker=_MARKERS[index % len(_MARKERS)],
                alpha=0.6,
                linewidth=0,
                label=label,
                gid="model",
                rasterized=len(truth) > _MAX_VECTOR_POINTS,
            )
        ax.set(xlabel=tr("Prediction"), ylabel=tr("Residual (truth − prediction)"))
        _legend_above(ax)
    return ax


def _short(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e7 else f"{value:#.3g}"


def _legend_above(ax: Axes) -> None:
    """Above the Axes, since inside them it could hide the very outlier that matters."""
    clouds = [points for points in ax.collections if points.get_gid() == "model"]
    legend_of(ax, clouds, loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)
