"""What a checker says, and how it shows a value or a learner's error."""

import traceback
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

import numpy as np

from .._language import tr
from .._language.catalogues import translator

_LOOK = {
    "passed": (tr("Correct."), "#00806b"),
    "failed": (tr("Not yet."), "#c2500a"),
    "error": (tr("Your code raised an error."), "#c2500a"),
    "unanswered": (tr("Not answered yet."), "#616e7c"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    status: Literal["passed", "failed", "error", "unanswered"]
    detail: str
    _lesson: str = ""  # whose catalogue translates it

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def message(self) -> str:
        return translator(self._lesson)(self._english)

    @property
    def _english(self) -> str:
        return _LOOK[self.status][0] + " " + self.detail

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        (heading, colour), translate = _LOOK[self.status], translator(self._lesson)
        return (
            f'<div class="mathjax_ignore" style="border-left:4px solid {colour};'
            'padding:0.4em 0.8em;white-space:pre-wrap">'
            f"<b>{translate(heading)}</b> {escape(translate(self.detail))}</div>"
        )


UNANSWERED = Feedback("unanswered", tr("Put your answer in place of the ... and check it again."))


def is_blank(answer: Any) -> bool:
    """Whether an answer is still the starter's ``...``, in whole or in part."""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list | tuple):
        return any(
            part is ... or (isinstance(part, list | tuple | dict) and is_blank(part))
            for part in answer
        )
    return answer is ... or answer is None


def show(value: Any, digits: int = 6) -> str:
    """A value as a learner would type it, with floats cut to this many digits."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.{digits}g}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(k)}: {show(v, digits)}" for k, v in value.items()) + "}"
    if isinstance(value, set | frozenset) and value:
        return "{" + ", ".join(sorted(map(show, value))) + "}"
    if isinstance(value, list | tuple):
        inner = ", ".join(show(item, digits) for item in value[:30]) + (
            ", ..." if len(value) > 30 else ""
        )
        return f"[{inner}]" if isinstance(value, list) else f"({inner})"
    return repr(value)


def explain_error(error: BaseException) -> str:
    """The error with the learner's own line, not a line of NumPy or of the checker."""
    frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is the checker's call
    summary = f"{type(error).__name__}: {error}"
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if not own:
        return summary
    where = tr("Line {number}, in {name}", number=own[-1].lineno, name=own[-1].name)
    return where + (f":\n    {own[-1].line}\n{summary}" if own[-1].line else f": {summary}")
