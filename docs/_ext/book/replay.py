"""In the browser: run any example of a page as if those before it had just been run."""

import ast
import base64
import copy
import json
from pathlib import Path

from book import library
from book.execute import execute, step_through
from book.vetting import DEFINITIONS, Unusable

MOST = {"text": 20_000, "error": 100}  # characters of text, and outputs of the other kinds
MAX_OF_OTHERS = 20


class Page:
    def __init__(self):
        self.namespace = {}  # always this one dict, since functions keep it as their globals
        self.edits, self.fresh = [], library.snapshot()
        self._forget()

    def _forget(self):
        self.done, self.faults, self.saved = [], [], {"__name__": "__main__"}
        self.library = self.fresh

    def run(self, request, show):
        """Run the request's ``examples`` from the ``first`` to show, and say how it went.

        An example has its ``code``, the book's ``original``, and the errors that are ``expected``;
        one that runs ``alone`` shares no variables. The default is to show only the last, and with
        ``stepping`` as a stepper. They run on the library with the request's ``edits``.

        The JSON has ``finished``; the ``faults`` of the earlier examples, as [place, error]; and
        the ``answer`` to ``ask``, an expression that the request may hold. A request for the
        ``doctests`` of a box gets just those. If the edits cannot be imported, ``broken`` says why.
        """
        request = json.loads(request)
        if broken := self._use(request.get("edits", [])):
            return json.dumps({"broken": broken})
        if "doctests" in request:
            library.restore(self.fresh)
            return json.dumps(library.doctests(request["doctests"]))
        examples = request["examples"]
        first = request.get("first", len(examples) - 1)
        self._catch_up(examples[:first], show)
        for place in range(first, len(examples)):
            show("running", str(place))
            before = _files()
            finished = self._execute(
                examples[place], place, _limited(show), request.get("stepping")
            )
            _offer(sorted(path for path, _ in _files() - before), show)
        answer = eval(request["ask"], self.namespace) if finished and "ask" in request else None
        return json.dumps({"finished": finished, "faults": self.faults, "answer": answer})

    def _use(self, edits):
        if edits == self.edits:
            return None
        library.restore(self.fresh)
        try:
            library.use(edits)
        except Exception as error:
            fault = f"Your edit cannot be loaded. {error!r}\n{library.where(error)}"
            library.use(edits := [])
            return str(error) if isinstance(error, Unusable) else fault
        finally:
            self.edits, self.fresh = edits, library.snapshot()
            self._forget()
        return None

    def _execute(self, example, place, show, stepping=False):
        """One that fails leaves none of its variables, so that older values cannot stand in."""
        name, code = f"<example {place + 1}>", example["code"]
        namespace = {"__name__": "__main__"} if example.get("alone") else self.namespace
        if stepping:
            return step_through(code, namespace, show, name)
        if finished := execute(code, namespace, show, name, example.get("expected", ())):
            return finished
        for variable in _variables(code) + _variables(example.get("original", "")):
            namespace.pop(variable, None)
        return False

    def _catch_up(self, earlier, show):
        """What the earlier examples left is saved, so that running again costs no second replay."""
        if earlier[: len(self.done)] != self.done:
            self._forget()
        library.restore(self.library)
        self.namespace.clear()
        self.namespace.update(self.saved)
        for place in range(len(self.done), len(earlier)):
            show("running", str(place))
            example, last = earlier[place], {}
            if not example.get("alone") and not self._execute(example, place, last.__setitem__):
                self.faults.append([place, last["error"]])
        self.done, self.saved, self.library = earlier, dict(self.namespace), library.snapshot()
        self.namespace.update(_copies(self.saved))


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
    """Copies of what an example could change in place: containers and models."""
    memo = {}
    for name, value in namespace.items():
        changeable = isinstance(value, list | dict | set) or hasattr(value, "get_params")
        if changeable and not name.startswith("__"):
            try:
                yield name, copy.deepcopy(value, memo)
            except Exception:  # it holds an open file, say, and will have to be shared
                continue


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
