"""Exercises whose answer is a value, such as a counter-example, judged by what it shows."""

import copy
import dis
import warnings
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from .._language import tr
from ._feedback import Feedback, show


@dataclass(frozen=True)
class PropertyExercise:
    """Any answer with the wanted property passes.

    ``judge(answer)`` returns whether it passes and a sentence that says why. ``form`` describes
    the answer's shape, and is shown when the judge cannot read an answer.

    >>> import evalbook as eb
    >>> from evalbook.exercises import PropertyExercise, check
    >>> def judge(y_true):
    ...     accuracy = eb.accuracy_score(y_true, [0] * len(y_true))
    ...     return accuracy > 0.7, f"Always saying 0 has accuracy {accuracy}."
    >>> lazy = PropertyExercise("mine/lazy", judge=judge, form="a list of 0s and 1s")
    >>> check(lazy, [0, 0, 0, 1])
    Correct. Always saying 0 has accuracy 0.75.
    """

    id: str
    _: KW_ONLY
    judge: Callable[[Any], tuple[bool, str]]
    form: str

    def _check(self, answer: Any) -> Feedback:
        try:
            with warnings.catch_warnings(action="ignore"):
                passed, why = self.judge(copy.deepcopy(answer))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            why = tr("The answer should be {form}, and is {got}.", form=self.form, got=show(answer))
            return Feedback(
                "failed", why + "\n" + str(error) if _was_written_for_people(error) else why
            )
        return Feedback("passed" if passed else "failed", why)


def as_counts(values: Any) -> list[int]:
    """A learner's counts, as integers."""
    if isinstance(values, set | dict):
        raise TypeError(tr("Write the counts in order, in round brackets."))
    if isinstance(values, str) or any(value < 0 or value != int(value) for value in values):
        raise ValueError(tr("Counts are whole numbers, from 0 up."))
    return [int(value) for value in values]


def _was_written_for_people(error: Exception) -> bool:
    """Whether the judge or evalbook raised it on purpose, rather than Python or NumPy."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    assert last
    frame = last.tb_frame
    on_purpose = dis.opname[frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return on_purpose and not str(frame.f_globals.get("__name__")).startswith(("numpy", "pandas"))
