"""The user's columns, checked and sorted into labels, scores, probabilities and values."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import numpy as np

from ..._checks import limits
from ..._checks.arrays import Array, Data, as_array, as_column, as_numbers, as_table
from ..._checks.class_columns import doubt_about_order, named_classes, without_one_hot
from ..._checks.errors import Option, OptionError
from ..._checks.labels import as_labels, index_in, positive_label
from ..._checks.names import column_names
from ..._checks.probabilities import sums_to_one
from ..._wording import counted, folded, joined, printable, quoted, some
from ..findings import Note
from .tasks import infer_task

# What one model offers the metrics, by kind: "labels", "scores", "probabilities" or "values".
Outputs = dict[str, Array]
TRUTH = "The truth"


class ModelError(ValueError):
    """What was passed as a model does not suit the truth, and may be no model at all."""


@contextmanager
def blaming_the_models() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ModelError(str(error)) from None


@dataclass
class Problem:
    """Classes are numbered by their place in ``classes``; in a binary task 1 is positive."""

    task: str
    truth: Array
    models: dict[str, Outputs] = field(default_factory=dict)
    classes: list[Any] = field(default_factory=list)
    assumptions: list[Note] = field(default_factory=list)
    cautions: list[Note] = field(default_factory=list)
    row_numbers: dict[str, Array] = field(default_factory=dict)  # of each column, in its file
    threshold: float | None = None  # if the user gave one
    spellings: dict[Any, str] = field(default_factory=dict)  # of True and False, in the file
    given_truth: Data = None  # its categories may say in which order to expect the classes
    doubts: list[str] = field(default_factory=list)  # each ends "Treat this with care: ..."

    def reject(self, name: str, values: Array, bad: Array, *problem: str | Option) -> None:
        if bad.any():
            at = int(bad.argmax())
            numbers = self.row_numbers.get(name, self.row_numbers.get(TRUTH))
            row = f"position {at}" if numbers is None else f"row {numbers[at]}"
            raise OptionError(f"{name} has {quoted(values[at])} at {row}, ", *problem, ".")


def named_models(predictions: Any) -> dict[str, Data]:
    if hasattr(predictions, "columns"):
        items = [(name, predictions[name]) for name in column_names(predictions)]
    elif isinstance(predictions, Mapping):
        items = list(predictions.items())
    else:
        raise ValueError(
            f"predictions is of type {type(predictions).__name__}. Name each model, as in "
            "{'forest': scores}."
        )
    if not items:
        raise ValueError("There is no model to judge. Pass at least one column of predictions.")
    limits.require_at_most(len(items), limits.MAX_MODELS, "models", "Choose a shortlist")
    models = {printable(str(name)): values for name, values in items}
    if len(models) < len(items) or "" in models:
        raise ValueError(f"The models are {some(n for n, _ in items)}. Give each its own name.")
    return models


def pose(
    y_true: Data,
    predictions: dict[str, Data],
    *,
    task: str | None,
    allowed: set[str],
    pos_label: Any,
    row_numbers: dict[str, Array],
    threshold: float | None,
    spellings: dict[Any, str],
) -> Problem:
    y_true, _ = without_one_hot(y_true)
    column = as_column(y_true, "y_true")
    limits.require_at_most(len(column), limits.MAX_ROWS, "rows", "Pass a random sample")
    truth = _clean(column, "y_true")
    with blaming_the_models():
        arrays = {name: _clean(values, called(name)) for name, values in predictions.items()}
    for name, array in arrays.items():
        if len(array) != len(truth):
            raise ValueError(
                f"{called(name)} has {counted(len(array), 'row')} and y_true has {len(truth):,}. "
                "Pass one prediction for each row."
            )
    task, why = (task, "you said so") if task else infer_task(truth, [*arrays.values()], allowed)
    problem = Problem(
        task,
        truth,
        row_numbers=row_numbers,
        given_truth=y_true,
        threshold=threshold,
        spellings=spellings,
    )
    problem.assumptions.append(Note(f"The task is {task}, because {why}.", "start/why_evaluate"))
    headers = {name: column_names(values) for name, values in predictions.items()}
    if task == "regression":
        _pose_regression(problem, arrays)
    elif task == "binary":
        _pose_binary(problem, arrays, headers, pos_label)
    else:
        _pose_multiclass(problem, arrays, headers)
    return problem


def called(name: str) -> str:
    return f"Model {quoted(name)}"


def _clean(values: Data, name: str) -> Array:
    """Text, booleans, integers or floats with nothing missing; or a table of floats."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] > 1:
        return as_table(array, name, allow_infinite=True)
    column = as_column(array, name)
    if column.dtype.kind == "O" and isinstance(column[0], str):
        # NumPy pads every label to the longest, so one long text could fill the memory.
        longest = max(len(value) for value in column if isinstance(value, str))
        limits.require_at_most(
            longest * len(column), 2 * limits.MAX_CELLS, f"characters in {name}", "Shorten them"
        )
    if column.dtype.kind in "biUST" or isinstance(column[0], str | bytes | Enum | bool | np.bool_):
        return as_labels(column, name)
    return as_numbers(column, name, allow_infinite=True)


def _pose_regression(problem: Problem, arrays: dict[str, Array]) -> None:
    def amounts(array: Array, name: str) -> Array:
        if array.dtype.kind == "U":
            problem.reject(name, array, np.ones(1, bool), "but regression needs numbers")
        values = as_numbers(array, name, allow_infinite=True)
        problem.reject(name, values, np.isinf(values), "but regression needs finite numbers")
        return values

    problem.truth = amounts(problem.truth, TRUTH)
    with blaming_the_models():
        problem.models = {name: {"values": amounts(a, called(name))} for name, a in arrays.items()}


def _true_classes(problem: Problem) -> tuple[Array, Array]:
    """The truth as labels, and its classes in sorted order."""
    truth = _as_classes(problem, problem.truth, TRUTH, "Pass ", Option("task", "regression"))
    classes = np.unique(truth)
    if len(classes) < 2:
        raise ValueError(
            f"The truth is {quoted(classes[0])} on every row, so no model can be told from a "
            "constant. Include rows of another class."
        )
    limits.require_at_most(len(classes), limits.MAX_CLASSES, "classes", "Check the truth column")
    return truth, classes


def _as_classes(problem: Problem, column: Array, name: str, *mend: str | Option) -> Array:
    if column.dtype.kind == "f":
        bad = (column != np.floor(column)) | np.isinf(column)
        problem.reject(name, column, bad, "which is not a class. ", *mend)
    return as_labels(column, name)


def _pose_binary(
    problem: Problem, arrays: dict[str, Array], headers: dict[str, list[Any]], pos_label: Any
) -> None:
    truth, classes = _true_classes(problem)
    if len(classes) > 2:
        rarest = classes[np.bincount(index_in(classes, truth)).argmin()]
        why = f"one of {len(classes):,} classes ({some(classes)}), but the options are for two"
        problem.reject(TRUTH, truth, truth == rarest, why)
    at = int(classes[1] == positive_label(classes, pos_label))
    ordered = classes[[1 - at, at]]
    problem.truth = (truth == ordered[1]).astype(np.int8)
    problem.classes = [problem.spellings.get(label, label) for label in ordered.tolist()]
    why = "by convention" if pos_label is None else "as you said"
    positives = f"{problem.truth.sum():,} of {len(truth):,} rows"
    text = f"The positive class is {quoted(problem.classes[1])} ({positives}), {why}."
    problem.assumptions.append(Note(text, "classification/confusion_matrix"))

    with blaming_the_models():
        for name, array in arrays.items():
            problem.models[name] = _binary_outputs(problem, name, array, headers[name], ordered)
    if names := [name for name, outputs in problem.models.items() if "probabilities" in outputs]:
        whose = "every model" if len(names) == len(arrays) > 3 else joined(names)
        text = (
            f"The numbers from {whose} lie between 0 and 1, so they are read as "
            "probabilities of the positive class."
        )
        problem.assumptions.append(Note(text, "classification/log_loss"))


def _binary_outputs(
    problem: Problem, name: str, array: Array, headers: list[Any], classes: Array
) -> Outputs:
    """``classes`` holds the negative class and then the positive."""
    if array.ndim == 2:
        column_classes = _column_classes(problem, name, array, headers, np.sort(classes))
        array = array[:, index_in(column_classes, classes)[1]]
    elif (labels := _binary_labels(problem, name, array, classes)) is not None:
        return {"labels": labels}
    scores = array.astype(np.float64, copy=False)
    outputs, threshold = {"scores": scores}, problem.threshold
    if scores.min() >= 0 and scores.max() <= 1:
        outputs["probabilities"], threshold = scores, 0.5 if threshold is None else threshold
    if threshold is not None:
        outputs["labels"] = (scores >= threshold).astype(np.int8)
    return outputs


def _binary_labels(problem: Problem, name: str, array: Array, classes: Array) -> Array | None:
    """1 where the model says positive, or None if it gives scores."""
    if (array.dtype.kind == "U") == (classes.dtype.kind == "U") and np.isin(array, classes).all():
        return (array == classes[1]).astype(np.int8)
    if array.dtype.kind == "U":
        unknown = ~np.isin(array, classes.astype(str)) | (classes.dtype.kind != "U")
        why = f"which is neither a score nor a class of the truth ({some(problem.classes)})"
        problem.reject(called(name), array, unknown, why)
    if np.isin(array, (0, 1)).all():
        text = f"{name} gives 0 and 1, not the truth's labels; 1 is read as {quoted(classes[1])}."
        problem.assumptions.append(Note(text, "classification/confusion_matrix"))
        return array.astype(np.int8)
    return None


def _column_classes(
    problem: Problem, name: str, table: Array, headers: list[Any], classes: Array
) -> Array:
    """Each column's class: by its header if the headers name the classes, else in sorted order."""
    if (named := named_classes(headers, classes)) is not None:
        return named
    is_text = classes.dtype.kind == "U"
    by_key = {folded(str(label)): label for label in classes.tolist()}
    keys = [folded(str(header)) for header in headers]
    if len(set(keys)) == len(keys) and len(by_key) == len(classes) and by_key.keys() <= set(keys):
        if is_text or len(keys) == len(classes):
            return np.array([by_key.get(key, str(h)) for key, h in zip(keys, headers, strict=True)])
        if all(key.removeprefix("-").isdecimal() and len(key) < 18 for key in keys):
            return np.array(list(map(int, keys)))
    if table.shape[1] != len(classes):
        raise ValueError(
            f"{called(name)} has {table.shape[1]:,} columns and the truth has {len(classes):,} "
            f"classes ({some(classes)}). Give each class a column, named after it."
        )
    text = f"The columns of {name} follow the classes in sorted order: {some(classes)}."
    if doubt := doubt_about_order(problem.given_truth, headers, classes):
        text = f"{text} But {doubt}. Name each column after its class."
    (problem.cautions if doubt else problem.assumptions).append(
        Note(text, "classification/multiclass")
    )
    return classes


def _pose_multiclass(
    problem: Problem, arrays: dict[str, Array], headers: dict[str, list[Any]]
) -> None:
    if problem.truth.dtype.kind == "f" and (problem.truth != np.floor(problem.truth)).any():
        problem.truth, arrays = _decimal_codes(problem.truth, arrays)
    truth, true_classes = _true_classes(problem)
    with blaming_the_models():
        columns, labels = _multiclass_labels(problem, arrays, headers, true_classes)
    seen = [true_classes, *columns.values(), *map(np.unique, labels.values())]
    classes = np.unique(np.concatenate(seen))
    limits.require_at_most(len(classes), limits.MAX_CLASSES, "classes", "Check the models' labels")
    problem.truth, problem.classes = index_in(classes, truth), classes.tolist()

    for name, array in arrays.items():
        problem.models[name] = {"labels": index_in(classes, labels[name])}
        if name in columns:
            table = array
            if not np.array_equal(columns[name], classes):
                table = np.zeros((len(truth), len(classes)))
                table[:, index_in(classes, columns[name])] = array
            problem.models[name]["scores"] = table
            in_range = table.min() >= 0 and table.max() <= 1
            if in_range and sums_to_one(table).all():
                problem.models[name]["probabilities"] = table
    if columns:
        text = f"The label from {joined(columns)} is the class with the highest number."
        problem.assumptions.append(Note(text, "classification/multiclass"))


def _decimal_codes(truth: Array, arrays: dict[str, Array]) -> tuple[Array, dict[str, Array]]:
    """Classes such as 250.1 become text, if classes repeat as measurements seldom do."""
    if len(np.unique(truth)) == len(truth):
        return truth, arrays
    coded = [n for n, a in arrays.items() if a.dtype.kind in "fi" and np.isin(a, truth).any()]
    as_text = {n: arrays[n].astype(float).astype(str) for n in coded if arrays[n].ndim == 1}
    return truth.astype(str), arrays | as_text


def _multiclass_labels(
    problem: Problem, arrays: dict[str, Array], headers: dict[str, list[Any]], true_classes: Array
) -> tuple[dict[str, Array], dict[str, Array]]:
    """The class of each column, for the models that give a table; and every model's labels."""
    columns, labels = {}, {}
    for name, array in arrays.items():
        if array.ndim == 2:
            columns[name] = _column_classes(problem, name, array, headers[name], true_classes)
            labels[name] = columns[name][array.argmax(axis=1)]
            continue
        mend = (
            f"The truth has {len(true_classes):,} classes ({some(true_classes, 5)}), so pass "
            "labels, or a probability for each class (in a file, columns named model:class)"
        )
        labels[name] = _as_classes(problem, array, called(name), mend)
        same_kind = (labels[name].dtype.kind == "U") == (true_classes.dtype.kind == "U")
        if not (same_kind and np.isin(labels[name], true_classes).any()):
            why = f"and no label that the truth has ({some(true_classes)}). Use the same labels"
            problem.reject(called(name), array, np.ones(1, bool), why)
    return columns, labels
