"""Where each language's edition lies in the site, and what it is called."""

from typing import NamedTuple


class Language(NamedTuple):
    folder: str
    tag: str  # for HTML
    own_name: str
    pdf: str


SITE_LANGUAGES = {
    "en": Language("", "en", "English", "evalbook.pdf"),
    "zh": Language("zh/", "zh-CN", "中文", "evalbook-zh.pdf"),
}


def way_up(language: str, page: str = "") -> str:
    """The address of the site's top, from a page of this edition."""
    return "../" * (SITE_LANGUAGES[language].folder + page).count("/")
