"""Running a reader's code in the page, and then the checker that a notebook would run."""

import contextlib
import io
import json
import linecache
import sys
import time
import traceback
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

import evalbook
from evalbook._language import Translator, tr
from evalbook.exercises import check
from evalbook.exercises._catalogue import find_exercise

SECONDS = 7
_FILE, _MOST_PRINTED, _TOOL = "your code", 5000, 4
_WIDE_MARKS = set("，。：；（）【】“”‘’！＝")
_STATES = {"passed": "correct", "failed": "wrong", "unanswered": "wrong", "error": "error"}


class _TooLong(BaseException):
    """Not an Exception, so that neither the checker nor ``except Exception`` swallows it."""


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        room = _MOST_PRINTED - self.tell()
        if room > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n(and more)")
        return len(text)


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _limit_loops(code: CodeType) -> None:
    """Only the reader's own loops are watched, so the library runs at full speed."""
    monitoring: Any = sys.monitoring  # type: ignore[attr-defined]
    deadline = time.monotonic() + SECONDS

    def on_jump(*_: Any) -> None:
        if time.monotonic() > deadline:
            raise _TooLong

    if monitoring.get_tool(_TOOL) is None:
        monitoring.use_tool_id(_TOOL, "evalbook")
    monitoring.register_callback(_TOOL, monitoring.events.JUMP, on_jump)
    for each in _with_inner(code):
        monitoring.set_local_events(_TOOL, each, monitoring.events.JUMP)


def _where(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return _at(error.lineno, (error.text or "").strip())
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == _FILE]
    return _at(own[-1].lineno, own[-1].line) if own else ""


def _at(number: int | None, line: str | None) -> str:
    return tr("Line {number}:", number=number) + f"\n    {line}\n"


def _character_at(error: SyntaxError) -> str:
    return (error.text or "")[(error.offset or 1) - 1 :][:1]


def _verdict(id: str, name: str, starter: str, source: str) -> tuple[str, str]:
    find_exercise(id)  # loading the lesson is not the reader's time
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "eb": evalbook}
    exec(starter, names)  # so that what the exercise gave is there, even if it was deleted
    del names[name]
    linecache.cache[_FILE] = len(source), None, f"{source}\n".splitlines(True), _FILE
    try:
        code = compile(source, _FILE, "exec")
        _limit_loops(code)
        exec(code, names)
        if name not in names:
            why = tr("The checker looks for {name}, which your code does not define.", name=name)
            return "wrong", tr("Not yet.") + " " + why
        feedback = check(id, names[name])
        return _STATES[feedback.status], feedback._english
    except _TooLong as error:
        why = tr("Stopped after {n} seconds. Does this loop ever end?", n=SECONDS)
        return "error", why + "\n" + _where(error)
    except BaseException as error:
        cause = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        if isinstance(error, ModuleNotFoundError):
            cause += ". " + tr("This page has only NumPy, evalbook and the standard library.")
        if isinstance(error, SyntaxError) and _character_at(error) in _WIDE_MARKS:
            cause += "\n" + tr("This line has Chinese punctuation. Code needs the English marks.")
        return "error", tr("Your code raised an error.") + " " + _where(error) + cause


def answer(request: str) -> str:
    """From JSON with the exercise and the code, to JSON with the verdict and what was printed."""
    asked = json.loads(request)
    translate = Translator(**asked.pop("messages"))
    printed, sys.stdin = _Printed(), io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        state, message = _verdict(**asked)
    message = translate(message).strip()
    return json.dumps({"state": state, "message": message, "printed": printed.getvalue()})
