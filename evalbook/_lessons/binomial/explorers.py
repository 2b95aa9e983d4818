"""Explorers for the lesson on testing one model's error rate."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from scipy import stats

from ... import binomial_test, datasets, one_sample_t_test, wilson_interval
from ..._checks.arrays import Array
from ..._language import tr
from ...explore import Choice, Explorer, Panel, Slider
from ...explore._draw import dot, label, reference_line
from ...plots._style import INK, MODELS, MUTED, PAPER, POSITIVE

PROMISE, ALPHA = 0.05, 0.05
SIZES = [50, 100, 200, 400, 800, 1600, 3200]


@functools.cache
def _critical_count(n: int) -> int:
    return binomial_test(0, n, error_rate=PROMISE, alternative="greater").critical_high or n + 1


@functools.cache
def _rejection_chance(n: int, error: float) -> float:
    """The chance of reaching the critical count is that count's p-value under this error."""
    return binomial_test(_critical_count(n), n, error_rate=error, alternative="greater").pvalue


def _draw_two_worlds(ax: Axes) -> Callable[..., None]:
    widest = 0.2
    ax.set(title=tr("What a tasting could find"), xlabel=tr("Test error"), xlim=(-0.012, widest))
    ax.set(ylim=(0, 2.95), yticks=[], xticks=np.linspace(0, widest, 5))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.spines["left"].set_visible(False)
    ax.axhline(1.4, color=MUTED, linewidth=0.8)

    def update(n: int, error: float) -> None:
        counts, critical = np.arange(int(widest * n) + 1), _critical_count(n)
        edges = (np.arange(len(counts) + 1) - 0.5) / n
        tallest = stats.binom.pmf(counts, n, PROMISE).max()
        for floor, rate, outcome in ((1.4, PROMISE, tr("false alarms")), (0, error, tr("power"))):
            tops = floor + stats.binom.pmf(counts, n, rate) / tallest
            look: dict[str, Any] = {"baseline": floor, "fill": True, "linewidth": 0}
            ax.stairs(tops[:critical], edges[: critical + 1], color=MUTED, alpha=0.35, **look)
            ax.stairs(tops[critical:], edges[critical:], color=POSITIVE, **look)
            heading = tr("true error {rate:.0%}", rate=rate)
            label(ax, widest, floor + 1.05, heading, ha="right", weight="bold")
            found = tr("{outcome} {chance:.1%}", outcome=outcome, chance=_rejection_chance(n, rate))
            label(ax, widest, floor + 0.82, found, POSITIVE, ha="right")
        ax.axvline(edges[critical], color=INK, linewidth=1.2)
        label(ax, edges[critical] + 0.003, 2.82, tr("reject →"))

    return update


def _draw_power_curve(ax: Axes) -> Callable[..., None]:
    ax.set(
        title=tr("Power"),
        xlabel=tr("Bottles tasted"),
        xlim=(-0.3, len(SIZES) - 0.7),
        ylim=(0, 1.04),
    )
    ax.set_xticks(range(len(SIZES)), map(str, SIZES))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    reference_line(ax, [-1, len(SIZES)], [0.8, 0.8])
    label(ax, -0.2, 0.85, tr("a usual aim"), MUTED)

    def update(n: int, error: float) -> None:
        ax.plot([_rejection_chance(size, error) for size in SIZES if size <= n], color=POSITIVE)
        dot(ax, SIZES.index(n), _rejection_chance(n, error))

    return update


def power() -> Explorer:
    def readout(n: int, error: float) -> str:
        return tr(
            "Reject at {critical} or more errors in {n:,}. That accuses an honest "
            "supplier {alarms:.1%} of the time. If the true error is "
            "{error:.0%}, it notices {power:.1%} of the time.",
            critical=_critical_count(n),
            n=n,
            alarms=_rejection_chance(n, PROMISE),
            error=error,
            power=_rejection_chance(n, error),
        )

    errors = [0.06, 0.07, 0.08, 0.09, 0.1, 0.12]
    return Explorer(
        tr("Would the test notice a broken promise?"),
        controls=[
            Slider(
                "n",
                SIZES,
                label=tr("Bottles tasted"),
                default=200,
                format="{:,}",
                play=True,
                on_paper=400,
            ),
            Slider("error", errors, label=tr("True error"), default=0.07, format="{:.0%}"),
        ],
        panels=[
            Panel(
                _draw_two_worlds,
                alt=tr(
                    "The test errors to expect if the promise holds, above those to expect if it "
                    "is broken. One line cuts both, and what lies beyond it is shaded."
                ),
                drag=lambda error: (error, None),
            ),
            Panel(
                _draw_power_curve,
                alt=tr("Power against bottles tasted, up to the chosen number."),
                drag=lambda n: (SIZES.index(n), None),
            ),
        ],
        readout=readout,
    )


def coverage() -> Explorer:
    sizes, truth, tastings = [50, 100, 200, 400, 800], 0.07, 100
    rng = np.random.default_rng(0)
    errors = {n: rng.binomial(n, truth, tastings) for n in sizes}

    @functools.cache
    def limits(n: int) -> Array:
        """The interval for each possible count."""
        return np.array([(i.low, i.high) for i in (wilson_interval(k, n) for k in range(n + 1))])

    def holds(n: int) -> Array:
        return (limits(n)[:, 0] <= truth) & (truth <= limits(n)[:, 1])

    def miss_chance(n: int) -> float:
        return float(stats.binom.pmf(np.arange(n + 1), n, truth) @ ~holds(n))

    def draw_tastings(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("A hundred simulated tastings"), ylabel=tr("Error rate"), xticks=[])
        ax.set(xlim=(-2, tastings + 15), ylim=(-0.005, 0.35), yticks=[0, 0.1, 0.2, 0.3])
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.plot([-1, tastings], [truth, truth], color=INK, linewidth=1.2, zorder=3)
        label(ax, tastings + 1.5, truth, tr("truth"))

        def update(n: int) -> None:
            for held, colour in ((True, MUTED), (False, POSITIVE)):
                (chosen,) = np.nonzero(holds(n)[errors[n]] == held)
                counts = errors[n][chosen]
                ax.vlines(
                    chosen, *limits(n)[counts].T, color=colour, linewidth=0.7 if held else 1.6
                )
                ax.plot(chosen, counts / n, "o", color=colour, markersize=2 if held else 3.5)

        return update

    def draw_long_run(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Misses in the long run (exact)"), xlabel=tr("Bottles tasted"))
        ax.set(xlim=(-0.6, len(sizes) - 0.4), ylim=(0, 0.06))
        ax.set_xticks(range(len(sizes)), map(str, sizes))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        reference_line(ax, [-0.6, len(sizes)], [ALPHA, ALPHA])
        label(ax, -0.5, ALPHA + 0.004, tr("one in twenty"), MUTED)

        def update(n: int) -> None:
            for place, size in enumerate(sizes[: sizes.index(n) + 1]):
                chance = miss_chance(size)
                ax.bar(place, chance, 0.6, color=POSITIVE, alpha=1 if size == n else 0.35)
                label(ax, place, chance + 0.0025, f"{chance:.1%}", ha="center")

        return update

    def readout(n: int) -> str:
        width = np.diff(limits(n)[errors[n]]).mean()
        return tr(
            "With {n} bottles the intervals are {points:.1f} points wide on average, and in "
            "the long run {chance:.1%} of them miss the true {truth:.0%}. "
            "Of these {tastings}, {missed} happened to.",
            n=n,
            points=100 * width,
            chance=miss_chance(n),
            truth=truth,
            tastings=tastings,
            missed=np.sum(~holds(n)[errors[n]]),
        )

    return Explorer(
        tr("The truth stays still and the intervals move"),
        controls=[
            Slider("n", sizes, label=tr("Bottles tasted"), default=50, play=True, on_paper=200)
        ],
        panels=[
            Panel(
                draw_tastings,
                alt=tr(
                    "A hundred intervals scattered around the true error rate. The few that miss "
                    "are orange."
                ),
                size=(4.2, 2.8),
            ),
            Panel(
                draw_long_run,
                alt=tr(
                    "The exact chance that an interval misses, as a bar for each size of tasting "
                    "up to the chosen one, against a line at one in twenty."
                ),
                size=(3.3, 2.8),
                drag=lambda n: (sizes.index(n), None),
            ),
        ],
        readout=readout,
    )


def resplit() -> Explorer:
    table = datasets.load("repeated_holdouts")
    truth, repeats, shown = float(table.true_error[0]), [3, 5, 10, 20, 30], 12
    start = 10
    designs = {"fresh": tr("fresh wines each time"), "resplit": tr("the same wines, re-split")}
    rates = {d: rows.filter(like="errors_").to_numpy() / 100 for d, rows in table.groupby("design")}

    @functools.cache
    def rejected(design: str, k: int) -> Array:
        # Equal error rates have no spread, so the test has no answer and raises no alarm.
        return np.array(
            [
                np.ptp(study) > 0 and one_sample_t_test(study, error_rate=truth).pvalue <= ALPHA
                for study in rates[design][:, :k]
            ]
        )

    def draw_studies(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Twelve studies"), xlabel=tr("Test errors (dots) and their mean (diamond)"))
        ax.set(xlim=(0.1, 0.5), ylim=(shown - 0.4, -1.6), yticks=[], xticks=np.arange(1, 6) / 10)
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.spines["left"].set_visible(False)
        ax.plot([truth, truth], [-0.6, shown], color=INK, linewidth=1.2)
        label(ax, truth, -1.1, tr("true error"), ha="center")

        def update(design: str, k: int) -> None:
            for row, study in enumerate(rates[design][:shown, :k]):
                alarm = rejected(design, k)[row]
                colour = POSITIVE if alarm else MUTED
                ax.plot(study, [row] * k, "o", color=colour, alpha=0.3, markersize=4, mew=0)
                ax.plot(study.mean(), row, "D", color=colour, markersize=7, markeredgecolor=PAPER)
                if alarm:
                    label(ax, 0.5, row, tr("rejects"), POSITIVE, ha="right", size=8.5)

        return update

    def draw_alarms(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("False alarms in 500 studies"), xlabel=tr("Hold-outs in a study"))
        ax.set(xlim=(0, 34), ylim=(0, 0.7), xticks=repeats)
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        reference_line(ax, [0, 34], [ALPHA, ALPHA])
        looks = {"fresh": (tr("fresh"), MUTED), "resplit": (tr("re-split"), MODELS[3])}

        def update(design: str, k: int) -> None:
            # The curves reach only as far as the reader has moved, who is asked to predict them.
            passed = [count for count in repeats if min(k, start) <= count <= max(k, start)]
            for each, (name, colour) in looks.items():
                alarms = [rejected(each, count).mean() for count in passed]
                ax.plot(passed, alarms, "o-", color=colour, markersize=4)
                label(ax, passed[-1], alarms[-1] + 0.055, name, colour, ha="center")
            dot(ax, k, rejected(design, k).mean())

        return update

    def readout(design: str, k: int) -> str:
        return tr(
            "With {k} hold-outs on {design}, the t test rejects a true claim in "
            "{alarms:.1%} of studies. It should be about {alpha:.0%}.",
            k=k,
            design=designs[design],
            alarms=rejected(design, k).mean(),
            alpha=ALPHA,
        )

    return Explorer(
        tr("Fresh wines, or the same ones shuffled?"),
        controls=[
            Choice(
                "design", designs, label=tr("Data"), default="resplit", format=designs.__getitem__
            ),
            Slider("k", repeats, label=tr("Hold-outs"), default=start, on_paper=30),
        ],
        panels=[
            Panel(
                draw_studies,
                alt=tr(
                    "Twelve rows of test errors. Fresh ones centre on the true error; re-split "
                    "ones centre on their own data set's luck."
                ),
            ),
            Panel(
                draw_alarms,
                alt=tr(
                    "False alarms with fresh and with re-split data, from ten hold-outs to the "
                    "chosen number, against a line at 5%."
                ),
                drag=lambda k: (k, None),
            ),
        ],
        readout=readout,
    )


EXPLORERS = {"binomial/power": power, "binomial/coverage": coverage, "binomial/resplit": resplit}
