"""Explorers for the lesson on choosing a model and scoring the choice."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ... import datasets
from ..._checks.arrays import Array
from ..._language import tr
from ...explore import Choice, Explorer, Panel, Slider
from ...explore._draw import boxes, dot, label, reference_line
from ...plots._style import FAINT, INK, MODELS, MUTED

TRAINING, TEST, VALIDATION = MODELS[4], MODELS[3], MODELS[2]


def curse() -> Explorer:
    table = datasets.load("tuning")
    counts = table.tried.unique().tolist()
    lines = (
        ("best", tr("— winner's own score"), VALIDATION, "-"),
        ("nested", tr("- - nested"), TEST, "--"),
        ("fresh", tr("··· on other loans"), INK, ":"),
    )

    def up_to(tried: int, rows: int, labels: str) -> pd.DataFrame:
        return table[(table.tried <= tried) & (table.rows == rows) & (table.labels == labels)]

    def draw(ax: Axes) -> Callable[..., None]:
        ax.set(
            title=tr("Mean of 200 studies"), xlabel=tr("Settings tried (log scale)"), ylabel="AUC"
        )
        ax.set(xscale="log", xlim=(0.85, 75), ylim=(0.46, 0.86))
        ax.set_xticks(counts, [str(count) for count in counts])
        ax.set_yticks([0.5, 0.6, 0.7, 0.8])
        ax.minorticks_off()
        for place, (_, name, colour, _) in enumerate(lines):
            label(ax, 0.95, 0.845 - 0.028 * place, name, colour)

        def update(tried: int, rows: int, labels: str) -> None:
            shown = up_to(tried, rows, labels)
            ax.fill_between(
                shown.tried, shown.fresh, shown.best, color=VALIDATION, alpha=0.15, linewidth=0
            )
            for column, _, colour, style in lines:
                ax.plot(shown.tried, shown[column], style, color=colour)
                dot(ax, tried, shown[column].iloc[-1], colour, markersize=6)

        return update

    def readout(tried: int, rows: int, labels: str) -> str:
        last = up_to(tried, rows, labels).iloc[-1]
        return tr(
            "Best of {tried} on {rows} loans, {labels} labels: the winner scores {best:.3f}, "
            "nested cross-validation says {nested:.3f}, and other loans say {fresh:.3f}.",
            tried=tried,
            rows=rows,
            labels=labels,
            best=last.best,
            nested=last.nested,
            fresh=last.fresh,
        )

    return Explorer(
        tr("What the winner promises, and what it delivers"),
        controls=[
            Slider("tried", counts, label=tr("Settings tried"), default=1, play=True),
            Slider("rows", table.rows.unique().tolist(), label=tr("Loans"), default=120),
            Choice("labels", [tr("real"), tr("shuffled")], label=tr("Labels")),
        ],
        panels=[
            Panel(
                draw,
                alt=tr(
                    "The winner's score climbs with the settings tried. The nested score stays "
                    "with the score on other loans."
                ),
                size=(4.2, 3.4),
                drag=lambda tried: (tried, None),
            )
        ],
        readout=readout,
    )


def nested() -> Explorer:
    rows, folds = 18, 3
    steps = range(1, folds * (folds + 1) + 1)

    def roles(step: int) -> Array:
        """Each outer turn is one line for each inner fold, and then one for the refit."""
        outer, inner = divmod(step - 1, folds + 1)
        test = np.arange(rows) // (rows // folds) == outer
        role = np.full(rows, "train", dtype="U8")
        if inner < folds:
            role[np.split(np.flatnonzero(~test), folds)[inner]] = "validate"
        role[test] = "locked" if inner < folds else "test"
        return role

    def draw(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("One column for each loan"), xlim=(-4.2, rows), ylim=(14.2, -1.6))
        ax.axis("off")
        label(ax, -4, -0.9, tr("■ train"), TRAINING)
        label(ax, 0.8, -0.9, tr("V validate"), VALIDATION)
        label(ax, 7.4, -0.9, tr("T test"), TEST)
        label(ax, 11.8, -0.9, tr("□ locked away"), MUTED)
        colours = {"train": TRAINING, "validate": VALIDATION, "test": TEST, "locked": FAINT}

        def update(step: int) -> None:
            for line in range(step, len(steps)):  # still to come
                middle_row = line + line // (folds + 1) + 0.42
                reference_line(ax, [0, rows], [middle_row, middle_row])
            for line in range(1, step + 1):
                outer, inner = divmod(line - 1, folds + 1)
                top, role = line - 1 + outer, roles(line)
                name = tr("choose") if inner < folds else tr("score")
                label(ax, -0.4, top + 0.4, name, INK if line == step else MUTED, ha="right", size=9)
                for kind, colour in colours.items():
                    columns = np.flatnonzero(role == kind).tolist()
                    lettered = kind in ("validate", "test")
                    cells = [(column, top, 0.88, 0.84) for column in columns]
                    boxes(ax, cells, colour, alpha=0.35 if lettered else 1)
                    for column in columns if lettered else ():
                        middle = column + 0.44, top + 0.46
                        ax.text(*middle, kind[0].upper(), ha="center", va="center", size=8.5)

        return update

    def readout(step: int) -> str:
        outer, inner = divmod(step - 1, folds + 1)
        trained = np.sum(roles(step) == "train")
        if inner < folds:
            return tr(
                "Outer turn {outer}, inner turn {inner}: train every setting on "
                "{trained} loans, and validate it on {validated}.",
                outer=outer + 1,
                inner=inner + 1,
                trained=trained,
                validated=np.sum(roles(step) == "validate"),
            )
        return tr(
            "Outer turn {outer}: train the winner on all {trained} loans, and test it on "
            "the {locked} that were locked away. Only this score is kept.",
            outer=outer + 1,
            trained=trained,
            locked=rows - trained,
        )

    return Explorer(
        tr("Nested cross-validation, step by step"),
        controls=[Slider("step", steps, label=tr("Step"), default=3, play=True)],
        panels=[
            Panel(
                draw,
                alt=tr(
                    "Eighteen loans in three outer folds. Each fold is locked away while the rest "
                    "choose a setting, and then tests the winner."
                ),
                size=(4.2, 3.4),
            )
        ],
        readout=readout,
    )


def bag() -> Explorer:
    rows, width = 50, 10
    picks = np.random.default_rng(0).integers(rows, size=rows)
    counts = np.array([np.bincount(picks[:draws], minlength=rows) for draws in range(rows + 1)])
    missed = np.mean(counts == 0, axis=1)
    expected = (1 - 1 / rows) ** np.arange(rows + 1)

    def draw_rows(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Times each row was drawn"), xlim=(0, width), ylim=(rows / width, 0))
        ax.axis("off")

        def update(draws: int) -> None:
            cells = [(row % width, row // width, 0.9, 0.9) for row in range(rows)]
            count = counts[draws]
            boxes(ax, [cells[row] for row in np.flatnonzero(count == 0)], FAINT)
            boxes(ax, [cells[row] for row in np.flatnonzero(count)], TRAINING, alpha=0.6)
            for row in np.flatnonzero(count):
                x, y = cells[row][:2]
                ax.text(x + 0.45, y + 0.47, str(count[row]), ha="center", va="center")

        return update

    def draw_share(ax: Axes) -> Callable[..., None]:
        ax.set(title=tr("Rows not yet drawn"), xlabel=tr("Draws"), ylabel=tr("Share of the rows"))
        ax.set(xlim=(0, rows + 1), ylim=(0, 1.02))
        label(ax, 2, 0.17, tr("— this bag"), INK)
        label(ax, 2, 0.08, tr("- - on average"), MUTED)

        def update(draws: int) -> None:
            x = np.arange(draws + 1)
            reference_line(ax, x, expected[x])
            ax.plot(x, missed[x], color=INK)
            dot(ax, draws, missed[draws])

        return update

    def readout(draws: int) -> str:
        return tr(
            "After {draws} draws, {out} of the {rows} rows are out of the "
            "bag, or {share:.0%}. On average it is {expected:.1%}.",
            draws=draws,
            out=np.sum(counts[draws] == 0),
            rows=rows,
            share=missed[draws],
            expected=expected[draws],
        )

    return Explorer(
        tr("Fill a bag, putting each row back (simulated)"),
        controls=[Slider("draws", range(0, rows + 1, 2), label=tr("Draws"), default=6, play=True)],
        panels=[
            Panel(
                draw_rows,
                alt=tr("Fifty rows, each marked with the times it was drawn. Many stay blank."),
                size=(3.7, 2.2),
            ),
            Panel(
                draw_share,
                alt=tr("The share of rows not yet drawn falls more and more slowly."),
                drag=lambda draws: (draws, None),
            ),
        ],
        readout=readout,
    )


EXPLORERS = {
    "model_selection/curse": curse,
    "model_selection/nested": nested,
    "model_selection/bag": bag,
}
