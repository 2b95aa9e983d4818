"""A panel brought to life: a still background, an overlay for each state, and labels on top."""

import html
import itertools
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.spines import Spine

from ..._language import Translator
from ...plots._style import text_left_to_the_browser
from .parts import Control, Listener, Panel, State
from .svg import render

_POINTS_PER_INCH = 72


class PanelView:
    """It is laid out in English, and drawn for each of the ``translators``."""

    def __init__(
        self, panel: Panel, controls: Sequence[Control], translators: Sequence[Translator]
    ) -> None:
        self.alt, self._translators = panel.alt, translators
        self._size = (panel.size[0] * _POINTS_PER_INCH, panel.size[1] * _POINTS_PER_INCH)
        self._prefix = f"eb{uuid.uuid4().hex[:6]}"
        with text_left_to_the_browser():
            self.figure = Figure(panel.size, dpi=_POINTS_PER_INCH, layout="constrained")
            FigureCanvasAgg(self.figure)
            self._ax = self.figure.add_subplot()
            update = panel.draw(self._ax)
        if not callable(update):
            raise ValueError("A panel's draw(ax) returned no function. End it with: return update")
        self.update = Listener(update, controls)
        self.drag = Listener(panel.drag, controls) if panel.drag else None
        self._still = {*self._ax.get_children(), self._ax.xaxis.label, self._ax.yaxis.label}
        self._reused: set[Artist] = set()
        start = tuple(control.start for control in controls)
        with self.showing(start):
            self._freeze_layout()
        # Setting a title to the words that it already has leaves no trace, so try several states.
        for state in [
            *(tuple(range(len(c.values))[end] for c in controls) for end in (0, -1)),
            start,
        ]:
            with suppress(Exception), self.showing(state) as moving:  # it is reported when shown
                self._reused |= self._still.intersection(moving)
        with self.showing(start) as moving:
            self._render_still_layers(moving)

    def _freeze_layout(self) -> None:
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self._ax.set_autoscale_on(False)
        self._limits, self._ticks = self._ax.viewLim.bounds, self._tickers()

    def _tickers(self) -> list[Any]:
        axes = self._ax.xaxis, self._ax.yaxis
        return [part for axis in axes for part in (axis.major.locator, axis.major.formatter)]

    def _render_still_layers(self, moving: list[Artist]) -> None:
        # Labels go above the overlay, which would otherwise cover them.
        labels = [a for a in [*self._ax.texts, self._ax.get_legend()] if a and a not in moving]
        hidden = [a for a in [self.figure.patch, *moving, *labels] if a.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        self._background = self._render([self.figure], "b")
        for artist in hidden:
            artist.set_visible(True)
        self._labels = self._render(labels, "l")

    def _render(self, artists: list[Any], layer: str) -> list[list[str]]:
        return render(artists, self._size, self._prefix + layer, self._translators)

    @contextmanager
    def showing(self, state: State) -> Iterator[list[Artist]]:
        """Put the figure in this state and give the artists that move, lowest first."""
        with text_left_to_the_browser():
            self._ax.set_prop_cycle(None)
            try:
                watched = [a for a in self._still if not isinstance(a, Axis | Spine)]
                for artist in watched:
                    artist.stale = False
                changed = {*_artists_in(self.update(state)), *(a for a in watched if a.stale)}
                changed |= self._reused
                artists = [*self._ax.get_children(), self._ax.xaxis.label, self._ax.yaxis.label]
                moving = [a for a in artists if a in changed or a not in self._still]
                yield sorted(moving, key=lambda artist: artist.get_zorder())
            finally:
                for artist in set(self._ax.get_children()) - self._still:
                    artist.remove()
                self._ax.containers.clear()

    def overlay(self, state: State) -> list[str]:
        return self.overlays(state)[0]

    def overlays(self, state: State) -> list[list[str]]:
        with self.showing(state) as moving:
            if not np.allclose(self._ax.viewLim.bounds, self._limits):
                raise ValueError("update() changed the axis limits. Set them once, in draw().")
            if self._tickers() != self._ticks:
                raise ValueError("update() changed the ticks. Set them once, in draw().")
            if self._still.intersection(moving) != self._reused:
                raise ValueError(
                    "update() changes an artist of draw() in only some states. Set it and return "
                    "it in every state."
                )
            return self._render(moving, "o")

    def states(self) -> Iterator[State]:
        return itertools.product(*self.update.choices)

    def drag_places(self) -> dict[str, Any] | None:
        """Where in the SVG each value of the dragged control lies, for the page to look up."""
        if not self.drag or self.drag.first is None:
            return None
        inside, places = self._ax.viewLim.p1, []
        for state in itertools.product(*self.drag.choices):
            given = self.drag(state)
            x, y = self._ax.transData.transform(
                [i if v is None else v for v, i in zip(given, inside, strict=True)]
            )
            pair = zip(given, (x, self._size[1] - y), strict=True)
            places.append([None if v is None else round(float(at), 1) for v, at in pair])
        return {"control": self.drag.first, "uses": self.drag.uses, "states": places}

    def svg(self, state: State, language: int = 0) -> str:
        overlay = self.overlays(state)[language]
        width, height = self._size
        alt = html.escape(self._translators[language](self.alt))
        background, labels = "".join(self._background[language]), "".join(self._labels[language])
        return (
            f'<svg viewBox="0 0 {width:g} {height:g}" role="img" aria-label="{alt}" '
            f'style="--eb-width:{width:g}">{background}'
            f'<g class="eb-overlay">{"".join(overlay)}</g>{labels}</svg>'
        )

    def pixels(self, state: State) -> Any:
        """This state as an RGBA array. It stays English, which needs no Chinese font."""
        with self.showing(state):
            self.figure.set_dpi(90)
            try:
                self.figure.canvas.draw()
                return np.array(self.figure.canvas.buffer_rgba())  # type: ignore[attr-defined]
            finally:
                self.figure.set_dpi(_POINTS_PER_INCH)


def _artists_in(returned: Any) -> Iterator[Artist]:
    if isinstance(returned, Artist):
        yield returned
    elif isinstance(returned, list | tuple):
        for item in returned:
            yield from _artists_in(item)
