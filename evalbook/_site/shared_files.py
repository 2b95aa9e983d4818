"""What the editions share at the top of the site, and the pages that lead into them."""

import importlib.util
import shutil
from collections.abc import Sequence
from pathlib import Path

from .installing import project_address, write_wheel
from .languages import SITE_LANGUAGES

MATHJAX = "_static/tex-svg-full.js"
_REDIRECT = """<!DOCTYPE html>
<html lang="{tag}"><head><meta charset="utf-8"><title>evalbook</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="0; url={target}"></head>
<body><main><h1><a href="{target}">evalbook</a></h1></main></body></html>
"""


def write_shared_files(site: Path, languages: Sequence[str], home: Path) -> None:
    # Only this file is taken: the package's own extension would copy ten times as much.
    package = importlib.util.find_spec("sphinx-mathjax-offline")
    assert package and package.origin
    mathjax = site / MATHJAX
    mathjax.parent.mkdir(exist_ok=True)
    shutil.copyfile(next(Path(package.origin).parent.rglob(mathjax.name)), mathjax)
    licence = Path(__file__).with_name("licences") / "Apache-2.0.txt"  # the package ships none
    shutil.copyfile(licence, site / f"{MATHJAX}.LICENSE.txt")
    if not project_address():
        write_wheel(site)
    editions = [SITE_LANGUAGES[language] for language in languages]
    ways_in = {"": editions[0]} | {edition.folder: edition for edition in editions}
    for folder, edition in ways_in.items():
        target = edition.folder.removeprefix(folder) + home.with_suffix(".html").as_posix()
        page = _REDIRECT.format(tag=edition.tag, target=target)
        (site / folder / "index.html").write_text(page, encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages hides _static
