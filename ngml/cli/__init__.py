"""The ``ngml`` command: a tour of the course, models for your own files, and worked solutions.

==================  ==============================================================
``_arguments.py``   the commands and their flags
``_tour.py``        ``ngml``
``_practice.py``    ``ngml practice``
``_check.py``       ``ngml check``
``_fit.py``         ``ngml fit``; ``regress`` and ``classify`` only fix its task
``_regress.py``     its model for a number
``_classify.py``    its model for a class
``_validation.py``  scores on rows held out, and the limits on a job
``_files.py``       the files that go in and come out
``_summary.py``     the scores, in sentences and tables
``_effects.py``     what each feature does to the prediction
``_report.py``      ``--report``
``_text.py``        equations and tables
``_console.py``     writing to a terminal, whatever it can show
==================  ==============================================================
"""

import errno
import io
import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from ngml import explain
from ngml._base.files import save_text
from ngml.cli import _files
from ngml.cli._arguments import UsageError, parse
from ngml.cli._check import check
from ngml.cli._console import in_our_terms, notice, notices, progress, say, write
from ngml.cli._fit import fit
from ngml.cli._practice import sheets
from ngml.cli._report import page
from ngml.cli._summary import equation, summary
from ngml.cli._text import wrapped
from ngml.cli._tour import tour
from ngml.errors import NgmlError

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or else the shell's. Returns the exit code.

    >>> main(["--version"])  # doctest: +ELLIPSIS
    ngml ...
    0
    """
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        return _run(argv)
    except KeyboardInterrupt:
        write("ngml: interrupted", sys.stderr)
        return 130
    except OSError as error:  # such as a full disk
        return _report_failure(error)


def _report_failure(error: OSError) -> int:
    """Name the cause, unless the reader has only stopped, as in ``ngml | head``."""
    # Windows reports a closed pipe as an invalid argument. But so it does a name such as "a?.tex".
    is_invalid = error.errno == errno.EINVAL
    is_closed = isinstance(error, BrokenPipeError) or (is_invalid and not error.filename)
    if not is_closed:
        message = f"{error.filename or 'The output'} cannot be written: {error.strerror}."
        if is_invalid:
            message += ' On Windows, a name cannot hold any of < > : " | ? *'
        write(f"ngml: error: {message}", sys.stderr)
    if not error.filename:  # Python flushes its streams as it exits, and would fail again.
        sys.stdout = sys.stderr = None
    return 141 if is_closed else 1


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = parse(argv)
        if args.command is None:
            tour()
        elif args.command == "explain":
            _explain(args)
        elif args.command == "practice":
            sheets(args)
        elif args.command == "check":
            return check(args)
        else:
            _model(args)
    except SystemExit:  # argparse has printed the help or the version
        print(end="", flush=True)
    except NgmlError as error:
        write(f"ngml: error: {error}", sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except OSError:
        raise
    except Exception as error:
        write(f"ngml: error: Stopped by an unexpected {error!r}. Please report it.", sys.stderr)
        return 1
    return 0


def _explain(args: Namespace) -> None:
    matrices = [args.A, args.B] if args.topic == "product" else [args.A]
    with in_our_terms([]):
        working = getattr(explain, args.topic)(*matrices)
    say(working.latex if args.latex else str(working))


def _model(args: Namespace) -> None:
    """fit, regress and classify. The flags and the files are checked first, since a fit is slow."""
    notices.clear()
    _files.check_paths(args)
    with progress("Reading"):
        chosen, new_rows = _files.read(args)
    for text in chosen.notices:
        notice(text)
    result = fit(args, chosen)
    facts = result.facts()
    if args.predict is not None:
        complete = [x for x in new_rows if x is not None]
        with progress("Predicting"), in_our_terms(chosen.features):
            answers = iter(result.model.predict(complete) if complete else [])
        facts["predictions"] = [None if x is None else next(answers) for x in new_rows]
    if args.report is not None:
        with progress("Drawing"):
            save_text(args.report, page(result, args.file))
        write(f"Wrote {args.report}.", sys.stderr)
    if args.json:
        return say(json.dumps(facts, allow_nan=False))
    text = "\n\n".join([*map(wrapped, summary(result)), equation(result)])
    write(text, sys.stdout if args.predict is None else sys.stderr)
    if args.predict is not None:
        _files.write_csv(
            [["row", f"predicted_{chosen.target}"], *enumerate(facts["predictions"], 1)]
        )
