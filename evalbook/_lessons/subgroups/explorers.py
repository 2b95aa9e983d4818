"""Explorers for the lesson on subgroups and shift."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes

from ... import accuracy_score, datasets, precision_score, recall_score, roc_auc_score
from ..._checks.arrays import Array
from ..._language import tr
from ...explore import Choice, Explorer, Panel, Slider
from ...explore._draw import boxes, dot, label, reference_line
from ...plots._style import FAINT, MODELS, MUTED

SEPARATION, NORMAL = 1.5, NormalDist()
RATES = ("FPR", "FNR", tr("precision"))
METRICS = ("AUC", "TPR", "FPR", tr("prec."), tr("acc."))
CHANGES = (tr("label shift"), tr("covariate shift"), tr("label noise"))


def _rates(prevalence: float, threshold: float) -> tuple[float, float, float]:
    """FPR, FNR and precision of calibrated risks, when the classes are two unit bell curves."""
    evidence = math.log(threshold / (1 - threshold) * (1 - prevalence) / prevalence)
    cut = evidence / SEPARATION + SEPARATION / 2
    fpr, fnr = NORMAL.cdf(-cut), NORMAL.cdf(cut - SEPARATION)
    caught = prevalence * (1 - fnr)
    return fpr, fnr, caught / (caught + (1 - prevalence) * fpr)


def gaps() -> Explorer:
    first = _rates(0.2, 0.2)

    def place(threshold: float, prevalence: float) -> tuple[float, float]:
        fpr, fnr, _ = _rates(prevalence, threshold)
        return fpr, 1 - fnr

    def draw_curve(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Both groups share one ROC curve"), xlim=(0, 1), ylim=(0, 1.03))
        ax.set(xlabel=tr("False positive rate"), ylabel=tr("True positive rate"))
        cuts = np.linspace(-4, 5.5, 80)
        fpr, tpr = ([NORMAL.cdf(mean - cut) for cut in cuts] for mean in (0, SEPARATION))
        ax.plot(fpr, tpr, color=MUTED, linewidth=1.2)
        ax.plot(*place(0.2, 0.2), "s", color=MODELS[0], markersize=12)
        label(ax, 0.95, 0.2, tr("■ group 1"), MODELS[0], ha="right")
        label(ax, 0.95, 0.1, tr("● group 2"), MODELS[1], ha="right")
        return lambda threshold, prevalence: dot(ax, *place(threshold, prevalence), MODELS[1])

    def draw_rates(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Group 1, then group 2"), xlim=(-0.55, 2.55), ylim=(0, 1.08))
        ax.set_xticks(range(3), RATES)
        ax.yaxis.set_major_formatter("{x:.0%}")

        def bars(rates: tuple[float, ...], left: float, colour: str) -> None:
            boxes(ax, [(x + left, 0, 0.4, rate) for x, rate in enumerate(rates)], colour)
            for x, rate in enumerate(rates):
                label(ax, x + left + 0.2, rate + 0.05, f"{rate:.0%}", ha="center", size=9)

        bars(first, -0.43, MODELS[0])
        return lambda threshold, prevalence: bars(_rates(prevalence, threshold), 0.03, MODELS[1])

    def readout(threshold: float, prevalence: float) -> str:
        rows = zip(RATES, _rates(prevalence, threshold), first, strict=True)
        parts = [
            tr("{name} {two:.0%} against {one:.0%}", name=name, two=two, one=one)
            for name, two, one in rows
        ]
        return tr("Group 2 against group 1: {rates}.", rates=tr(", ").join(parts))

    return Explorer(
        tr("Close one gap, and watch the others (made-up groups)"),
        controls=[
            Slider(
                "threshold",
                np.arange(1, 15) / 20,
                label=tr("Group 2's threshold"),
                default=0.2,
                format="{:.0%}",
            ),
            Slider(
                "prevalence",
                [0.1, 0.2, 0.3, 0.4, 0.5],
                label=tr("Group 2's prevalence"),
                default=0.4,
                format="{:.0%}",
            ),
        ],
        panels=[
            Panel(
                draw_curve, alt=tr("One ROC curve, with a mark for each group on it."), drag=place
            ),
            Panel(draw_rates, alt=tr("Bars of the two error rates and precision, for each group.")),
        ],
        readout=readout,
    )


def shift() -> Explorer:
    loans = datasets.load("credit")
    # Each loan twice: with its own label, and then with the opposite one.
    bad, risk = np.r_[loans.bad, 1 - loans.bad], np.tile(loans.risk, 2)
    flag = risk >= 0.5
    targets = {
        "label shift": (loans.bad.to_numpy() == 1, 0.05, tr("{share:.0%} bad loans")),
        "covariate shift": (
            loans.months.to_numpy() > 24,
            0.9,
            tr("{share:.0%} loans over 24 months"),
        ),
    }

    def changed(change: str, amount: float) -> tuple[Array, str]:
        if change not in targets:
            noise = 0.2 * amount
            weight = np.repeat([1 - noise, noise], len(loans))
            return weight, tr("{noise:.0%} wrong labels", noise=noise)
        rows, end, caption = targets[change]
        start = rows.mean()
        share = start + amount * (end - start)
        weight = np.where(rows, share / start, (1 - share) / (1 - start))
        return np.r_[weight, np.zeros(len(loans))], caption.format(share=share)

    def scores(change: str, amount: float) -> list[float]:
        weight, _ = changed(change, amount)
        return [
            roc_auc_score(bad, risk, sample_weight=weight),
            float(recall_score(bad, flag, sample_weight=weight)),
            1 - float(recall_score(1 - bad, ~flag, sample_weight=weight)),
            float(precision_score(bad, flag, sample_weight=weight)),
            accuracy_score(bad, flag, sample_weight=weight),
        ]

    def draw_scores(ax: Axes) -> Callable[..., None]:
        ax.set(xlim=(-0.6, 4.6), ylim=(0, 1), xlabel=tr("Grey bars: before the change"))
        ax.set_xticks(range(5), METRICS)
        before = scores(CHANGES[0], 0)
        boxes(ax, [(x - 0.42, 0, 0.84, score) for x, score in enumerate(before)], FAINT)

        def update(change: str, amount: float) -> None:
            now = scores(change, amount)
            boxes(ax, [(x - 0.22, 0, 0.44, score) for x, score in enumerate(now)], MODELS[0])
            for x, score in enumerate(now):
                label(ax, x, score + 0.04, f"{score:.2f}", ha="center")
            ax.set_title(changed(change, amount)[1])

        return update

    def draw_calibration(ax: Axes) -> Callable[..., None]:
        ax.set(
            title=tr("Calibration"), xlabel=tr("Mean risk given"), ylabel=tr("Share labelled bad")
        )
        ax.set(xlim=(0, 0.8), ylim=(0, 0.8))
        reference_line(ax, [0, 0.8], [0, 0.8])
        bins = np.digitize(risk, [0.15, 0.3, 0.5])

        def update(change: str, amount: float) -> None:
            weight, _ = changed(change, amount)
            x, y = (np.bincount(bins, weight * v) / np.bincount(bins, weight) for v in (risk, bad))
            ax.plot(x, y, "o-", color=MODELS[0])

        return update

    def readout(change: str, amount: float) -> str:
        auc, tpr, fpr, precision, accuracy = scores(change, amount)
        return tr(
            "With {mix}: AUC {auc:.2f}, TPR {tpr:.2f}, FPR {fpr:.2f}, "
            "precision {precision:.2f}, accuracy {accuracy:.2f}.",
            mix=changed(change, amount)[1],
            auc=auc,
            tpr=tpr,
            fpr=fpr,
            precision=precision,
            accuracy=accuracy,
        )

    return Explorer(
        tr("Same model, different rows"),
        controls=[
            Choice("change", CHANGES, label=tr("Change")),
            Slider("amount", np.arange(6) / 5, label=tr("How far"), format="{:.0%}", play=True),
        ],
        panels=[
            Panel(
                draw_scores, alt=tr("Five metrics as bars, in front of their values at the start.")
            ),
            Panel(
                draw_calibration, alt=tr("The share of bad loans against the risk, in four bands.")
            ),
        ],
        readout=readout,
    )


EXPLORERS = {"subgroups/gaps": gaps, "subgroups/shift": shift}
