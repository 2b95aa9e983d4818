"""Reading, updating and writing one catalogue."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from evalbook._language.catalogues import ROOT

from .english import english_of

# Babel's own header holds dates and a made-up translator's name.
_HEADER = rb"""# The Chinese edition of evalbook, translated by a model. See docs/translating.md.
msgid ""
msgstr ""
"Language: zh_Hans\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def path_of(name: str) -> Path:
    return ROOT / "locale" / "zh" / f"{name}.po"


def read(name: str) -> Catalog:
    if not path_of(name).exists():
        return Catalog("zh_Hans")
    with path_of(name).open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(name: str) -> Catalog:
    """Where the English was reworded, its old translation is kept and marked fuzzy."""
    template, catalogue = Catalog(), read(name)
    for text, where in english_of(name).items():
        template.add(text, auto_comments=[where])
    catalogue.update(template, update_creation_date=False)
    return catalogue


def write(name: str, catalogue: Catalog) -> None:
    for entry in catalogue:
        entry.flags &= {"fuzzy", "pending"}  # Babel takes "80% of" for a format string
    path_of(name).parent.mkdir(parents=True, exist_ok=True)
    with path_of(name).open("wb") as file:
        file.write(_HEADER)
        # Unwrapped, since Chinese has no spaces to break at.
        write_po(file, catalogue, width=0, omit_header=True, ignore_obsolete=True)
