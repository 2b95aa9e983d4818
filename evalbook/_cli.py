"""The ``evalbook`` command. Each subcommand imports what it needs only when it runs."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from . import __version__
from ._compare.render.console import write
from ._language.catalogues import LANGUAGES
from ._site.book import BookError


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if not hasattr(arguments, "run"):
        parser.print_help()
        return 0
    try:
        arguments.run(arguments)
    except BookError as error:
        return _fail(str(error))
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}. Check the path and its permissions.")
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    write(f"evalbook: {message}\n", sys.stderr)
    return 1


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would print the whole usage first."""
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="evalbook", description="Learn how to judge a machine-learning model, and judge yours."
    )
    parser.add_argument("--version", action="version", version=f"evalbook {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    build = commands.add_parser("build", help="write the book as a static site")
    build.add_argument(
        "--pdf", action="store_true", help="also print each edition as one book; needs Chromium"
    )
    build.set_defaults(run=_build)
    serve = commands.add_parser("serve", help="build the book and serve it on 127.0.0.1")
    serve.add_argument(
        "--port", type=_port, default=8000, help="default: 8000; 0 takes any free port"
    )
    serve.set_defaults(run=_serve)
    for command in (build, serve):
        command.add_argument(
            "--output",
            type=Path,
            default=Path("_build/html"),
            metavar="DIR",
            help="default: _build/html",
        )
        command.add_argument(
            "--language", choices=LANGUAGES, help="one edition: English or Chinese; default: both"
        )

    notebooks = commands.add_parser("notebooks", help="write the lessons as notebooks to hand out")
    notebooks.add_argument(
        "folder", type=Path, metavar="DIR", help="edited notebooks in it are kept"
    )
    notebooks.add_argument(
        "--edition",
        choices=("student", "instructor"),
        default="student",
        help="student (default) has no solutions; instructor is a source for nbgrader",
    )
    notebooks.add_argument("--chapter", metavar="NAME", help="one chapter, such as classification")
    notebooks.add_argument("--language", choices=LANGUAGES, default="en", help="default: en")
    notebooks.set_defaults(run=_notebooks)

    compare = commands.add_parser(
        "compare",
        help="judge your own models from a file of their predictions",
        usage="%(prog)s FILE --truth COLUMN [options]\n"
        "       %(prog)s FILE... --id COLUMN (--truth COLUMN | --scores) [options]\n"
        "       %(prog)s --qrels FILE RUN... [options]",
        description="Say which model is better, by how much, and whether the lead could be luck.",
    )
    _add_compare_options(compare)
    compare.set_defaults(run=_compare)
    return parser


def _add_compare_options(compare: argparse.ArgumentParser) -> None:
    add = compare.add_argument
    add(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="CSV, xlsx, Parquet or JSON Lines tables; or runs",
    )
    add("--truth", type=_name, metavar="COLUMN", help="the column of true labels or values")
    add(
        "--models",
        type=_name,
        nargs="+",
        metavar="NAME",
        help="default: the other columns, less any id",
    )
    add("--id", type=_name, metavar="COLUMN", help="joins files, or the models of a long table")
    add("--model-column", type=_name, metavar="COLUMN", help="names each row's model")
    add("--value", type=_name, metavar="COLUMN", help="the predictions, if other columns are left")
    add("--where", type=_condition, action="append", metavar="COLUMN=VALUE", help="keep these rows")
    add("--scores", action="store_true", help="the values are marks, with no truth")
    add("--lower-is-better", action="store_true", help="for --scores, such as latencies")
    add("--repeats", action="store_true", help="for --scores: average the rows that share an id")
    add("--by", type=_name, metavar="COLUMN", help="also judge each subgroup")
    add("--threshold", type=float, metavar="T", help="flag scores from here up; default: 0.5")
    add("--task", choices=("binary", "multiclass", "regression"), help="default: inferred")
    add("--metric", help="what the verdict rests on, such as auc, f1, rmse or ndcg@10")
    add(
        "--positive",
        type=_name,
        metavar="LABEL",
        help="the positive class, unless it is 1, true or yes",
    )
    add(
        "--group",
        type=_name,
        metavar="COLUMN",
        help="rows that share a value here are not independent",
    )
    add("--cost-fn", type=float, metavar="X", help="the cost of a miss")
    add("--cost-fp", type=float, metavar="Y", help="the cost of a false alarm")
    add("--qrels", type=Path, metavar="FILE", help="TREC judgments, to compare runs")
    add(
        "--decimal", choices=(".", ","), metavar="MARK", help=". or , where 1,234 could mean either"
    )
    add("--encoding", metavar="NAME", help="of text files, such as shift_jis; default: guessed")
    add(
        "--seed",
        type=_seed,
        metavar="N",
        help="for the held-out cost and shuffled runs; default: 0",
    )
    add("--format", choices=("text", "json"), default="text", help="default: text")
    add("--html", type=Path, metavar="OUT", help="also save the report as one page")


def _name(text: str) -> str:
    """Under an ASCII locale Python leaves the bytes of a name such as forêt undecoded."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _condition(text: str) -> tuple[str, str]:
    column, equals, value = _name(text).partition("=")
    if not (column and equals):
        raise argparse.ArgumentTypeError(f"{text!r} is not a condition; write it as split=test")
    return column, value.removeprefix("=")


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a seed; pass a whole number, 0 or more")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; pass a number from 0 to 65535")
    return int(text)


def _languages(arguments: argparse.Namespace) -> Sequence[str]:
    return [arguments.language] if arguments.language else LANGUAGES


def _build(arguments: argparse.Namespace) -> None:
    from ._site.build import build_site

    build_site(arguments.output, languages=_languages(arguments), pdf=arguments.pdf)


def _serve(arguments: argparse.Namespace) -> None:
    from ._site.serve import serve_site

    with contextlib.suppress(KeyboardInterrupt):
        serve_site(arguments.output, arguments.port, _languages(arguments))


def _compare(arguments: argparse.Namespace) -> None:
    from ._compare.command import run

    try:
        run(arguments)
    except ValueError as error:
        raise BookError(" ".join(str(error).splitlines())) from None
    except MemoryError:
        raise BookError("The data does not fit in memory. Pass fewer rows or models.") from None


def _notebooks(arguments: argparse.Namespace) -> None:
    from ._site.classroom import export_notebooks

    outcomes = export_notebooks(
        arguments.folder, arguments.edition, arguments.chapter, arguments.language
    )
    notes = {"written": "", "unchanged": "", "kept": " (it has been edited)"}
    for path, outcome in outcomes.items():
        write(f"{outcome:9} {path}{notes[outcome]}\n", sys.stdout)
    if "kept" in outcomes.values():
        print("For a fresh copy of a kept notebook, rename it and run this again.")
