"""A figure that was drawn in English, shown for a moment in another language."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, Formatter, FuncFormatter

from .._language import Translator
from ._style import text_left_to_the_browser


def would_change(artist: Artist, translate: Translator) -> bool:
    return any(translate(text.get_text()) != text.get_text() for text in artist.findobj(Text))


@contextmanager
def translated(artist: Artist, translate: Translator) -> Iterator[None]:
    with ExitStack() as undo:
        for text in artist.findobj(Text):
            undo.callback(text.set_text, text.get_text())
            text.set_text(translate(text.get_text()))
        # An axis writes its tick labels afresh each time that it is drawn.
        for axis in artist.findobj(Axis):
            english = axis.get_major_formatter()
            if isinstance(english, FixedFormatter | FuncFormatter):
                undo.callback(axis.set_major_formatter, english)
                axis.set_major_formatter(partial(_tick_label, english, translate))
        yield


def _tick_label(english: Formatter, translate: Translator, x: float, at: int) -> str:
    return translate(english(x, at))


def translated_svg(figure: Figure, translate: Translator) -> dict[str, str]:
    """For IPython to display, or nothing if the figure has no words to translate."""
    if not would_change(figure, translate):
        return {}
    svg = io.StringIO()
    with translated(figure, translate), text_left_to_the_browser():
        figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    return {"image/svg+xml": svg.getvalue()}
