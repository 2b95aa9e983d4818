"""Finding the table among a file's rows: its header, and the text of each column."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .._checks import limits
from .._checks.arrays import Array
from .._wording import counted, folded, quoted, tidy
from .numbers import is_number
from .sources import SAMPLE_ROWS, Source
from .words import MISSING, TRUTH_WORDS

Row = tuple[int, list[str]]
_CHUNK_ROWS = 200  # few enough to be gone before the garbage collector looks at them
_MADE_UP = re.compile(r"Unnamed: \d+(\.\d+)?|\.\.\.\d+")  # by pandas and by readr, for no name
_LETTERS = {"y", "n", "t", "f"}  # each could be a value or a name
_VISIBLE = re.compile(r"[^\s\ufeff\u200b\x1a]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


class NoTableError(ValueError):
    """The file or sheet holds nothing like a table."""


@dataclass(frozen=True)
class Grid:
    """Each column is kept as a few long strings: a string a cell takes five times the memory."""

    names: list[str]
    chunks: list[list[str]]
    row_numbers: Array
    notices: list[str]

    def cells(self, column: int) -> list[str]:
        return "\0".join(self.chunks[column]).split("\0")

    def edge_row(self, row: int) -> list[str]:
        """The first row (0) or the last (-1)."""
        return [chunks[row].split("\0")[row] for chunks in self.chunks]

    def keeping(self, rows: Array, notice: str) -> "Grid":
        columns = (itertools.compress(self.cells(i), rows) for i in range(len(self.names)))
        chunks = [["\0".join(cells)] for cells in columns]
        return Grid(self.names, chunks, self.row_numbers[rows], [*self.notices, notice])


def find_header(source: Source) -> tuple[list[str], Iterator[Row], list[str]]:
    """The columns' names (empty where there is none), the rows under them, and notices."""
    filled_rows = (row for row in source.rows if _VISIBLE.search("".join(row[1])))
    sample = list(itertools.islice(filled_rows, SAMPLE_ROWS))
    if not sample:
        raise NoTableError("It is empty. Save a header row, then one row for each prediction.")
    at, header = _header_among([cells for _, cells in sample])
    limits.require_at_most(len(header), limits.MAX_COLUMNS, "columns", "Keep those that you need")
    names = [tidy(cell.translate(_INVISIBLE)) for cell in header]
    names = ["" if _MADE_UP.fullmatch(name) else name for name in names]
    # NumPy writes its header as a comment.
    if names[0] == "#" and all(len(cells) == len(names) - 1 for _, cells in sample[at + 1 :]):
        names, header = names[1:], header[1:]
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    number = sample[at][0]
    if at + 1 == len(sample):
        raise ValueError(f"It has no rows under its header, row {number}. Add the predictions.")
    if _looks_like_data(header, sample[at + 1][1]):
        raise ValueError(f"Row {number} holds values, not names. Add a header row above it.")
    notices = [f"Took row {number} as the header, and skipped the text above it."] if at else []
    return names, itertools.chain(sample[at + 1 :], filled_rows), notices


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _is_value(cell: str) -> bool:
    return is_number(cell) or folded(cell) in TRUTH_WORDS.keys() - _LETTERS


def _looks_like_data(cells: list[str], below: list[str]) -> bool:
    kinds = list(map(_is_value, _filled(cells)))
    has_decimals = any(is_number(cell) and re.search(r"[.,]", cell) for cell in cells)
    like_below = kinds == list(map(_is_value, _filled(below)))
    # true, no and yes can be names too, when there are numbers under them.
    all_values = all(kinds) and any(map(is_number, cells)) >= any(map(is_number, below))
    return all_values or (has_decimals and like_below)


def _header_among(rows: list[list[str]]) -> tuple[int, list[str]]:
    """The first row as wide as the table. Titles are narrower, unless they hold separators."""
    widths = Counter(len(_filled(row)) for row in rows)
    width = max((w for w in widths if w > 1), key=lambda w: (widths[w], w), default=0)
    if not width:
        raise NoTableError(
            "It has only one column. Separate the truth and the predictions with commas, "
            "semicolons or tabs."
        )
    at = next(
        i
        for i, row in enumerate(rows)
        if len(_filled(row)) >= width or (len(_filled(row)) == width - 1 and not row[0].strip())
    )
    first_value = next((i for i, row in enumerate(rows) if i > at and any(map(_is_value, row))), 0)
    if first_value - 1 > at and _heads(rows[first_value - 1], rows[first_value:], width):
        at = first_value - 1
    if at and rows[at + 1 :] and len(_filled(above := rows[at - 1])) > 1:
        # R writes no cell at all above its row names.
        row_names = len(above) == width - 1 and len({row[0] for row in rows[at:]}) == len(rows[at:])
        recurs = any(set(rows[at][1:]) & set(_filled(row)) for row in rows[at + 1 :])
        if row_names and (recurs or is_number(rows[at][0])):
            return at - 1, ["", *above]
        if _looks_like_data(rows[at], rows[at + 1]):
            return at - 1, ["", *above] if row_names else above
    return at, rows[at]


def _heads(cells: list[str], below: list[list[str]], width: int) -> bool:
    """Whether these are names above rows of values, and not a row of labels among others."""
    names = {folded(cell) for cell in _filled(cells)}
    distinct = len(names) == len(_filled(cells)) >= width and not names & MISSING
    return (
        distinct
        and not names <= _LETTERS
        and all(any(map(_is_value, row)) and names.isdisjoint(map(folded, row)) for row in below)
    )


def collect(names: list[str], rows: Iterator[Row], *, cells_can_shift: bool) -> Grid:
    width, numbers = len(names), []
    chunks: list[list[str]] = [[] for _ in names]
    while batch := list(itertools.islice(rows, _CHUNK_ROWS)):
        for number, cells in batch:
            if len(cells) != width:
                _fit(cells, width, number, cells_can_shift)
            if cells == names:
                raise ValueError(f"Row {number} repeats the header. Delete it.")
        numbers.append(np.array([number for number, _ in batch]))
        for chunk, column in zip(chunks, zip(*(c for _, c in batch), strict=True), strict=True):
            text = "\0".join(column)
            chunk.append(text.replace("\x1a", "") if text.isascii() else text.translate(_INVISIBLE))
    row_numbers = np.concatenate(numbers)
    empty = int(row_numbers[-1] - row_numbers[0]) + 1 - len(row_numbers)
    notices = [f"Skipped {counted(empty, 'empty row')}."] if empty else []
    return Grid(names, chunks, row_numbers, notices)


def _fit(cells: list[str], width: int, number: int, cells_can_shift: bool) -> None:
    """In a sheet a cell beyond the header is a note. In text, the others may have moved."""
    if cells_can_shift and (extra := _filled(cells[width:])):
        raise ValueError(
            f"Row {number} has more cells than the header's {width}: {quoted(extra[0])} is left "
            "over. Name that column, or put quotes round a value that holds the separator."
        )
    cells[:] = (cells + [""] * width)[:width]
