"""The reference pages as notebooks, so that a classroom's links lead somewhere."""

from pathlib import Path
from typing import Any

import nbformat

from .. import datasets
from .book import ROOT, pages

# Sphinx writes the API from the docstrings, which Jupyter shows anyway; the other is for teachers.
_NOT_HANDED_OUT = ("api", "teaching")


def reference_pages() -> list[Path]:
    return [p for p in pages() if p.parent.name == "reference" and p.stem not in _NOT_HANDED_OUT]


def about_the_tables() -> str:
    """A section for each bundled table, from the description that ships with it."""
    sections = []
    for name in datasets.names():
        about = datasets.describe(name)
        summary = about.pop("summary")
        facts = "\n".join(f"- **{key.capitalize()}.** {text}" for key, text in about.items())
        sections.append(f"### `{name}`\n\n{summary}\n\n{facts}\n")
    return "\n".join(sections)


def markdown_of(page: Path) -> str:
    text, place = (ROOT / page).read_text(encoding="utf-8"), "```{datasets}\n```"
    return text.replace(place, about_the_tables()) if place in text else text


def as_notebook(page: Path) -> Any:
    if page.suffix == ".ipynb":
        return nbformat.read(ROOT / page, as_version=4)
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    cells = [nbformat.v4.new_markdown_cell(markdown_of(page), id="page")]
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
