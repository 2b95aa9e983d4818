"""The book's own exercises and quizzes, by id."""

from dataclasses import replace
from typing import Any

from .._catalogue import declared_by, known, lesson_names
from ._feedback import UNANSWERED, Feedback, is_blank
from ._function import FunctionExercise
from ._property import PropertyExercise
from ._quiz import Quiz

Exercise = FunctionExercise | PropertyExercise


def check(id: str | Exercise, answer: Any) -> Feedback:
    """Try an answer to one of the book's exercises, or to an exercise of your own.

    The result shows itself, is true only if the answer passes, and has ``.passed``, ``.message``
    and ``.status`` (passed, failed, error or unanswered). No answer makes it raise.

    >>> from evalbook.exercises import check
    >>> check("roc_auc/tie_safe_auc", ...).status
    'unanswered'
    """
    exercise = id if isinstance(id, Exercise) else find_exercise(id)
    feedback = UNANSWERED if is_blank(answer) else exercise._check(answer)
    return feedback if exercise is id else replace(feedback, _lesson=exercise.id.partition("/")[0])


def quiz(lesson: str) -> Quiz:
    """A lesson's questions. In a notebook, choosing an option shows why it is right or wrong.

    >>> from evalbook.exercises import quiz
    >>> str(quiz("roc_auc"))[:2]
    '1.'
    """
    return Quiz(declared_by(lesson, "quiz"), lesson)


def find_exercise(id: str) -> Exercise:
    lesson = str(id).partition("/")[0]
    declared = {exercise.id: exercise for exercise in declared_by(lesson, "exercises")}
    return declared[known(id, declared, "exercise")]


def all_exercises() -> list[Exercise]:
    return [each for lesson in lesson_names() for each in declared_by(lesson, "exercises")]
