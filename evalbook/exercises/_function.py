"""Exercises whose answer is a function: implement it, or mend it."""

import copy
import inspect
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from .._language import tr
from ._feedback import UNANSWERED, Feedback, explain_error, is_blank, show

Case = tuple[Any, ...]
_LIBRARIES = ("evalbook._metrics", "evalbook._inference", "sklearn", "scipy", "statsmodels")


@dataclass(frozen=True)
class FunctionExercise:
    """The learner's function must agree with ``reference`` on every case.

    ``cases(rng)`` gives tuples of arguments. ``misconceptions`` maps a message to a wrong
    function; an answer that agrees with it on every case gets that message. ``tolerance`` is
    relative. ``without`` names library functions that the answer may not call.

    >>> from evalbook.exercises import FunctionExercise, check
    >>> recall = FunctionExercise(
    ...     "mine/recall",
    ...     reference=lambda tp, fp, fn: tp / (tp + fn),
    ...     cases=lambda rng: [(1, 0, 1), (3, 2, 1)],
    ...     misconceptions={"That is precision.": lambda tp, fp, fn: tp / (tp + fp)},
    ... )
    >>> check(recall, lambda tp, fp, fn: tp / (fp + tp))
    Not yet. That is precision.
    The smallest case that fails: tp=1, fp=0, fn=1
    Expected 0.5, but got 1.
    """

    id: str
    _: KW_ONLY
    reference: Callable[..., Any]
    cases: Callable[[np.random.Generator], Iterable[Case]]
    misconceptions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    tolerance: float = 1e-6
    without: Collection[str] = ()

    def _check(self, answer: Any) -> Feedback:
        names = list(inspect.signature(self.reference).parameters)
        if not callable(answer):
            return Feedback(
                "failed",
                tr(
                    "This needs a function of ({names}), and got {answer}. "
                    "Pass the function's name, with no brackets after it.",
                    names=", ".join(names),
                    answer=show(answer),
                ),
            )
        cases = sorted(map(tuple, self.cases(np.random.default_rng(0))), key=_size)
        if not cases:
            raise ValueError(f"The exercise {self.id} has no cases. Give it at least one.")
        given = [_attempt(answer, case) for case in cases]
        if all(is_blank(value) or isinstance(value, NotImplementedError) for value in given):
            return _unanswered(answer, given[0])
        expected = [_attempt(self.reference, case) for case in cases]
        for value in expected:
            if isinstance(value, BaseException):
                raise value
        wrong = [i for i in range(len(cases)) if not self._same(given[i], expected[i])]
        if not wrong:
            if borrowed := self._borrowed(answer, cases):
                why = tr(
                    "The values are right, but a library's {name} did the work. "
                    "This exercise asks you to compute it yourself.",
                    name=borrowed,
                )
                return Feedback("failed", why)
            return Feedback("passed", tr("Your function passes all {n} cases.", n=len(cases)))

        first = wrong[0]
        inputs = ", ".join(f"{n}={show(v)}" for n, v in zip(names, cases[first], strict=False))
        diagnosis = self._diagnose(cases, given, expected, wrong)
        report = tr("{}\n{}\n").format(
            diagnosis, tr("The smallest case that fails: {case}", case=inputs)
        )
        if isinstance(given[first], BaseException):
            return Feedback("error", report + explain_error(given[first]))
        pair = expected[first], given[first]
        digits = next((n for n in range(6, 17) if show(pair[0], n) != show(pair[1], n)), 17)
        wanted, got = (show(value, digits) for value in pair)
        return Feedback(
            "failed", report + tr("Expected {wanted}, but got {got}.", wanted=wanted, got=got)
        )

    def _borrowed(self, answer: Callable[..., Any], cases: list[Case]) -> str:
        """The name of a function in ``without`` that the answer calls, if there is one."""
        called = []

        def watch(frame: FrameType, *_: Any) -> None:
            module, name = str(frame.f_globals.get("__name__")), frame.f_code.co_name
            if name in self.without and module.startswith(_LIBRARIES):
                called.append(name)

        if self.without:
            earlier = sys.getprofile()
            sys.setprofile(watch)
            try:
                for case in cases:
                    _attempt(answer, case)
            finally:
                sys.setprofile(earlier)
        return called[0] if called else ""

    def _diagnose(
        self, cases: list[Case], given: list[Any], expected: list[Any], wrong: list[int]
    ) -> str:
        """The misconception that gives the same values on every case, right and wrong."""
        fits = {
            message: self._likeness(given, [_attempt(mistake, case) for case in cases], wrong)
            for message, mistake in self.misconceptions.items()
        }
        if any(fits.values()):
            return max(fits, key=fits.__getitem__)
        if (kind := _kind(expected[wrong[0]])) != (own := _kind(given[wrong[0]])) and kind and own:
            return tr("It should return {wanted}, and returns {got}.", wanted=kind, got=own)
        if all(_is_rounded(given[i], expected[i]) for i in wrong):
            return tr("The values are right as far as they go, but rounded. Return every digit.")
        return tr("It fails on {wrong} of {n} cases.", wrong=len(wrong), n=len(cases))

    def _likeness(self, given: list[Any], mistaken: list[Any], wrong: list[int]) -> int:
        """2 if alike on every case; 1 if the learner differs only by guarding a 0/0; else 0."""
        same = list(map(self._same, given, mistaken))
        unlike = [i for i, is_same in enumerate(same) if not is_same]
        if not all(_is_broken(mistaken[i]) for i in unlike):
            return 0
        if all(_breaks_alike(given[i], mistaken[i]) for i in unlike):
            return 2
        return int(any(same[i] and not _is_broken(given[i]) for i in wrong))

    def _same(self, given: Any, expected: Any) -> bool:
        """Equal in value, whatever the container or the kind of number."""
        if isinstance(given, BaseException) or isinstance(expected, BaseException):
            return False
        given, expected = _plain(given), _plain(expected)
        if isinstance(expected, Mapping):
            return (
                isinstance(given, Mapping)
                and given.keys() == expected.keys()
                and all(self._same(given[key], expected[key]) for key in expected)
            )
        if isinstance(expected, set | frozenset):
            return isinstance(given, list | set | frozenset) and self._same(
                sorted(map(_plain, given), key=show), sorted(map(_plain, expected), key=show)
            )
        if isinstance(expected, list):
            return (
                isinstance(given, list)
                and len(given) == len(expected)
                and all(map(self._same, given, expected))
            )
        if isinstance(expected, int | float):
            if isinstance(given, str | bytes | list) or not hasattr(given, "__float__"):
                return False
            close = np.isclose(float(given), expected, self.tolerance, 1e-12, equal_nan=True)
            return bool(close)
        return bool(given == expected)


def _attempt(function: Callable[..., Any], case: Case) -> Any:
    """The function's value on its own copy of the case, or the error that it raised."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            value = function(*copy.deepcopy(case))
            return list(value) if hasattr(value, "__next__") else value
        except (Exception, SystemExit) as error:
            return error


def _unanswered(answer: Callable[..., Any], value: Any) -> Feedback:
    code = getattr(answer, "__code__", None)
    if value is None and code and (code.co_names or code.co_nlocals > code.co_argcount):
        return Feedback("unanswered", tr("Your function returns nothing. End it with return."))
    return UNANSWERED


def _plain(value: Any) -> Any:
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple | range) else value


def _kind(value: Any) -> str:
    value = _plain(value)
    if isinstance(value, list):
        return tr("{n} values", n=len(value)) if len(value) != 1 else tr("one value in a list")
    if value is None:
        return tr("nothing")
    if isinstance(value, str):
        return tr("text")
    return tr("one number") if isinstance(value, int | float) else ""


def _is_rounded(given: Any, expected: Any) -> bool:
    given, expected = _plain(given), _plain(expected)
    if isinstance(given, list) and isinstance(expected, list) and len(given) == len(expected):
        return all(map(_is_rounded, given, expected))
    if not (isinstance(given, int | float) and isinstance(expected, int | float)):
        return False
    return any(given == round(expected, digits) for digits in range(2, 13))


def _is_broken(value: Any) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, float) and not np.isfinite(value))


def _breaks_alike(given: Any, mistaken: Any) -> bool:
    """How 0/0 shows depends on how it was typed, but a misspelt name is another matter."""
    if isinstance(given, BaseException):
        return isinstance(given, (ArithmeticError, ValueError, type(mistaken)))
    return _is_broken(given)


def _size(case: Case) -> int:
    """How much a learner has to read."""
    return len(show(case))
