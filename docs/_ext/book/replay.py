"""In the browser: run any example of a page as if those before it had just been run."""

import ast
import base64
import copy
import json
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from book import doctests, library, problems
from book.execute import TooLong, execute, step_through
from book.vetting import DEFINITIONS, Unusable

MOST = {"text": 20_000, "error": 100}  # characters of text, and outputs of the other kinds
MAX_OF_OTHERS = 20


class Page:
    def __init__(self):
        self.namespace = {}  # always this one dict, since functions keep it as their globals
        self.edits = []
        self.fresh = library.snapshot()
        self.failures = []  # [place, error] of each example that has failed
        self.unset = {}  # for each variable that such an example left out, the reason
        self.saved = None

    def run(self, request, show):
        """Run the request's ``examples`` from the ``first`` to show, and say how it went.

        An example has its ``code``, the book's ``original``, and the errors that are ``expected``;
        one that runs ``alone`` shares no variables. The default is to show only the last, and with
        ``stepping`` as a stepper. They run on the library with the request's ``edits``.

        The JSON has ``finished``; the ``faults`` of the earlier examples, as [place, error]; and
        the ``answer`` to ``ask``, an expression that the request may hold. A request for the
        ``doctests`` of a box gets just those, and one for a practice ``problem`` gets what
        problems.py describes. If the edits cannot be imported, ``broken`` says why. If stepping ran
        out of time, ``tooLong`` is true.
        """
        request = json.loads(request)
        if broken := self._use(request.get("edits", [])):
            return json.dumps({"broken": broken})
        if "doctests" in request:
            library.restore(self.fresh)
            return json.dumps(doctests.run(request["doctests"]))
        if "problem" in request:
            library.restore(self.fresh)
            return json.dumps(problems.respond(**request["problem"]))
        return json.dumps(self._run_examples(request, show))

    def _run_examples(self, request, show):
        examples = request["examples"]
        first = request.get("first", len(examples) - 1)
        self._catch_up(examples[:first], show)
        result = {"finished": True, "faults": list(self.failures), "answer": None}
        for place in range(first, len(examples)):
            show("running", str(place))
            before = _files()
            try:
                result["finished"] = self._execute(
                    examples[place], place, _limited(show), request.get("stepping")
                )
            except TooLong:
                return result | {"finished": False, "tooLong": True}
            _offer(sorted(path for path, _ in _files() - before), show)
        if result["finished"] and "ask" in request:
            result["answer"] = eval(request["ask"], self.namespace)
        return result

    def _use(self, edits):
        if edits == self.edits:
            return None
        library.restore(self.fresh)
        try:
            library.use(edits)
        except Exception as error:
            fault = f"Your edit cannot be loaded. {error!r}\n{library.where(error)}"
            edits = []
            library.use(edits)
            return str(error) if isinstance(error, Unusable) else fault
        finally:
            self.edits = edits
            self.fresh = library.snapshot()
            self.saved = None
        return None

    def _execute(self, example, place, show, stepping=False):
        """One that fails leaves none of its variables, so that older values cannot stand in."""
        name = f"<example {place + 1}>"
        code = example["code"]
        namespace = {"__name__": "__main__"} if example.get("alone") else self.namespace
        unset = {} if example.get("alone") else self.unset
        if stepping:
            return step_through(code, namespace, show, name, unset)
        errors = []

        def show_and_note(kind, text):
            if kind == "error":
                errors.append(text)
            show(kind, text)

        if execute(code, namespace, show_and_note, name, example.get("expected", ()), unset):
            return True
        self.failures.append([place, errors[-1]])
        reason = _first_cause(errors[-1], unset.values())
        for variable in _variables(code) + _variables(example.get("original", "")):
            namespace.pop(variable, None)
            unset[variable] = reason
        return False

    def _catch_up(self, earlier, show):
        """Run the earlier examples unseen. What the book's own leave is saved for next time.

        From the first edited one on, they are always run again: the reader's code may hold state
        that no copy can capture, as a generator or a closure does.
        """
        books = list(takewhile(lambda e: e["code"] == e.get("original"), earlier))
        if self.saved is None or books[: len(self.saved.examples)] != self.saved.examples:
            self.saved = _State([], {"__name__": "__main__"}, self.fresh, [], {})
        library.restore(self.saved.library)
        self.namespace.clear()
        self.namespace.update(self.saved.variables)
        self.failures = list(self.saved.failures)
        self.unset = dict(self.saved.unset)
        self._replay(books, len(self.saved.examples), show)
        self._save(books)
        self._replay(earlier, len(books), show)

    def _replay(self, examples, start, show):
        for place in range(start, len(examples)):
            show("running", str(place))
            if not examples[place].get("alone"):
                self._execute(examples[place], place, lambda kind, text: None)

    def _save(self, examples):
        """Keep the variables as they are, and go on with copies. If one has no copy, keep none."""
        variables = dict(self.namespace)
        try:
            self.namespace.update(_copies(variables))
        except Exception:  # It holds a generator, say.
            self.saved = None
            return
        failures = list(self.failures)
        self.saved = _State(examples, variables, library.snapshot(), failures, dict(self.unset))


class _State(NamedTuple):
    """All that some examples left behind."""

    examples: list
    variables: dict
    library: tuple
    failures: list
    unset: dict


def _first_cause(error, known_reasons):
    """Why a failed example's variables are not set. It may have failed for lack of another's."""
    for reason in known_reasons:
        if reason in error:
            return reason
    message = error.partition("\n")[2]
    return f"an example above ended in this error:\n{message}"


def _variables(code):
    """The global names that the code assigns. A comprehension's are its own."""
    try:
        return list(_assigned(ast.parse(code)))
    except (SyntaxError, ValueError):
        return []


def _assigned(node):
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.comprehension | ast.Lambda):
        for part in ast.iter_child_nodes(node):
            yield from _assigned(part)


def _files():
    return {(path, path.stat().st_mtime_ns) for path in Path().rglob("*") if path.is_file()}


def _offer(paths, show):
    """What an example saves would otherwise stay in the page's own memory."""
    for path in paths[:MAX_OF_OTHERS]:
        show("file", json.dumps([path.name, base64.b64encode(path.read_bytes()).decode()]))


def _copies(namespace):
    """A copy of each variable, but for modules and Python's own, such as ``__builtins__``."""
    own = {
        name: value
        for name, value in namespace.items()
        if not name.startswith("__") and not isinstance(value, ModuleType)
    }
    return copy.deepcopy(own)


def _limited(show):
    """A loop that prints for ever must not bury the page, and its Stop button."""
    room = dict(MOST)

    def limited(kind, text):
        if room.setdefault(kind, MAX_OF_OTHERS) < 0:
            return
        size = len(text) if kind == "text" else 1
        if kind == "text" or size <= room[kind]:
            show(kind, text[: room[kind]] if kind == "text" else text)
        room[kind] -= size
        if room[kind] < 0:
            show("warning", "There is more output, which is not shown.\n")

    return limited
