"""A function's real source, folded, for a lesson to show."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .._language import tr
from .._language.catalogues import translator
from .._metrics._kernel import LISTINGS

_COLUMNS = 78


@dataclass(frozen=True, repr=False)
class Source:
    name: str
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_html_(self) -> str:
        title = tr("The source of <code>{name}</code>", name=escape(self.name))
        return (
            f'<details class="eb-source"><summary>{translator()(title)}'
            f"</summary>{highlight(self.code, PythonLexer(), HtmlFormatter())}</details>"
        )


def show_source(function: Callable[..., Any]) -> Source:
    """The kernel of a metric or test: the code that computes its formula, without the checks.

    For any other function: its own source, and the private functions of its module that it calls.

    >>> import evalbook as eb
    >>> from evalbook.explore import show_source
    >>> show_source(eb.precision_score)
    def precision(tp: Array, fp: Array, fn: Array) -> Array:
        return tp / (tp + fp)
    """
    if not inspect.isfunction(function):
        raise ValueError(f"{function!r} is not a Python function. Pass one, without calling it.")
    if listing := LISTINGS.get(function):
        note = [f"# {line}\n" for line in textwrap.wrap(listing.fast_path, _COLUMNS - 2)]
        kernels = "\n".join(map(inspect.getsource, listing.kernels))
        return Source(function.__name__, "".join([*note, kernels]).rstrip())
    shown, parts = [function], []
    for current in shown:
        source = textwrap.dedent(inspect.getsource(current))
        tree = ast.parse(source).body[0]
        parts.append(_without_docstring(source, tree) if current is function else source)
        for name in (node.id for node in ast.walk(tree) if isinstance(node, ast.Name)):
            called = function.__globals__.get(name)
            is_private = name.startswith("_") and inspect.isfunction(called)
            if is_private and called.__module__ == function.__module__ and called not in shown:
                shown.append(called)  # type: ignore[arg-type]
    return Source(function.__name__, "\n\n".join(parts).rstrip())


def _without_docstring(source: str, tree: ast.stmt) -> str:
    if not (isinstance(tree, ast.FunctionDef) and ast.get_docstring(tree)):
        return source
    lines, docstring = source.splitlines(keepends=True), tree.body[0]
    return "".join(lines[: docstring.lineno - 1] + lines[docstring.end_lineno :])
