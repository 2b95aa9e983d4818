"""The book's own explorers, by id."""

from .._catalogue import declared_by, known, lesson_names
from ._engine.explorer import Explorer


def explorer(id: str) -> Explorer:
    """One of the book's explorers. Its id is the lesson's file name, a slash and a name.

    >>> from evalbook.explore import explorer
    >>> explorer("roc_auc/steps").readout(step=0)
    'Nothing is flagged yet. Move the slider to lower the threshold.'
    """
    lesson = str(id).partition("/")[0]
    declared = declared_by(lesson, "explorers")
    made = declared[known(id, declared, "explorer")]()
    made._lesson = lesson
    return made


def explorer_ids() -> list[str]:
    return [id for lesson in lesson_names() for id in declared_by(lesson, "explorers")]
