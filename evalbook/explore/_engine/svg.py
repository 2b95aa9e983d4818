"""matplotlib artists as small pieces of SVG that follow the page's theme."""

import hashlib
import html
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG

from ..._language import Translator
from ...plots._style import DARK, INK
from ...plots._translation import translated, would_change

# The gid of a text that gets a rim in the page's colour, so that lines can pass behind it.
HALO = "eb-halo"

VARIABLES = {colour: f"--eb-{number}" for number, colour in enumerate(DARK)}
_ONLY_IN = "eb-language-"
_THEMED = {**VARIABLES, "#000000": VARIABLES[INK]}
_COLOUR = re.compile("|".join(_THEMED))
_FONT_NAMES = re.compile(r"'[^']*'(, ('[^']*'|[a-z-]+))*")
_LONG_DECIMAL = re.compile(r"(\.\d\d)\d+")
_REFERENCE = re.compile(r"(?<=#)\w+")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def render(
    artists: Iterable[Artist],
    size: tuple[float, float],
    prefix: str,
    translators: Sequence[Translator],
) -> list[list[str]]:
    """Draw the artists in order, for each language. Only those with words are drawn again.

    Every id starts with ``prefix``; ``size`` is in points.
    """
    document = io.StringIO()
    renderer = RendererSVG(*size, document)
    for artist in artists:
        if not any(would_change(artist, translate) for translate in translators):
            artist.draw(renderer)
            continue
        for number, translate in enumerate(translators):
            renderer.open_group("", f"{_ONLY_IN}{number}")
            with translated(artist, translate):
                artist.draw(renderer)
            renderer.close_group("")
    renderer.finalize()
    pieces = _themed(_parsed(document.getvalue()), prefix)
    return [
        [piece for group, piece in pieces if group in ("", f"{_ONLY_IN}{number}")]
        for number in range(len(translators))
    ]


def themed_figure(source: str, prefix: str, alt: str) -> str:
    """A whole SVG that matplotlib saved, for a page."""
    root = _parsed(source)
    box, drawn = root.attrib["viewBox"], "".join(piece for _, piece in _themed(root, prefix))
    return (
        f'<svg viewBox="{box}" role="img" aria-label="{html.escape(alt)}" '
        f'style="--eb-width:{box.split()[2]}">{drawn}</svg>'
    )


def _parsed(document: str) -> Element:
    source = document.replace(' xmlns="http://www.w3.org/2000/svg"', "", 1)
    return ElementTree.fromstring(_NOT_XML.sub("", source.replace(" xlink:href=", " href=")))


def _themed(root: Element, prefix: str) -> list[tuple[str, str]]:
    """Each piece, after the id of its language's group if it belongs to one language."""
    # matplotlib reuses ids from one drawing to the next, so name each definition by its content.
    definitions, new_ids = {}, {}
    for defs in root.findall(".//defs"):
        for definition in defs.findall("*[@id]"):
            old_id = definition.attrib.pop("id")
            digest = hashlib.sha1(ElementTree.tostring(definition), usedforsecurity=False)
            new_ids[old_id] = prefix + digest.hexdigest()[:8]
            definitions[new_ids[old_id]] = definition
    groups = [name if (name := child.get("id", "")).startswith(_ONLY_IN) else "" for child in root]
    pieces = [
        (group, piece)
        for group, child in zip(groups, root, strict=True)
        for piece in _drawn([child])
    ]
    for outer in [*definitions.values(), *(piece for _, piece in pieces)]:
        for element in outer.iter():
            _tidy(element, new_ids)
    for new_id, definition in definitions.items():
        definition.set("id", new_id)
    shared = [("", f"<defs>{_write(d)}</defs>") for d in definitions.values()]
    return shared + [(group, _write(piece)) for group, piece in pieces]


def _drawn(group: Iterable[Element]) -> Iterator[Element]:
    """The visible elements, without the groups that only carry matplotlib's names."""
    for child in group:
        if child.tag in ("defs", "metadata"):
            continue
        if child.attrib.pop("id", None) == HALO:
            child.set("class", HALO)
        if child.tag != "g":
            yield child
        elif child.attrib:
            child[:] = list(_drawn(child))
            yield child
        else:
            yield from _drawn(child)


def _tidy(element: Element, new_ids: dict[str, str]) -> None:
    element.tail = None
    if element.tag not in ("text", "tspan"):
        element.text = None
    for name, value in element.items():
        if name in ("d", "x", "y"):
            value = _LONG_DECIMAL.sub(r"\1", " ".join(value.split()))
        elif "#" in value:
            value = _REFERENCE.sub(lambda found: new_ids.get(found[0], found[0]), value)
        if name == "style":
            value = _COLOUR.sub(lambda found: f"var({_THEMED[found[0]]})", value)
            value = _FONT_NAMES.sub("var(--eb-font)", value)
        element.set(name, value)


def _write(element: Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")
