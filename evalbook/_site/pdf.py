"""Printing an edition as one book, through the Chromium that is on this computer."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pypdf import PdfReader

from .book import BookError
from .languages import SITE_LANGUAGES
from .one_page import OnePage

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_OPTIONS = """--headless --disable-gpu --disable-background-networking --disable-component-update
--no-pdf-header-footer --virtual-time-budget=600000"""
_SECONDS = 1200


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def require_printer(languages: Sequence[str]) -> None:
    if not find_chromium():
        raise BookError(
            "--pdf needs Chromium or Chrome, and neither is on PATH. Install one (on Debian: "
            "apt install chromium), or build without --pdf."
        )
    if "zh" in languages and shutil.which("fc-list"):
        fonts = subprocess.run(["fc-list", ":lang=zh-cn"], capture_output=True).stdout
        if not fonts:
            raise BookError(
                "The Chinese PDF needs a Chinese font. Install one (on Debian: apt install "
                "fonts-noto-cjk), or add --language en."
            )


def print_book(site: Path, language: str, pages: Sequence[Path]) -> None:
    """It is printed twice: Chromium cannot number the contents until the pages exist."""
    edition = site / SITE_LANGUAGES[language].folder
    book, pdf = OnePage(edition, language, pages), edition / SITE_LANGUAGES[language].pdf
    _print(book.html({}), pdf, "--disable-pdf-tagging")
    with PdfReader(pdf) as draft:
        numbers = {
            name.lstrip("/"): (draft.get_destination_page_number(place) or 0) + 1
            for name, place in draft.named_destinations.items()
        }
    pdf.unlink()
    _print(book.html(numbers), pdf, "--generate-pdf-document-outline")


def _print(html: str, pdf: Path, option: str) -> None:
    source = pdf.with_suffix(".html")
    source.write_text(html, encoding="utf-8")
    # Chromium will not start its sandbox as root, which is usual in a container.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and not os.geteuid() else []
    with tempfile.TemporaryDirectory(prefix="evalbook-", ignore_cleanup_errors=True) as profile:
        command = [str(find_chromium()), *_OPTIONS.split(), *as_root, f"--user-data-dir={profile}"]
        try:
            finished = subprocess.run(
                [*command, option, f"--print-to-pdf={pdf}", source.as_uri()],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise BookError(f"Chromium did not print {pdf.name} in {_SECONDS} s.") from None
    source.unlink()
    if not pdf.exists():
        raise BookError(f"Chromium could not print {pdf.name}:\n{finished.stderr[-1000:].strip()}")
