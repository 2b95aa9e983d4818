"""Driving the Chromium on PATH, for the tests and for previews."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from evalbook._site.pdf import find_chromium

WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}

_QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
_SETTLED = """() => document.documentElement.dataset.settled
    && !document.querySelector('.eb-explorer:not([data-ready])')"""
_SET = """(root, state) => root.querySelectorAll('input, select').forEach((control, i) => {
    const last = control.options ? control.options.length - 1 : control.max;
    control.value = state === 'first' ? 0 : state === 'last' ? last : state[i];
    control.dispatchEvent(new Event('input', {bubbles: true}));
})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


def open_page(page: Page, url: str) -> None:
    """Go to a page of the book, and wait for its maths and explorers."""
    page.goto(url, timeout=120_000)
    page.wait_for_function(_SETTLED, timeout=120_000)


def set_controls(explorer: Locator, state: str | list[int]) -> None:
    """Move every control to its ``"first"`` or ``"last"`` value, or to these positions."""
    explorer.evaluate(_SET, state)


def answer(exercise: Locator, code: str) -> tuple[str | None, str | None]:
    """Type the code and press Check. Gives the feedback's state and its words."""
    exercise.get_by_role("textbox").fill(code)
    exercise.locator("button.eb-check").click()
    feedback = exercise.locator(".eb-feedback[data-state]:not([data-state=running])")
    return feedback.get_attribute("data-state", timeout=180_000), feedback.text_content()
